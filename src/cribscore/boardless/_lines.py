"""Counting rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cribscore._cards.card import Card
from cribscore._naming import public
from cribscore._plain import plain_fields
from cribscore._scoring.explain import itemise_cards, itemise_hand
from cribscore._scoring.rules import Rules, hand_flush, plain_flush
from cribscore._scoring.score import Score
from cribscore._scoring.totals import cards_points, hand_points
from cribscore.boardless._cell import Cell
from cribscore.boardless._rules import SIDE

PLAIN_LINE = Rules(four_card_flush=False)  # away from the starter, a flush needs all five cards


@public("cribscore.boardless")
@dataclass(frozen=True)
class Line:
    """A row or a column and its count, from `BoardlessState.lines`.

    Attributes:
        index: The number of the row or column. The starter's is 0.
        cells: The cells in it that hold a card, top or left first.
        cards: The cards on those cells.
        score: Their points, itemised.

    >>> from cribscore.boardless import BoardlessState
    >>> (row,) = BoardlessState.from_grid("5H . TC", starter="5H").lines(1)
    >>> row.index, row.cells, row.score.total
    (0, (Cell(0, 0), Cell(0, 2)), 2)
    """

    index: int
    cells: tuple[Cell, ...]
    cards: tuple[Card, ...]
    score: Score

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)


def line_points(cards: Sequence[Card], starter: Card, dealer: bool, rules: Rules) -> int:
    """The points in a line. One that holds the starter counts as a hand."""
    if starter not in cards:
        return cards_points(cards, PLAIN_LINE)
    return hand_points(without(cards, starter), starter, False, dealer, rules)


def line_flush(suit: int, starter: Card | None, rules: Rules) -> int:
    """The flush in a full line of this suit, not counting the suit of a starter that it holds."""
    if starter is None:
        return plain_flush(SIDE, PLAIN_LINE)
    return hand_flush(SIDE - 1, suit == starter.suit.value, False, rules)


def itemise_line(cards: Sequence[Card], starter: Card, dealer: bool, rules: Rules) -> Score:
    """`line_points`, itemised."""
    if starter not in cards:
        return itemise_cards(cards, PLAIN_LINE)
    return itemise_hand(without(cards, starter), starter, False, dealer, rules)


def without(cards: Sequence[Card], starter: Card) -> list[Card]:
    """A line's cards other than the starter."""
    return [card for card in cards if card is not starter]
