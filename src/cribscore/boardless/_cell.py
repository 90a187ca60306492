"""Cells, and the window of cells that a floating square can still cover."""

from __future__ import annotations

import re
from functools import cache, total_ordering
from typing import TypeAlias

from cribscore._cards.notation import check_text
from cribscore._checks import check_int
from cribscore._errors import NotationError, show
from cribscore._frozen import Written
from cribscore._naming import public
from cribscore.boardless._rules import SIDE

REACH = SIDE - 1  # how far apart two cards may lie
WIDTH = 2 * REACH + 1

Window: TypeAlias = tuple[int, int, int, int]  # top, bottom, left and right, all included


@public("cribscore.boardless")
@total_ordering
class Cell(Written):
    """A place on the table, and so a move. The starter is `Cell(0, 0)`, and rows grow down.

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

    def __new__(cls, row: int, col: int) -> Cell:
        row, col = check_int("row", row, -REACH, REACH), check_int("col", col, -REACH, REACH)
        return CELLS[(row + REACH) * WIDTH + col + REACH]

    @classmethod
    def parse(cls, text: str) -> Cell:
        """Read a row and a column, such as "-1,2", "-1 2" or "(-1, 2)".

        Raises:
            NotationError: If the text is not two whole numbers.
            CribError: If either is not from -4 to 4.

        >>> Cell.parse("(-1, 2)")
        Cell(-1, 2)
        """
        plain = re.sub("[\u2212\u2013]", "-", check_text(text)).strip().strip("()[]").strip()
        found = re.fullmatch(r"([+-]?\d{1,4})(?:\s*+[,;]\s*+|\s++)([+-]?\d{1,4})", plain)
        if not found:
            raise NotationError(
                f"{show(text)} is not a cell",
                text,
                cure="write its row, then its column, like -1,2",
            )
        return cls(int(found[1]), int(found[2]))

    def __lt__(self, other: Cell) -> bool:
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
