"""Pegging by table."""

from functools import lru_cache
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
# The points for making each count. A count of 23, say, is made as K, Q, 3: no pair and no run.
COUNT_POINTS = (0, *[_plain(*(13, 12, 10)[: n // 10], n % 10) for n in range(1, LIMIT + 1)])
# The points by how many cards of the same rank lie just before.
PAIR_POINTS = tuple(_plain(*[1] * size) for size in range(1, 5))
# The points for a run, by its ranks as bits: 0b0011100 is 3, 4, 5.
RUN_POINTS = {
    (1 << size) - 1 << low: size
    for size in range(SHORTEST_RUN, LONGEST_RUN + 1)
    for low in range(len(RANKS) - size + 1)
}


@lru_cache(maxsize=1 << 15)
def lay(pile: Pile, rank: int) -> tuple[int, Pile]:
    """The points for a card that fits, the last-card point aside, and the pile after it.

    This repeats `score_pegging`, on piles cut short so that many lines of play share one answer.
    `test_pegging_by_table_is_pegging` holds the two together.
    """
    count = pile[0] + PIPS[rank]
    same = run = 0
    ranks = 1 << rank  # a bit for each rank in the tail
    tail = [rank]
    for before in pile[1:]:
        if before == rank and len(tail) == same + 1:
            same += 1
        elif same or ranks >> before & 1 or max(*tail, before) - min(*tail, before) >= LONGEST_RUN:
            break  # no card from here back can be in a pair or a run again
        ranks |= 1 << before
        run = RUN_POINTS.get(ranks, run)
        tail.append(before)
    return COUNT_POINTS[count] + PAIR_POINTS[same % 4] + run, (count, *tail)


@lru_cache(maxsize=1 << 12)
def replies_to(pile: Pile) -> list[int]:
    """The points that each rank would peg, or -1 if it does not fit."""
    return [lay(pile, rank)[0] if pile[0] + PIPS[rank] <= LIMIT else -1 for rank in RANKS]
