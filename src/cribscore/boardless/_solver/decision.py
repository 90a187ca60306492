"""A position reduced to what decides its value: ten lines, and where they cross."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import NamedTuple, TypeAlias

from cribscore._cards.card import DECK, Card
from cribscore._protocol import mover
from cribscore._scoring.pool import Pool
from cribscore._scoring.rules import starter_jack_points
from cribscore.boardless._counting import PLAIN_LINE, line_points, without
from cribscore.boardless._move import EMPTY, ORIGIN, WIDTH, Cell
from cribscore.boardless._rules import SIDE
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


class Decision:
    """A state with a card to lay, as a `Square` and the facts that no move changes.

    The order of lines does not affect the score, and all empty lines are alike. So each side has
    its lines with cards first, and the 80 first moves come down to three crossings.
    """

    def __init__(self, state: BoardlessState) -> None:
        by_rows = state.lines_of(mover(state)) == "rows"
        assert state.drawn is not None  # there is a mover
        self._state = state
        self.laid = state.grid
        self.card = state.drawn
        self.starter, self.rules = self.laid[ORIGIN], state.rules.scoring
        self.starter_jack = starter_jack_points(self.starter.rank, False, True, self.rules)
        self.empty_cells = SIDE * SIDE - len(self.laid)

        rows = _numbered({cell.row for cell in self.laid})
        cols = _numbered({cell.col for cell in self.laid})

        def crossings(cells: Iterable[Cell]) -> list[Crossing]:
            if by_rows:
                return [(rows[cell.row], cols[cell.col]) for cell in cells]
            return [(cols[cell.col], rows[cell.row]) for cell in cells]

        grid = bytearray([EMPTY]) * SIDE * SIDE
        for (a, b), card in zip(crossings(self.laid), self.laid.values(), strict=True):
            grid[a * SIDE + b] = card.index
        self.grid = bytes(grid)
        """The index of the card on each crossing, along each of the mover's lines in turn."""

        moves = state.legal_moves()
        self.crossings = dict(zip(moves, crossings(moves), strict=True))

    @cached_property
    def square(self) -> Square:
        """The lines as cards."""
        own = [self.grid[a * SIDE : (a + 1) * SIDE] for a in range(SIDE)]
        other = [self.grid[b::SIDE] for b in range(SIDE)]
        empty = [divmod(at, SIDE) for at, index in enumerate(self.grid) if index == EMPTY]
        return Square(tuple(map(_cards, own)), tuple(map(_cards, other)), tuple(empty))

    @cached_property
    def unseen(self) -> Cards:
        """The cards that may come, sorted."""
        return self._state.unseen

    @cached_property
    def points(self) -> Callable[[Cards], int]:
        """A line's points, without the starter jack."""
        return cache(partial(line_points, starter=self.starter, dealer=False, rules=self.rules))

    def mean(self, line: Cards) -> Fraction:
        """A line's mean points when filled from the unseen cards, without the starter jack."""
        if self.starter in line:
            held = without(line, self.starter)
            return Fraction(*self._pool.hand_sum(held, self.starter, False, False, self.rules))
        return Fraction(*self._pool.cards_sum(line, SIDE, PLAIN_LINE))

    @cached_property
    def _pool(self) -> Pool:
        return Pool(self.unseen)


def _numbered(places: set[int]) -> list[int]:
    """The number of the line at each place. A negative place counts from the list's end.

    With cards in rows -2, 0 and 1, those are lines 0, 1 and 2, and every other row is line 3.
    """
    numbers = [len(places)] * WIDTH
    for number, place in enumerate(sorted(places)):
        numbers[place] = number
    return numbers


def _cards(line: bytes) -> Cards:
    return tuple([DECK[index] for index in line if index != EMPTY])
