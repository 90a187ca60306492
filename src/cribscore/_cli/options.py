"""The argument parser, and flags made from the fields of a rules class."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Collection, Iterable
from dataclasses import Field, fields
from typing import Any, NoReturn, TypeVar

from cribscore import __version__, compiled
from cribscore._base.rulebook import Rulebook
from cribscore._cli.output import USAGE, complain
from cribscore._draw.text import listed
from cribscore._errors import CribError
from cribscore._scoring.rules import Rules

RulesT = TypeVar("RulesT")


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

    def add_rules(self, *, only: Collection[str] | None = None, **kinds: type[Rulebook]) -> None:
        """Add a flag for each rule of each rules class, named by its game. Unused, it is None."""
        by_name: dict[str, dict[str, Field[Any]]] = {}
        for game, kind in kinds.items():
            for field in fields(kind):
                if only is None or field.name in only:
                    by_name.setdefault(field.name, {})[game] = field
        group = self.add_argument_group("rules")
        for name, by_game in by_name.items():
            field = next(iter(by_game.values()))
            group.add_argument(flag(name), help=_rule_help(by_game, len(kinds)), **_takes(field))
        self.set_defaults(rule_names=tuple(by_name))


def _takes(field: Field[Any]) -> dict[str, Any]:
    """What follows a rule's flag, as arguments for `add_argument`."""
    if isinstance(field.default, bool):
        return {"action": BooleanOptionalAction}
    if isinstance(field.default, int):
        return {"type": int, "metavar": "N"}
    return {"choices": field.metadata.get("allowed")}


def _rule_help(by_game: dict[str, Field[Any]], games: int) -> str:
    """Such as "how many play: 1 to 4 in eliminator, 2 to 4 in classic (default: 2)"."""
    name = next(iter(by_game.values())).name
    # A game that offers a scoring rule leaves it to `Rules` to say what that means.
    declared = [*by_game.values(), *(field for field in fields(Rules) if field.name == name)]
    meanings = [field.metadata["meaning"] for field in declared if field.metadata]
    text = meanings[0] if meanings else name.replace("_", " ")

    ranges, defaults = {}, {}
    for game, field in by_game.items():
        if isinstance(allowed := field.metadata.get("allowed"), range):
            ranges[game] = f"{allowed[0]:,} to {allowed[-1]:,}"
        if isinstance(field.default, bool):
            defaults[game] = "on" if field.default else "off"
        else:
            defaults[game] = str(field.default)
    if ranges:
        text += f": {_game_by_game(ranges, len(ranges))}"
    return f"{text} (default: {_game_by_game(defaults, games)})".replace("%", "%%")


def _game_by_game(words: dict[str, str], games: int) -> str:
    """Such as "off in boardless, on in classic", or just "on" if that holds for all the games."""
    by_word: dict[str, list[str]] = {}
    for game, word in words.items():
        by_word.setdefault(word, []).append(game)
    return ", ".join(
        word if len(names) == games else f"{word} in {listed(names)}"
        for word, names in by_word.items()
    )


def flag(name: str) -> str:
    """The flag for an attribute of the parsed arguments."""
    return f"--{name.replace('_', '-')}"


def given_rules(args: Namespace) -> dict[str, Any]:
    """The rules that the command line sets."""
    return {name: vars(args)[name] for name in args.rule_names if vars(args)[name] is not None}


def rules_from(args: Namespace, kind: type[RulesT], **settings: Any) -> RulesT:
    """The rules that the command line asks for, over `settings` and the defaults."""
    given = given_rules(args)
    refuse(args, [name for name in given if not hasattr(kind, name)], "in this game")
    return kind(**settings | given)


def refuse(args: Namespace, names: Iterable[str], when: str) -> None:
    """Refuse flags that would otherwise be ignored in silence."""
    for name in names:
        value = getattr(args, name)
        if value is not None and (value is not False or name in args.rule_names):
            raise CribError(f"{flag(name)} has no meaning {when}", cure="leave it out")
