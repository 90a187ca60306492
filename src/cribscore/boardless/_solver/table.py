"""A position reduced to what decides its value: ten lines, and where they cross."""

from __future__ import annotations

from functools import cache, partial
from typing import NamedTuple, TypeAlias

from cribscore._cards.card import Card
from cribscore._scoring.rules import starter_jack_points
from cribscore._steps import mover
from cribscore.boardless._cell import ORIGIN, Cell
from cribscore.boardless._lines import line_points
from cribscore.boardless._rules import SIDE
from cribscore.boardless._state import BoardlessState

Cards: TypeAlias = tuple[Card, ...]
Crossing: TypeAlias = tuple[int, int]  # one of the mover's lines, and one of the other's


class Position(NamedTuple):
    """The mover's lines, the other player's, and the crossings that are still empty."""

    own: tuple[Cards, ...]
    other: tuple[Cards, ...]
    empty: tuple[Crossing, ...]

    def after(self, crossing: Crossing, card: Card) -> Position:
        """The position once the card is laid, with the other player as mover."""
        own, other = list(self.own), list(self.other)
        own[crossing[0]] += (card,)
        other[crossing[1]] += (card,)
        empty = tuple([(b, a) for a, b in self.empty if (a, b) != crossing])
        return Position(tuple(other), tuple(own), empty)

    def choices(self) -> list[Crossing]:
        """The empty crossings, with only the first of each side's empty lines."""
        own, other = self.own, self.other
        return [(a, b) for a, b in self.empty if (not a or own[a - 1]) and (not b or other[b - 1])]


class Table:
    """A state with a card to lay, as a `Position` and the facts that no move changes.

    The order of lines does not affect the score, and all empty lines are alike. So each side has
    its lines with cards first, and the 80 first moves come down to three crossings.
    """

    def __init__(self, state: BoardlessState) -> None:
        seat = mover(state)
        assert state.drawn is not None  # there is a mover
        self.starter, self.card, self.unseen = state.grid[ORIGIN], state.drawn, state.unseen
        self.rules = state.rules.scoring
        self.points = cache(
            partial(line_points, starter=self.starter, dealer=False, rules=self.rules)
        )
        """A line's points, without the starter jack."""

        sides = state._line_cards(seat), state._line_cards(1 - seat)
        own, other = ((*map(tuple, side.values()), *[()] * (SIDE - len(side))) for side in sides)
        cells = [(a, b) for a in range(SIDE) for b in range(SIDE)]
        empty = tuple((a, b) for a, b in cells if set(own[a]).isdisjoint(other[b]))
        self.position = Position(own, other, empty)

        def crossing(cell: Cell) -> Crossing:
            places = (
                (cell.row, cell.col) if state.lines_of(seat) == "rows" else (cell.col, cell.row)
            )
            a, b = ([*side, place].index(place) for side, place in zip(sides, places, strict=True))
            return a, b

        self.crossings = {cell: crossing(cell) for cell in state.legal_moves()}
        self.starter_jack = starter_jack_points(self.starter.rank, False, True, self.rules)
