"""A series of games. The tag "tally" holds each side's wins before the present one."""

import re
from collections.abc import Sequence

from cribscore._cli.play.seats import with_scores
from cribscore._cli.play.session import Session, yes_or_no


def play_on(session: Session, sides: Sequence[str]) -> bool:
    """Give the tally after a game, and offer its review and another game."""
    game = session.game
    start = game.state.next_game()
    dealer = session.names[start.dealer]
    before = game.tags.get("tally", "").split(" ")
    if len(before) != len(sides) or not all(re.fullmatch(r"\d{1,9}", n) for n in before):
        before = ["0"] * len(sides)
    wins = [int(won) + (side == game.state.winner) for side, won in enumerate(before)]
    session.screen.say(f"Games won: {with_scores(sides, wins)}")
    session.tell_seed()
    if not session.people:
        return False

    def read(answer: str) -> bool | None:
        if answer.lower() != "review":
            return yes_or_no(answer, "y, n or review")
        session.show_review()
        return None

    session.screen.say("Type review to see the moves that cost most.")
    hint, again = f"Type y to play on with {dealer} as dealer, or n to stop.", None
    while again is None:
        again = session.ask("Another game? y/n", read, lambda: hint)
    if again:
        session.begin_next(start, game.tags | {"tally": " ".join(map(str, wins))})
    return again
