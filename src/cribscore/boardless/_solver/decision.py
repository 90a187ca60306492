"""A position with a card to lay, and the crossing that each of its cells stands for."""

from collections.abc import Iterable

from cribscore._protocol.state import mover
from cribscore.boardless._move import EMPTY, WIDTH, Cell
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.table import Crossing, Table
from cribscore.boardless._state import BoardlessState


class Decision(Table):
    """A `Table` with a card to lay.

    The order of lines does not affect the score, and all empty lines are alike. So each side has
    its lines with cards first, and the 80 first moves come down to three crossings.
    """

    def __init__(self, state: BoardlessState) -> None:
        by_rows = state.lines_of(mover(state)) == "rows"
        assert state.drawn is not None  # there is a mover
        self.laid, self.card = state.grid, state.drawn

        rows = _numbered({cell.row for cell in self.laid})
        cols = _numbered({cell.col for cell in self.laid})

        def crossings(cells: Iterable[Cell]) -> list[Crossing]:
            if by_rows:
                return [(rows[cell.row], cols[cell.col]) for cell in cells]
            return [(cols[cell.col], rows[cell.row]) for cell in cells]

        grid = bytearray([EMPTY]) * SIDE * SIDE
        for (a, b), card in zip(crossings(self.laid), self.laid.values(), strict=True):
            grid[a * SIDE + b] = card.index
        super().__init__(state, bytes(grid))

        moves = state.legal_moves()
        self.crossings = dict(zip(moves, crossings(moves), strict=True))


def _numbered(places: set[int]) -> list[int]:
    """The number of the line at each place. A negative place counts from the list's end.

    With cards in rows -2, 0 and 1, those are lines 0, 1 and 2, and every other row is line 3.
    """
    numbers = [len(places)] * WIDTH
    for number, place in enumerate(sorted(places)):
        numbers[place] = number
    return numbers
