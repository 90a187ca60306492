"""Reading the four rows, and finding named cards in them."""

from collections.abc import Sequence
from typing import TypeAlias

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, distinct, read_cards, read_items
from cribscore._cards.layout import split_rows
from cribscore._errors import CardsError, IllegalMoveError
from cribscore.eliminator._rules import ROW_LENGTH, ROWS, TURNS

Rows: TypeAlias = tuple[tuple[Card, ...], ...]


def read_rows(rows: object) -> Rows:
    """Four rows of distinct cards, from text or from a row of cards each. "." is an empty row."""
    if isinstance(rows, str):
        items: Sequence[object] = [row.strip(" \t.") for row in split_rows(rows)]
    else:
        items = read_items(rows, "rows", "text or four rows of cards")
    read = tuple(map(read_cards, items))
    if len(read) != ROWS:
        raise CardsError(
            f"a layout has 4 rows, not {len(read)}; "
            "in text they go on lines or between '/', with '.' for an empty row"
        )
    for number, row in enumerate(read):
        if len(row) > ROW_LENGTH:
            raise CardsError(f"row {number} has {len(row)} cards; a row has at most 13")
    distinct(sum(read, ()), " in the rows")
    return read


def turns_left(rows: Rows) -> int:
    """How many more takes the rows allow."""
    return sum(map(len, rows)) // HAND_SIZE


def turns_taken(rows: Rows) -> int:
    """How many takes of a round leave these rows."""
    return TURNS - turns_left(rows)


def split_of(rows: Rows, taken: Sequence[Card]) -> tuple[int, ...]:
    """How many of `taken` come from each row, if they can be taken in some order."""
    if len(taken) > HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(taken)}")
    split = tuple(sum(card in taken for card in row) for row in rows)
    for card in taken:
        check_uncovered(rows, card, taken)
    return split


def check_uncovered(rows: Rows, card: Card, taken: Sequence[Card]) -> int:
    """The row of a card that nothing covers once `taken` are gone."""
    for number, row in enumerate(rows):
        if card in row:
            above = [other for other in row[row.index(card) + 1 :] if other not in taken]
            if above:
                raise IllegalMoveError(
                    f"{card} is covered by {above[0]}; only the end card of a row is uncovered"
                )
            return number
    raise IllegalMoveError(f"{card} is not in the rows; name a card that is on the table")
