"""Checks made at the public boundary: on plain arguments, and that an extra is installed."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any, SupportsIndex, TypeGuard, TypeVar

from cribscore._errors import CribError, quoted, wrong_type

T = TypeVar("T")


def check_flag(name: str, value: object) -> bool:
    """Accept a bool, 0, 1 or NumPy's bool. Text is refused, because "no" would count as true."""
    if hasattr(value, "__len__") or value not in (False, True):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def is_whole_number(value: object) -> TypeGuard[SupportsIndex]:
    """Whether `operator.index` takes a value that is no bool. NumPy 1 lets it take its `bool_`."""
    return hasattr(value, "__index__") and type(value).__name__ not in ("bool", "bool_")


def check_int(name: str, value: Any, low: int, high: int) -> int:
    """Accept a whole number, NumPy's included, from `low` to `high`."""
    if type(value) is int and low <= value <= high:
        return value
    if not is_whole_number(value):
        raise wrong_type(name, "a whole number", value)
    number = index(value)
    if not low <= number <= high:
        raise CribError(f"{name} must be from {low:,} to {high:,}, not {quoted(number)}")
    return number


def check_type(name: str, value: object, kind: type[T]) -> T:
    """Accept an instance of `kind`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a missing import into advice on which extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed; it comes with the extra cribscore[{name}]: "
            f"in a clone of cribscore, run pip install '.[{name}]'",
            name=error.name,
        ) from error
