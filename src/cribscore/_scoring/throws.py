"""What good players throw to the crib. training/classic.py measures it by self-play."""

import struct
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from types import MappingProxyType

RANK_PAIRS = tuple(combinations_with_replacement(range(13), 2))
LAYOUT = struct.Struct(f"<{len(RANK_PAIRS)}I")  # counts of throws: the non-dealer's, the dealer's


@cache
def throw_weights(dealer: bool) -> Mapping[tuple[int, int], float]:
    """The share of a good player's throws that have two rank places, the lower first.

    The shares sum to 1 and none is 0. Each covers the 16 ways to suit two ranks, or a pair's 6.
    """
    data = files(__package__).joinpath("throws.bin").read_bytes()
    counts = LAYOUT.unpack_from(data, dealer * LAYOUT.size)
    total = sum(counts)
    return MappingProxyType({pair: n / total for pair, n in zip(RANK_PAIRS, counts, strict=True)})
