"""The argument parser, and flags made from the fields of a rules class."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, NoReturn, TypeVar

from cribscore import __version__, compiled
from cribscore._cli.output import USAGE, complain
from cribscore._draw.text import listed
from cribscore._errors import CribError

RulesT = TypeVar("RulesT")

_RULE_HELP = {
    "four_card_flush": "four cards of a suit score without the starter",
    "knobs": "the jack of the starter's suit scores 1",
    "starter_jack": "a jack as starter scores 2",
    "dealer_lines": "which lines the dealer owns",
    "touching": "a card must touch another, corners included",
    "centered": "the starter stays in the middle",
    "players": "how many play: 2 to 4, or in Eliminator 1 to 4",
    "target": "the score that wins",
}
_RULE_VALUES: dict[str, dict[str, Any]] = {
    "dealer_lines": {"choices": ("columns", "rows")},
    "players": {"type": int, "metavar": "N"},
    "target": {"type": int, "metavar": "N"},
}


class Parser(ArgumentParser):
    """Reports misuse in one line. Flags have no abbreviations, which a new flag could break."""

    def __init__(self, prog: str, summary: str) -> None:
        super().__init__(
            prog,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        kernel = "compiled kernel" if compiled else "pure Python"
        version = f"cribscore {__version__} ({kernel})"
        self.add_argument("--version", action="version", version=version)

    def error(self, message: str) -> NoReturn:
        complain(f"{message}; see {self.prog} --help")
        raise SystemExit(USAGE)

    def add_rules(self, **kinds: Any) -> None:
        """Add a flag for each rule of each rules class, named by its game. Unused, it is None."""
        group = self.add_argument_group("rules")
        defaults: dict[str, dict[str, list[str]]] = {}
        for game, kind in kinds.items():
            for field in fields(kind):
                default = field.default
                word = ("on" if default else "off") if isinstance(default, bool) else str(default)
                defaults.setdefault(field.name, {}).setdefault(word, []).append(game)
        for name, by_word in defaults.items():
            said = ", ".join(
                word if len(games) == len(kinds) else f"{word} in {listed(games)}"
                for word, games in by_word.items()
            )
            group.add_argument(
                flag(name),
                help=f"{_RULE_HELP[name]} (default: {said})",
                **_RULE_VALUES.get(name, {"action": BooleanOptionalAction}),
            )


def flag(name: str) -> str:
    """The flag for an attribute of the parsed arguments."""
    return f"--{name.replace('_', '-')}"


def given_rules(args: Namespace) -> dict[str, Any]:
    """The rules that the command line sets."""
    return {name: vars(args)[name] for name in _RULE_HELP if vars(args).get(name) is not None}


def rules_from(args: Namespace, kind: type[RulesT], **settings: Any) -> RulesT:
    """The rules that the command line asks for, over `settings` and the defaults."""
    given = given_rules(args)
    refuse(args, [name for name in given if not hasattr(kind, name)], "in this game")
    return kind(**settings | given)


def refuse(args: Namespace, names: Iterable[str], when: str) -> None:
    """Refuse flags that would otherwise be ignored in silence."""
    for name in names:
        value = getattr(args, name)
        if value is not None and (value is not False or name in _RULE_HELP):
            raise CribError(f"{flag(name)} has no meaning {when}", cure="leave it out")
