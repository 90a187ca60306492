"""The games' tables as text."""

from collections.abc import Sequence

from cribscore._draw.text import table
from cribscore._draw.views import DealView, GridView, RowsView, captions


def grid_text(view: GridView) -> str:
    """The grid with the starter in brackets, a dot on each open cell, and line totals."""
    rows, cols = view.spans()

    def cell(place: tuple[int, int]) -> str:
        if place in view.cards:
            return ("[{}]" if place == (0, 0) else " {} ").format(view.cards[place])
        return "  . " if place in view.open else "    "

    lines = []
    if view.cards:
        lines.append("    " + "".join(f"{col:3} " for col in cols))
        for row in rows:
            cells = "".join(cell((row, col)) for col in cols)
            lines.append(f"{row:2} |{cells}|{view.row_totals.get(row, ''):3}")
        lines.append("    " + "".join(f"{view.col_totals.get(col, ''):3} " for col in cols))
    lines += captions(view.seats, view.status)
    if view.drawn:
        lines[-1] += f" {view.drawn}"
    return "\n".join(line.rstrip() for line in lines if line.strip())


def rows_text(view: RowsView) -> str:
    """The rows, with each uncovered card in brackets."""
    lines = []
    for number, row in enumerate(view.rows):
        covered = "".join(f" {card}" for card in row[:-1])
        lines.append(f"{number} |{covered} [{row[-1]}]" if row else f"{number} |")
    return "\n".join([*lines, *captions(view.seats, view.status)])


def deal_text(view: DealView) -> str:
    """A line for each seat, and then the starter and the crib, the pile, and what is next."""

    def named(name: str, cards: Sequence[str]) -> str:
        return " ".join([name, *cards]) if cards else ""

    seats = [
        (seat.caption, named("holds", hand), named("played", played))
        for seat, hand, played in zip(view.seats, view.hands, view.played, strict=True)
    ]
    middle = named("Crib:", view.crib), f"Starter: {view.starter}" if view.starter else ""
    lines = table(seats, "<<<"), "  ".join(middle), named(f"Count {view.pips}:", view.pile)
    return "\n".join(line.rstrip() for line in (*lines, view.status) if line.strip())
