"""The chance to win a two-player game when the present round forces nothing.

It comes from a table of chances at the start of a round, by both players' needs. A need is the
points left to the target. training/eliminator.py makes the file: for each rule setting, a row for
each of the beginner's needs in `KNOTS`, and a column for each of the other's.

Both sides are taken to play out the round for their margins. That is rougher when both will be near
the target as the round ends, since there a good opponent blocks instead.
"""

import struct
from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import exp, sqrt

from cribscore._scoring.rules import SETTINGS, Rules
from cribscore.eliminator._solver.layout import SLOTS, STARTERS
from cribscore.eliminator._solver.solution import Ranking, RestOfRound

KNOTS = (*range(1, 12), *range(12, 24, 2), *range(24, 80, 4), *range(80, 241, 8))
# The file holds log-odds times this, as little-endian 16-bit integers. They run nearly straight
# between knots, where straight lines between chances would sag toward a half.
SCALE = 2048

SURE_OPENING = 2  # no full layout lacks a first take that scores this much, under any rules
DOUBT = 1e-6  # an estimate stays this far from 0 and 1, so that it sorts between the proofs
_FAR = 180  # the mean need that stands for all greater ones


@cache  # bounded by SETTINGS
def beginners_chances(rules: Rules) -> Callable[[int, int], float]:
    """The chance of the player who begins a round not yet dealt, by own need and the other's."""
    from importlib.resources import files  # slow to import, and only the expert needs it

    form = struct.Struct(f"<{len(KNOTS) ** 2}h")
    packed = files(__package__).joinpath("chances.bin").read_bytes()
    table = form.unpack_from(packed, form.size * SETTINGS.index(rules))
    return lru_cache(4096)(partial(_chance, table))


def _chance(table: tuple[int, ...], need: int, other_need: int) -> float:
    if need <= SURE_OPENING:
        return 1.0
    if need + other_need <= 2 * _FAR:
        return _between_knots(table, need, other_need)
    # The race is longer than the table. Luck grows with the square root of its length, so in a race
    # four times as long a lead is worth half as much. The advantage of beginning shrinks likewise,
    # toward the mean of the chances when beginning and when following.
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


class Estimates:
    """Both play out the round for their margins, and the table of chances judges what is left."""

    def __init__(self, ranking: Ranking, rules: Rules) -> None:
        self._ranking, self._chance = ranking, beginners_chances(rules)
        self._finishes: dict[int, RestOfRound] = {}

    def before_turn_13(self, points: int, position: int) -> tuple[int, int, list[tuple[int, int]]]:
        """How the round should stand at its last turn, after a move with this outcome.

        That is the need of the player who has the turn, the need of the other, who begins the next
        round, and the `RestOfRound.draws` of the turn.
        """
        level, (need, other_need) = self._ranking.here // SLOTS, self._ranking.needs
        if level == 1:  # the move is the finish itself
            points, position = 0, self._ranking.here
        if position not in self._finishes:
            self._finishes[position] = self._ranking.solution.finish(position)
        gain, other_gain, draws = self._finishes[position]
        need, other_need = (need - points, other_need) if level % 2 else (other_need, need - points)
        # Neither can force a win, so whoever would reach the target on the way is held just short.
        return max(need - gain, draws[0][0] + 1), max(other_need - other_gain, 1), draws

    def after(self, points: int, position: int) -> tuple[float, bool]:
        """The mover's chance after a move with this outcome, and whether it is exact."""
        level = self._ranking.here // SLOTS
        need, other_need, draws = self.before_turn_13(points, position)
        losses = 0.0
        for total, starters in draws:
            if total < need:
                losses += starters * self._chance(other_need, need - total)
        chance = (STARTERS - losses if level % 2 else losses) / STARTERS
        if level <= 2 and other_need <= SURE_OPENING:  # no choice is left, and no deal matters
            return chance, True
        return min(max(chance, DOUBT), 1 - DOUBT), False
