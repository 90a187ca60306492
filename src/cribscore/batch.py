"""Scoring arrays of hands with NumPy. A card is its `Card.index`. Needs `cribscore[numpy]`."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any, NoReturn, TypeAlias

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._errors import CardsError
from cribscore._extras import extra
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import (
    DEFAULT_RULES,
    Rules,
    check_options,
    hand_flush,
    knobs_points,
    plain_flush,
    starter_jack_points,
)

with extra("numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["score_hands", "score_lines"]

_Bytes: TypeAlias = NDArray[np.uint8]

_CHUNK = 1 << 15  # hands at a time: few enough that every temporary stays in the cache
_FIRST_JACK = Card(Rank.JACK, Suit.CLUBS).index


def score_hands(
    hands: ArrayLike,
    starters: ArrayLike,
    *,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
) -> NDArray[np.int16]:
    """`score_hand` for hands of shape (..., 4) and starters of shape (...), broadcast together.

    >>> score_hands([16, 17, 18, 43], [19, 0]).tolist()
    [29, 14]
    """
    check_options(crib, dealer, rules)
    columns = [*_columns("hands", hands, HAND_SIZE), _indexes("starters", starters)]
    try:
        np.broadcast_shapes(columns[0].shape, columns[-1].shape)
    except ValueError:
        raise CardsError(
            f"hands of shape {(*columns[0].shape, HAND_SIZE)} "
            f"and starters of shape {columns[-1].shape} do not broadcast",
            cure="give one starter, or one for each hand",
        ) from None
    return _score(columns, partial(_hand_suit_points, crib=crib, dealer=dealer, rules=rules))


def score_lines(lines: ArrayLike) -> NDArray[np.int16]:
    """`score_cards` for lines of shape (..., 5).

    >>> score_lines([[16, 17, 18, 43, 19]]).tolist()
    [28]
    """
    return _score(_columns("lines", lines, 5), _line_suit_points)


def _indexes(name: str, values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.any(values.mask):
        raise CardsError(f"{name} has masked cards", cure="select the complete rows first")
    try:
        array = np.asarray(values)
    except ValueError:
        raise CardsError(
            f"the rows of {name} differ in length", cure="give each all its cards"
        ) from None
    if not array.size and isinstance(values, Sequence):  # NumPy takes an empty list for floats
        return array.astype(np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, each a Card.index, not {array.dtype}")
    return array


def _columns(name: str, values: ArrayLike, size: int) -> list[NDArray[Any]]:
    array = _indexes(name, values)
    if array.shape == (0,):
        array = array.reshape(0, size)
    if array.shape[-1:] != (size,):
        raise CardsError(f"{name} must have the shape (..., {size}), not {array.shape}")
    return [array[..., place] for place in range(size)]


def _score(columns: list[NDArray[Any]], suit_points: Callable[..., _Bytes]) -> NDArray[np.int16]:
    """Score five columns of cards a chunk at a time, so no input is ever copied whole."""
    scores = np.empty(np.broadcast_shapes(*(column.shape for column in columns)), np.int16)
    flat, done = scores.reshape(-1), 0
    chunks = np.nditer(
        columns, ["external_loop", "buffered", "zerosize_ok"], order="C", buffersize=_CHUNK
    )
    for chunk in chunks:
        cards = [_narrow(column) for column in chunk]
        wrong = np.maximum(np.maximum(cards[0], cards[1]), np.maximum(cards[2], cards[3]))
        bad = np.maximum(wrong, cards[4]) >= len(DECK)
        for one, other in combinations(cards, 2):
            bad |= one == other
        if bad.any():
            at = int(bad.argmax())
            _refuse([int(column[at]) for column in chunk], done + at, scores.shape)
        flat[done : done + len(bad)] = _rank_points(*cards) + suit_points(*cards)
        done += len(bad)
    return scores


def _narrow(column: NDArray[Any]) -> _Bytes:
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


@cache
def _rank_table() -> _Bytes:
    """The core's rank points for each five ranks in order, read as a number in base 13."""
    keys = np.array(RANK_KEYS, np.int32)
    fours, places = np.unique(sum(np.ix_(keys, keys, keys, keys)), return_inverse=True)
    # Five of a rank has a repeated card, and is refused before any lookup.
    table = [
        [0 if four == 4 * key else small_points(four + key) for key in RANK_KEYS]
        for four in fours.tolist()
    ]
    return np.array(table, np.uint8)[places.reshape(-1)].reshape(-1)


def _rank_points(a: _Bytes, b: _Bytes, c: _Bytes, d: _Bytes, e: _Bytes) -> _Bytes:
    # Each step uses the narrowest integers that hold its result.
    two = a // 4 * 13 + b // 4
    four = two.astype(np.uint16) * 169 + (c // 4 * 13 + d // 4)
    return _rank_table().take(four.astype(np.uint32) * 13 + e // 4)


def _same_suit(first: _Bytes, *others: _Bytes) -> _Bytes:
    differences = first ^ others[0]
    for other in others[1:]:
        differences |= first ^ other
    return _ones(differences & 3 == 0)


def _ones(mask: NDArray[np.bool_]) -> _Bytes:
    return mask.view(np.uint8)


def _hand_suit_points(
    a: _Bytes,
    b: _Bytes,
    c: _Bytes,
    d: _Bytes,
    starter: _Bytes,
    crib: bool,
    dealer: bool,
    rules: Rules,
) -> _Bytes:
    four, five = (hand_flush(HAND_SIZE, matches, crib, rules) for matches in (False, True))
    points = _same_suit(a, b, c, d) * (_same_suit(a, starter) * (five - four) + four)
    jack = (starter & 3) + _FIRST_JACK
    points += _ones((a == jack) | (b == jack) | (c == jack) | (d == jack)) * knobs_points(rules)
    points += _ones(starter == jack) * starter_jack_points(Rank.JACK, crib, dealer, rules)
    return points


def _line_suit_points(*cards: _Bytes) -> _Bytes:
    return _same_suit(*cards) * plain_flush(len(cards), DEFAULT_RULES)
