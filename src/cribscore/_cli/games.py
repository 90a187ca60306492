"""Naming games and bots on the command line."""

import os
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from cribscore._cli.options import Parser, rules_from
from cribscore._cli.thinking import thinking
from cribscore._errors import CribError, quoted
from cribscore._match.entrants import BotSource, is_bot
from cribscore._protocol.state import GameState
from cribscore._variants import VARIANTS
from cribscore.bots import Bot, expert_bot, greedy_bot, level_bot, planner_bot, random_bot

BOT_NAMES = "random, greedy, planner, expert, level1 to level5, or module:function"
_BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "planner": planner_bot,
    "expert": expert_bot,
    **{f"level{level}": level_bot(level) for level in range(1, 6)},
}


def add_game_rules(parser: Parser) -> None:
    """Add the flags for every game's rules."""
    kinds: dict[str, Any] = {name: variant.rules for name, variant in VARIANTS.items()}
    parser.add_rules(**kinds)


def start_from(args: Namespace, seats: int | None) -> Any:
    """The start of the game that the command line asks for, with `seats` players if given.

    A flag for the number of players overrules `seats`.
    """
    variant = VARIANTS[args.game]
    settings = {"players": seats} if seats and len(variant.players) > 1 else {}
    return variant.state.start(rules_from(args, variant.rules, **settings))


def check_seats(state: GameState[Any], seats: int) -> None:
    """Insist on one player for each seat."""
    if seats != state.num_players:
        raise CribError(
            f"this game has {state.num_players} seats, not {seats}", cure="name a player each"
        )


def built_in_bot(name: str) -> Bot | None:
    """One of our bots, named with or without its "_bot"."""
    return _BOTS.get(name.lower().removesuffix("_bot"))


class NamedBot(BotSource):
    """A bot that travels to other processes as its name, and prints only to standard error."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        with redirect_stdout(sys.stderr):
            super().__init__(built_in_bot(name) or _import_bot(name))

    def for_a_game(self) -> Bot:
        with redirect_stdout(sys.stderr), thinking(self.__name__):
            bot = super().for_a_game()

        def choose(state: Any, rng: Random) -> Any:
            with redirect_stdout(sys.stderr), thinking(self.__name__):
                return bot(state, rng)

        return choose

    def __reduce__(self) -> tuple[object, ...]:
        return NamedBot, (self.__name__,)


def _import_bot(name: str) -> object:
    module, _, function = name.rpartition(":")
    if not module or not function:
        raise CribError(f"{quoted(name)} is not a bot", cure=f"use {BOT_NAMES}")
    try:
        bot: object = reduce(getattr, function.split("."), _import_module(module))
    except (Exception, SystemExit) as error:  # the module is the user's, and may fail in any way
        raise CribError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not is_bot(bot):
        raise CribError(
            f"{name} is not a function, or a class with __call__",
            cure="a bot is called as bot(state, rng)",
        )
    return bot


def _import_module(name: str) -> ModuleType:
    """A module by its name or by the path of its file, either from the current folder."""
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    path = Path(os.path.expanduser(name.removesuffix(".py")))
    if len(path.parts) == 1 or not (path.anchor or any("." in part for part in path.parts)):
        return import_module(".".join(path.parts))
    # No module's name leads there, so it is loaded under one that nothing else can have.
    file = path.with_name(f"{path.name}.py").resolve()
    key = str(file).replace(".", "_")
    if key not in sys.modules and (spec := spec_from_file_location(key, file)) and spec.loader:
        sys.path.append(str(file.parent))  # for the files beside it
        sys.modules[key] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[key])
    return sys.modules[key]
