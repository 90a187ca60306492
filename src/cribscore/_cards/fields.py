"""Finding the fields in which another program's card may give its rank and its suit."""

from collections.abc import Collection, Iterable, Mapping, Sized
from enum import Enum
from functools import lru_cache
from types import FunctionType
from typing import Any, TypeAlias

Fields: TypeAlias = dict[str, object]

PRINTED = "str"  # among a card's fields, the name for what it prints as

_NAMES = "rank", "suit", "name", "label", "face", "symbol", "value", "code"


def fields_of(card: Any) -> Fields:
    """All that decides which card this is, by name."""
    if is_mapping(card):
        fields = {key: card[key] for key in _field_names(card.keys())}
    else:
        fields = {name: _attribute(card, name) for name in _attribute_names(card)}
    if (text := _printed(card, has_suit=field(fields, "suit") is not None)) is not None:
        fields[PRINTED] = text
    return fields


def field(fields: Fields, name: str) -> object:
    """The field called "rank" or "Rank", and so on, or None."""
    for key in name, name.title():
        found = fields.get(key)
        if found is not None and not isinstance(found, type):  # a nested `class Rank` is no field
            return found
    return None


def is_mapping(card: Any) -> bool:
    """As for `dict`, a mapping is whatever has `keys`, such as a row from pandas or from SQLite."""
    return callable(getattr(card, "keys", None)) and not isinstance(card, type)


def is_proxy(card: Any) -> bool:
    """Whether an object's attributes come from its `__getattr__`, so that nothing lists them."""
    if not any("__getattr__" in vars(base) for base in type(card).__mro__):
        return False
    return "suit" not in map(str.lower, _listed_names(card))


def defines_str(card: object) -> bool:
    """Whether an object's class has a `__str__` of its own."""
    return type(card).__str__ not in (object.__str__, Enum.__str__)


def stores_only(card: object, fields: Fields) -> bool:
    """Whether an object holds nothing but these fields, which therefore decide how it prints."""
    stored = {*getattr(card, "__dict__", ()), *getattr(card, "_fields", ())}
    for base in type(card).__mro__:
        slots = vars(base).get("__slots__", ())
        stored.update([slots] if isinstance(slots, str) else slots)
    stored -= {"__dict__", "__weakref__"}
    return bool(stored) and stored <= fields.keys() and not isinstance(card, int)


def _field_names(keys: Iterable[object]) -> list[str]:
    texts = (key for key in keys if isinstance(key, str))
    return [key for key in texts if key.lower() in _NAMES or "rank" in key.lower()]


def _attribute_names(card: Any) -> list[str]:
    if is_proxy(card):
        return [*_field_names(dir(card)), *_NAMES, *map(str.title, _NAMES)]
    return _listed_names(card)


def _listed_names(card: Any) -> list[str]:
    kind: type = type(card)
    return [*_class_names(kind), *_field_names(getattr(card, "__dict__", ()))]


@lru_cache(maxsize=256)
def _class_names(kind: type) -> tuple[str, ...]:
    """The fields that a class provides. Its methods, tables and constants describe no one card."""
    members = {name: value for base in kind.__mro__[::-1] for name, value in vars(base).items()}
    names = []
    for name in _field_names(members):
        member = members[name]
        is_method = callable(member) or isinstance(member, classmethod)
        is_table = isinstance(member, Collection) and not isinstance(member, str | Enum)
        if not (is_method or is_table or name.isupper()):
            names.append(name)
    return tuple(names)


def _attribute(card: object, name: str) -> object:
    try:
        return getattr(card, name)
    except Exception:  # any property may fail, as a king's `next_rank` would
        return None


def _printed(card: object, *, has_suit: bool) -> str | None:
    """What an object prints as, or None if its class does not print anything like a card."""
    if isinstance(card, Sized) and not (has_suit or isinstance(card, tuple | Mapping)):
        return None  # a pile of one card prints as that card
    has_own_repr = isinstance(type(card).__repr__, FunctionType) and not (
        isinstance(card, Enum) or is_mapping(card)
    )
    if not (defines_str(card) or has_own_repr):
        return None
    try:
        text = str(card)
    except Exception:
        return ""
    if isinstance(card, int) and text == int.__repr__(card):
        return None  # the number 7 may be any card's index
    # A dataclass or a named tuple only lists its fields, and takes long over it.
    return text if defines_str(card) or f"{type(card).__name__}(" not in text else None
