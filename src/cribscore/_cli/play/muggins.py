"""The count at the end of a Boardless game played with muggins."""

import re
from collections.abc import Sequence

from cribscore._cards.card import Rank
from cribscore._cli.count import line_name, line_place
from cribscore._cli.play.session import Session
from cribscore._errors import CribError, show
from cribscore.boardless import BoardlessState, Line, Muggins
from cribscore.boardless._muggins import settle_line

_MOST = 29
_MOST_WITH_STARTER_JACK = 30  # four fives and the jack are 28, and the dealer has 2 more


def ask_muggins(session: Session) -> Muggins:
    """People count their lines and make their calls. Bots count right and miss nothing."""
    state: BoardlessState = session.game.state
    claims: list[list[int]] = [[], []]
    calls: list[list[int]] = [[], []]
    for owner in (1 - state.dealer, state.dealer):
        counter, caller, lines = session.seats[owner], session.seats[1 - owner], state.lines(owner)
        session.screen.say(f"\n{counter.name} counts.")
        for line in lines:
            name = line_name(state, owner, line)
            if counter.bot:
                session.screen.say(f"{name} for {line.score.total}")
            claims[owner].append(line.score.total if counter.bot else _ask(session, name, line))
        if not counter.bot and not caller.bot:
            session.screen.say(f"\n{caller.name} may call the points missed (Enter for none).")
        for line, claim in zip(lines, claims[owner], strict=True):
            call = max(line.score.total - claim, 0)
            if not counter.bot and not caller.bot:
                prompt = f"{line_name(state, owner, line)} counted {claim}, missed"
                call = _ask(session, prompt, line, default="0")
            calls[1 - owner].append(call)
    return Muggins(claims, calls)


def describe_muggins(state: BoardlessState, muggins: Muggins, names: Sequence[str]) -> str:
    """A sentence for each line that was miscounted or called."""
    notes = []
    for owner in (1 - state.dealer, state.dealer):
        said = zip(state.lines(owner), muggins.claims[owner], muggins.calls[1 - owner], strict=True)
        for line, claim, call in said:
            if call or claim != line.score.total:
                kept, given = settle_line(line.score.total, claim, call)
                place = line_place(state, owner, line)
                called = f"calls {call} and " if call else ""
                notes.append(
                    f"Muggins in {place}: {names[owner]} counts {claim} of {line.score.total} "
                    f"and keeps {kept}; {names[1 - owner]} {called}gets {given}."
                )
    return "\n".join(notes) or "Muggins: every line was counted right."


def _ask(session: Session, prompt: str, line: Line, default: str = "") -> int:
    state: BoardlessState = session.game.state
    jack = state.rules.starter_jack and state.starter and state.starter.rank is Rank.JACK
    most = _MOST_WITH_STARTER_JACK if jack else _MOST

    def read(answer: str) -> int:
        if not re.fullmatch(r"\d{1,9}", answer or default):
            raise CribError(
                f"{show(answer)} is not a count", cure="type the points as a number, like 8"
            )
        if int(answer or default) > most:
            raise CribError(f"no line can hold {answer} points", cure=f"the most is {most}")
        return int(answer or default)

    return session.ask(prompt, read, line.score.spoken)
