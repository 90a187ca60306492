"""Which cards to throw to the crib, against a random opponent or a skilled one."""

import struct
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from itertools import combinations, combinations_with_replacement
from operator import add, mul
from types import MappingProxyType
from typing import Any, Literal

from cribscore._base.checks import check_flag, check_type
from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import RANK_KEYS, Card, by_index
from cribscore._cards.hand import HAND_SIZE, CardsLike, read_cards
from cribscore._errors import CardsError
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.odds import read_unseen
from cribscore._scoring.pool import Pool, by_rank, flush_suits
from cribscore._scoring.rules import DEFAULT_RULES, Rules, hand_flush, is_skilled, knobs_points
from cribscore._scoring.totals import key_of
from cribscore._scoring.ways import points_by_starter, starter_scores

RANK_PAIRS = tuple(combinations_with_replacement(range(13), 2))
# throws.bin counts how often good players throw each of RANK_PAIRS: the non-dealer, then the
# dealer. training/classic.py measures that by self-play.
THROW_COUNTS = struct.Struct(f"<{len(RANK_PAIRS)}I")
_SCALE = 1 << 50  # weights are whole numbers, so that equal discards tie exactly


@public("cribscore")
@dataclass(frozen=True)
class Discard:
    """One way to throw, from `rank_discards`. The starter jack, the same for all, is left out.

    Attributes:
        keep: The four cards kept, sorted.
        throw: The cards laid away to the crib, sorted.
        hand_mean: The mean score of `keep` over all starters.
        hand_min: Its lowest score.
        hand_max: Its highest score.
        crib_mean: The mean score of a crib that holds `throw`.
        net: `hand_mean`, plus `crib_mean` if the crib is yours and minus it if not.

    >>> best = rank_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
    >>> best.hand_min, best.hand_max, best.to_dict()["throw"]
    (10, 20, ['6C', '7S'])
    """

    keep: tuple[Card, ...]
    throw: tuple[Card, ...]
    hand_mean: float
    hand_min: int
    hand_max: int
    crib_mean: float
    net: float

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)


@public("cribscore")
def rank_discards(
    cards: CardsLike,
    *,
    own_crib: bool,
    rules: Rules = DEFAULT_RULES,
    unseen: CardsLike | None = None,
    opponent: Literal["random", "skilled"] = "random",
) -> tuple[Discard, ...]:
    """Every way to keep four cards, best `net` first. Equals are in the order of their throws.

    Args:
        cards: Six cards, for 15 throws of two, or five cards, for five throws of one.
        own_crib: The crib is yours, or your partner's.
        rules: Which optional points count.
        unseen: Where the starter and the rest of the crib come from: by default the deck, and
            always less `cards`.
        opponent: With "random", any cards are as likely as others to complete the crib, and the
            means are exact. "skilled", for six cards, weights them by how often a good player
            throws their ranks. That is an estimate, which may improve between releases.

    Raises:
        CribError: If a card cannot be read or appears twice, there are not five or six,
            `unseen` has too few for a crib and a starter, or `opponent` is unknown or is
            "skilled" with five cards.

    >>> best = rank_discards("5H 5D 6C 7S JH KD", own_crib=False)[0]
    >>> print(*best.throw, round(best.net, 2))
    JH KD 8.24
    """
    check_flag("own_crib", own_crib)
    check_type("rules", rules, Rules)
    dealt = sorted(read_cards(cards), key=by_index)
    if len(dealt) not in (5, 6):
        raise CardsError(f"a discard is chosen from 5 or 6 cards, not {len(dealt)}")
    thrown = len(dealt) - HAND_SIZE
    starters = read_unseen(unseen, dealt, HAND_SIZE + 1 - thrown)
    skilled = is_skilled(opponent)
    if skilled and thrown == 1:
        raise CardsError(
            "a skilled opponent is known only for deals of 6 cards, not 5",
            cure="take the opponent as random",
        )
    weights = skilled_weights(not own_crib) if skilled else None
    return rank_checked(dealt, tuple(starters), own_crib, rules, weights)


@cache
def throw_weights(dealer: bool) -> Mapping[tuple[int, int], float]:
    """The share of a good player's throws that have two rank places, the lower first.

    The shares sum to 1 and none is 0. Each covers the 16 ways to suit two ranks, or a pair's 6.
    """
    data = files(__package__).joinpath("throws.bin").read_bytes()
    counts = THROW_COUNTS.unpack_from(data, dealer * THROW_COUNTS.size)
    total = sum(counts)
    return MappingProxyType({pair: n / total for pair, n in zip(RANK_PAIRS, counts, strict=True)})


@cache
def skilled_weights(dealer: bool) -> tuple[int, ...]:
    """For each of `RANK_PAIRS`, the weight of any one pair of cards that has those ranks.

    `dealer` says that the opponent deals, and so throws to their own crib.
    """
    shares = throw_weights(dealer)
    # A deck has 6 pairs of one rank, and 16 of two different ranks.
    return tuple(
        round(_SCALE * shares[low, high] / (6 if low == high else 16)) for low, high in RANK_PAIRS
    )


def _kernel_tables() -> tuple[object, ...]:
    """`DiscardClass` in scoring_discards.c."""
    return Discard, tuple(field.name for field in fields(Discard))


@short_cut("rank_discards", _kernel_tables)
def rank_checked(
    dealt: Sequence[Card],
    unseen: Sequence[Card],
    own_crib: bool,
    rules: Rules,
    weights: Sequence[int] | None,
) -> tuple[Discard, ...]:
    """`rank_discards` for checked and sorted cards. With no `weights` the opponent is random."""
    sign = 1 if own_crib else -1
    crib_sum = _crib_sums(unseen, rules, weights)
    discards = []
    for throw in combinations(dealt, len(dealt) - HAND_SIZE):
        keep = tuple([card for card in dealt if card not in throw])
        hands = starter_scores(keep, unseen, False, rules)
        cribs, ways = crib_sum(throw)
        # Summed as whole numbers, so that equal discards tie exactly.
        net = (sum(hands) * ways + sign * cribs * len(hands)) / (ways * len(hands))
        mean = sum(hands) / len(hands)
        discards.append(Discard(keep, throw, mean, min(hands), max(hands), cribs / ways, net))
    return tuple(sorted(discards, key=lambda discard: -discard.net))


def _crib_sums(
    unseen: Collection[Card], rules: Rules, weights: Sequence[int] | None
) -> Callable[[Sequence[Card]], tuple[int, int]]:
    """A function that gives, for a throw, the sum of all its cribs and the number of them."""
    if weights is not None:
        return SkilledCribs(unseen, weights, rules).crib_sum
    pool = Pool(unseen)
    return lambda throw: pool.hand_sum(throw, None, True, False, rules)


class SkilledCribs:
    """Sums over each pair that the opponent could throw, and each starter, by the pair's weight."""

    def __init__(self, unseen: Collection[Card], weights: Sequence[int], rules: Rules) -> None:
        weight_of = dict(zip(RANK_PAIRS, weights, strict=True))
        in_suit = Counter(card.index % 4 for card in unseen)
        self._rules, self._by_rank = rules, by_rank(unseen)
        self._pairs = Counter[tuple[int, int]]()  # by their ranks
        self._starters = [0] * 4  # pairs with a starter, by its suit
        self._flushes = [0] * 4  # those in which all three have that suit
        self._their_knobs = 0  # those in which the pair has the jack of the starter's suit
        for pair in combinations(sorted(unseen), 2):
            ranks = pair[0].index // 4, pair[1].index // 4
            suits, weight = (pair[0].index % 4, pair[1].index % 4), weight_of[ranks]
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
