"""Columns of any make as arrays, and errors that name a row."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cribscore._errors import CardsError, CribError, NotationError, restated

Array: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]

_NESTED = list, tuple, np.ma.MaskedArray


def as_array(name: str, values: Any) -> Array:
    """A list, an array, or a pandas or polars column or frame, with no value changed."""
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    # NumPy would pad all texts to the longest, and turn whatever stands among them into text.
    textual = _survey(name, values, ())
    try:
        return np.asarray(values, object if textual else None)
    except ValueError:  # rows of different lengths, which are refused one by one
        return np.fromiter(values, object)


def _survey(name: str, values: object, where: tuple[int, ...]) -> bool:
    """Whether nested lists hold text. Refuses masked values, whose masks NumPy would drop."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise missing(name, (*where, *np.argwhere(values.mask)[0], 0)[0], "masked")
    if not isinstance(values, list | tuple) or len(where) > 32:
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


def first_present(array: Array) -> object:
    """The first cell that is not missing, or None. It says what a column holds."""
    return next((cell for cell in array.flat if not is_missing(cell)), None)


def refusal(name: str, row: int, cell: object, error: Exception) -> CribError:
    """The error for a cell that could not be read, with its row."""
    if is_missing(cell):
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
