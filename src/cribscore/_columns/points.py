"""The points in five columns of card indexes, a chunk at a time."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations, product
from typing import NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._columns.cells import Array, Bytes
from cribscore._errors import CardsError
from cribscore._kernel import compiled, native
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

# The kernel tells hands apart by six bits: whether the four cards are of one suit, the starter is
# of the first card's suit, the hand has knobs, the starter is a jack, and crib and dealer.
_SUIT_CASES = list(product((False, True), repeat=6))

# Writes the points for a chunk of columns into its first argument. False if a card is bad.
Fill: TypeAlias = Callable[[Sequence[Array], Sequence[Bytes], Bytes, Bytes], bool]


def by_chunks(columns: Sequence[Array], fill: Fill, outputs: int) -> list[NDArray[np.int16]]:
    """The `outputs` of `fill` for five columns of cards, and the booleans for crib and dealer.

    The columns are broadcast, and their cards checked. No input is ever copied whole.
    """
    shape = np.broadcast_shapes(*(column.shape for column in columns))
    results, done = [np.empty(shape, np.int16) for _ in range(outputs)], 0
    varying = [*columns[:5], *(flag for flag in columns[5:] if flag.ndim)]  # copies cost time
    chunks = np.nditer(
        varying, ["external_loop", "buffered", "zerosize_ok"], order="C", buffersize=_CHUNK
    )
    for chunk in chunks:
        cards, rest = [_narrow(column) for column in chunk[:5]], iter(chunk[5:])
        crib, dealer = [(next(rest) if flag.ndim else flag).view(np.uint8) for flag in columns[5:]]
        parts = [result.reshape(-1)[done : done + len(cards[0])] for result in results]
        if not fill(parts, cards, crib, dealer):
            at = int(_bad_rows(cards).argmax())
            _refuse([int(column[at]) for column in chunk[:5]], done + at, shape)
        done += len(cards[0])
    return results


def _narrow(column: Array) -> Bytes:
    """The column as bytes. What is out of range stays out of range."""
    if column.itemsize > 1 and (column.min() < 0 or column.max() >= len(DECK)):
        column = np.where((column < 0) | (column >= len(DECK)), len(DECK), column)
    return column.astype(np.uint8, copy=False)


def _bad_rows(cards: Sequence[Bytes]) -> NDArray[np.bool_]:
    highest = np.maximum(np.maximum(cards[0], cards[1]), np.maximum(cards[2], cards[3]))
    bad: NDArray[np.bool_] = np.maximum(highest, cards[4]) >= len(DECK)
    for one, other in combinations(cards, 2):
        bad |= one == other
    return bad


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


def line_totals() -> Fill:
    """`score_cards` for five cards."""
    if compiled:
        flush = plain_flush(HAND_SIZE + 1, DEFAULT_RULES)
        return _in_kernel(bytes(flush * (four and fifth) for four, fifth, *_ in _SUIT_CASES))
    return _in_numpy(_line_total)


def hand_totals(rules: Rules) -> Fill:
    """`score_hand` for four cards and a starter."""
    if compiled:
        return _in_kernel(_points_by_suit_case(rules))
    return _in_numpy(partial(_hand_total, rules))


def hand_parts(rules: Rules) -> Fill:
    """The points for fifteens, pairs, runs, a flush, knobs and the starter jack, and the total."""
    return _in_numpy(partial(_hand_parts, rules))


def _in_kernel(suit_table: bytes) -> Fill:
    def fill(parts: Sequence[Array], cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> bool:
        columns = (*cards, crib, dealer)
        return native.total_columns(columns, _table(small_points), suit_table, parts[0])

    return fill


def _in_numpy(points: Callable[[Sequence[Bytes], Bytes, Bytes], list[Array]]) -> Fill:
    def fill(parts: Sequence[Array], cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> bool:
        cards = [np.ascontiguousarray(column) for column in cards]  # on which NumPy is fastest
        if _bad_rows(cards).any():
            return False
        for part, found in zip(parts, points(cards, crib, dealer), strict=True):
            part[:] = found
        return True

    return fill


def _points_by_suit_case(rules: Rules) -> bytes:
    """What flushes and jacks are worth in each of `_SUIT_CASES`."""
    return bytes(
        has_flush * hand_flush(HAND_SIZE, starter_matches, crib, rules)
        + has_knobs * knobs_points(rules)
        + is_jack * starter_jack_points(Rank.JACK, crib, dealer, rules)
        for has_flush, starter_matches, has_knobs, is_jack, crib, dealer in _SUIT_CASES
    )


def _line_total(cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> list[Array]:
    flush = _same_suit(*cards) * plain_flush(len(cards), DEFAULT_RULES)
    return [_table(small_points).take(_ranks(*cards)) + flush]


def _hand_total(rules: Rules, cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> list[Array]:
    flush, knobs, jack = _suit_points(cards, crib, dealer, rules)
    return [_table(small_points).take(_ranks(*cards)) + flush + knobs + jack]


def _hand_parts(rules: Rules, cards: Sequence[Bytes], crib: Bytes, dealer: Bytes) -> list[Array]:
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
