"""Where the next card may go, and why it may not go elsewhere."""

from collections.abc import Mapping
from functools import cache

from cribscore._cards.card import DECK, Card
from cribscore.boardless._cell import (
    CELLS,
    ORIGIN,
    Cell,
    Window,
    around,
    cells_in,
    first_window,
    narrowed,
)
from cribscore.boardless._rules import BoardlessRules

EMPTY = len(DECK)  # among the indexes of the cards on the cells
_ALL_BUT_ORIGIN = bytes(cell._slot for cell in CELLS if cell is not ORIGIN)


def free_after(
    cell: Cell, cells: bytes, window: Window, free: bytes, touching: bool
) -> tuple[Window, bytes]:
    """The window and the slots of the open cells, once `cells` has a card on `cell`.

    `free` is the other slots that were open before.
    """
    if touching:
        near = [each._slot for each in around(cell) if cells[each._slot] == EMPTY]
        free = bytes(sorted({*free, *near}))
    elif cell is ORIGIN:
        free = _ALL_BUT_ORIGIN
    window, outside = _narrowed(window, cell)
    return window, free.translate(None, outside)


@cache  # bounded: 225 windows, of at most 81 cells
def _narrowed(window: Window, cell: Cell) -> tuple[Window, bytes]:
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
