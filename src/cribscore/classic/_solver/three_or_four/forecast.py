"""A second learned model: the chance of each number of points that each side will still peg.

Near the end a lead is not enough, since what matters is who reaches the target first. Sides are
numbered from ours to the left. training/three_or_four_finish.py makes the file.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, fsum
from operator import mul
from typing import NamedTuple, TypeAlias

from cribscore.classic._rules import SIDES
from cribscore.classic._solver.tables import HANDS, SCALE
from cribscore.classic._solver.three_or_four.lead import FEATURES

Chances: TypeAlias = Sequence[float]  # of 0 points, 1 point, and so on

WIDTH = 32  # hidden units
TOTALS = 14  # a side's pegging is counted up to one less than this
_LEAST_VARIANCE = 2.0  # a forecast that is nearly sure would otherwise be tilted wildly

# After the features of a card come those for a play that has not begun. A place is counted from
# the dealer's left.
_UNDEALT = FEATURES  # our place, before we have seen our cards
_KEEPS = _UNDEALT + 4  # our place, a rank that we keep, and how many of it

# For three and then four, the file has little-endian 16-bit integers, times SCALE. First come rows
# of WIDTH: one for each feature, and from OUTPUTS on one for each side and total. Then, for each
# set of ranks in HANDS, comes the log of how often four such cards are kept from five.
OUTPUTS = _KEEPS + 4 * 13 * 4
ROWS = OUTPUTS + 3 * TOTALS


class Learned(NamedTuple):
    """The file's numbers for one number of players."""

    rows: list[tuple[int, ...]]
    keeps: list[float]


def undealt_features(place: int) -> list[int]:
    """What the model sees of a deal that is yet to be dealt."""
    return [_UNDEALT + place]


def keep_features(place: int, kept: Sequence[int]) -> list[int]:
    """What the model sees before the first lead. `kept` is our number of cards of each rank."""
    return [_KEEPS + (13 * place + rank) * 4 + kept[rank] - 1 for rank in range(13) if kept[rank]]


def pegging_chances(players: int, seen: Sequence[int]) -> list[Chances]:
    """For each side, the chances of what it pegs from here on, given the features `seen`."""
    rows = learned(players).rows
    units = [max(sum(column), 0) for column in zip(*[rows[n] for n in seen], strict=True)]
    sides: list[Chances] = []
    for first in range(OUTPUTS, OUTPUTS + SIDES[players] * TOTALS, TOTALS):
        odds = [exp(sum(map(mul, units, row)) / SCALE**2) for row in rows[first : first + TOTALS]]
        sides.append(scaled(odds))
    return sides


def with_lead(sides: Sequence[Chances], lead: float) -> list[Chances]:
    """A forecast, tilted so that our mean lead in it comes close to `lead`.

    The model of the lead was trained on the differences between cards, and has them more nearly
    right. Say that it gives a card half a point more than the forecast does. Then each of our
    totals becomes a little likelier than the one below it, and each of theirs a little less likely.
    """
    worths = [1.0] + [-1 / (len(sides) - 1)] * (len(sides) - 1)
    forecast_lead = variance = 0.0
    for worth, chances in zip(worths, sides, strict=True):
        average, squares = mean(chances), sum([n * n * each for n, each in enumerate(chances)])
        forecast_lead += worth * average
        variance += worth**2 * (squares - average**2)
    # A small tilt moves the lead by the variance times the tilt.
    tilt = (lead - forecast_lead) / max(variance, _LEAST_VARIANCE)
    return [
        scaled([each * exp(tilt * worth * n) for n, each in enumerate(chances)])
        for worth, chances in zip(worths, sides, strict=True)
    ]


def mean(chances: Chances) -> float:
    """The mean of the points."""
    return fsum([points * chance for points, chance in enumerate(chances)])


def scaled(odds: Sequence[float]) -> Chances:
    """Chances in proportion to these odds."""
    total = fsum(odds)
    return [each / total for each in odds]


@cache  # bounded: three or four
def learned(players: int) -> Learned:
    """The numbers for this many players. The file is read on first use."""
    data = zlib.decompress(files(__package__).joinpath("forecast.bin").read_bytes())
    size = ROWS * WIDTH + len(HANDS)
    numbers = struct.unpack_from(f"<{size}h", data, 2 * size * (players - 3))
    rows = [numbers[at : at + WIDTH] for at in range(0, ROWS * WIDTH, WIDTH)]
    return Learned(rows, [exp(number / SCALE) for number in numbers[ROWS * WIDTH :]])
