"""What there is to show of each game's table, as plain strings and numbers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class GridView(NamedTuple):
    """Cards by row and column around a starter at (0, 0), with totals at the edges."""

    cards: Mapping[tuple[int, int], str]
    open: Collection[tuple[int, int]]
    row_totals: Mapping[int, int]
    col_totals: Mapping[int, int]
    drawn: str | None
    captions: Sequence[str]

    def spans(self) -> tuple[range, range]:
        """The rows and the columns that hold a card or may take the next."""
        rows, cols = zip((0, 0), *self.cards, *self.open, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


class RowsView(NamedTuple):
    """Overlapped rows, each with its last card uncovered."""

    rows: Sequence[Sequence[str]]
    captions: Sequence[str]
