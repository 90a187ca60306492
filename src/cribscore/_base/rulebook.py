"""Rules that are declared once.

To add a rule, add a field to a rules class:

    jokers: int = rule(0, "how many jokers are wild", allowed=range(3))

Its check, its command-line flag and help, and its place in saved games all follow from that line.
Saves, dicts and pickles made before it existed give it its default.
"""

from dataclasses import Field, field, fields
from typing import Any, ClassVar, TypeVar

from cribscore._base.checks import check_flag, check_int, check_type
from cribscore._errors import CribError, quoted

T = TypeVar("T")


def rule(default: T, meaning: str, *, allowed: range | tuple[str, ...] | None = None) -> T:
    """A field of a rules class.

    Args:
        default: A switch has True or False here.
        meaning: The help for its flag.
        allowed: The numbers or words that it may be. A switch needs none.
    """
    return field(default=default, metadata={"meaning": meaning, "allowed": allowed})


class Rulebook:
    """The base of the rules classes, which are frozen dataclasses."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    # The rules that the class had in its first release. A save that lacks one of these is damaged,
    # and one that lacks any other is merely older. Never add to it.
    _in_every_save: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for each in fields(self):
            object.__setattr__(self, each.name, _checked(each, getattr(self, each.name)))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        # A pickle may also hold cached values. Those are dropped, as they may lack a newer rule.
        for each in fields(self):
            object.__setattr__(self, each.name, saved.get(each.name, each.default))


def with_later_rules(kind: type[Rulebook], saved: dict[str, Any]) -> dict[str, Any]:
    """Saved rules, with the default of each rule that may be newer than the save."""
    later = [each for each in fields(kind) if each.name not in kind._in_every_save]
    return {each.name: each.default for each in later} | saved


def switch_names(kind: type[Rulebook]) -> dict[str, tuple[str, bool]]:
    """For each switch, its field and its other setting, by the words for that: "no knobs"."""
    switches = {}
    for each in fields(kind):
        if isinstance(each.default, bool):
            words = each.name.replace("_", " ")
            switches[f"no {words}" if each.default else words] = each.name, not each.default
    return switches


def house_rules(rules: Rulebook) -> list[str]:
    """The words for each switch that is not at its default."""
    switches = switch_names(type(rules))
    return [words for words, (name, on) in switches.items() if getattr(rules, name) == on]


def _checked(declared: Field[Any], value: object) -> object:
    name, allowed = declared.name, declared.metadata.get("allowed")
    if isinstance(declared.default, bool):
        return check_flag(name, value)
    if isinstance(allowed, range):
        return check_int(name, value, allowed[0], allowed[-1])
    if allowed is not None and check_type(name, value, str) not in allowed:
        raise CribError(f"{name} must be {' or '.join(map(repr, allowed))}, not {quoted(value)}")
    return value
