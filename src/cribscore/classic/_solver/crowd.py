"""Three and four players: a look at the next card, for points.

The lead is our side's points less the mean of the other sides'.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from cribscore._cards.card import PIPS
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver.pile import EMPTY, LAST_CARD, RANKS, Pile, lay
from cribscore.classic._solver.tables import PEGS, SCALE, model, number_of, possible_hands

_PEGGING = 0.7  # a keep's pegging lead, as a share of what it is between two
_CHOICE = 0.6  # a keep from five cards shows this power of the preferences of a keep from six


class Seat(NamedTuple):
    """Another player."""

    worth: float  # what their point adds to our lead
    need: int
    size: int  # how many cards they hold
    pool: Sequence[int]  # how many cards of each rank those may be among


def look_ahead(
    pile: Pile, rank: int, rest: Sequence[int], others: Sequence[Seat]
) -> tuple[float, float]:
    """Our lead from this card and the next; and the chance that the next pegs out, by its worth.

    `rest` is our other ranks, and `others` begin at our left. Each is taken to peg the most that
    they can, from cards dealt at random.
    """
    points, pile = lay(pile, rank)
    pile = EMPTY if pile[0] == LIMIT else pile
    lead, out, passed = float(points), 0.0, 1.0
    for worth, need, size, pool in others:
        left, none = sum(pool), 1.0  # `none`: the chance that they hold no reply as good
        hands = comb(left, size)
        for pegged, reply in _replies(pile):
            left -= pool[reply]
            before, none = none, comb(left, size) / hands
            lead += passed * (before - none) * worth * pegged
            out += passed * (before - none) * worth * (pegged >= need)
        passed *= none
    again = [pegged for pegged, reply in _replies(pile) if reply in rest]
    return lead + passed * max(again, default=LAST_CARD if pile[0] else 0), out


@lru_cache(maxsize=1 << 12)
def _replies(pile: Pile) -> list[tuple[int, int]]:
    """The points of each rank that fits, and the rank: the most points first."""
    fitting = [rank for rank in RANKS if pile[0] + PIPS[rank] <= LIMIT]
    return sorted([(lay(pile, rank)[0], rank) for rank in fitting], reverse=True)


def pegging_lead(keep: Sequence[int]) -> float:
    """How much more than the others these four ranks peg, if we neither lead nor deal."""
    at, lead = 2 * PEGS * number_of(keep), 0
    for pegs in model(False).pegs, model(True).pegs:
        lead += sum([n * (pegs[at + n] - pegs[at + PEGS + n]) for n in range(PEGS)])
    return _PEGGING * lead / (2 * SCALE)


@lru_cache(maxsize=1 << 13)
def mean_hand(shown: tuple[int, ...], starter: int) -> float:
    """The mean points for ranks in the hand of a seat that has played `shown`."""
    known, points, total = model(True), 0.0, 0.0
    unseen = [4 - (*shown, starter).count(rank) for rank in RANKS]
    for ways, number in possible_hands(shown, unseen):
        weight = ways * known.keeps[number] ** _CHOICE
        points += weight * known.shows[13 * number + starter]
        total += weight
    return points / total
