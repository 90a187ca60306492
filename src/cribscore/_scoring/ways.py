"""Counting the ways to make each score, when a hand is filled from unseen cards.

A tally is one integer that holds the ways for each score side by side. Adding tallies joins
their ways, and a shift by `n * _BITS` gives every way `n` more points.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from math import comb

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.pool import by_rank, flush_suits
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import (
    Rules,
    hand_flush,
    knobs_points,
    starter_jack_points,
    suit_points,
)
from cribscore._scoring.totals import key_of

_BITS = 24  # there are 12,994,800 ways at most
_BEST_HAND = 29
_ACES = DECK[:4]


def starter_scores(
    cards: Sequence[Card], starters: Iterable[Card], crib: bool, rules: Rules
) -> list[int]:
    """The score of four cards with each starter, the starter jack left out."""
    ranks = points_by_starter(key_of(cards))
    suits = [sum(suit_points(cards, ace, crib, False, rules)) for ace in _ACES]
    return [ranks[card.index >> 2] + suits[card.index & 3] for card in starters]


@cache  # bounded, since four cards have 1,820 keys
def points_by_starter(key: int) -> list[int]:
    """The rank points of four cards with each rank of starter. There is no fifth of a rank."""
    return [0 if key == 4 * rank else small_points(key + rank) for rank in RANK_KEYS]


def count_ways(
    cards: Sequence[Card],
    starters: Collection[Card],
    pool: Collection[Card],
    crib: bool,
    dealer: bool,
    rules: Rules,
) -> tuple[int, ...]:
    """The ways to make each score with one of `starters`, and the hand filled from `pool`."""
    jack = starter_jack_points(Rank.JACK, crib, dealer, rules)
    counts = [0] * (_BEST_HAND + 1 + bool(jack))  # only 5555 with a jack scores more: 28 and 2
    if len(cards) == HAND_SIZE:
        for card, points in zip(starters, starter_scores(cards, starters, crib, rules)):  # noqa: B905
            counts[points + jack if card is card._knobs else points] += 1
        return tuple(counts)
    filler, total = _Filler(cards, rules), 0
    for starter in starters:
        rest = [card for card in pool if card is not starter]
        tally = filler.tally(starter, rest)
        for suit in flush_suits(cards):
            flushes = filler.tally(starter, [card for card in rest if card.index % 4 == suit])
            points = hand_flush(HAND_SIZE, suit == starter.index % 4, crib, rules)
            tally += _gain(flushes, points)
        total += tally << _BITS * starter_jack_points(starter.rank, crib, dealer, rules)
    return tuple([total >> _BITS * points & (1 << _BITS) - 1 for points in range(len(counts))])


def _gain(tally: int, points: int) -> int:
    """What to add to a tally that includes these ways, for them to score `points` more."""
    return (tally << _BITS * points) - tally


class _Filler:
    """Tallies of all but the flush and the starter jack, for the ways to fill one hand."""

    def __init__(self, cards: Sequence[Card], rules: Rules) -> None:
        self._cards, self._knobs = cards, knobs_points(rules)
        self._rank_tally = cache(_rank_tally)  # starters of one rank mostly ask the same

    def tally(self, starter: Card, pool: list[Card]) -> int:
        key, need = key_of(self._cards) + starter._rank_key, HAND_SIZE - len(self._cards)
        tally, jack = self._rank_tally(key, need, tuple(by_rank(pool))), starter._knobs
        if jack in self._cards:
            return tally + _gain(tally, self._knobs)
        if jack in pool:
            others = tuple(by_rank(card for card in pool if card is not jack))
            tally += _gain(self._rank_tally(key + jack._rank_key, need - 1, others), self._knobs)
        return tally


def _rank_tally(key: int, need: int, pool: tuple[int, ...], first: int = 0) -> int:
    """Fifteens, pairs and runs when `need` cards join `key`, from the ranks `first` and up."""
    if not need:
        return 1 << _BITS * small_points(key)
    tally = 0
    for rank in range(first, len(pool)):
        for some in range(1, min(need, pool[rank]) + 1):
            more = _rank_tally(key + some * RANK_KEYS[rank], need - some, pool, rank + 1)
            tally += comb(pool[rank], some) * more
    return tally
