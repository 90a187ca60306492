"""Values as JSON's types, and reading them back when they may be damaged."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from cribscore._base.rulebook import Rulebook, with_later_rules
from cribscore._errors import CribError, RecordError, quoted, restated, wrong_type

T = TypeVar("T")

_IN_EVERY_GAME = "player", "cards_due", "is_over", "scores", "winner"


def plain(value: Any) -> Any:
    """A value in JSON's types. Cards, hands and moves become their text."""
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return value.to_dict() if hasattr(value, "to_dict") else str(value)


def plain_fields(value: Any) -> dict[str, Any]:
    """A dataclass's public fields, each made plain. A `move` is text, even if it is a number."""
    names = [field.name for field in fields(value) if not field.name.startswith("_")]
    made = {name: plain(getattr(value, name)) for name in names}
    if made.get("move") is not None:
        made["move"] = str(made["move"])
    return made


def state_dict(game: str, state: Any, **own: object) -> dict[str, Any]:
    """The `to_dict` of a state or a view: what every game has, and then its `own` fields."""
    common = {name: getattr(state, name) for name in _IN_EVERY_GAME}
    rest = plain({**common, "legal_moves": list(map(str, state.legal_moves())), **own})
    return {"game": game, "rules": plain_fields(state.rules), **rest}


def read_state_dict(game: str, data: object, build: Callable[[Mapping[str, Any]], T]) -> T:
    """The `from_dict` of a state or a view.

    `build` reads only the fields that decide the position. The others follow from those, and
    must agree with what it builds.
    """
    if not isinstance(data, Mapping):
        raise wrong_type("data", "a dict from to_dict", data)
    if type(data.get("game")) is not str or data["game"] != game:
        raise RecordError(f'the dict\'s "game" is {quoted(data.get("game"))}, not {game!r}')
    try:
        state: Any = build(data)
        right = state.to_dict()
        given = {**data, "rules": with_later_rules(type(state.rules), data["rules"])}
        unpack("it", given, *right)
        for name, value in right.items():
            if not _same(value, given[name]):
                raise RecordError(
                    f"{name!r} is {quoted(given[name])}, where the position gives {quoted(value)}"
                )
    except KeyError as error:
        raise RecordError(f"the dict is damaged: it lacks the field {error}") from None
    except (CribError, TypeError) as error:
        raise restated(RecordError, "the dict is damaged: ", error) from error
    built: T = state
    return built


def unpack(name: str, value: object, *names: str) -> list[Any]:
    """The values of an object that has these fields and no others."""
    if not isinstance(value, dict):
        raise wrong_type(name, "an object", value)
    for field in names:
        if field not in value:
            raise RecordError(f"{name} lacks the field {field!r}")
    for field in value:
        if field not in names:
            raise RecordError(f"{name} has the unknown field {quoted(field)}")
    return [value[field] for field in names]


def read_fields(name: str, kind: type[T], value: object) -> T:
    """A dataclass, from what `plain_fields` made of one."""
    if issubclass(kind, Rulebook) and isinstance(value, dict):
        value = with_later_rules(kind, value)
    names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    return kind(**dict(zip(names, unpack(name, value, *names), strict=True)))


def _same(right: object, given: Any) -> bool:
    """Equality in which 1 is not True, and which goes no deeper than the right value does."""
    if isinstance(right, dict):
        alike = isinstance(given, dict) and right.keys() == given.keys()
        return alike and all(_same(value, given[key]) for key, value in right.items())
    if isinstance(right, list):
        alike = isinstance(given, list | tuple) and len(right) == len(given)
        return alike and all(map(_same, right, given))
    return type(right) is type(given) and right == given
