"""Bases for immutable values that are not plain dataclasses."""

import sys
from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import Any, NoReturn, Self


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


class AsText:
    """A value whose text stands for it: `parse` reads what `str` writes."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> "AsText":
        raise NotImplementedError

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        """Makes the class a pydantic field: text in, text out, and a string in the schema."""
        from pydantic_core import core_schema as schema

        return schema.no_info_before_validator_function(
            lambda value: str(value) if isinstance(value, cls) else value,
            schema.no_info_after_validator_function(cls.parse, schema.str_schema()),
            serialization=schema.plain_serializer_function_ser_schema(
                cls._text_for_pydantic, return_schema=schema.str_schema()
            ),
        )

    @classmethod
    def _text_for_pydantic(cls, value: object) -> str:
        """In a union such as `Card | int`, pydantic offers each value to each member in turn."""
        if not isinstance(value, cls):
            from pydantic_core import PydanticSerializationUnexpectedValue

            raise PydanticSerializationUnexpectedValue(f"Expected `{cls.__name__}`")
        return str(value)

    @property
    def __pydantic_serializer__(self) -> object:
        """What pydantic asks of a value whose field has no exact type, as in a bare `Score`."""
        if "pydantic_core" not in sys.modules:  # then `inspect` or a debugger is asking
            raise AttributeError("__pydantic_serializer__")
        return _text_serializer()


class Written(Frozen, AsText):
    """Such a value that refuses assignment."""

    __slots__ = ()


class WrittenEnum(AsText, Enum):
    """An enum of such values."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        """A member is also read from its value, which is how saved JSON may have it."""
        from pydantic_core import core_schema as schema

        text = super().__get_pydantic_core_schema__(source, handler)
        choices = [text, schema.enum_schema(cls, list(cls))]
        return schema.union_schema(choices, serialization=text["serialization"])


@cache
def _text_serializer() -> object:
    from pydantic_core import SchemaSerializer, core_schema

    as_text = core_schema.to_string_ser_schema(when_used="always")
    return SchemaSerializer(core_schema.any_schema(serialization=as_text))


class State:
    """What the games' states share as values. They expose only read-only properties."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError(f"make a state with {type(self).__name__}.start()")

    def _identity(self) -> tuple[object, ...]:
        """All that decides equality."""
        raise NotImplementedError

    def to_text(self, names: Sequence[str] | None = None) -> str:
        raise NotImplementedError

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _become(self, other: Self) -> None:
        """Fill the slots from a state that has passed its checks.

        For `__setstate__`, by which a pickle names the class and no private function.
        """
        name: str
        for name in self.__slots__:
            setattr(self, name, getattr(other, name))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
