"""Importing what an optional extra provides."""

from collections.abc import Iterator
from contextlib import contextmanager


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
