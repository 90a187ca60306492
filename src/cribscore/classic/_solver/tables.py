"""What the searches know beforehand: tables from self-play, and the rules as tables.

training/classic.py makes the file, and docs/experts/classic.md describes the method.
"""

import struct
import zlib
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import combinations_with_replacement, product
from math import comb, exp

from cribscore._cards.card import PIPS, RANK_KEYS
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules
from cribscore._scoring.throws import throw_weights
from cribscore.classic._solver import pile
from cribscore.classic._solver.pile import RANKS

# The 1,820 sets of ranks to keep. A hand's number is its place here, and is found by its rank key.
HANDS: tuple[tuple[int, ...], ...] = tuple(combinations_with_replacement(RANKS, 4))
HAND_NUMBERS = {sum([RANK_KEYS[rank] for rank in hand]): n for n, hand in enumerate(HANDS)}
SETTINGS = [
    Rules(four_card_flush=flush, knobs=knobs, starter_jack=jack)
    for flush, knobs, jack in product((False, True), repeat=3)
]

PEGS = 16  # a deal's pegging is counted up to one less than this
SHOWS = 30  # and so is a hand
NEEDS = 121  # the table of chances goes up to this many points from home
SCALE = 1024  # the file holds numbers times this, as compressed little-endian 16-bit integers

# Where each block begins. The non-dealer comes before the dealer.
KEEPS_AT = 0  # by role and hand: the log of how often four such cards are kept
PEGS_AT = KEEPS_AT + 2 * len(HANDS)  # by role, hand, we or they, and points: a chance
SHOWS_AT = PEGS_AT + 2 * len(HANDS) * 2 * PEGS  # by setting, role and points: a log chance
WINS_AT = SHOWS_AT + len(SETTINGS) * 2 * SHOWS  # by setting and needs: the dealer's log odds


def _numbers(at: int, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f"<{count}h", _file(), 2 * at)


@cache
def _file() -> bytes:
    return zlib.decompress(files(__package__).joinpath("tables.bin").read_bytes())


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


def possible_hands(shown: Sequence[int], unseen: Sequence[int]) -> list[tuple[int, int]]:
    """For each hand with these ranks, in order: the ways to fill it up, and its number."""
    key, hands = sum([RANK_KEYS[rank] for rank in shown]), []
    for rest, counts in _fillings(4 - len(shown)):
        ways = 1
        for rank, count in counts:
            ways *= comb(unseen[rank], count)
        if ways:
            hands.append((ways, HAND_NUMBERS[key + rest]))
    return hands


@cache
def _fillings(size: int) -> list[tuple[int, list[tuple[int, int]]]]:
    return [
        (sum([RANK_KEYS[rank] for rank in ranks]), [(rank, ranks.count(rank)) for rank in {*ranks}])
        for ranks in combinations_with_replacement(RANKS, size)
    ]


class Model:
    """What we expect of the opponent, and of the pegging, when we deal or when they do."""

    def __init__(
        self, keeps: Sequence[float], throws: Mapping[tuple[int, int], float], pegs: Sequence[int]
    ) -> None:
        self.keeps, self.pegs = keeps, pegs
        self.throws = [0.0] * len(RANKS) ** 2  # for one pair of cards, by its ranks in order
        for (low, high), share in throws.items():
            self.throws[13 * low + high] = share / (6 if low == high else 16)
        self.shows = rank_shows()

    @cached_property
    def packed(self) -> bytes:
        """All the tables, laid out as the kernel's `Model`."""
        floats = array("d", [*self.keeps, *self.throws, *pile.GAINS])
        for count, newest in product(range(LIMIT + 1), (None, *RANKS)):
            floats.extend(pile.safeties(count, newest))
        return floats.tobytes() + array("H", self.pegs).tobytes() + _packed_rules() + self.shows


@cache
def _packed_rules() -> bytes:
    numbers = [HAND_NUMBERS[sum(keys)] for keys in product(RANK_KEYS, repeat=4)]
    runs = [pile.RUN_POINTS.get(ranks, 0) for ranks in range(1 << len(RANKS))]
    small = [*runs, *pile.COUNT_POINTS, *pile.PAIR_POINTS, *PIPS, pile.LAST_CARD]
    return array("H", numbers).tobytes() + bytes(small)


@cache
def model(dealer: bool) -> Model:
    """The model for our role. The file is read on first use."""
    keeps = _numbers(KEEPS_AT + (not dealer) * len(HANDS), len(HANDS))
    size = len(HANDS) * 2 * PEGS
    pegs = _numbers(PEGS_AT + dealer * size, size)
    return Model([exp(n / SCALE) for n in keeps], throw_weights(not dealer), pegs)


@cache
def hand_chances(dealer: bool, rules: Rules) -> bytes:
    """The chance of each score in a good player's hand: packed doubles."""
    at = SHOWS_AT + (2 * SETTINGS.index(rules) + dealer) * SHOWS
    chances = [exp(n / SCALE) for n in _numbers(at, SHOWS)]
    total = sum(chances)
    return array("d", [chance / total for chance in chances]).tobytes()


@cache
def win_chances(dealer: bool, rules: Rules) -> bytes:
    """Our chance as a deal begins, by our need and then theirs, each from 1: packed doubles."""
    odds = _numbers(WINS_AT + SETTINGS.index(rules) * NEEDS**2, NEEDS**2)
    if not dealer:
        odds = tuple(-n for ours in range(NEEDS) for n in odds[ours::NEEDS])
    return array("d", [1 / (1 + exp(-n / SCALE)) for n in odds]).tobytes()
