"""Boardless Cribbage in the terminal, and its count by muggins."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from cribscore._cards.card import Card, table_cards
from cribscore._cards.hand import spell
from cribscore._cli.play.narration import with_combinations
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.series import play_on
from cribscore._cli.play.session import Session
from cribscore._cli.screen import wrapped
from cribscore._errors import CribError
from cribscore._game.game import Game
from cribscore._protocol.events import Event
from cribscore._protocol.state import mover
from cribscore.advice import explain_move
from cribscore.boardless import Asked, BoardlessState, Cell, MugginsState
from cribscore.boardless._muggins.state import place_asked, with_muggins
from cribscore.boardless._rules import SIDE

_EitherState: TypeAlias = BoardlessState | MugginsState

_CELL = r"\(?[+-]?\d[,; ]+[+-]?\d\)?"
_CARD_AND_CELL = rf"(?i)(?P<card>.*?\S) +(at +)?(?P<cell>{_CELL})"


class BoardlessSession(Session):
    """A series of games."""

    game: Game[Any]  # of a `_EitherState`
    _shown: Mapping[Cell, Card] | None = None  # the cards of the table that was last printed

    @staticmethod
    def as_tagged(game: Game[Any]) -> Game[Any]:
        """The same game as one of `MugginsState`, if it has that tag and is yet to be counted.

        `--muggins` sets the tag, which is all that an older save has to say so.
        """
        state, tags = game.state, game.tags
        if tags.get("muggins") != "yes" or isinstance(state, MugginsState) or state.muggins:
            return game
        start = with_muggins(game.start)
        again = Game.manual(start, tags) if game.seed is None else Game(start, game.seed, tags)
        for step in game.history:
            if isinstance(step, Cell):
                again.play(step)
            elif game.seed is None:
                again.draw(step)
        return again

    def rules_text(self) -> str:
        rules, is_muggins = self.game.state.rules, isinstance(self.game.state, MugginsState)
        sentences = {
            "Take turns to lay the card you turn up, until the 25 cards form a 5x5 square.": True,
            "The square floats: the [starter] may end anywhere in it.": not rules.centered,
            "The [starter] stays in the middle.": rules.centered,
            "Each card must touch another; corners count.": rules.touching,
            "Dots show where the card may go. Type its row, then its column: -1,2.\n"
            f"The dealer owns the {rules.dealer_lines}, and the other player the lines across "
            "them. Each line scores 2 for each fifteen, 2 for each pair, 1 a card for each run of "
            "three or more, and 5 for five of a suit. An ace is 1; T, J, Q and K are 10.": True,
            "In the starter's lines, the other four cards in one suit score 4.": (
                rules.four_card_flush
            ),
            "The jack of the starter's suit scores 1 in the starter's row or column.": rules.knobs,
            "A jack as starter gives the dealer 2.": rules.starter_jack,
            "The higher total wins, and the dealer wins a tie.": True,
            "Muggins: you count your own lines at the end, and your opponent may take the points "
            "that you miss, and gets any that you claim in excess.": is_muggins,
        }
        return " ".join(sentence for sentence, holds in sentences.items() if holds)

    def greet(self) -> None:
        super().greet()
        self.screen.say(
            "Lay each card on a dot, to build a 5x5 square whose lines count as cribbage hands. "
            "The numbers at the left and top name the cells. Type rules to learn more."
        )

    def ask_cards(self) -> None:
        state: _EitherState = self.game.state
        seat = state.draw(state.unseen[0]).player
        if seat is None:
            hint = "Turn up the first card and lay it on the table. Type it, like 5H."
            self.ask("Starter", self.enter_cards, lambda: hint)
            return

        def read(answer: str) -> None:
            if re.fullmatch(_CELL, answer):
                raise CribError("that is a cell", cure="type the card first, like 5H")
            both = re.fullmatch(_CARD_AND_CELL, answer)
            if not both or len(table_cards(both["card"])) != 1:
                self.enter_cards(answer)
                return
            if seat not in self.people:
                raise CribError(f"{self.names[seat]} chooses its own cell", cure="type the card")
            (card,), cell = table_cards(both["card"]), Cell.parse(both["cell"])
            state.draw(card).play(cell)  # if the cell is refused, the card is not entered either
            self.game.draw(card)
            self.game.play(cell)

        hint = "Type the card that is turned up, like 5H. Then hint shows where to lay it."
        self._print_table()
        self.ask(f"Card for {self.names[seat]}", read, lambda: hint)

    def ask_move(self) -> Cell | int:
        state: _EitherState = self.game.state
        if self._shown != state.grid:
            self._print_table()
        elif state.drawn:
            self.screen.say(f"{self.names[mover(state)]} to lay {state.drawn}")
        if isinstance(state, MugginsState) and state.asked:
            return self._ask_number(state, state.asked)
        offer = "like" if len(state.legal_moves()) > 1 else "Enter for"
        prompt = f"Row,column ({offer} {_cell_beside_cards(state)})"
        return self.ask(prompt, self.read_move, lambda: self.hint("lay"), why=self.why)

    def read_move(self, answer: str) -> Cell | int:
        state: _EitherState = self.game.state
        if isinstance(state, MugginsState) and state.asked:
            number = answer or ("0" if state.asked.kind == "call" else "")
            state.play(number)
            return int(number)
        cells = state.legal_moves()
        if len(cells) == 1 and not answer:
            return cells[0]
        # A hint says "QC at 1,2", and people may type all of that.
        cell = Cell.parse(re.sub(rf"(?i)^({state.drawn} +)?(at +)?", "", answer))
        state.play(cell)
        return cell

    def report(self, events: Sequence[Event]) -> None:
        if isinstance(self.game.state, BoardlessState):  # its count is part of `finish`
            events = [event for event in events if event.kind == "lay"]
        for event in events:
            if event.kind == "claim" and event.player not in self.people:
                self.screen.show()
            if event.kind not in ("starter", "draw", "win"):  # the table shows those
                self._tell(event)

    def finish(self) -> bool:
        if isinstance(self.game.state, BoardlessState):
            count = [event for event in self.game.events() if event.kind in ("line", "muggins")]
            for _, part in groupby(count, lambda event: event.player if event.score else None):
                self.screen.show()
                for event in part:
                    self._tell(event)
        self._print_table()
        if not play_on(self, self.names):
            return False
        self.screen.say(f"\n{self.names[self.game.state.dealer]} deals.")
        return True

    @staticmethod
    def moment(state: _EitherState, /) -> str:
        if isinstance(state, MugginsState) and state.asked:
            return f"The count of {place_asked(state, state.asked)}"
        return f"Move {len(state.grid)} of {SIDE * SIDE - 1}"

    @staticmethod
    def said(state: _EitherState, move: Cell | int, /) -> Said:
        if not isinstance(move, Cell):
            assert isinstance(state, MugginsState)
            assert state.asked
            return Said(f"{state.asked.kind} {move}", f"for {spell(state.asked.cards)}")
        laid = sorted(state.grid.items())
        by_rows = state.lines_of(mover(state)) == "rows"
        row, column = ("own row", "their column") if by_rows else ("their row", "own column")
        lines = {
            row: spell(card for cell, card in laid if cell.row == move.row),
            column: spell(card for cell, card in laid if cell.col == move.col),
        }
        joins = ", ".join(f"{line} {cards}" for line, cards in lines.items() if cards)
        return Said(f"{state.drawn} at {move}", joins or "in line with no card")

    def _ask_number(self, state: MugginsState, asked: Asked) -> Cell | int:
        cards = spell(f"[{card}]" if card is state.starter else card for card in asked.cards)
        line, name = f"{place_asked(state, asked)}: {cards}", self.names[mover(state)]
        if asked.kind == "claim":
            prompt = f"\n{name}, count {line}"
        else:
            prompt = f"{name}, call on {line}, counted as {asked.claimed}. Missed (Enter for none)"
        return self.ask(prompt, self.read_move, lambda: explain_move(state).facts[0], why=self.why)

    def _tell(self, event: Event) -> None:
        self.screen.show(with_combinations(wrapped(event.describe(self.names)), event.score))

    def _print_table(self) -> None:
        self._shown = self.game.state.grid
        self.screen.show(f"\n{self.game.state.to_text(self.names)}")


def _cell_beside_cards(state: _EitherState) -> Cell:
    """An open cell to show as an example: next to a card, and as near the starter as may be."""
    laid = state.grid

    def remoteness(cell: Cell) -> tuple[int, int]:
        steps = min(abs(cell.row - other.row) + abs(cell.col - other.col) for other in laid)
        return steps, abs(cell.row) + abs(cell.col)

    cells = [move for move in state.legal_moves() if isinstance(move, Cell)]
    return min(reversed(cells), key=remoteness)  # the last have no minus sign


SESSION = BoardlessSession
