"""Reading a grid as it lies on a table."""

import csv
import re

from cribscore._cards.card import Card
from cribscore._cards.hand import distinct, parse_cards
from cribscore._cards.layout import split_rows
from cribscore._errors import CardsError, NotationError, plural, show
from cribscore.boardless._cell import Cell
from cribscore.boardless._rules import SIDE

_Rows = list[list[Card | None]]


def read_grid(text: str, starter: Card) -> dict[Cell, Card]:
    """The cards in a grid, by their cells as seen from the starter."""
    rows = read_rows(text)
    places = {card: (r, c) for r, row in enumerate(rows) for c, card in enumerate(row) if card}
    if starter not in places:
        raise CardsError(
            f"the starter {starter} is not in the grid", cure="name one of the cards in it"
        )
    height, width = (max(span) - min(span) + 1 for span in zip(*places.values(), strict=True))
    if max(height, width) > SIDE:
        raise CardsError(
            f"the cards span {plural(height, 'row')} and {plural(width, 'column')}",
            cure="they must fit in 5x5, with rows on lines or between '/'",
        )
    top, left = places[starter]
    return {Cell(row - top, col - left): card for card, (row, col) in places.items()}


def read_rows(text: str) -> _Rows:
    """Rows of equal length, with None for an empty cell."""
    texts = split_rows(text)
    rows = _spreadsheet_rows(texts)
    if rows is None:
        written = [(row, line) for line in texts if (row := _dotted_row(line))]
        rows = [row for row, _ in written]
        for number, (row, line) in enumerate(written, 1):
            if len(row) != len(rows[0]):
                raise NotationError(
                    f"row {number} ({show(line.strip())}) has {plural(len(row), 'cell')} "
                    f"and row 1 has {len(rows[0])}",
                    line.strip(),
                    cure="write '.' for each empty cell",
                )
    distinct(tuple(card for row in rows for card in row if card), " in the grid")
    return rows


def _dotted_row(text: str) -> list[Card | None]:
    row: list[Card | None] = []
    for between in re.split("[.\xb7]", text.replace("\u2026", "...")):
        row += [*parse_cards(between), None]
    return row[:-1]


def _spreadsheet_rows(texts: list[str]) -> _Rows | None:
    """A spreadsheet leaves a cell empty and writes no dot, so there each delimiter counts."""
    for delimiter in "\t,;":
        counts = {text.count(delimiter) for text in texts}
        if len(counts) == 1 and counts != {0}:
            table = [next(csv.reader([text], delimiter=delimiter)) for text in texts]
            cells = [[_dotted_row(cell) or [None] for cell in row] for row in table]
            if all(len(cell) == 1 for row in cells for cell in row):
                return [[cell[0] for cell in row] for row in cells]
    return None
