"""Exact sums of points over every way to fill a hand from a pool of unseen cards.

No completion is listed. A sum over completions of a count of combinations equals a sum over
combinations of the completions that hold each one, and those are binomial coefficients.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import comb

from cribscore._cards.card import Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.ranks import (
    COUNT_BITS,
    COUNT_MASK,
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    SHORTEST_RUN,
    count_pairs,
)
from cribscore._scoring.rules import (
    Rules,
    hand_flush,
    knobs_points,
    one_suit,
    plain_flush,
    starter_jack_points,
)

# As in `count_fifteens`, but each sum has a count for each number of cards taken from the pool.
# No more than nine cards sum to 15.
_SUM_BITS = 10 * COUNT_BITS
_SUMS_MASK = (1 << _SUM_BITS * (FIFTEEN + 1)) - 1


class Pool:
    """Unseen cards. `cards_sum` and `hand_sum` also give the number of completions summed."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = frozenset(cards)
        self._by_rank = by_rank(self.cards)
        self._by_suit = [0] * len(Suit)
        subsets = 1
        for card in self.cards:
            self._by_suit[card.index % 4] += 1
            subsets = (subsets + (subsets << card.pips * _SUM_BITS + COUNT_BITS)) & _SUMS_MASK
        self._subsets = subsets
        self._pairs = count_pairs(self._by_rank)

    def cards_sum(self, cards: Sequence[Card], size: int, rules: Rules) -> tuple[int, int]:
        """The sum of `score_cards` when `cards` are filled up to `size`."""
        need = size - len(cards)
        flushes = sum(comb(self._by_suit[suit], need) for suit in flush_suits(cards))
        total = self.rank_sum(cards, need) + flushes * plain_flush(size, rules)
        return total, comb(len(self.cards), need)

    def hand_sum(
        self, cards: Sequence[Card], starter: Card | None, crib: bool, dealer: bool, rules: Rules
    ) -> tuple[int, int]:
        """The sum of `score_hand` when `cards` are filled up, and the starter drawn if None."""
        need, size = HAND_SIZE - len(cards), len(self.cards)
        if starter is not None:
            total = self.suit_sum(cards, starter, crib, dealer, rules)
            return total + self.rank_sum([*cards, starter], need), comb(size, need)
        # Ranks do not care which of the drawn cards is the starter, so each set counts once for
        # each. Suits care only about the starter's suit, and whether it is a jack.
        total = self.rank_sum(cards, need + 1) * (need + 1)
        for starters in self._alike_starters:
            total += len(starters) * self.suit_sum(cards, starters[0], crib, dealer, rules)
        return total, size * comb(size - 1, need)

    def rank_sum(self, cards: Sequence[Card], need: int) -> int:
        """The sum of fifteens, pairs and runs when `need` cards join `cards`."""
        held, size = by_rank(cards), len(self.cards)
        holding = [comb(size - some, need - some) for some in range(need + 1)] + [0, 0]
        subsets = self._subsets
        for card in cards:
            subsets += subsets << card.pips * _SUM_BITS
        fifteens = _weigh(subsets >> FIFTEEN * _SUM_BITS, holding[: need + 1])
        mates = sum([self._by_rank[card.index // 4] for card in cards])
        pairs = count_pairs(held) * holding[0] + mates * holding[1] + self._pairs * holding[2]
        return FIFTEEN_POINTS * fifteens + PAIR_POINTS * pairs + self._run_sum(held, need)

    def suit_sum(
        self, cards: Sequence[Card], starter: Card, crib: bool, dealer: bool, rules: Rules
    ) -> int:
        """The sum of flush, knobs and starter jack for one starter, which may be in the pool."""
        need, drawn = HAND_SIZE - len(cards), starter in self.cards
        size = len(self.cards) - drawn
        total = comb(size, need) * starter_jack_points(starter.rank, crib, dealer, rules)
        for suit in flush_suits(cards):
            matches = suit == starter.index % 4
            ways = comb(self._by_suit[suit] - (drawn and matches), need)
            total += ways * hand_flush(HAND_SIZE, matches, crib, rules)
        jack = starter._knobs
        if jack in cards:
            total += comb(size, need) * knobs_points(rules)
        elif need and jack in self.cards and jack is not starter:
            total += comb(size - 1, need - 1) * knobs_points(rules)
        return total

    @cached_property
    def _alike_starters(self) -> list[list[Card]]:
        alike: dict[tuple[Card, bool], list[Card]] = {}
        for card in self.cards:
            alike.setdefault((card._knobs, card is card._knobs), []).append(card)
        return list(alike.values())

    def _run_sum(self, held: list[int], need: int) -> int:
        """A run is a card of each rank in a stretch, with no card of the ranks on either side."""
        total, size, most = 0, len(self.cards), sum(held) + need
        held, pool = [*held, 0], [*self._by_rank, 0]  # the 0 stands for the ranks off both ends
        for low in range(len(Rank) - SHORTEST_RUN + 1):
            if held[low - 1]:
                continue
            picks, gaps = 1, 0  # the ways to pick the run, by how many come from the pool
            for high in range(low, min(low + most, len(Rank))):
                gaps += not held[high]
                if gaps > need:
                    break
                picks *= held[high] + (pool[high] << COUNT_BITS)
                if high - low + 1 >= SHORTEST_RUN and not held[high + 1]:
                    others = size - pool[low - 1] - pool[high + 1]
                    for some in range(gaps, min(need, others) + 1):
                        ways = picks >> some * COUNT_BITS & COUNT_MASK
                        total += (high - low + 1) * ways * comb(others - some, need - some)
        return total


def _weigh(counts: int, weights: Sequence[int]) -> int:
    return sum([(counts >> at * COUNT_BITS & COUNT_MASK) * n for at, n in enumerate(weights)])


def by_rank(cards: Iterable[Card]) -> list[int]:
    """How many of the cards there are of each rank, ace first."""
    counts = [0] * 13
    for card in cards:
        counts[card.index // 4] += 1
    return counts


def flush_suits(cards: Sequence[Card]) -> Sequence[int]:
    """The suits in which these cards could still make a flush."""
    if not cards:
        return range(4)
    return [cards[0].index % 4] if one_suit(cards) else []
