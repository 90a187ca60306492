"""Classic cribbage in the terminal. It shows only what a spectator, or the mover, may know."""

import sys
from collections.abc import Sequence
from itertools import product

from cribscore._cards.card import Card, card_of
from cribscore._cards.hand import spell
from cribscore._cards.notation import Token, scan
from cribscore._cli.play.narration import with_combinations, with_pegs
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.seats import with_scores
from cribscore._cli.play.series import play_on
from cribscore._cli.play.session import Session
from cribscore._cli.screen import WIDTH
from cribscore._draw.text import listed, table
from cribscore._errors import CribError, quoted
from cribscore._game.game import Game
from cribscore._protocol.events import Event
from cribscore._protocol.state import mover
from cribscore._scoring.pegging import explain_pegging
from cribscore._variants import movers_view, sides
from cribscore.classic import ClassicState, ClassicView, Lay
from cribscore.classic._rules import SKUNKS, THROWN

_CARDS = {1: "one card", 2: "two cards"}
_STREETS, _STREET = 4, 10  # the board's lengths, and the most characters to draw one in


class ClassicSession(Session):
    """A series of games. People who share the terminal see their hands one at a time."""

    game: Game[ClassicState]
    instead_of_manual = (
        "classic would need every player's hidden cards; at a real table use cribscore discard "
        "and cribscore peg, and afterwards cribscore review --deal"
    )

    def rules_text(self) -> str:
        rules = self.game.state.rules
        flush = "4 for a hand of one suit, or 5 with the starter (a crib needs all five)"
        once, twice = (rules.target - short for short in SKUNKS)
        sentences = {
            "Partners sit opposite each other, and share a score.": rules.players == 4,
            f"Each player throws {_CARDS[THROWN[rules.players]]} to the dealer's crib.": True,
            "Its fourth card comes from the deck.": rules.players == 3,
            "Then the starter is cut.": True,
            "A jack gives the dealer 2, for his heels.": rules.starter_jack,
            "\nThe play: take turns to play a card, adding to a count that may not pass 31. An "
            "ace is 1; T, J, Q and K are 10. Peg 2 for making 15 or 31; 2, 6 or 12 for two, three "
            "or four of a rank in a row; and 1 a card for a run of three or more, in any order. "
            "If you can play you must, and if not, go is said for you. When nobody can, the last "
            "card pegs 1, unless it made 31, and the count starts again."
            "\nThe show: from the dealer's left, each hand counts with the starter, and last the "
            "crib: 2 for each fifteen, 2 for each pair, 1 a card for each run, and "
            f"{flush if rules.four_card_flush else '5 for five of a suit'}.": True,
            "The jack of the starter's suit scores 1, for knobs.": rules.knobs,
            f"\nThe first to {rules.target} wins at once.": True,
            f"A loser with {once} or less is skunked.": once >= 0,
            f"With {twice} or less it is a double skunk.": twice >= 0,
            "Type cards like 5H, or just the rank.": True,
        }
        return " ".join(sentence for sentence, holds in sentences.items() if holds)

    def greet(self) -> None:
        super().greet()
        view = self._table()
        if self.people:
            self.screen.say("Type cards like 5H, or just the rank. Type rules to learn the game.")
        teams = " against ".join(side_names(view, self.names))
        self.screen.say(f"{teams}, to {view.rules.target}.")
        if not view.is_over:
            self._open_deal()

    def ask_move(self) -> Lay:
        if len(self.people) == 1:
            return self._ask_lay()
        name = self.names[mover(self.game.state)]
        self.screen.show()
        self._pause(f"{name}, press Enter when only you can see")
        with self.screen.private():
            self.screen.say(f"For {name}'s eyes only. {self._deal()}")
            if self._table().phase == "throw":
                self.screen.show(f"\n{board(self._table(), self.names)}")
            return self._ask_lay()

    def read_move(self, answer: str) -> Lay:
        view: ClassicView = movers_view(self.game.state)
        moves = view.legal_moves()
        if not answer and len(moves) == 1:
            return moves[0]
        if answer.lower() == "go" and view.phase == "play":
            raise CribError("a player who can play must", cure="go is said for you if you cannot")
        tokens, size = scan(answer), len(moves[0].cards)
        if len(tokens) != size:
            raise CribError(f"name {_CARDS[size]} of {spell(view.hand)}")
        move = _named(view, tokens)
        self.game.state.play(move)  # refuses a card that passes 31
        return move

    def report(self, events: Sequence[Event]) -> None:
        show = [event for event in events if event.kind in ("hand", "crib")]
        for event in events:
            if event.kind == "cut" or event in show[:1]:
                self.screen.show()
            if event in show:
                self.screen.show(with_combinations(with_pegs(event, self.names), event.score))
            elif event.kind not in ("deal", "win"):  # those two go with the board
                self.screen.show(with_pegs(event, self.names))
        if show and not self.game.state.is_over:
            # The next deal would push the show away. People who share get a pause anyway.
            if len(self.people) == 1 and sys.stdin.isatty():
                self.screen.show()
                self._pause("Enter for the next deal")
            self._open_deal()

    def finish(self) -> bool:
        view = self._table()
        self.screen.show(f"\n{board(view, self.names)}")
        self.screen.say(self.game.events()[-1].describe(self.names))
        if not play_on(self, side_names(view, self.names)):
            return False
        self._open_deal()
        return True

    @staticmethod
    def moment(view: ClassicView, /) -> str:
        of = sides(view)
        others = [view.scores[side] for side in range(max(of) + 1) if side != of[view.seat]]
        if view.phase == "throw":
            when = f"for {'own' if of[view.seat] == of[view.dealer] else 'their'} crib"
        else:
            when = f"after {spell(view.pile)} ({view.count})" if view.pile else "leading"
        return f"Deal {view.round}, {view.scores[view.seat]} to {listed(others)}, {when}"

    @staticmethod
    def said(view: ClassicView, move: Lay, /) -> Said:
        kept = f"keeps {spell(card for card in view.hand if card not in move.cards)}"
        if view.phase == "throw":
            return Said(str(move), kept)
        pegs = explain_pegging([*view.pile, *move.cards]).total
        made = f"makes {view.count + move.cards[0].pips}{f' for {pegs}' if pegs else ''}"
        return Said(str(move), f"{made}, {kept}")

    def _table(self) -> ClassicView:
        """A view to read the open part from."""
        return self.game.state.seen_by(0)

    def _deal(self) -> str:
        view = self._table()
        return f"Deal {view.round}: {self.names[view.dealer]} deals, and has the crib."

    def _open_deal(self) -> None:
        self.screen.show(f"\n{board(self._table(), self.names)}\n")
        self.screen.say(self._deal())

    def _pause(self, prompt: str) -> None:
        def read(answer: str) -> None:
            if answer:
                raise CribError("no card is wanted yet", cure="press Enter")

        self.ask(prompt, read, lambda: "Press Enter to go on.")

    def _ask_lay(self) -> Lay:
        view: ClassicView = movers_view(self.game.state)
        moves = view.legal_moves()
        if view.phase == "throw":
            self.screen.show(f"\nYour hand: {spell(view.hand)}")
            verb = "throw"
            prompt = f"Throw {_CARDS[len(moves[0].cards)]} to {self._whose_crib(view)} crib"
        else:
            self._show_play(view)
            verb = "play" if view.pile else "lead"
            prompt = f"{verb.capitalize()} {listed(moves, 'or')}{' (Enter)' * (len(moves) == 1)}"
        move = self.ask(prompt, self.read_move, lambda: self.hint(verb), why=self.why)
        self.screen.show()
        return move

    def _show_play(self, view: ClassicView) -> None:
        teams = side_names(view, self.names)
        earlier = [card for _, card in view.played if card not in view.pile]
        self.screen.say(f"\nScores:    {with_scores(teams, view.scores)}")
        self.screen.show(f"Starter:   {view.starter}   (you threw {spell(view.thrown)})")
        if earlier:
            self.screen.show(f"Earlier:   {spell(earlier)}")
        self.screen.show(f"Count:     {view.count:<2}   {spell(view.pile)}".rstrip())
        self.screen.show(f"Your hand: {spell(view.hand)}")

    def _whose_crib(self, view: ClassicView) -> str:
        if view.dealer == view.seat:
            return "your"
        partner = sides(view)[view.dealer] == sides(view)[view.seat]
        return "your partner's" if partner else f"{self.names[view.dealer]}'s"


def _named(view: ClassicView, tokens: Sequence[Token]) -> Lay:
    """The cards meant, where a rank may stand for a card. In the play its suit does not matter."""
    choices = [_held(view, token) for token in tokens]
    ways = sorted({Lay(cards) for cards in product(*choices) if len(set(cards)) == len(cards)})
    if not ways:
        raise CribError(f"you hold only one {choices[0][0]}", cure="name two different cards")
    if len(ways) > 1 and view.phase == "throw":
        alike = max(choices, key=len)
        raise CribError(f"you hold {listed(alike)}", cure="give the suit too")
    return ways[0]


def _held(view: ClassicView, token: Token) -> list[Card]:
    if token.suit is None:
        cards = [card for card in view.hand if card.rank.value == token.rank]
    else:
        cards = [card for card in view.hand if card is card_of(token)]
    if not cards:
        raise CribError(
            f"you do not hold {quoted(token.text)}", cure=f"you have {spell(view.hand)}"
        )
    return cards


def side_names(view: ClassicView, names: Sequence[str]) -> list[str]:
    """A name for each score on the board: a player's, or two partners'."""
    of = sides(view)
    return [
        " & ".join(name for name, at in zip(names, of, strict=True) if at == side)
        for side in range(max(of) + 1)
    ]


def board(view: ClassicView, names: Sequence[str]) -> str:
    """Each side's track, filled as far as its score."""
    teams, target = side_names(view, names), view.rules.target
    street = min((WIDTH - max(map(len, teams)) - len(f"  |||||  {target}0")) // _STREETS, _STREET)
    rows, length = [], street * _STREETS
    for team, score in zip(teams, view.scores, strict=False):
        track = ("#" * (min(score, target) * length // target)).ljust(length, ".")
        streets = "|".join(track[at : at + street] for at in range(0, length, street))
        rows.append((team, f"|{streets}|", str(score)))
    return table(rows, "<<>")


SESSION = ClassicSession
