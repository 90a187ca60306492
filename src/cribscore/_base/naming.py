"""Giving a class or function the path that users import it by."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def public(module: str) -> Callable[[T], T]:
    """Name `module` as the home of a definition.

    Pickles, tracebacks and `help` then show the public path, and the private file may move.
    """

    def rename(definition: T) -> T:
        definition.__module__ = module
        return definition

    return rename
