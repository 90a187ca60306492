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
        own, other = _lines(self.grid)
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


def in_one_order(grid: bytes) -> bytes:
    """The grid with each player's lines sorted by their lowest cards, and so the empty ones last.

    Grids that differ only in the order of their lines are then valued alike, to the last bit.
    """
    own, other = _lines(grid)
    own_order = sorted(range(SIDE), key=lambda number: min(own[number]))
    other_order = sorted(range(SIDE), key=lambda number: min(other[number]))
    return bytes([own[a][b] for a in own_order for b in other_order])


def _lines(grid: bytes) -> tuple[list[bytes], list[bytes]]:
    own = [grid[a * SIDE : (a + 1) * SIDE] for a in range(SIDE)]
    return own, [grid[b::SIDE] for b in range(SIDE)]
