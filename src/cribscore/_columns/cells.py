"""Columns of any make as arrays, and errors that name a row."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribscore._cards.card import Card
from cribscore._cards.hand import is_one_card, read_card
from cribscore._errors import CardsError, CribError, NotationError, restated

Array: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]

_NESTED = list, tuple, np.ma.MaskedArray
_DEEPEST = 32  # lists within lists; a list that holds itself has no end


def as_array(name: str, values: Any) -> Array:
    """A list, an array, or a pandas, polars or Arrow column or frame, with no value changed."""
    library = type(values).__module__.partition(".")[0]
    if library == "pyarrow":
        values = _from_arrow(name, values)
    elif library == "polars" and "Struct" in str(getattr(values, "dtype", "")):
        values = values.to_list()  # to_numpy would drop the names of the fields
    elif hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if _begins_with_a_foreign_card(values):
        values = _as_our_cards(name, values, ())
    # NumPy would pad all texts to the longest, and turn whatever stands among them into text.
    textual = _survey(name, values, ())
    try:
        return np.asarray(values, object if textual else None)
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


def _from_arrow(name: str, values: Any) -> Any:
    """A table, a column or a scalar of pyarrow's, as an array or as Python's own values."""
    if hasattr(values, "as_py"):
        return values.as_py()
    if hasattr(values, "columns"):
        columns = [as_array(name, column) for column in values.columns]
        if len({column.dtype.kind for column in columns}) > 1:  # or one would change the others
            columns = [column.astype(object) for column in columns]
        return np.stack(columns, axis=1) if columns else []
    if not hasattr(values, "to_pylist"):
        return values
    if hasattr(values.type, "index_type"):
        # On the way to NumPy, a null in a dictionary-encoded column becomes some other row's value.
        values = values.cast(values.type.value_type)
    if values.null_count or values.type.num_fields:
        return values.to_pylist()  # NumPy would turn integers beside a null into floats
    return np.asarray(values)


def _survey(name: str, values: object, where: tuple[int, ...]) -> bool:
    """Whether nested lists hold text. Refuses masked values, whose masks NumPy would drop."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise missing(name, (*where, *np.argwhere(values.mask)[0], 0)[0], "masked")
    if not isinstance(values, list | tuple) or len(where) > _DEEPEST:
        return isinstance(values, str | bytes)
    kinds = set(map(type, values))
    if any(issubclass(kind, _NESTED) for kind in kinds):
        return any([_survey(name, row, (*where, at)) for at, row in enumerate(values)])  # noqa: C419
    return any(issubclass(kind, str | bytes) for kind in kinds)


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
