"""What there is to draw of each game's table, as plain values, and how it is drawn in text."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cribscore._draw.text import table

HOUSE_RULES = "House rules: "


class SeatPicture(NamedTuple):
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


class GridPicture(NamedTuple):
    """Cards by row and column around a starter at (0, 0), with totals at the edges."""

    cards: Mapping[tuple[int, int], str]
    open: Collection[tuple[int, int]]
    row_totals: Mapping[int, int]
    col_totals: Mapping[int, int]
    drawn: str | None
    seats: Sequence[SeatPicture]
    house_rules: Sequence[str]
    status: str

    def spans(self) -> tuple[range, range]:
        """The rows and the columns that hold a card or may take the next."""
        rows, cols = zip((0, 0), *self.cards, *self.open, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


class RowsPicture(NamedTuple):
    """Overlapped rows, each with its last card uncovered."""

    rows: Sequence[Sequence[str]]
    seats: Sequence[SeatPicture]
    house_rules: Sequence[str]
    status: str


FACE_DOWN = "##"


class DealPicture(NamedTuple):
    """Each seat's cards held and played, the crib and the pile. A card may be `FACE_DOWN`."""

    seats: Sequence[SeatPicture]
    hands: Sequence[Sequence[str]]
    played: Sequence[Sequence[str]]
    crib: Sequence[str]
    starter: str | None
    pile: Sequence[str]
    pips: int
    status: str


def captions(picture: GridPicture | RowsPicture) -> list[str]:
    """The lines under a table: one for each player, any house rules, and what is to happen next."""
    rules = [HOUSE_RULES + ", ".join(picture.house_rules)] if picture.house_rules else []
    return [*(seat.caption for seat in picture.seats), *rules, picture.status]


def grid_text(picture: GridPicture) -> str:
    """The grid with the starter in brackets, a dot on each open cell, and line totals."""
    rows, cols = picture.spans()

    def cell(place: tuple[int, int]) -> str:
        if place in picture.cards:
            return ("[{}]" if place == (0, 0) else " {} ").format(picture.cards[place])
        return "  . " if place in picture.open else "    "

    lines = []
    if picture.cards:
        lines.append("    " + "".join(f"{col:3} " for col in cols))
        for row in rows:
            cells = "".join(cell((row, col)) for col in cols)
            lines.append(f"{row:2} |{cells}|{picture.row_totals.get(row, ''):3}")
        lines.append("    " + "".join(f"{picture.col_totals.get(col, ''):3} " for col in cols))
    lines += captions(picture)
    if picture.drawn:
        lines[-1] += f" {picture.drawn}"
    return "\n".join(line.rstrip() for line in lines if line.strip())


def rows_text(picture: RowsPicture) -> str:
    """The rows, with each uncovered card in brackets."""
    lines = []
    for number, row in enumerate(picture.rows):
        covered = "".join(f" {card}" for card in row[:-1])
        lines.append(f"{number} |{covered} [{row[-1]}]" if row else f"{number} |")
    return "\n".join([*lines, *captions(picture)])


def deal_text(picture: DealPicture) -> str:
    """A line for each seat, and then the starter and the crib, the pile, and what is next."""

    def named(name: str, cards: Sequence[str]) -> str:
        return " ".join([name, *cards]) if cards else ""

    seats = [
        (seat.caption, named("holds", hand), named("played", played))
        for seat, hand, played in zip(picture.seats, picture.hands, picture.played, strict=True)
    ]
    middle = named("Crib:", picture.crib), f"Starter: {picture.starter}" if picture.starter else ""
    lines = table(seats, "<<<"), "  ".join(middle), named(f"Count {picture.pips}:", picture.pile)
    return "\n".join(line.rstrip() for line in (*lines, picture.status) if line.strip())
