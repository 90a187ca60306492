"""What the searches know beforehand: tables from self-play, and the rules as tables.

training/classic.py makes the file. How players keep, throw and peg is learned under the default
rules, and used under all of them. The tables of hands and of wins are made for each setting of the
scoring rules, by counting the same deals again. Only the points still needed matter, so one table
serves every target.
"""

import struct
import zlib
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate, combinations, combinations_with_replacement
from math import comb, exp, fsum, prod

from cribscore._cards.card import RANK_KEYS
from cribscore._scoring.discards import RANK_PAIRS, throw_weights
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import SETTINGS, Rules
from cribscore.classic._solver.pegging_rule import HAND_SHAPE, PILE_SHAPE, SCORE_SHAPE, PeggingRule
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.zones import OPEN_BOARD, ZONES, mirrored

# The 1,820 sets of ranks to keep. A hand's number is its place here, and is found by its rank key.
HANDS: tuple[tuple[int, ...], ...] = tuple(combinations_with_replacement(RANKS, 4))
HAND_NUMBERS = {sum([RANK_KEYS[rank] for rank in hand]): n for n, hand in enumerate(HANDS)}
# Four cards of one suit are kept this many times as often as the same ranks in mixed suits.
FLUSH_ODDS = 12

PEGS = 16  # a deal's pegging is counted up to one less than this
SHOWS = 30  # and so is a hand
NEEDS = 121  # the table of chances goes up to this many points from home
SCALE = 1024  # the file holds numbers times this, as compressed little-endian 16-bit integers

_BIG_HAND = 14  # as a trait, a greater score counts as this
# Too few deals are played in a zone to learn about each hand, so we learn about traits of hands.
# This is where each group of traits begins, and what picks a trait within it.
_PAIR_AT = 0  # two of the hand's ranks
_LEAST_AT = _PAIR_AT + len(RANK_PAIRS)  # its least score for ranks, whatever is cut
_MEAN_AT = _LEAST_AT + _BIG_HAND + 1  # its mean score, to the nearest point
TRAITS = _MEAN_AT + _BIG_HAND + 1

# The blocks of the file, in order, with their shapes. The first index is the role, with the
# non-dealer before the dealer, except in "wins". Every block but "pegs" holds logarithms.
BLOCKS: dict[str, tuple[int, ...]] = {
    # With both sides far from home:
    "keeps": (2, len(HANDS)),  # how often four such cards are kept
    "pegs": (2, len(HANDS), 2, PEGS),  # by the hand kept, its player or the other, and points
    "shows": (2, len(SETTINGS), SHOWS),  # the chance of each score in a hand
    # How each zone changes that:
    "zone_keeps": (2, ZONES, TRAITS + 1),  # by trait; the last is a share of "keeps" to add
    "zone_throws": (2, ZONES, len(RANK_PAIRS)),
    "zone_shows": (2, ZONES, SHOWS),
    "zone_outs": (2, ZONES, 2, TRAITS),  # the odds that the hand's player pegs out, or the other
    "zone_odds": (2, ZONES),  # the odds of winning, at the throw
    # The `PeggingRule`:
    "by_pile": (2, *PILE_SHAPE),
    "by_hand": (2, *HAND_SHAPE),
    "by_score": (2, *SCORE_SHAPE),
    # The dealer's odds as a deal begins, by the dealer's need and then the other's:
    "wins": (len(SETTINGS), NEEDS, NEEDS),
}
_STARTS = dict(zip(BLOCKS, accumulate(map(prod, BLOCKS.values()), initial=0), strict=False))


def number_of(ranks: Iterable[int]) -> int:
    """The number of the hand with these four ranks."""
    return HAND_NUMBERS[sum([RANK_KEYS[rank] for rank in ranks])]


@cache
def rank_shows() -> bytes:
    """The points for fifteens, pairs and runs, by hand and then starter."""
    return bytes(
        [small_points(key + starter) for key in HAND_NUMBERS for starter in _starters(key)]
    )


def _starters(key: int) -> list[int]:
    """A fifth card of a rank cannot be cut, so it adds nothing."""
    return [0 if key == 4 * starter else starter for starter in RANK_KEYS]


@cache
def traits_of(number: int) -> tuple[int, ...]:
    """A hand's traits: each two of its four ranks, its least score and its mean score."""
    hand, shows = HANDS[number], rank_shows()[13 * number : 13 * (number + 1)]
    mean = sum([(4 - hand.count(rank)) * shows[rank] for rank in RANKS]) / 48
    pairs = [_PAIR_AT + RANK_PAIRS.index(pair) for pair in combinations(hand, 2)]
    return *pairs, _LEAST_AT + min(*shows, _BIG_HAND), _MEAN_AT + min(round(mean), _BIG_HAND)


def possible_hands(laid: Sequence[int], unseen: Sequence[int]) -> list[tuple[int, int]]:
    """For each hand that includes the ranks `laid`: the ways to deal the rest, and its number."""
    key, hands = sum([RANK_KEYS[rank] for rank in laid]), []
    for rest, counts in _fillings(4 - len(laid)):
        ways = 1
        for rank, count in counts:
            ways *= comb(unseen[rank], count)
        if ways:
            hands.append((ways, HAND_NUMBERS[key + rest]))
    return hands


@cache
def _fillings(size: int) -> list[tuple[int, list[tuple[int, int]]]]:
    """Each choice of `size` ranks, as its rank key and as how many it has of each rank."""
    return [
        (sum([RANK_KEYS[rank] for rank in ranks]), [(rank, ranks.count(rank)) for rank in {*ranks}])
        for ranks in combinations_with_replacement(RANKS, size)
    ]


class Model:
    """What we expect of the opponent, and of the pegging, for our role and a deal's first score.

    Attributes:
        keeps: By hand number, how often they keep four such cards.
        throws: At `13 * low + high`, how often they throw one pair of cards with those ranks.
        rule: How they peg.
        pegs: By our hand's number, then we or they, then points pegged: a chance, times `SCALE`.
            These are for a deal in which nobody can peg out.
        outs: For us and then for them, by trait of our hand: the log of how much greater the odds
            of pegging out are than `pegs` makes them.
        shows: `rank_shows()`.
    """

    def __init__(
        self,
        keeps: Iterable[float],
        throws: Mapping[tuple[int, int], float],
        rule: PeggingRule,
        pegs: bytes,
        outs: tuple[Sequence[float], Sequence[float]],
    ) -> None:
        self.keeps, self.rule, self.outs = array("d", keeps), rule, outs
        self.packed_pegs, self.pegs = pegs, memoryview(pegs).cast("H")
        self.throws = [0.0] * len(RANKS) ** 2
        for (low, high), share in throws.items():
            self.throws[13 * low + high] = share / (6 if low == high else 16)
        self.shows = rank_shows()

    @cached_property
    def packed_habits(self) -> bytes:
        """The keeps and the throws, laid out as the kernel's `Habits`."""
        return self.keeps.tobytes() + array("d", self.throws).tobytes()

    def peg_chances(self, number: int) -> list[float]:
        """With this hand kept, the chance of each of our `PEGS` scores, and then of theirs."""
        at = 2 * PEGS * number
        return [n / SCALE for n in self.pegs[at : at + 2 * PEGS]]

    def out_factors(self, number: int) -> tuple[float, float]:
        """What `outs` multiplies our odds of pegging out by, and theirs, if we keep this hand."""
        ours, theirs = (
            exp(fsum([logs[trait] for trait in traits_of(number)])) for logs in self.outs
        )
        return ours, theirs


class Tables:
    """All that self-play has taught the two-player expert.

    The expert uses those that are `installed`, and the training makes others in memory.

    Args:
        numbers: What tables.bin holds, uncompressed.
        throws: As `throw_weights`: how often the dealer, or the other, throws each two ranks.
    """

    def __init__(
        self, numbers: bytes, throws: Callable[[bool], Mapping[tuple[int, int], float]]
    ) -> None:
        self.numbers = numbers
        self.throws = throws
        # Each block is unpacked when it is first needed.
        self.model = cache(self._model)
        self.rule = cache(self._rule)
        self.pegs = cache(self._pegs)
        self.hand_chances = cache(self._hand_chances)
        self.hand_mean = cache(self._hand_mean)
        self.win_chances = cache(self._win_chances)

    def odds_factor(self, dealer: bool, zone: int) -> float:
        """What the odds that are found for a throw must be multiplied by, to come true.

        The best of fifteen estimates tends to be too high, and this takes that away.
        """
        return exp(self._logs("zone_odds", dealer, zone)[0])

    def _model(self, dealer: bool, zone: int = OPEN_BOARD) -> Model:
        """The model for our role, in a zone as we see it."""
        they_deal, their_zone = not dealer, mirrored(zone)
        keeps = self._logs("keeps", they_deal)
        if zone != OPEN_BOARD:
            *by_trait, share = self._logs("zone_keeps", they_deal, their_zone)
            keeps = [
                (1 + share) * usual + fsum([by_trait[trait] for trait in traits_of(number)])
                for number, usual in enumerate(keeps)
            ]
        changes = zip(RANK_PAIRS, self._logs("zone_throws", they_deal, their_zone), strict=True)
        usual_throws = self.throws(they_deal)
        throws = {pair: usual_throws[pair] * exp(change) for pair, change in changes}
        ours, theirs = (array("d", self._logs("zone_outs", dealer, zone, side)) for side in (0, 1))
        return Model(
            map(exp, keeps), throws, self.rule(they_deal), self.pegs(dealer), (ours, theirs)
        )

    def _rule(self, dealer: bool) -> PeggingRule:
        """How a good dealer, or a good non-dealer, pegs."""
        names = "by_pile", "by_hand", "by_score"
        return PeggingRule(*[map(exp, self._logs(name, dealer)) for name in names])

    def _pegs(self, dealer: bool) -> bytes:
        """`Model.pegs`, packed."""
        return array("H", self._block("pegs", dealer)).tobytes()

    def _hand_chances(self, dealer: bool, rules: Rules, zone: int = OPEN_BOARD) -> bytes:
        """The chance of each score in a good player's hand, in their zone: packed doubles."""
        usual = self._logs("shows", dealer, SETTINGS.index(rules))
        changes = self._logs("zone_shows", dealer, zone)
        chances = [exp(log + change) for log, change in zip(usual, changes, strict=True)]
        total = sum(chances)
        return array("d", [chance / total for chance in chances]).tobytes()

    def _hand_mean(self, dealer: bool, rules: Rules, zone: int = OPEN_BOARD) -> float:
        """The mean score of a good player's hand, in their zone."""
        chances = memoryview(self.hand_chances(dealer, rules, zone)).cast("d")
        return fsum([points * chance for points, chance in enumerate(chances)])

    def _win_chances(self, dealer: bool, rules: Rules) -> bytes:
        """Our chance as a deal begins, by our need and then theirs, each from 1: packed doubles."""
        odds = self._logs("wins", SETTINGS.index(rules))
        if not dealer:
            odds = [-log for ours in range(NEEDS) for log in odds[ours::NEEDS]]
        return array("d", [1 / (1 + exp(-log)) for log in odds]).tobytes()

    def _logs(self, name: str, *indexes: int) -> list[float]:
        return [number / SCALE for number in self._block(name, *indexes)]

    def _block(self, name: str, *indexes: int) -> tuple[int, ...]:
        """The numbers of a block that have these first indexes, flat."""
        start, size = _STARTS[name], prod(BLOCKS[name])
        for index, length in zip(indexes, BLOCKS[name], strict=False):
            size //= length
            start += index * size
        return struct.unpack_from(f"<{size}h", self.numbers, 2 * start)


@cache
def installed() -> Tables:
    """The tables that come with the package. Their files are read on first use."""
    compressed = files(__package__).joinpath("tables.bin").read_bytes()
    return Tables(zlib.decompress(compressed), throw_weights)
