"""The move of Boardless Cribbage, which is a cell, and where the next card may go.

The square floats, so the starter may end up anywhere in it. The cells therefore reach four places
from the starter each way, which makes 9x9. A window is the part that the square can still cover.
"""

import re
from collections.abc import Mapping
from functools import cache, total_ordering
from typing import TypeAlias

from cribscore._base.checks import check_int
from cribscore._base.frozen import Written
from cribscore._base.naming import public
from cribscore._cards.card import DECK, Card
from cribscore._cards.notation import check_text
from cribscore._errors import NotationError, quoted, wrong_type
from cribscore.boardless._rules import SIDE, BoardlessRules

REACH = SIDE - 1  # how far apart two cards may lie
WIDTH = 2 * REACH + 1
EMPTY = len(DECK)  # stands for an empty cell where cells hold the indexes of their cards

Window: TypeAlias = tuple[int, int, int, int]  # top, bottom, left and right, all included


@public("cribscore.boardless")
@total_ordering
class Cell(Written):
    """A move in Boardless Cribbage: the place on the table where the drawn card is laid.

    Places are counted from the starter, which is at `Cell(0, 0)`. So `Cell(-1, 2)` is one row above
    the starter, and two columns to its right.

    Cells sort by row and then by column.

    Attributes:
        row: From -4 to 4, negative above the starter.
        col: From -4 to 4, negative to its left.

    Raises:
        CribError: If either is out of that range.

    >>> print(Cell(-1, 2))
    -1,2
    """

    __slots__ = ("_slot", "col", "row")
    __match_args__ = ("row", "col")

    row: int
    col: int
    _slot: int  # its place in CELLS

    def __new__(cls, row: int, col: int) -> "Cell":
        row, col = check_int("row", row, -REACH, REACH), check_int("col", col, -REACH, REACH)
        return CELLS[(row + REACH) * WIDTH + col + REACH]

    @classmethod
    def parse(cls, text: str) -> "Cell":
        """Read a row and a column, such as "-1,2", "-1 2" or "(-1, 2)".

        Raises:
            NotationError: If the text is not two whole numbers.
            CribError: If either is not from -4 to 4.

        >>> Cell.parse("(-1, 2)")
        Cell(-1, 2)
        """
        plain = re.sub("[\u2212\u2013]", "-", check_text(text)).strip().strip("()[]").strip()
        found = re.fullmatch(r"([+-]?\d{1,4})(?:\s*+[,;]\s*+|\s+)([+-]?\d{1,4})", plain)
        if not found:
            raise NotationError(
                f"{quoted(text)} is not a cell",
                text,
                cure="write its row, then its column, like -1,2",
            )
        return cls(int(found[1]), int(found[2]))

    def __lt__(self, other: "Cell") -> bool:
        return self._slot < other._slot if isinstance(other, Cell) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Cell, (self.row, self.col)

    def __str__(self) -> str:
        return f"{self.row},{self.col}"

    def __repr__(self) -> str:
        return f"Cell({self.row}, {self.col})"


def _make_cell(slot: int) -> Cell:
    cell = object.__new__(Cell)
    cell._fill(row=slot // WIDTH - REACH, col=slot % WIDTH - REACH, _slot=slot)
    return cell


# One object for each cell, so that comparing and hashing moves runs no Python code.
CELLS: tuple[Cell, ...] = tuple(map(_make_cell, range(WIDTH * WIDTH)))
ORIGIN = Cell(0, 0)
ORIGIN_SLOT = ORIGIN._slot
_ALL_BUT_ORIGIN = bytes(cell._slot for cell in CELLS if cell is not ORIGIN)


def read_cell(move: object) -> Cell:
    """A move as a caller gave it: a `Cell`, its text, or its row and column."""
    match move:
        case Cell():
            return move
        case str():
            return Cell.parse(move)
        case tuple([row, col]) | list([row, col]):
            return Cell(row, col)
    raise wrong_type("move", "a Cell, its text or (row, column)", move)


def slot_of(cell: Cell) -> int:
    """A cell's place in `CELLS`."""
    return cell._slot


def first_window(centered: bool) -> Window:
    """Where cards may lie when only the starter is down."""
    reach = REACH // 2 if centered else REACH
    return -reach, reach, -reach, reach


def narrowed(window: Window, cell: Cell) -> Window:
    """Where cards may lie once one is on `cell`."""
    top, bottom, left, right = window
    return (
        max(top, cell.row - REACH),
        min(bottom, cell.row + REACH),
        max(left, cell.col - REACH),
        min(right, cell.col + REACH),
    )


@cache  # bounded: there are 225 windows, and 81 more from `around`
def cells_in(window: Window) -> tuple[Cell, ...]:
    """The cells of a window, sorted."""
    top, bottom, left, right = window
    return tuple(cell for cell in CELLS if top <= cell.row <= bottom and left <= cell.col <= right)


def around(cell: Cell) -> tuple[Cell, ...]:
    """A cell and those that touch it."""
    return cells_in((cell.row - 1, cell.row + 1, cell.col - 1, cell.col + 1))


def free_after(
    cell: Cell, cells: bytes, window: Window, free: bytes, touching: bool
) -> tuple[Window, bytes]:
    """The window and the slots of the open cells, once `cells` has a card on `cell`.

    `free` has the slots that were open before, without that of `cell`.
    """
    if touching:
        near = [each._slot for each in around(cell) if cells[each._slot] == EMPTY]
        free = bytes(sorted({*free, *near}))
    elif cell is ORIGIN:
        free = _ALL_BUT_ORIGIN
    window, outside = _narrowed_with_outside(window, cell)
    return window, free.translate(None, outside)


@cache  # bounded: 225 windows, of at most 81 cells
def _narrowed_with_outside(window: Window, cell: Cell) -> tuple[Window, bytes]:
    window = narrowed(window, cell)
    return window, _outside(window)


@cache
def _outside(window: Window) -> bytes:
    return bytes(cell._slot for cell in {*CELLS}.difference(cells_in(window)))


def obstacle(
    cell: Cell, grid: Mapping[Cell, Card], window: Window, rules: BoardlessRules
) -> tuple[str, str]:
    """The rule that keeps a card off a cell, and the cure."""
    if cell in grid:
        return f"cell {cell} already holds {grid[cell]}", "a card goes on an empty cell"
    if cell not in cells_in(first_window(rules.centered)):
        return f"cell {cell} is too far out: with centered, the starter stays in the middle", ""
    if cell not in cells_in(window):
        return f"cell {cell} is too far out: all the cards must fit in a 5x5 square", ""
    return f"cell {cell} stands apart: with touching, a card lies next to one already laid", ""
