"""The learned weights for Boardless: their layout, and the facts about lines that they build on.

training/boardless.py makes the file, and docs/bots.md describes the model.
"""

import struct
import zlib
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from math import comb

from cribscore._cards.card import DECK, RANK_KEYS
from cribscore._scoring.pool import Pool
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


@cache  # bounded by ROWS
def row(number: int) -> tuple[float, ...]:
    """One row of weights. The file is read on first use."""
    return tuple(n / SCALE for n in struct.unpack_from(f"<{WIDTH}h", _packed(), 2 * WIDTH * number))


@cache  # bounded: five cards or fewer have 8,555 keys
def shape_mean(key: int) -> float:
    """The mean rank points of a line, completed from the rest of the deck."""
    cards = [DECK[4 * rank + suit] for rank, n in enumerate(counts_of(key)) for suit in range(n)]
    if len(cards) == SIDE:
        return small_points(key)
    pool, need = Pool(set(DECK).difference(cards)), SIDE - len(cards)
    return pool.rank_sum(cards, need) / comb(len(pool.cards), need)


@cache
def shape_gains(key: int) -> tuple[list[float], list[float]]:
    """What a card of each rank adds to an open line's mean; and its upside, centred on zero."""
    left = [4 - count for count in counts_of(key)]
    gains = [
        shape_mean(key + rank) - shape_mean(key) if n else 0.0
        for rank, n in zip(RANK_KEYS, left, strict=True)
    ]
    upside = sum(n * max(gain, 0) for n, gain in zip(left, gains, strict=True)) / sum(left)
    return gains, [max(gain, 0) - upside for gain in gains]
