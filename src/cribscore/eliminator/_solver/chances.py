"""The chance to win a two-player game from the start of a round, by both players' needs.

A need is the points left to the target. training/eliminator.py makes the file: for each rule
setting, a row for each of the beginner's needs in `KNOTS`, and a column for each of the other's.
"""

import struct
from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib.resources import files
from itertools import product
from math import exp, sqrt

from cribscore._scoring.rules import Rules

SETTINGS = [
    Rules(four_card_flush=flush, knobs=knobs, starter_jack=jack)
    for flush, knobs, jack in product((True, False), repeat=3)
]
KNOTS = (*range(1, 12), *range(12, 24, 2), *range(24, 80, 4), *range(80, 241, 8))
# The file holds log-odds times this, as little-endian 16-bit integers. They run nearly straight
# between knots, where straight lines between chances would sag toward a half.
SCALE = 2048

SURE_OPENING = 2  # no full layout lacks a first take that scores this much, under any rules
_FAR = 180  # the mean need that stands for all greater ones


@cache  # bounded by SETTINGS
def beginners_chances(rules: Rules) -> Callable[[int, int], float]:
    """The chance of the player who begins a round not yet dealt, by own need and the other's."""
    form = struct.Struct(f"<{len(KNOTS) ** 2}h")
    packed = files(__package__).joinpath("chances.bin").read_bytes()
    table = form.unpack_from(packed, form.size * SETTINGS.index(rules))
    return lru_cache(4096)(partial(_chance, table))


def _chance(table: tuple[int, ...], need: int, other_need: int) -> float:
    if need <= SURE_OPENING:
        return 1.0
    if need + other_need <= 2 * _FAR:
        return _between_knots(table, need, other_need)
    # Luck grows with the root of the distance, so a lead counts for that much less. So does
    # beginning: what is left without it is the mean of beginning and of following.
    worth = sqrt(2 * _FAR / (need + other_need))
    half = worth * (other_need - need) / 2
    begins = _between_knots(table, _FAR - half, _FAR + half)
    follows = 1 - _between_knots(table, _FAR + half, _FAR - half)
    return (begins + follows + worth * (begins - follows)) / 2


def _between_knots(table: tuple[int, ...], need: float, other_need: float) -> float:
    (row, down), (column, across) = _place(need), _place(other_need)
    at = row * len(KNOTS) + column
    upper = table[at] + across * (table[at + 1] - table[at])
    at += len(KNOTS)
    lower = table[at] + across * (table[at + 1] - table[at])
    return 1 / (1 + exp(-(upper + down * (lower - upper)) / SCALE))


def _place(need: float) -> tuple[int, float]:
    """The knot below a need, and how far the need is on the way to the next."""
    knot = bisect(KNOTS, need, 1, len(KNOTS) - 1) - 1
    part = (need - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])
    return knot, 0.0 if part < 0 else 1.0 if part > 1 else part
