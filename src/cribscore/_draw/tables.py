"""The games' tables as text."""

from collections.abc import Callable

from cribscore._draw.views import GridView, RowsView

Paint = Callable[[str], str]  # dresses a card such as "5H", keeping it two columns wide


def grid_text(view: GridView, paint: Paint = str) -> str:
    """The grid with the starter in brackets, a dot on each open cell, and line totals."""
    rows, cols = view.spans()

    def cell(place: tuple[int, int]) -> str:
        if place in view.cards:
            return ("[{}]" if place == (0, 0) else " {} ").format(paint(view.cards[place]))
        return "  . " if place in view.open else "    "

    lines = []
    if view.cards:
        lines.append("    " + "".join(f"{col:3} " for col in cols))
        for row in rows:
            cells = "".join(cell((row, col)) for col in cols)
            lines.append(f"{row:2} |{cells}|{view.row_totals.get(row, ''):3}")
        lines.append("    " + "".join(f"{view.col_totals.get(col, ''):3} " for col in cols))
    lines += view.captions
    if view.drawn:
        lines[-1] += f": {paint(view.drawn)}"
    return "\n".join(line.rstrip() for line in lines)


def rows_text(view: RowsView, paint: Paint = str) -> str:
    """The rows, with each uncovered card in brackets."""
    lines = []
    for number, row in enumerate(view.rows):
        covered = "".join(f" {paint(card)}" for card in row[:-1])
        lines.append(f"{number} |{covered} [{paint(row[-1])}]" if row else f"{number} |")
    return "\n".join([*lines, *view.captions])
