"""The chance to win, from what the rest of this deal scores."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import erfc, sqrt
from typing import NamedTuple

from cribscore._cards.card import RANK_KEYS
from cribscore._scoring.rules import Rules
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.tables import HAND_NUMBERS, NEEDS, Model, Tables

JACK = 10
MOST = 128  # no side scores this much in a deal
CRIBS = 32  # nor a crib this much, before its flush and our own jack
_LEAST = 1e-9  # the least chance that an estimate gives to either result

# Far from home the final lead is close to normal. The dealer is this many points ahead, and each
# point that either side still needs adds this much variance.
_EDGE = 2.9
_VARIANCE = 1.7


class Race(NamedTuple):
    """The score, as points needed, and our chance after the deal if nobody goes out in it.

    If we score `ours` in the deal and they score `theirs`, that chance is the double at
    `origin + step * ours - theirs` in `later`.
    """

    dealer: bool
    our_need: int
    their_need: int
    later: bytes
    origin: int
    step: int
    # The search of the play takes this off every chance. At 1, it gives minus our chance to lose,
    # which stays clear of 0 however slight it is, where the chance to win would round to 1.
    baseline: float = 0.0


def race(tables: Tables, dealer: bool, ours: int, theirs: int, rules: Rules) -> Race:
    """The race when we need `ours` points and they need `theirs`."""
    if max(ours, theirs) <= NEEDS:
        origin = (ours - 1) * NEEDS + theirs - 1
        return Race(dealer, ours, theirs, tables.win_chances(not dealer, rules), origin, -NEEDS)
    later = _far_chances(not dealer, ours, theirs)
    return Race(dealer, min(ours, MOST), min(theirs, MOST), later, MOST, 1)


def chance_before_deal(tables: Tables, dealer: bool, ours: int, theirs: int, rules: Rules) -> float:
    """Our chance as a deal begins. It is an estimate, so it is never 0 or 1."""
    if max(ours, theirs) <= NEEDS:
        chances, at = tables.win_chances(dealer, rules), (ours - 1) * NEEDS + theirs - 1
    else:
        chances, at = _far_chances(dealer, ours, theirs), MOST
    return memoryview(chances).cast("d")[at]


def unproved(chance: float) -> float:
    """An estimate, kept clear of 0 and 1, which stand for proofs."""
    return min(max(chance, _LEAST), 1 - _LEAST)


@lru_cache(maxsize=8)
def _far_chances(dealer: bool, ours: int, theirs: int) -> bytes:
    """`Race.later` for needs beyond the table, by our lead in this deal from -MOST up."""
    lead = theirs - ours + (_EDGE if dealer else -_EDGE)
    spread = sqrt(2 * _VARIANCE * (ours + theirs - 26))  # a deal takes about 26 off
    chances = [unproved(erfc(-(lead + n) / spread) / 2) for n in range(-MOST, MOST)]
    return array("d", chances).tobytes()


def endings(race: Race) -> Callable[[int, int], float]:
    """Our chance by each side's points, if nobody pegs out: the non-dealer counts first."""
    dealer, our_need, their_need, packed, origin, step, baseline = race
    win, loss = 1 - baseline, -baseline
    later = memoryview(packed).cast("d")

    def ending(ours: int, theirs: int) -> float:
        if ours >= our_need:
            return loss if dealer and theirs >= their_need else win
        return loss if theirs >= their_need else later[origin + step * ours - theirs] - baseline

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
