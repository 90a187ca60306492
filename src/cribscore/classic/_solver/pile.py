"""Pegging by table, and the one rule by which we expect an opponent to peg."""

from functools import cache, lru_cache
from math import exp
from typing import TypeAlias

from cribscore._cards.card import PIPS, Rank
from cribscore._scoring.pegging import LIMIT, score_pegging
from cribscore._scoring.ranks import SHORTEST_RUN

RANKS = range(13)
LONGEST_RUN = 7  # from the ace: an eight would pass 31

# The count, then the ranks that can still be part of a pair or a run, newest first.
Pile: TypeAlias = tuple[int, ...]
EMPTY: Pile = (0,)


def _plain(*values: int, last_card: bool = False) -> int:
    return score_pegging([Rank(value) for value in values if value], last_card=last_card)


LAST_CARD = _plain(1, last_card=True)
# By the count, by how many of the same rank lie just before, and by a set of ranks as bits.
COUNT_POINTS = (0, *[_plain(*(13, 12, 10)[: n // 10], n % 10) for n in range(1, LIMIT + 1)])
PAIR_POINTS = tuple(_plain(*[1] * size) for size in range(1, 5))
RUN_POINTS = {
    (1 << size) - 1 << low: size
    for size in range(SHORTEST_RUN, LONGEST_RUN + 1)
    for low in range(len(RANKS) - size + 1)
}

# The opponent's odds of playing a card grow by a factor of e for each 1 / GREED points that it
# pegs, and shrink as much for each 1 / CAUTION that a random reply would peg.
GREED = 1.5
CAUTION = 2.0
GAINS = tuple(exp(GREED * min(points, 4)) for points in range(32))


@lru_cache(maxsize=1 << 15)
def lay(pile: Pile, rank: int) -> tuple[int, Pile]:
    """The points for a card that fits, the last-card point aside, and the pile after it."""
    count, same, run, ranks = pile[0] + PIPS[rank], 0, 0, 1 << rank
    tail = [rank]
    for before in pile[1:]:
        if before == rank and len(tail) == same + 1:
            same += 1
        elif same or ranks >> before & 1 or max(*tail, before) - min(*tail, before) >= LONGEST_RUN:
            break
        ranks |= 1 << before
        run = RUN_POINTS.get(ranks, run)
        tail.append(before)
    return COUNT_POINTS[count] + PAIR_POINTS[same % 4] + run, (count, *tail)


@lru_cache(maxsize=1 << 12)
def replies_to(pile: Pile) -> list[int]:
    """The points that each rank would peg, or -1 if it does not fit."""
    return [lay(pile, rank)[0] if pile[0] + PIPS[rank] <= LIMIT else -1 for rank in RANKS]


@cache  # bounded by the counts and ranks
def safeties(count: int, newest: int | None) -> tuple[float, ...]:
    """How safe each rank looks after the newest card, or 0 if it does not fit."""
    pile = (count,) if newest is None else (count, newest)
    return tuple(
        exp(-CAUTION * _mean_reply(lay(pile, rank)[1])) if count + PIPS[rank] <= LIMIT else 0.0
        for rank in RANKS
    )


def _mean_reply(pile: Pile) -> float:
    replies = enumerate(replies_to(pile))
    points = sum([(4 - pile[1:].count(rank)) * pegged for rank, pegged in replies if pegged > 0])
    return points / (53 - len(pile))
