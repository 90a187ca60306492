"""The chance to win, from what the rest of this deal scores."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import erfc, sqrt
from typing import NamedTuple

from cribscore._cards.card import RANK_KEYS
from cribscore._scoring.rules import Rules
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.tables import HAND_NUMBERS, NEEDS, Model, win_chances

JACK = 10
MOST = 128  # no side scores this much in a deal
CRIBS = 32  # nor a crib this much, before its flush and our own jack

# Far from home the final lead is close to normal. The dealer is this many points ahead, and each
# point that either side still needs adds this much variance.
_EDGE = 2.9
_VARIANCE = 1.7


class Race(NamedTuple):
    """The score, as points needed, and our chance after the deal if nobody goes out in it.

    That chance is the double at `origin + step * ours - theirs` in `later`, by the points scored.
    """

    dealer: bool
    our_need: int
    their_need: int
    later: bytes
    origin: int
    step: int
    win: float = 1.0  # what it is worth to go out in this deal
    loss: float = 0.0


def race(dealer: bool, ours: int, theirs: int, rules: Rules) -> Race:
    """The race when we need `ours` points and they need `theirs`."""
    if max(ours, theirs) <= NEEDS:
        origin = (ours - 1) * NEEDS + theirs - 1
        return Race(dealer, ours, theirs, win_chances(not dealer, rules), origin, -NEEDS)
    later = _far_chances(not dealer, ours, theirs)
    return Race(dealer, min(ours, MOST), min(theirs, MOST), later, MOST, 1)


@lru_cache(maxsize=8)
def _far_chances(dealer: bool, ours: int, theirs: int) -> bytes:
    lead = theirs - ours + (_EDGE if dealer else -_EDGE)
    spread = sqrt(2 * _VARIANCE * (ours + theirs - 26))  # a deal takes about 26 off
    return array("d", [erfc(-(lead + n) / spread) / 2 for n in range(-MOST, MOST)]).tobytes()


def endings(race: Race) -> Callable[[int, int], float]:
    """Our chance by each side's points, if nobody pegs out: the non-dealer counts first."""
    dealer, our_need, their_need, packed, origin, step, win, loss = race
    later = memoryview(packed).cast("d")

    def ending(ours: int, theirs: int) -> float:
        if ours >= our_need:
            return loss if dealer and theirs >= their_need else win
        return loss if theirs >= their_need else later[origin + step * ours - theirs]

    return ending


def crib_chances(
    model: Model, thrown: Sequence[int], starter: int, unseen: Sequence[int], knobs: float
) -> list[float]:
    """The chance of each crib, when a jack that they throw is knobs with the chance `knobs`."""
    chances, total, shows = [0.0] * CRIBS, 0.0, model.shows
    key = RANK_KEYS[thrown[0]] + RANK_KEYS[thrown[1]]
    for low in RANKS:
        for high in RANKS[low:]:
            ways = (
                unseen[low] * (unseen[low] - 1) // 2 if low == high else unseen[low] * unseen[high]
            )
            if ways:
                weight = ways * model.throws[13 * low + high]
                points = shows[13 * HAND_NUMBERS[key + RANK_KEYS[low] + RANK_KEYS[high]] + starter]
                lucky = knobs if JACK in (low, high) else 0.0
                chances[points] += weight * (1 - lucky)
                chances[points + 1] += weight * lucky
                total += weight
    return [chance / total for chance in chances]
