"""The four rows: reading them, dealing them, and the turn that they stand at."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from cribscore._cards.card import Card, table_cards
from cribscore._cards.hand import HAND_SIZE, distinct, read_cards, read_items
from cribscore._cards.notation import split_rows
from cribscore._errors import CardsError, quoted
from cribscore.eliminator._rules import ROW_LENGTH, ROWS, TURNS

Rows: TypeAlias = tuple[tuple[Card, ...], ...]


def read_rows(rows: object) -> Rows:
    """Four rows of distinct cards, from text or from a row of cards each. "." is an empty row."""
    if isinstance(rows, str):
        items: Sequence[object] = _written_rows(rows)
    else:
        items = read_items(rows, "rows", "text or four rows of cards")
    read = tuple(map(read_cards, items))
    if len(read) != ROWS:
        raise CardsError(
            f"a layout has 4 rows, not {len(read)}",
            cure="in text they go on lines or between '/', with '.' for an empty row",
        )
    for number, row in enumerate(read):
        if len(row) > ROW_LENGTH:
            raise CardsError(f"row {number} has {len(row)} cards", cure="a row has at most 13")
    distinct(sum(read, ()), " in the rows")
    return read


def _written_rows(text: str) -> Sequence[Sequence[Card]]:
    rows = split_rows(text)
    if len(rows) == 1 and len(cards := table_cards(rows[0].strip(" \t."))) == ROWS * ROW_LENGTH:
        return dealt_rows(tuple(cards))
    rows = _without_spare_rows(rows, text)
    for row in rows:
        if marked := re.search(r"\[\w\S{1,2}](?=[\s,;]*+\w[^[]*+$)", row):
            raise CardsError(
                f"{quoted(marked[0])} is marked as uncovered, but does not end its row",
                cure="write each row with its uncovered card last",
            )
    return [table_cards(row.strip(" \t.,;")) for row in rows]


def _without_spare_rows(rows: list[str], text: str) -> list[str]:
    """Spreadsheets save empty rows round a table. Drop those, until four rows are left."""
    empty = [at for at, row in enumerate(rows) if not row.strip(' \t,;"')]
    kept = ROWS - (len(rows) - len(empty))
    # For each blank row, how many rows of cards stand above it.
    places = [at - before for before, at in enumerate(empty)]
    # `split_rows` takes tabs alone on the first or last line for an indent, but they may be a row.
    places += [0] * bool(re.match(r"\t+\r?\n", text))
    places += [ROWS - kept] * bool(re.search(r"\n\t+\r?$", text))
    if 0 < kept < len(places) and len(set(places)) > 1:
        raise CardsError(
            "more than one blank line could be an empty row", cure="write '.' in each empty row"
        )
    spare = empty[max(kept, 0) :]
    return [row for at, row in enumerate(rows) if at not in spare]


def turns_left(rows: Rows) -> int:
    """How many more takes the rows allow."""
    return sum(map(len, rows)) // HAND_SIZE


def turns_taken(rows: Rows) -> int:
    """How many takes of a round leave these rows."""
    return TURNS - turns_left(rows)


def dealt_rows(cards: tuple[Card, ...]) -> Rows:
    """The rows that these cards make when dealt, one row after another."""
    return tuple([cards[at : at + ROW_LENGTH] for at in range(0, ROWS * ROW_LENGTH, ROW_LENGTH)])
