"""The points that ranks alone decide: fifteens, pairs and runs."""

from collections.abc import Iterator, Sequence

from cribscore._cards.card import PIPS, RANK_KEYS

FIFTEEN = 15
FIFTEEN_POINTS = 2
PAIR_POINTS = 2
SHORTEST_RUN = 3

# Bits for one count of subsets. The whole deck has 17,264 fifteens, and fewer of any lower sum.
COUNT_BITS = 16
COUNT_MASK = (1 << COUNT_BITS) - 1
_SUMS_MASK = (1 << COUNT_BITS * (FIFTEEN + 1)) - 1


def counts_of(key: int) -> list[int]:
    """How many cards of each rank, ace first, a sum of rank keys stands for."""
    return [key // place % 5 for place in RANK_KEYS]


def count_fifteens(counts: Sequence[int]) -> int:
    """How many subsets sum to 15.

    One integer holds the number of subsets for each sum from 0 to 15, side by side. A card adds
    to it a copy of itself, shifted by the card's pips. So the time is linear in the cards.
    """
    ways = 1
    for pips, count in zip(PIPS, counts, strict=True):
        while count:
            ways = (ways + (ways << pips * COUNT_BITS)) & _SUMS_MASK
            count -= 1
    return ways >> FIFTEEN * COUNT_BITS


def count_pairs(counts: Sequence[int]) -> int:
    """How many pairs there are."""
    return sum([count * (count - 1) // 2 for count in counts if count > 1])


def runs(counts: Sequence[int]) -> Iterator[tuple[range, int]]:
    """Each longest stretch of ranks that makes a run, and the number of ways to pick its cards."""
    start, ways = 0, 1
    for end, count in enumerate([*counts, 0]):
        if count:
            ways *= count
        else:
            if end - start >= SHORTEST_RUN:
                yield range(start, end), ways
            start, ways = end + 1, 1


def pair_and_run_points(counts: Sequence[int]) -> int:
    """The points that do not depend on the pips."""
    points = PAIR_POINTS * count_pairs(counts)
    for stretch, ways in runs(counts):
        points += len(stretch) * ways
    return points


def rank_points(key: int) -> int:
    """The points for fifteens, pairs and runs in any number of cards."""
    counts = counts_of(key)
    return FIFTEEN_POINTS * count_fifteens(counts) + pair_and_run_points(counts)


# Rank points by key, for up to five cards: at most 8,555 entries. It fills as hands are seen,
# because computing all of it would slow every import. Threads that race store the same value.
KNOWN_POINTS: dict[int, int] = {}
MOST_KNOWN = 5


def small_points(key: int) -> int:
    """`rank_points` for at most five cards, remembered."""
    points = KNOWN_POINTS.get(key)
    if points is None:
        points = KNOWN_POINTS[key] = rank_points(key)
    return points
