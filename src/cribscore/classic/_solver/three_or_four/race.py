"""The chance that our side reaches the target first.

Points come in a fixed order: the pegging, each hand from the dealer's left, the crib, and then the
same in the next deal. Each side's points are taken to be independent of the other sides'. So it
is enough to know, for each side and each step, the chance that it is still short of the target.
We win at a step if we go out in it while every other side is still short.

The chances are rough, and tend to overstate the difference between two moves. The other players are
expected to ignore the score. Hidden hands and the crib are counted without flushes or knobs, and
the chance of a starter jack is left out.

Sides and seats are numbered from ours to the left, and ranks from 0 for the ace.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import prod
from operator import mul
from typing import NamedTuple

from cribscore.classic._rules import FROM_LEFT, SIDES
from cribscore.classic._solver.pile import RANKS
from cribscore.classic._solver.tables import HANDS, possible_hands, rank_shows
from cribscore.classic._solver.three_or_four.forecast import (
    Chances,
    learned,
    pegging_chances,
    scaled,
    undealt_features,
)

# By the number of players: the score counts once a side needs no more than this. A side of one
# seldom scores more in a deal, nor does a side of two.
REACH = {3: 30, 4: 45}
_LATER_DEALS = 4  # by then a side that is within reach has almost surely gone out
_FARTHEST = 100  # and a side that needs more than this has almost surely not

_BEST_SHOW = 28  # from ranks alone: four fives and a ten
_ANY_FOUR = [1.0] * len(HANDS)


class RestOfDeal(NamedTuple):
    """What may still be scored in this deal, once we have made our move."""

    dealer: int
    pegs_out: Sequence[float]  # by side: the chance that it goes out with the very next card
    pegging: Sequence[Chances]  # by side, that card included
    hands: Sequence[Chances]  # by seat
    crib: Chances


class Outlook(NamedTuple):
    """Our chance to win in all, and the part of it that comes in this deal."""

    wins: float
    wins_this_deal: float


def outlook(deal: RestOfDeal, needs: Sequence[int]) -> Outlook:
    """Our chances when each side needs this many points, which is at least 1."""
    players = len(deal.hands)
    steps = list(zip(*[_still_short(deal, *each) for each in enumerate(needs)], strict=True))
    wins = []
    for (ours, *theirs), (ours_after, *theirs_after) in pairwise(steps):
        # In the pegging two sides may both go out in one step. Each is then first half the time.
        behind = prod([(a + b) / 2 for a, b in zip(theirs, theirs_after, strict=True)])
        wins.append((ours - ours_after) * behind)
    this_deal = 2 + players  # steps: the next card, the rest of the pegging, and each seat's show
    undecided = prod(steps[-1])
    return Outlook(sum(wins) + undecided / len(needs), sum(wins[:this_deal]))


@lru_cache(maxsize=1 << 13)
def hand_chances(players: int, played: tuple[int, ...], starter: int | None) -> Chances:
    """The hand of a seat that has played these ranks. Before the cut, `starter` is None."""
    return _show_chances(played, starter, learned(players).keeps)


@lru_cache(maxsize=1 << 8)
def crib_chances(thrown: tuple[int, ...], starter: int | None) -> Chances:
    """A crib with these ranks in it, and the rest of it at random."""
    return _show_chances(thrown, starter, _ANY_FOUR)


def _show_chances(known: tuple[int, ...], starter: int | None, weights: Sequence[float]) -> Chances:
    """The chances of four cards' fifteens, pairs and runs, with a weight for each of `HANDS`."""
    shows, ways_to_score = rank_shows(), [0.0] * (_BEST_SHOW + 1)
    unseen = [4 - (*known, starter).count(rank) for rank in RANKS]
    for ways, number in possible_hands(known, unseen):
        weight = ways * weights[number]
        if starter is not None:
            ways_to_score[shows[13 * number + starter]] += weight
            continue
        for rank in RANKS:
            ways_to_score[shows[13 * number + rank]] += weight * (4 - HANDS[number].count(rank))
    return scaled(ways_to_score)


def _still_short(deal: RestOfDeal, side: int, need: int) -> list[float]:
    """The chance that a side is short of the target: now, and after each step."""
    players, need = len(deal.hands), min(need, _FARTHEST)
    short_after_card = 1 - deal.pegs_out[side]
    points: Chances = deal.pegging[side][:need]
    # The next card's chance is counted and the forecast only learned, so the first has priority.
    if (short := sum(points)) > short_after_card:
        points = [chance * short_after_card / short for chance in points]
    shorts = [1.0, short_after_card, sum(points)]

    for seat in FROM_LEFT[players][deal.dealer]:
        if seat % SIDES[players] == side:
            points = _added(points, deal.hands[seat], need)
            if seat == deal.dealer:
                points = _added(points, deal.crib, need)
        shorts.append(sum(points))

    for at_most in _later_steps(players, deal.dealer, side):
        shorts.append(sum(map(mul, points, at_most[need - 1 :: -1])))
    return shorts


@cache  # bounded by the seats and sides
def _later_steps(players: int, dealer: int, side: int) -> list[Chances]:
    """For each step of the later deals, the chance that a side has at most n points from them."""
    hand, crib = hand_chances(players, (), None), crib_chances((), None)
    points: Chances = [1.0] + [0.0] * (_FARTHEST - 1)
    steps = []
    for _ in range(_LATER_DEALS):
        dealer = (dealer + 1) % players
        order = FROM_LEFT[players][dealer]
        pegging = pegging_chances(players, undealt_features(order.index(0)))
        steps.append(points := _added(points, pegging[side], _FARTHEST))
        for seat in order:
            if seat % SIDES[players] == side:
                points = _added(points, hand, _FARTHEST)
                if seat == dealer:
                    points = _added(points, crib, _FARTHEST)
            steps.append(points)
    return [list(accumulate(step)) for step in steps]


def _added(first: Chances, second: Chances, below: int) -> Chances:
    """The chances of the sum of two scores, for the sums that are `below` a number."""
    sums = range(min(len(first) + len(second) - 1, below))
    backward = [*second, *[0.0] * len(sums)][len(sums) - 1 :: -1]
    return [sum(map(mul, first, backward[-1 - total :])) for total in sums]
