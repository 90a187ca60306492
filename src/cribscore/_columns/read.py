"""Hands, starters and flags, from whatever holds them, as arrays of numbers."""

from collections.abc import Callable
from functools import partial
from math import prod
from typing import Any

import numpy as np

from cribscore._base.checks import check_flag, check_int
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE, Hand, is_one_card, read_card, read_hand, read_items
from cribscore._cards.notation import RANK_LETTERS, SUIT_LETTERS
from cribscore._columns.cells import (
    Array,
    Bytes,
    as_array,
    first_present,
    has_gap,
    is_missing,
    missing,
    refusal,
)
from cribscore._columns.frames import is_from_a_frame
from cribscore._errors import CardsError, CribError, quoted, wrong_type

_CHUNK = 1 << 13  # cells at a time
_PIECES = 16
_NUMBER = int | float | np.bool_ | np.number

_LONGEST = 40  # characters to a row, on average
_SEPARATORS = b" ,-[]'"

# Each byte of text becomes its kind times 16, plus its place among the ranks or the suits.
# So "5H|" is 0x14 0x22 0x30, and anything unknown is 0.
_RANK, _SUIT, _BAR, _END = 1, 2, 3, 4
_KNOWN = {
    ord(sign): 16 * kind + place
    for kind, signs in {_RANK: RANK_LETTERS, _SUIT: SUIT_LETTERS, _BAR: "|", _END: "\n"}.items()
    for spelling in (signs, signs.lower())
    for place, sign in enumerate(spelling)
}
_CODES = bytes(_KNOWN.get(byte, 0) for byte in range(256))


def read_hands(hands: object, starters: object) -> tuple[Array, Array]:
    """Card indexes of the shapes (..., 4) and (...), which are yet to be checked as cards."""
    array = as_array("hands", hands)
    if array.ndim <= 1 and _holds_text(array, Hand):
        size = HAND_SIZE + (starters is None)
        cards = _read("hands", array, partial(_hand, size), size, read_plain)
    elif array.ndim <= 1 and is_one_card(first := first_present(array)):
        raise wrong_type("each row of hands", "text or a Hand", first)
    else:
        cards = _read_rows("hands", array, HAND_SIZE)
        _check_no_frame_of_numbers("hands", hands, array)
    if starters is None:
        if cards.size and cards.shape[-1] == HAND_SIZE:
            raise CardsError("the hands have no starters", cure="pass one, or one for each hand")
        return cards[..., :HAND_SIZE], cards[..., -1]
    turned = as_array("starters", starters)
    if turned.ndim > 1 and (is_from_a_frame(starters) or _holds_text(turned, Card)):
        raise _not_a_column("starters", turned)
    if cards.ndim == turned.ndim == 2 and len(cards) == len(turned):
        raise CardsError(
            f"starters must be one column, not a table of the shape {turned.shape}",
            cure="pass starters[:, 0], or to score every hand with every starter, hands[None]",
        )
    indexes = _read_cards("starters", turned)
    _check_no_frame_of_numbers("starters", starters, turned)
    return cards, indexes


def read_lines(lines: object) -> Array:
    """Card indexes of the shape (..., 5), which are yet to be checked as cards."""
    array = as_array("lines", lines)
    cards = _read_rows("lines", array, HAND_SIZE + 1)
    _check_no_frame_of_numbers("lines", lines, array)
    return cards


def _check_no_frame_of_numbers(name: str, given: object, array: Array) -> None:
    """A reader of CSV makes numbers of bare ranks, and as indexes they would be other cards."""
    parts = given if isinstance(given, list | tuple) else [given]
    if is_from_a_frame(next(iter(parts), None)) and _is_int(_first_card(array)):
        raise CardsError(
            f"{name} has whole numbers from a data frame, which may be ranks with no suits",
            cure="give cards like '5H', or if each number is our own Card.index, pass "
            ".to_numpy() or numpy.asarray(...)",
        )


def _first_card(array: Array) -> object:
    """The first cell, or in a column of lists, the first item of that."""
    first = first_present(array)
    if isinstance(first, list | tuple | np.ndarray) and not is_one_card(first):
        return next((item for item in first if not is_missing(item)), None)
    return first


def _read_rows(name: str, array: Array, size: int) -> Array:
    """Card indexes of the shape (..., size)."""
    first = first_present(array)
    if array.ndim == 1 and isinstance(first, list | tuple | np.ndarray | None):
        if isinstance(first, np.ndarray) and first.dtype.kind == "f":
            # One null in a column of lists turns every row's indexes into floats. Name its row.
            for row, cell in enumerate(array):
                if has_gap(cell):
                    raise missing(name, row)
        return _read(name, array, partial(_row, size, _is_int(_first_card(array))), size)
    if array.shape[-1:] == (size,):
        return _read_cards(name, array)
    if not _holds_text(array, Card):
        _read_cards(name, array)  # a wrong type is the greater fault
    raise CardsError(f"{name} must have the shape (..., {size}), not {array.shape}")


def read_flags(name: str, values: object, shape: tuple[int, ...]) -> Array:
    """One flag or a column of them, as booleans, for hands of this shape."""
    array = as_array(name, values)
    if not array.ndim:
        return np.array(_flag(name, array.item()))
    if array.ndim > (1 if is_from_a_frame(values) else max(len(shape), 1)):
        raise _not_a_column(name, array)
    if array.dtype == bool or (array.dtype.kind in "iuf" and ((array == 0) | (array == 1)).all()):
        return array.astype(bool, copy=False)
    if not isinstance(first := first_present(array), _NUMBER | None):
        raise wrong_type(f"each row of {name}", "True or False", first)
    return _read(name, array, lambda cell: [_flag("a flag", cell)], 1)[..., 0].view(bool)


def _read_cards(name: str, array: Array) -> Array:
    """The index for each cell. All must be cards, or all indexes."""
    if array.dtype.kind in "iu":
        return array
    first = first_present(array)
    is_their_number = isinstance(first, int) and type(first) not in (int, bool)
    if not _is_int(first) and (is_their_number or is_one_card(first) or _holds_text(array, Card)):
        return _read(name, array, lambda cell: [read_card(cell).index], 1, read_plain)[..., 0]
    if array.ndim and array.dtype.kind == "f" and (gaps := np.isnan(array)).any():
        raise missing(name, int(np.unravel_index(gaps.argmax(), gaps.shape)[0]))
    blank = array.shape == (0,) or (array.size and array.ndim and first is None)
    if blank or _is_int(first):
        return _read(name, array, lambda cell: [_index(cell)], 1, _plain_indexes)[..., 0]
    kind = type(first).__name__ if array.dtype == object else array.dtype
    raise TypeError(f"{name} must hold text, cards, or integers that are a Card.index, not {kind}")


def _read(
    name: str,
    array: Array,
    one: Callable[[Any], list[Any]],
    size: int,
    many: Callable[[list[Any], int], Bytes | None] = lambda cells, size: None,
) -> Bytes:
    """`size` numbers for each cell, on a new last axis.

    `one` reads any cell, and alone raises errors. `many` reads a list of usual cells at once.
    """
    flat, numbers = array.reshape(-1), np.empty((array.size, size), np.uint8)

    def read(place: int, cell: object) -> list[Any]:
        try:
            return one(cell)
        except (CribError, TypeError) as error:
            raise refusal(name, place // prod(array.shape[1:]), cell, error) from None

    def fill(start: int, cells: list[Any]) -> None:
        found = many(cells, size)
        if found is None and len(cells) > _PIECES and isinstance(cells[0], str):
            step = max(
                len(cells) // _PIECES, _PIECES
            )  # so that an odd text slows only its neighbours
            for at in range(0, len(cells), step):
                fill(start + at, cells[at : at + step])
        else:
            rows = range(start, start + len(cells))
            numbers[start : rows.stop] = list(map(read, rows, cells)) if found is None else found

    for start in range(0, array.size, _CHUNK):
        fill(start, flat[start : start + _CHUNK].tolist())
    return numbers.reshape(*array.shape, size)


def _hand(size: int, cell: object) -> list[int]:
    cards, starter = read_hand(cell, None)
    if starter is None and size > HAND_SIZE:
        raise CardsError(
            f"{quoted(cell)} has no starter", cure="pass starters, or write each after a '|'"
        )
    if starter is not None and size == HAND_SIZE:
        raise CardsError(f"{quoted(cell)} has its own starter", cure="leave out starters")
    if len(cards) != HAND_SIZE:
        raise CardsError(f"a hand has 4 cards besides the starter, not {len(cards)}")
    return [card.index for card in (cards if starter is None else (*cards, starter))]


def _row(size: int, are_indexes: bool, cell: object) -> list[int]:
    items = read_items(cell, "a row", "a list of cards")
    if len(items) != size:
        raise CardsError(f"there must be {size} cards, not {len(items)}")
    return [_index(item) if are_indexes else read_card(item).index for item in items]


def _flag(name: str, cell: object) -> bool:
    if not isinstance(cell, _NUMBER):  # pandas's NA cannot even be compared
        raise wrong_type(name, "True or False", cell)
    return check_flag(name, cell)


def _index(cell: object) -> int:
    if not _is_int(cell):
        raise wrong_type("a card's index", "a plain whole number", cell)
    return check_int("a card's index", cell, 0, len(DECK) - 1)


def read_plain(cells: list[Any], size: int) -> Bytes | None:
    """Card indexes, `size` to a row, if every cell is text like "5H 5D" or "5h,10♠"; else None.

    A fifth card must follow a "|". Repeated cards are not looked for.
    """
    try:
        if sum(map(len, cells)) > _LONGEST * len(cells):  # one long text may fill many rows
            return None
        text = "\n".join(cells) + "\n"
    except TypeError:
        return None
    if "[" in text and text.count("[") != f"\n{text}".count("\n["):
        return None  # brackets that do not open a row may mark its starter
    text = text.replace("10", "T") if "1" in text else text
    if not text.isascii():
        for sign, letter in zip("♣♦♥♠", SUIT_LETTERS, strict=True):
            text = text.replace(sign, letter)
    data = text.encode("ascii", "replace")
    codes = np.frombuffer(data.translate(_CODES, _SEPARATORS), np.uint8)
    row = [_RANK, _SUIT] * min(size, HAND_SIZE) + [_BAR, _RANK, _SUIT] * (size > HAND_SIZE) + [_END]
    if (codes >> 4).tobytes() != bytes(row) * len(cells):
        return None
    if len(codes) < len(data):
        kinds = np.frombuffer(data.translate(_CODES), np.uint8) >> 4
        if ((kinds[:-1] == _RANK) != (kinds[1:] == _SUIT)).any():  # a separator inside a card
            return None
    indexes = ((codes[:-1] & 15) * 4 + (codes[1:] & 15)).astype(np.uint8, copy=False)
    ranks = [place for place, kind in enumerate(row) if kind == _RANK]
    return np.stack([indexes[place :: len(row)] for place in ranks], axis=1)


def _plain_indexes(cells: list[Any], size: int) -> Bytes | None:
    if set(map(type, cells)) != {int} or not 0 <= min(cells) <= max(cells) < len(DECK):
        return None
    return np.frombuffer(bytes(cells), np.uint8).reshape(-1, size)


def _holds_text(array: Array, or_kind: type) -> bool:
    kinds = str, or_kind
    return array.dtype.kind in "OUT" and any(isinstance(cell, kinds) for cell in array.flat)


def _is_int(cell: object) -> bool:
    """Not True, nor a member of an IntEnum or any other int that has a meaning of its own."""
    return type(cell) is int or isinstance(cell, np.integer)


def _not_a_column(name: str, array: Array) -> CardsError:
    return CardsError(f"{name} must be one column, not of the shape {array.shape}")
