"""The points in five columns of card indexes, a chunk at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._columns.cells import Array, Bytes
from cribscore._errors import CardsError
from cribscore._scoring.ranks import (
    FIFTEEN_POINTS,
    PAIR_POINTS,
    count_fifteens,
    count_pairs,
    counts_of,
    small_points,
)
from cribscore._scoring.rules import (
    DEFAULT_RULES,
    Rules,
    hand_flush,
    knobs_points,
    plain_flush,
    starter_jack_points,
)

_CHUNK = 1 << 15  # hands at a time: few enough that every temporary stays in the cache
_FIRST_JACK = Card(Rank.JACK, Suit.CLUBS).index


def by_chunks(
    columns: Sequence[Array], points: Callable[..., Iterable[Array]], outputs: int
) -> list[NDArray[np.int16]]:
    """The `outputs` of `points` for five columns of cards, and then any of booleans.

    The columns are broadcast, and their cards checked. No input is ever copied whole.
    """
    shape = np.broadcast_shapes(*(column.shape for column in columns))
    results, done = [np.empty(shape, np.int16) for _ in range(outputs)], 0
    varying = [*columns[:5], *(flag for flag in columns[5:] if flag.ndim)]  # copies cost time
    chunks = np.nditer(
        varying, ["external_loop", "buffered", "zerosize_ok"], order="C", buffersize=_CHUNK
    )
    for chunk in chunks:
        cards = [_narrow(column) for column in chunk[:5]]
        wrong = np.maximum(np.maximum(cards[0], cards[1]), np.maximum(cards[2], cards[3]))
        bad = np.maximum(wrong, cards[4]) >= len(DECK)
        for one, other in combinations(cards, 2):
            bad |= one == other
        if bad.any():
            at = int(bad.argmax())
            _refuse([int(column[at]) for column in chunk[:5]], done + at, shape)
        rest = iter(chunk[5:])
        flags = [(next(rest) if flag.ndim else flag).view(np.uint8) for flag in columns[5:]]
        for result, part in zip(results, points(cards, *flags), strict=True):
            result.reshape(-1)[done : done + len(bad)] = part
        done += len(bad)
    return results


def _narrow(column: Array) -> Bytes:
    """Contiguous bytes, on which NumPy is fastest. What is out of range stays out of range."""
    if column.itemsize > 1 and (column.min() < 0 or column.max() >= len(DECK)):
        column = np.where((column < 0) | (column >= len(DECK)), len(DECK), column)
    return column.astype(np.uint8)


def _refuse(row: list[int], place: int, shape: tuple[int, ...]) -> NoReturn:
    where = ", ".join(str(int(index)) for index in np.unravel_index(place, shape or (1,)))
    for index in row:
        if not 0 <= index < len(DECK):
            raise CardsError(
                f"row {where} has {index}, which is no card", cure="indexes run from 0 to 51"
            )
    twice = next(DECK[index] for index in row if row.count(index) > 1)
    raise CardsError(
        f"row {where} has {twice} (index {twice.index}) twice", cure="a deck has one of each"
    )


def line_total(cards: Sequence[Bytes]) -> list[Array]:
    """`score_cards` for five cards."""
    flush = _same_suit(*cards) * plain_flush(len(cards), DEFAULT_RULES)
    return [_table(small_points).take(_ranks(*cards)) + flush]


def hand_total(rules: Rules, cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> list[Array]:
    """`score_hand` for four cards and a starter."""
    flush, knobs, jack = _suit_points(cards, crib, dealer, rules)
    return [_table(small_points).take(_ranks(*cards)) + flush + knobs + jack]


def hand_parts(rules: Rules, cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> list[Array]:
    """The points for fifteens, pairs, runs, a flush, knobs and the starter jack, and the total."""
    packed = _table(_packed_points).take(_ranks(*cards))
    ranks = [(packed >> shift).astype(np.uint8) & 31 for shift in (0, 5, 10)]
    parts = [*ranks, *_suit_points(cards, crib, dealer, rules)]
    return [*parts, sum(parts[1:], parts[0])]


def _packed_points(key: int) -> int:
    """The points for fifteens, for pairs and for runs, in five bits each."""
    counts = counts_of(key)
    fifteens, pairs = FIFTEEN_POINTS * count_fifteens(counts), PAIR_POINTS * count_pairs(counts)
    return fifteens | pairs << 5 | small_points(key) - fifteens - pairs << 10


@cache
def _table(points: Callable[[int], int]) -> Array:
    """`points` of the key of each five ranks in order, read as a number in base 13."""
    keys = np.array(RANK_KEYS, np.int32)
    fours, places = np.unique(sum(np.ix_(keys, keys, keys, keys)), return_inverse=True)
    points = cache(points)
    # Five of a rank has a repeated card, and is refused before any lookup.
    table = np.array(
        [
            [0 if four == 4 * key else points(four + key) for key in RANK_KEYS]
            for four in fours.tolist()
        ]
    )
    return table.astype(np.min_scalar_type(table.max()))[places.reshape(-1)].reshape(-1)


def _ranks(a: Bytes, b: Bytes, c: Bytes, d: Bytes, e: Bytes) -> Array:
    # Each step uses the narrowest integers that hold its result.
    two = a // 4 * 13 + b // 4
    four = two.astype(np.uint16) * 169 + (c // 4 * 13 + d // 4)
    return four.astype(np.uint32) * 13 + e // 4


def _suit_points(cards: Sequence[Bytes], crib: Bytes, dealer: Bytes, rules: Rules) -> list[Array]:
    """The core's `suit_points`."""
    a, b, c, d, starter = cards

    def by_crib(points: Callable[[bool], int]) -> Array:
        return (1 - crib) * points(False) + crib * points(True)

    four = by_crib(lambda crib: hand_flush(HAND_SIZE, False, crib, rules))
    flush = _same_suit(a, starter) * (hand_flush(HAND_SIZE, True, False, rules) - four) + four
    heels = dealer * by_crib(lambda crib: starter_jack_points(Rank.JACK, crib, True, rules))
    jack = (starter & 3) + _FIRST_JACK
    return [
        _same_suit(a, b, c, d) * flush,
        _ones((a == jack) | (b == jack) | (c == jack) | (d == jack)) * knobs_points(rules),
        _ones(starter == jack) * heels,
    ]


def _same_suit(first: Bytes, *others: Bytes) -> Bytes:
    differences = first ^ others[0]
    for other in others[1:]:
        differences |= first ^ other
    return _ones(differences & 3 == 0)


def _ones(mask: NDArray[np.bool_]) -> Bytes:
    return mask.view(np.uint8)
