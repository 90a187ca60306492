"""Drawing the cards that a good player is likely to have kept and thrown.

The expert's tables weigh ranks. So ranks are drawn by weight from a whole deck, and then suits at
random, and the draw is repeated if it names a card that is not to be had. The tables therefore
need not know which cards have been seen, and a few of them serve every position.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, floor, prod
from typing import NamedTuple

from cribscore._cards.card import PIPS
from cribscore._cards.hand import HAND_SIZE
from cribscore.classic._position import FaceUp, same_side

# Each weight of the expert's is raised to one of these powers. Its table is smoothed, so that no
# hand is ruled out, and the first power restores the mean score of the hands that it really keeps.
# The second allows for a player who has only five cards to choose from.
FROM_SIX = 1.05
FROM_FIVE = 0.6
_SUITS = 4


class _Shape(NamedTuple):
    """Some cards whose suits are still to be drawn."""

    ranks: tuple[int, ...]  # their places, from 0 for an ace
    flush: bool = False  # they must have one suit, and share it with the cards already played


class _Weighted(NamedTuple):
    """Shapes to draw from, and the running total of their weights."""

    shapes: tuple[_Shape, ...]
    totals: tuple[float, ...]


def take_keep(
    face_up: FaceUp, seat: int, least_pips: int, stock: bytearray, random: Callable[[], float]
) -> bytes:
    """Remove from `stock` the cards that a seat kept and has not yet played, and give them packed.

    None has fewer pips than `least_pips`, and the stock must have enough such cards.
    """
    rules = face_up.rules
    played = sorted([card.index for player, card in face_up.played if player == seat])
    table = _keeps(
        tuple([card // _SUITS for card in played]),
        least_pips,
        same_side(rules, seat, face_up.dealer),
        rules.players == 2,
        rules.four_card_flush,
    )
    return _take(table, played, stock, random)


def take_throw(face_up: FaceUp, seat: int, stock: bytearray, random: Callable[[], float]) -> bytes:
    """Remove from `stock` the cards that a seat threw to the crib, and give them packed."""
    rules = face_up.rules
    table = _throws(same_side(rules, seat, face_up.dealer), rules.players == 2)
    return _take(table, (), stock, random)


def _take(
    table: _Weighted, played: Sequence[int], stock: bytearray, random: Callable[[], float]
) -> bytes:
    """Draw until every card is in `stock`, and remove those. A flush must match `played`."""
    shapes, totals = table
    total = totals[-1]
    while True:
        ranks, flush = shapes[bisect(totals, random() * total)]
        suit = floor(random() * _SUITS)
        if flush and any(card % _SUITS != suit for card in played):
            continue
        cards: list[int] = []
        for rank in ranks:
            if cards and not flush:
                suit = floor(random() * _SUITS)
            card = _SUITS * rank + suit
            if card not in stock or card in cards:
                break
            cards.append(card)
        else:
            for card in cards:
                stock.remove(card)
            cards.sort()
            return bytes(cards)


@cache
def _keeps(
    played: tuple[int, ...], least_pips: int, own_crib: bool, from_six: bool, flushes: bool
) -> _Weighted:
    """The ways to complete a hand of which the ranks `played` are known."""
    # Imported late, for start-up time.
    from cribscore.classic._solver.tables import FLUSH_ODDS, installed, number_of

    keeps = installed().model(not own_crib).keeps  # a model is named by the other player's role
    power = FROM_SIX if from_six else FROM_FIVE
    flush_odds = FLUSH_ODDS**power if flushes else 1
    allowed = [rank for rank, pips in enumerate(PIPS) if pips >= least_pips]

    weights = {}
    for rest in combinations_with_replacement(allowed, HAND_SIZE - len(played)):
        weight = keeps[number_of(played + rest)] ** power
        if len({*played, *rest}) == HAND_SIZE:
            # The table's weight is the mean over all suits, and 1 way in 64 is a flush. Every way
            # gets the weight of mixed suits, and a flush gets the remainder as a shape of its own.
            weight /= 1 + (flush_odds - 1) / 64
            weights[_Shape(rest, flush=True)] = weight * (flush_odds - 1)
        weights[_Shape(rest)] = weight
    return _table(weights)


@cache
def _throws(own_crib: bool, from_six: bool) -> _Weighted:
    """The ways to throw. A single card is as likely as it is to be one of a pair thrown."""
    from cribscore._scoring.discards import throw_weights  # late, for start-up time

    weights: dict[_Shape, float] = defaultdict(float)
    for (low, high), share in throw_weights(own_crib).items():
        if from_six:
            weights[_Shape((low, high))] = share / (6 if low == high else 16)  # its ways in a deck
        else:
            weights[_Shape((low,))] += share
            weights[_Shape((high,))] += share
    return _table(weights)


def _table(weights: Mapping[_Shape, float]) -> _Weighted:
    """A table from which `_take` draws each set of cards in proportion to its shape's weight."""
    scaled = [weight / _chance_of_suits(shape) for shape, weight in weights.items()]
    return _Weighted(tuple(weights), tuple(accumulate(scaled)))


def _chance_of_suits(shape: _Shape) -> float:
    """The chance that `_take` turns a shape into one particular set of cards.

    Two fives become 5C 5D in 2 ways of 16, since either may be the club.
    """
    if shape.flush:
        return 1 / _SUITS
    orders = prod([factorial(shape.ranks.count(rank)) for rank in set(shape.ranks)])
    return orders / float(_SUITS ** len(shape.ranks))
