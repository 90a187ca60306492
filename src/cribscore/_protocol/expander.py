"""Expanding many records of features at once. Whoever imports this has checked for NumPy."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cribscore._protocol.features import FeatureLayout

# Records are expanded this many at a time, so that the work stays in the processor's cache.
_BLOCK = 128


class Expander:
    """`FeatureLayout.expand` for arrays. tests/test_vector.py holds the two together.

    Each card of a record marks one or two numbers with a 1. For every such mark, a row of a table
    gives the number that each card would mark, so a whole block takes one lookup and one store.
    """

    def __init__(self, layout: FeatureLayout) -> None:
        self._layout = layout
        # An absent card marks a number that is no card's, and is overwritten straight afterward.
        spare = layout.numbers_at[0]
        sources, table = [], []
        for source, ones in enumerate(layout.ones):
            for marked in zip(*ones, strict=True):
                sources.append(source)
                table.append([*marked, spare])
        self._sources = np.array(sources)  # for each mark, the byte of the record that decides it
        self._table = np.array(table).ravel()
        self._table_rows = np.arange(0, self._table.size, len(table[0]))
        self._row_starts = np.arange(_BLOCK)[:, None] * layout.size
        self._numbers_at = np.array(layout.numbers_at)

    def one(self, record: bytes) -> NDArray[np.float32]:
        """The observation of one record. With no rows to keep apart, it takes fewer calls."""
        layout = self._layout
        cards = np.frombuffer(record, np.uint8)[self._sources].astype(np.intp)
        out = np.zeros(layout.size, np.float32)
        out[self._table[cards + self._table_rows]] = 1
        out.put(self._numbers_at, np.frombuffer(record, np.float64, -1, layout.numbers_start))
        return out

    def expand(self, records: Sequence[bytes]) -> NDArray[np.float32]:
        """A new array, with the observation of each record as a row."""
        out = np.empty((len(records), self._layout.size), np.float32)
        self.fill(out, records)
        return out

    def fill(self, out: NDArray[np.float32], records: Sequence[bytes]) -> None:
        """Write the observations into a contiguous array."""
        for start in range(0, len(records), _BLOCK):
            self._fill_block(out[start : start + _BLOCK], records[start : start + _BLOCK])

    def _fill_block(self, out: NDArray[np.float32], records: Sequence[bytes]) -> None:
        layout, count = self._layout, len(records)
        joined = np.ndarray((count, layout.record_size), np.uint8, b"".join(records))
        marked = self._table.take(joined.take(self._sources, axis=1) + self._table_rows)
        marked += self._row_starts[:count]
        out.view(np.uint8).fill(0)
        out.ravel()[marked] = 1
        out[:, self._numbers_at] = joined[:, layout.numbers_start :].view(np.float64)


@cache
def expander(layout: FeatureLayout) -> Expander:
    """The one `Expander` of a layout."""
    return Expander(layout)
