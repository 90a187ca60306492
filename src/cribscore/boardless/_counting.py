"""Counting rows and columns, and settling the count by muggins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cribscore._base.checks import check_int
from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import Card
from cribscore._errors import CribError, wrong_type
from cribscore._scoring.explain import itemise_cards, itemise_hand
from cribscore._scoring.rules import Rules, hand_flush, plain_flush
from cribscore._scoring.score import Score
from cribscore._scoring.totals import cards_points, hand_points
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import SIDE

PLAIN_LINE = Rules(four_card_flush=False)  # away from the starter, a flush needs all five cards
MOST_POINTS = 999  # in a muggins claim: far above any line, so that only nonsense is refused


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


def line_totals(
    lines: Mapping[int, list[Card]], starter: Card, dealer: bool, rules: Rules
) -> dict[int, int]:
    """The points in each of a player's lines. Only line 0 holds the starter."""
    return {
        index: cards_points(line, PLAIN_LINE)
        if index
        else line_points(line, starter, dealer, rules)
        for index, line in lines.items()
    }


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


@public("cribscore.boardless")
@dataclass(frozen=True, init=False)
class Muggins:
    """What both players said at the count: five numbers each, in the order of `lines`.

    `BoardlessState.settle` decides a finished game by it.

    Attributes:
        claims: By seat, what that player counts in each of their own lines.
        calls: By seat, what that player says was overlooked in each of the other's lines.

    Raises:
        CribError: Unless each holds five numbers from 0 to 999 for each of the two players.

    >>> Muggins([[2, 0, 8, 4, 6], [7, 2, 2, 0, 12]], [[0, 2, 0, 0, 0], [0] * 5]).calls[0]
    (0, 2, 0, 0, 0)
    """

    claims: tuple[tuple[int, ...], ...]
    calls: tuple[tuple[int, ...], ...]

    def __init__(self, claims: Iterable[Iterable[int]], calls: Iterable[Iterable[int]]) -> None:
        object.__setattr__(self, "claims", _read_numbers("claims", claims))
        object.__setattr__(self, "calls", _read_numbers("calls", calls))


def counting_order(dealer: int) -> tuple[int, int]:
    """The seats, in the order in which their lines are counted."""
    return 1 - dealer, dealer


def settle_line(count: int, claim: int, call: int) -> tuple[int, int]:
    """What the owner of a line and the opponent get from it.

    In a line worth 8, an owner who claims 6 keeps 6, and the opponent gets a call of up to 2.
    An owner who claims 10 keeps 8, and the opponent gets the 2 that were too many.
    """
    overlooked, excess = max(count - claim, 0), max(claim - count, 0)
    return claim - excess, excess + (call if call <= overlooked else 0)


def settled_scores(counts: Sequence[Sequence[int]], muggins: Muggins) -> tuple[int, int]:
    """Both totals, from the true count of each player's lines and what was said."""
    scores = [0, 0]
    for owner, other in ((0, 1), (1, 0)):
        for line in zip(counts[owner], muggins.claims[owner], muggins.calls[other], strict=True):
            kept, given = settle_line(*line)
            scores[owner] += kept
            scores[other] += given
    return scores[0], scores[1]


def _read_numbers(name: str, table: object) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(check_int(f"each of the {name}", n, 0, MOST_POINTS) for n in _items(name, row, SIDE))
        for row in _items(name, table, 2)
    )


def _items(name: str, items: object, count: int) -> list[object]:
    if not isinstance(items, Iterable) or isinstance(items, str):
        raise wrong_type(name, "two lists of five numbers", items)
    found = list(islice(items, count + 1))
    if len(found) != count:
        raise CribError(f"{name} must hold five numbers for each of the two players")
    return found
