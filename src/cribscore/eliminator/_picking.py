"""From the cards that people name to a take, and why a take is not allowed."""

from collections.abc import Sequence

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, Hand, spell
from cribscore._errors import IllegalMoveError, plural
from cribscore.eliminator._rows import Rows, turns_left
from cribscore.eliminator._take import TAKES, Take

_DRAWN_STARTER = "in turn 13 the starter is drawn from the discards", "name none"


def on_offer(rows: Rows, taken: Sequence[Card]) -> tuple[Card, ...]:
    """The uncovered cards once `taken` are gone, if those can be taken in some order."""
    if len(taken) > HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(taken)}")
    for card in taken:
        _uncovered_row(rows, card, taken)
    left = [[card for card in row if card not in taken] for row in rows]
    return tuple(row[-1] for row in left if row)


def take_of(rows: Rows, hand: Hand) -> Take:
    """The take that gives this hand."""
    if len(hand) != HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(hand)}")
    starters = on_offer(rows, hand.cards)
    split = tuple(sum(card in hand.cards for card in row) for row in rows)
    if hand.starter is None:
        if starters:
            raise IllegalMoveError(
                "the take needs a starter", cure=f"name one of {spell(starters)}"
            )
        return TAKES[split, None]
    if not starters:
        raise IllegalMoveError(_DRAWN_STARTER[0], cure=_DRAWN_STARTER[1])
    return TAKES[split, _uncovered_row(rows, hand.starter, hand.cards)]


def obstacle(rows: Rows, move: Take) -> tuple[str, str]:
    """The rule that forbids an illegal take, and the cure."""
    for number, (row, count) in enumerate(zip(rows, move.counts, strict=True)):
        if count > len(row):
            held = plural(len(row), "card")
            return f"row {number} has {held}, so {move} cannot take {count}", ""
    if move.starter_row is None:
        return f"{move} needs a starter's row", "only in turn 13 is it drawn"
    if turns_left(rows) == 1:
        return _DRAWN_STARTER
    return f"row {move.starter_row} is empty after {move}", "the starter is an uncovered card"


def _uncovered_row(rows: Rows, card: Card, taken: Sequence[Card]) -> int:
    """The row of a card that nothing covers once `taken` are gone."""
    for number, row in enumerate(rows):
        if card in row:
            above = [other for other in row[row.index(card) + 1 :] if other not in taken]
            if above:
                raise IllegalMoveError(
                    f"{card} is covered by {above[0]}",
                    cure="only the end card of a row is uncovered",
                )
            return number
    raise IllegalMoveError(f"{card} is not in the rows", cure="name a card that is on the table")
