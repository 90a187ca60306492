"""Giving a class or function the path that users import it by."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def public(module: str) -> Callable[[T], T]:
    """Name `module` as the home of a definition.

    Pickles, tracebacks and `help` then show the public path, and the private file may move.

    `typing.get_type_hints` looks up a class's quoted annotations in that home, which lacks the
    file's imports. So a file with a public class must not import `annotations` from `__future__`.
    """

    def rename(definition: T) -> T:
        definition.__module__ = module
        return definition

    return rename
