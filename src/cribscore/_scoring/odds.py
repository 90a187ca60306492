"""What an unfinished hand may be worth."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul
from typing import Any

from cribscore._base.checks import check_int, check_type
from cribscore._base.naming import public
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE, CardLike, CardsLike, read_cards, read_hand
from cribscore._errors import CardsError, plural
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.pool import Pool
from cribscore._scoring.rules import DEFAULT_RULES, Rules, check_options
from cribscore._scoring.totals import how_to_give_a_starter
from cribscore._scoring.ways import count_ways

_DECK = frozenset(DECK)


@public("cribscore")
@dataclass(frozen=True, slots=True, repr=False)
class Distribution:
    """The ways to make each score, from `hand_distribution`. Prints, and draws, as a chart.

    Attributes:
        counts: `counts[n]` is the number of ways to score `n`. It runs from 0 to 29, or to 30
            where the starter jack counts.

    >>> from cribscore import hand_distribution
    >>> print(hand_distribution("5H 5D 5C JS"))
    points  ways  chance  at least
        14    24   50.0%    100.0%  ##############################
        15     8   16.7%     50.0%  ##########
        20     9   18.8%     33.3%  ###########
        21     3    6.2%     14.6%  ####
        22     3    6.2%      8.3%  ####
        29     1    2.1%      2.1%  #
    mean 16.54 over 48 ways
    """

    counts: tuple[int, ...]

    @property
    def mean(self) -> float:
        """The mean score."""
        return sum(map(mul, self.counts, range(len(self.counts)))) / sum(self.counts)

    def at_least(self, points: int) -> float:
        """The chance, from 0 to 1, of scoring `points` or more.

        Raises:
            TypeError: If `points` is not a whole number.

        >>> from cribscore import hand_distribution
        >>> hand_distribution("5H 5D 5C JS").at_least(29) == 1 / 48
        True
        """
        points = check_int("points", points, -sys.maxsize, sys.maxsize)
        return sum(self.counts[max(points, 0) :]) / sum(self.counts)

    def to_dict(self) -> dict[str, Any]:
        """`counts` and `mean`, as JSON values."""
        return {"counts": list(self.counts), "mean": self.mean}

    def __str__(self) -> str:
        from cribscore._draw.chart import chart_text

        return chart_text(self.counts, self._caption())

    def _repr_svg_(self) -> str:
        from cribscore._draw.chart import chart_svg

        return chart_svg(self.counts, self._caption())

    def __repr__(self) -> str:
        scores = [points for points, ways in enumerate(self.counts) if ways]
        return f"<Distribution from {scores[0]} to {scores[-1]}, {self._caption()}>"

    def _caption(self) -> str:
        ways = sum(self.counts)
        return f"mean {self.mean:.2f} over {ways:,} way{'s' * (ways != 1)}"


@public("cribscore")
def expected_hand(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    unseen: CardsLike | None = None,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
) -> float:
    """The exact mean of `score_hand` once the hand has four cards and a starter.

    Args:
        hand: The cards held so far: none to four.
        starter: The starter, if it is known and `hand` does not have it; or "first" or "last".
        unseen: Where the missing cards come from: by default the deck, and always less the
            cards given.
        crib: Count it as a crib, which has no four-card flush.
        dealer: It is the dealer's hand, so a jack as starter adds 2.
        rules: Which optional points count.

    Raises:
        CribError: If a card cannot be read or appears twice, the hand has more than four cards,
            or `unseen` has too few to fill it.

    >>> round(expected_hand("5H 5D", crib=True), 4)
    8.9927
    """
    check_options(crib, dealer, rules)
    cards, turned, pool = _read_unfinished(hand, starter, unseen)
    total, ways = Pool(pool).hand_sum(cards, turned, crib, dealer, rules)
    return total / ways


@public("cribscore")
def hand_distribution(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    unseen: CardsLike | None = None,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
) -> Distribution:
    """The exact number of ways to make each score, once the hand has four cards and a starter.

    A way is a set of cards that fills the hand, with a starter. The arguments and errors are
    those of `expected_hand`, and so is the mean.

    >>> odds = hand_distribution("5H 5D 6C 7S")
    >>> odds.counts[17], round(odds.at_least(12), 3)
    (2, 0.75)
    """
    check_options(crib, dealer, rules)
    cards, turned, pool = _read_unfinished(hand, starter, unseen)
    starters = pool if turned is None else [turned]
    return Distribution(count_ways(cards, starters, pool, crib, dealer, rules))


@public("cribscore")
@short_cut("expected_cards")
def expected_cards(
    cards: CardsLike,
    *,
    size: int = 5,
    unseen: CardsLike | None = None,
    rules: Rules = DEFAULT_RULES,
) -> float:
    """The exact mean of `score_cards` once there are `size` cards, at most five.

    Args:
        cards: The cards so far.
        size: How many there will be, from 0 to 5.
        unseen: Where the missing cards come from: by default the deck, and always less `cards`.
        rules: Which optional points count.

    Raises:
        CribError: If a card cannot be read or appears twice, there are more than `size`, or
            `unseen` has too few.

    >>> expected_cards("7H 8D", size=3, unseen="6C KS")
    3.5
    """
    check_type("rules", rules, Rules)
    given, size = read_cards(cards), check_int("size", size, 0, 5)
    if len(given) > size:
        raise CardsError(f"{plural(len(given), 'card')} cannot be filled up to a size of {size}")
    total, ways = Pool(read_unseen(unseen, given, size - len(given))).cards_sum(given, size, rules)
    return total / ways


def _read_unfinished(
    hand: object, starter: object, unseen: object
) -> tuple[tuple[Card, ...], Card | None, frozenset[Card]]:
    """A hand's cards, its starter if known, and the cards that may fill it."""
    cards, turned = read_hand(hand, starter)
    if len(cards) > HAND_SIZE:
        unmarked = turned is None and len(cards) == HAND_SIZE + 1
        raise CardsError(
            f"a hand has at most 4 cards besides the starter, not {len(cards)}",
            cure=how_to_give_a_starter(hand, len(cards)) if unmarked else "",
        )
    given = cards if turned is None else (*cards, turned)
    return cards, turned, read_unseen(unseen, given, HAND_SIZE + 1 - len(given))


def read_unseen(unseen: object, given: Iterable[Card], need: int) -> frozenset[Card]:
    """The cards of `unseen`, or of the deck, less those given. At least `need` must be left."""
    pool = (_DECK if unseen is None else frozenset(read_cards(unseen))).difference(given)
    if len(pool) < need:
        raise CardsError(
            f"{plural(need, 'card')} must be drawn, and unseen has {len(pool)} besides those given",
            cure="pass more unseen cards",
        )
    return pool
