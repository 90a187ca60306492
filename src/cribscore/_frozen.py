"""Bases for immutable values that are not plain dataclasses."""

from typing import NoReturn, Self


class Frozen:
    """Refuses assignment. Constructors fill their slots through `_fill`."""

    __slots__ = ()

    def _fill(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: NoReturn) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; make a new one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; make a new one")


class State:
    """What the games' states share as values. They expose only read-only properties."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError(f"make a state with {type(self).__name__}.start()")

    def _identity(self) -> tuple[object, ...]:
        """All that decides equality."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
