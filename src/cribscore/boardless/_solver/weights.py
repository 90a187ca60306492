"""The learned weights for Boardless: their layout, and the facts about lines that they build on.

training/boardless.py makes the file, and model.py describes the model.
"""

import struct
import zlib
from collections.abc import Iterable
from functools import cache, reduce
from importlib.resources import files
from itertools import combinations_with_replacement
from operator import add, mul

from cribscore._cards.card import RANK_KEYS, Suit
from cribscore._scoring.ranks import counts_of, small_points
from cribscore.boardless._rules import SIDE

SUMS = 16  # units that add up over the empty cells
PEAKS = 32  # units that take their largest value over the empty cells: two a rank, and six more
UNITS = SUMS + PEAKS
WIDTH = UNITS + 1  # of a row of weights: the units, then a number of points
FEATURES = 6
STAGES = SIDE * SIDE + 1  # a stage is the number of cards laid
SCALE = 1024  # the file holds weights times this, as compressed little-endian 16-bit integers

# The ranks that an open line can hold, as rank keys.
SHAPES = [
    sum(keys) for size in range(SIDE) for keys in combinations_with_replacement(RANK_KEYS, size)
]
SHAPE_NUMBERS = {key: number for number, key in enumerate(SHAPES)}

# Where each block of rows begins. Side 0 is the player who has just moved.
BY_SHAPE = 0  # by side and shape
BY_FEATURE = BY_SHAPE + 2 * len(SHAPES)  # by side, size and feature
POINTS_BY_FEATURE = BY_FEATURE + 2 * SIDE * FEATURES  # by stage, side and size
BIAS = POINTS_BY_FEATURE + STAGES * 2 * SIDE  # this and the next two by stage
TO_LEAD = BIAS + STAGES
TO_CERTAINTY = TO_LEAD + STAGES
ROWS = TO_CERTAINTY + STAGES


@cache
def _packed() -> bytes:
    return zlib.decompress(files(__package__).joinpath("weights.bin").read_bytes())


def rows(first: int, count: int) -> list[float]:
    """Some rows of weights, end to end. The file is read on first use."""
    whole = struct.unpack_from(f"<{count * WIDTH}h", _packed(), 2 * WIDTH * first)
    return [n / SCALE for n in whole]


@cache  # bounded by ROWS
def row(number: int) -> list[float]:
    """One row of weights."""
    return rows(number, 1)


def shape_grown(key: int) -> list[int]:
    """An open line's key with a card of each rank added, or as it was if it holds all four."""
    return [key + rank if n else key for rank, n in zip(RANK_KEYS, _left(key), strict=True)]


def shape_mean(key: int) -> float:
    """The mean rank points of a line, completed from the rest of the deck."""
    total, ways = _completions(key)
    return total / ways


@cache  # bounded by SHAPES
def shape_gains(key: int) -> tuple[list[float], list[float]]:
    """What a card of each rank adds to an open line's mean; and its upside, centred on zero."""
    left, mean = _left(key), shape_mean(key)
    gains = [total / ways - mean for total, ways in map(_completions, shape_grown(key))]
    rises = [gain if gain > 0 else 0.0 for gain in gains]
    upside = dot(left, rises) / sum(left)
    return gains, [rise - upside for rise in rises]


def dot(numbers: Iterable[float], weights: Iterable[float]) -> float:
    """A sum of products, added in order as the kernel does, and as `sum` does only before 3.12."""
    total: float = reduce(add, map(mul, numbers, weights))
    return total


@cache  # bounded by SHAPES
def _left(key: int) -> list[int]:
    suits = len(Suit)
    return [suits - count for count in counts_of(key)]


@cache  # bounded: five cards or fewer have 8,555 keys
def _completions(key: int) -> tuple[int, int]:
    """The rank points summed over each order of cards that fills a line, and how many there are."""
    if key not in SHAPE_NUMBERS:
        return small_points(key), 1
    total = ways = 0
    for rank, n in zip(RANK_KEYS, _left(key), strict=True):
        if n:
            points, orders = _completions(key + rank)
            total, ways = total + n * points, ways + n * orders
    return total, ways
