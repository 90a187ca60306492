"""The crib's points when the opponent throws as a good player does."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from operator import add, mul

from cribscore._cards.card import RANK_KEYS, Card
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.pool import by_rank, flush_suits
from cribscore._scoring.rules import Rules, hand_flush, knobs_points
from cribscore._scoring.throws import throw_weights
from cribscore._scoring.totals import key_of
from cribscore._scoring.ways import points_by_starter

_SCALE = 1 << 50  # weights are whole numbers, so that equal discards tie exactly


class SkilledCribs:
    """Sums over each pair that the opponent could throw, and each starter, by the pair's weight.

    `dealer` says that the opponent deals, and so throws to their own crib.
    """

    def __init__(self, unseen: Collection[Card], dealer: bool, rules: Rules) -> None:
        weights = {
            (low, high): round(_SCALE * share / (6 if low == high else 16))  # its ways in a deck
            for (low, high), share in throw_weights(dealer).items()
        }
        in_suit = Counter(card.index % 4 for card in unseen)
        self._rules, self._by_rank = rules, by_rank(unseen)
        self._pairs = Counter[tuple[int, int]]()  # by their ranks
        self._starters = [0] * 4  # pairs with a starter, by its suit
        self._flushes = [0] * 4  # those in which all three have that suit
        self._their_knobs = 0  # those in which the pair has the jack of the starter's suit
        for pair in combinations(sorted(unseen), 2):
            ranks = pair[0].index // 4, pair[1].index // 4
            suits, weight = (pair[0].index % 4, pair[1].index % 4), weights[ranks]
            self._pairs[ranks] += weight
            starters = [weight * (in_suit[suit] - suits.count(suit)) for suit in range(4)]
            self._starters = list(map(add, self._starters, starters))
            if suits[0] == suits[1]:
                self._flushes[suits[0]] += starters[suits[0]]
            self._their_knobs += _knobs(pair, starters)

    def crib_sum(self, throw: Sequence[Card]) -> tuple[int, int]:
        """The weighted sum of the scores of a crib with two cards of ours, and of the weights."""
        key, total = key_of(throw), 0
        for (low, high), weight in self._pairs.items():
            points = points_by_starter(key + RANK_KEYS[low] + RANK_KEYS[high])
            total += weight * (sum(map(mul, points, self._by_rank)) - points[low] - points[high])
        flushes = sum(self._flushes[suit] for suit in flush_suits(throw))
        total += flushes * hand_flush(HAND_SIZE, True, True, self._rules)
        total += (self._their_knobs + _knobs(throw, self._starters)) * knobs_points(self._rules)
        return total, sum(self._starters)


def _knobs(cards: Sequence[Card], starters: Sequence[int]) -> int:
    """How many of the starters, given by suit, have the suit of a jack among the cards."""
    return sum([starters[card.index % 4] for card in cards if card is card._knobs])
