"""What there is to show of each game's table, as plain strings and numbers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class SeatView(NamedTuple):
    """A player, with the score unless it is to stay hidden."""

    name: str
    score: int | None
    lines: str = ""
    deals: bool = False
    target: int | None = None

    @property
    def caption(self) -> str:
        """Such as "Player 0 (rows, dealer): 12" or "Player 1: 80 of 121"."""
        roles = ", ".join(filter(None, (self.lines, "dealer" if self.deals else "")))
        who = f"{self.name} ({roles})" if roles else self.name
        if self.score is None:
            return who
        return f"{who}: {self.score}" + (f" of {self.target}" if self.target else "")


def captions(seats: Sequence[SeatView], status: str) -> list[str]:
    """The lines under a table: one for each player, and last what is to happen next."""
    return [*(seat.caption for seat in seats), status]


class GridView(NamedTuple):
    """Cards by row and column around a starter at (0, 0), with totals at the edges."""

    cards: Mapping[tuple[int, int], str]
    open: Collection[tuple[int, int]]
    row_totals: Mapping[int, int]
    col_totals: Mapping[int, int]
    drawn: str | None
    seats: Sequence[SeatView]
    status: str

    def spans(self) -> tuple[range, range]:
        """The rows and the columns that hold a card or may take the next."""
        rows, cols = zip((0, 0), *self.cards, *self.open, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


class RowsView(NamedTuple):
    """Overlapped rows, each with its last card uncovered."""

    rows: Sequence[Sequence[str]]
    seats: Sequence[SeatView]
    status: str


FACE_DOWN = "##"


class DealView(NamedTuple):
    """Each seat's cards held and played, the crib and the pile. A card may be `FACE_DOWN`."""

    seats: Sequence[SeatView]
    hands: Sequence[Sequence[str]]
    played: Sequence[Sequence[str]]
    crib: Sequence[str]
    starter: str | None
    pile: Sequence[str]
    pips: int
    status: str
