"""A small learned model of our lead over the pegging still to come, and the features that it sees.

A lead is our side's points less the mean of the other sides'. training/three_or_four.py makes the
weights.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from cribscore._cards.card import PIPS
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver.tables import SCALE

WIDTH = 32  # hidden units

# Where each group of features begins, and what picks a feature within it.
_COUNT = 0  # the count
_LAID = _COUNT + 32  # the rank that we laid
_FIT = _LAID + 13  # how many unseen cards fit, in twos
_KEPT = _FIT + 25  # a rank that we still hold, and how many
_ROOM = _KEPT + 13 * 4  # the room that such a card would leave, from -1 to 21
_GAP = _ROOM + 23  # how far it is from the rank laid, up to 3
_OURS = _GAP + 4  # the points that it would peg, up to 6
_THREAT = _OURS + 7  # the points that a reply would peg, and how many such cards are unseen
_HELD = _THREAT + 7 * 5  # another seat, how many cards it holds, and whether one could fit
_LEAST = _HELD + 3 * 5 * 2  # that seat, and the fewest pips that its goes allow
FEATURES = _LEAST + 3 * 11

# For three and then four, the file has rows of WIDTH little-endian 16-bit integers, times SCALE:
# a row for each feature, the output's weights, and by place from the dealer's left a row that
# begins with what each rank kept adds to the deal's pegging lead.
OUTPUT, KEEPS, ROWS = FEATURES, FEATURES + 1, FEATURES + 5


class Others(NamedTuple):
    """The other seats, from our left."""

    held: Sequence[int]  # how many cards
    least: Sequence[int]  # the fewest pips that one of them can have


def features(
    count: int,
    replies: Sequence[int],
    laid: int,
    kept: Sequence[int],
    unseen: Sequence[int],
    others: Others,
) -> list[int]:
    """What a model sees after our card. `kept` and `unseen` are numbers of cards by rank.

    The training compiles this function with Numba, so it uses only plain loops.
    """
    found, room, fit = [_COUNT + count, _LAID + laid], LIMIT - count, 0
    for rank in range(13):
        points = min(replies[rank], 6)
        if points >= 0:
            fit += unseen[rank]
        if points > 0:
            found.append(_THREAT + 5 * points + unseen[rank])
        if kept[rank]:
            found.append(_KEPT + 4 * rank + kept[rank])
            found.append(_ROOM + 1 + max(-1, min(room - PIPS[rank], 21)))
            found.append(_GAP + min(abs(rank - laid), 3))
            if points > 0:
                found.append(_OURS + points)
    found.append(_FIT + fit // 2)
    for seat in range(len(others.held)):
        held, least = others.held[seat], min(others.least[seat], 10)
        found.append(_HELD + 10 * seat + 2 * held + int(held > 0 and least <= room))
        if held:
            found.append(_LEAST + 11 * seat + least)
    return found


def lead_to_come(players: int, seen: Sequence[int]) -> float:
    """Our lead over the rest of the play, a go for this card included, from its `features`."""
    rows = weights(players)
    units = [max(sum(column), 0) for column in zip(*[rows[n] for n in seen], strict=True)]
    lead: int = sum(map(mul, units, rows[OUTPUT]))
    return lead / SCALE**2


def pegging_lead(players: int, place: int, keep: Sequence[int]) -> float:
    """Our lead over a whole play with these four ranks, at this place from the dealer's left."""
    row = weights(players)[KEEPS + place]
    return sum([row[rank] for rank in keep]) / SCALE


@cache
def weights(players: int) -> list[tuple[int, ...]]:
    """The rows for this many players. The file is read on first use."""
    data = zlib.decompress(files(__package__).joinpath("lead.bin").read_bytes())
    return list(struct.iter_unpack(f"<{WIDTH}h", data))[(players - 3) * ROWS :][:ROWS]
