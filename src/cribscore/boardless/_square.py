"""Cutting the table into rows and columns. `cells` has a byte a slot: a card's index, or EMPTY."""

from functools import cache

from cribscore._cards.card import DECK, Card
from cribscore.boardless._move import CELLS, EMPTY, REACH, WIDTH, Window

_ROWS = [slice(start, start + WIDTH) for start in range(0, len(CELLS), WIDTH)]
_COLUMNS = [slice(start, None, WIDTH) for start in range(WIDTH)]
_SLOTS = bytes(range(len(CELLS)))
_EMPTY_CELL = bytes([EMPTY])
_EMPTY_LINE = _EMPTY_CELL * WIDTH


def cards_in(line: bytes) -> tuple[Card, ...]:
    """The cards with these indexes, without the empty cells."""
    return tuple([DECK[index] for index in line if index != EMPTY])


def lines_in(cells: bytes, window: Window, by_rows: bool) -> dict[int, list[Card]]:
    """The cards in each row, or each column, that holds any."""
    lines = {}
    for index, cut in _in_window(window, by_rows):
        if line := cells[cut].replace(_EMPTY_CELL, b""):
            lines[index] = [DECK[card] for card in line]
    return lines


def all_lines(cells: bytes) -> tuple[list[bytes], list[bytes]]:
    """The nine rows and the nine columns, each as the indexes of its cards."""
    rows = [cells[row].replace(_EMPTY_CELL, b"") for row in _ROWS]
    columns = [cells[column].replace(_EMPTY_CELL, b"") for column in _COLUMNS]
    return rows, columns


def without_spare_lines(cells: bytes, window: Window, free: bytes) -> bytes:
    """The free slots, less those in any empty row or empty column but the window's first."""
    for by_rows in True, False:
        empty = [_SLOTS[cut] for _, cut in _in_window(window, by_rows) if cells[cut] == _EMPTY_LINE]
        free = free.translate(None, b"".join(empty[1:]))
    return free


@cache  # bounded: twice the 225 windows
def _in_window(window: Window, by_rows: bool) -> list[tuple[int, slice]]:
    """The number of each row, or each column, that crosses the window, and its slice of cells."""
    top, bottom, left, right = window
    cuts, first, last = (_ROWS, top, bottom) if by_rows else (_COLUMNS, left, right)
    return [(index, cuts[index + REACH]) for index in range(first, last + 1)]
