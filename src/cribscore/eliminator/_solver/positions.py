"""Row lengths as one number, and the turn that ends every round."""

from collections.abc import Sequence

from cribscore._cards.card import DECK
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.rules import Rules
from cribscore._scoring.totals import score_hand
from cribscore.eliminator._rows import Rows
from cribscore.eliminator._rules import ROW_LENGTH, TURNS

_BASE = ROW_LENGTH + 1
SLOTS = _BASE**3  # positions to a level, which is a number of turns left
POSITIONS = (TURNS + 1) * SLOTS
STARTERS = len(DECK) - HAND_SIZE  # in turn 13


def position_of(lengths: Sequence[int]) -> int:
    """The level and three lengths, as digits. Taking cards subtracts their counts' number."""
    a, b, c, d = lengths
    return (a + b + c + d) // HAND_SIZE * SLOTS + (a * _BASE + b) * _BASE + c


def last_points(rows: Rows, position: int, rules: Rules) -> list[int]:
    """What turn 13 scores with each starter, from a position at level 1."""
    some = [position // _BASE**place % _BASE for place in (2, 1, 0)]
    lengths = *some, HAND_SIZE - sum(some)
    hand = [card for row, n in zip(rows, lengths, strict=True) for card in row[:n]]
    return [score_hand(hand, card, dealer=True, rules=rules) for card in DECK if card not in hand]
