"""A position reduced to what decides its value: ten lines, and where they cross.

A *grid* is 25 bytes: the index of the card on each crossing, or EMPTY. It runs along each of the
mover's lines in turn. While a card is due, the mover is the player who will lay it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import NamedTuple, TypeAlias

from cribscore._cards.card import Card
from cribscore._scoring.rules import starter_jack_points
from cribscore.boardless._counting import line_points
from cribscore.boardless._move import EMPTY
from cribscore.boardless._rules import SIDE
from cribscore.boardless._square import cards_in
from cribscore.boardless._state import BoardlessState

Cards: TypeAlias = tuple[Card, ...]
Crossing: TypeAlias = tuple[int, int]  # one of the mover's lines, and one of the other's


class Square(NamedTuple):
    """The mover's lines, the other player's, and the crossings that are still empty."""

    own: tuple[Cards, ...]
    other: tuple[Cards, ...]
    empty: tuple[Crossing, ...]

    def after(self, crossing: Crossing, card: Card) -> Square:
        """The square once the card is laid, with the other player as mover."""
        own, other = list(self.own), list(self.other)
        own[crossing[0]] += (card,)
        other[crossing[1]] += (card,)
        empty = tuple([(b, a) for a, b in self.empty if (a, b) != crossing])
        return Square(tuple(other), tuple(own), empty)

    def choices(self) -> list[Crossing]:
        """The empty crossings worth trying. Empty lines are alike, so only the first is tried."""
        own, other = self.own, self.other
        return [(a, b) for a, b in self.empty if (not a or own[a - 1]) and (not b or other[b - 1])]


class Table:
    """A state with a starter, as a `Square` and the facts that no move changes."""

    def __init__(self, state: BoardlessState, grid: bytes) -> None:
        assert state.starter is not None
        self.state, self.grid = state, grid
        self.starter, self.rules = state.starter, state.rules.scoring
        self.starter_jack = starter_jack_points(self.starter.rank, False, True, self.rules)
        self.empty_cells = grid.count(EMPTY)

    @cached_property
    def square(self) -> Square:
        """The lines as cards."""
        own = [self.grid[a * SIDE : (a + 1) * SIDE] for a in range(SIDE)]
        other = [self.grid[b::SIDE] for b in range(SIDE)]
        empty = [divmod(at, SIDE) for at, index in enumerate(self.grid) if index == EMPTY]
        return Square(tuple(map(cards_in, own)), tuple(map(cards_in, other)), tuple(empty))

    @cached_property
    def unseen(self) -> Cards:
        """The cards that may come, sorted."""
        return self.state.unseen

    @cached_property
    def points(self) -> Callable[[Cards], int]:
        """A line's points, without the starter jack."""
        return cache(partial(line_points, starter=self.starter, dealer=False, rules=self.rules))


def grid_in_one_order(state: BoardlessState, by_rows: bool) -> bytes:
    """The grid for a mover who owns the rows, or the columns, with its lines sorted.

    The line of the lowest card comes first, and empty lines last. Positions that differ only in the
    order of their lines are then valued alike, to the last bit.
    """
    grid = bytearray([EMPTY]) * SIDE * SIDE
    rows: dict[int, int] = {}
    columns: dict[int, int] = {}
    for card, cell in sorted((card, cell) for cell, card in state.grid.items()):
        row = rows.setdefault(cell.row, len(rows))
        column = columns.setdefault(cell.col, len(columns))
        own, other = (row, column) if by_rows else (column, row)
        grid[own * SIDE + other] = card.index
    return bytes(grid)
