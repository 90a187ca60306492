"""Scores at which good players behave alike.

The points that a side still needs fall in one of twelve bands, which are narrow near home. The two
sides' bands make a zone, and the tables say how players keep, throw and peg in each zone.
"""

from bisect import bisect_right

BAND_STARTS = 1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 22, 31  # the least need in each band
BANDS = len(BAND_STARTS)
FAR = BAND_STARTS[-1]  # from this need on, a side is far from home

ZONES = BANDS**2
OPEN_BOARD = ZONES - 1  # the zone in which both sides are far from home


def band_of(need: int) -> int:
    """The band of a need of 1 or more."""
    return bisect_right(BAND_STARTS, need) - 1


def zone_of(own_need: int, other_need: int) -> int:
    """The zone, as it is seen by the player who needs `own_need`."""
    return BANDS * band_of(own_need) + band_of(other_need)


def mirrored(zone: int) -> int:
    """The same zone, as the other player sees it."""
    own, other = divmod(zone, BANDS)
    return BANDS * other + own
