"""Columns of any make as arrays, and errors that name a row."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribscore._cards.card import Card
from cribscore._cards.hand import is_one_card, read_card
from cribscore._columns.frames import is_from_a_frame, out_of_frame
from cribscore._errors import CardsError, CribError, NotationError, restated

Array: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]

_NESTED = list, tuple, np.ma.MaskedArray
_DEEPEST = 32  # lists within lists; a list that holds itself has no end


def as_array(name: str, values: Any) -> Array:
    """A list, an array, or a pandas, polars or Arrow column or frame, with no value changed."""
    if is_from_a_frame(values):
        values = out_of_frame(values)
    if _begins_with_a_foreign_card(values):
        values = _as_our_cards(name, values, ())
    dtype = None if _numpy_keeps(_kinds_in(name, values, ())) else object
    try:
        return np.asarray(values, dtype)
    except ValueError:  # rows of different lengths, which are refused one by one
        return np.fromiter(values, object)


def _begins_with_a_foreign_card(values: object) -> bool:
    """Whether nested lists begin with another program's card.

    NumPy would take a pair such as (5, "H") for a row, and a card that is also an int for an index.
    """
    for _ in range(_DEEPEST):
        if is_one_card(values):
            return not isinstance(values, Card)
        if not isinstance(values, list | tuple) or not values:
            break
        values = values[0]
    return False


def _as_our_cards(name: str, values: object, where: tuple[int, ...]) -> object:
    """The same nested lists, with a `Card` for each card."""
    if is_one_card(values):
        try:
            return read_card(values)
        except (CribError, TypeError) as error:
            raise refusal(name, (*where, 0)[0], values, error) from None
    if isinstance(values, list | tuple) and len(where) < _DEEPEST:
        return [_as_our_cards(name, item, (*where, at)) for at, item in enumerate(values)]
    return values


def _kinds_in(name: str, values: object, where: tuple[int, ...]) -> set[type]:
    """The types in nested lists. Refuses masked values, whose masks NumPy would drop."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise missing(name, (*where, *np.argwhere(values.mask)[0], 0)[0], "masked")
    if not isinstance(values, list | tuple) or len(where) > _DEEPEST:
        return {type(values)}
    kinds = set(map(type, values))
    if not any(issubclass(kind, _NESTED) for kind in kinds):
        return kinds
    inner: set[type] = set()
    for at, row in enumerate(values):
        inner |= _kinds_in(name, row, (*where, at))
    return inner


def _numpy_keeps(kinds: set[type]) -> bool:
    """Whether NumPy may choose the type of an array for values of these types.

    It would pad all texts to the longest, turn whatever stands among them into text, and make a
    plain index of True or of a member of an IntEnum.
    """
    flags = {bool, np.bool_}
    if kinds & flags:
        return kinds <= flags
    return all(
        kind in (int, float) or (hasattr(kind, "__array__") and not issubclass(kind, str | bytes))
        for kind in kinds
    )


def is_missing(cell: object) -> bool:
    """Whether a cell is None, NaN, or pandas's NA."""
    if isinstance(cell, float | np.floating):
        return bool(np.isnan(cell))
    return cell is None or type(cell).__name__ == "NAType"


def has_gap(cell: object) -> bool:
    """Whether a cell is missing, or is a list or a card's fields of which one is."""
    if isinstance(cell, Mapping):
        return any(is_missing(cell[field]) for field in ("rank", "suit") if field in cell)
    if isinstance(cell, np.ndarray):
        return any(map(is_missing, cell.flat))
    return any(map(is_missing, cell)) if isinstance(cell, list | tuple) else is_missing(cell)


def first_present(array: Array) -> object:
    """The first cell that is not missing, or None. It says what a column holds."""
    return next((cell for cell in array.flat if not is_missing(cell)), None)


def refusal(name: str, row: int, cell: object, error: Exception) -> CribError:
    """The error for a cell that could not be read, with its row."""
    if has_gap(cell):
        return missing(name, row)
    if isinstance(error, NotationError):
        unreadable = restated(NotationError, f"row {row} of {name}: ", error)
        unreadable.token = error.token
        return unreadable
    return restated(CardsError, f"row {row} of {name}: ", error)


def missing(name: str, row: int, how: str = "missing") -> CardsError:
    """The error for a row that lacks a value."""
    return CardsError(
        f"row {row} of {name} has a {how} value", cure="select the complete rows first"
    )
