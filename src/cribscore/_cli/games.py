"""Naming games and bots on the command line."""

import os
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from functools import reduce
from importlib import import_module
from random import Random
from typing import Any

from cribscore._cli.options import Parser, rules_from
from cribscore._errors import CribError, show
from cribscore._game.kinds import BuiltIn
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.bots import Bot, expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.eliminator import EliminatorRules, EliminatorState

GAMES = ("boardless", "eliminator")
BOT_NAMES = "random, greedy, planner, expert or module:function"
_BOTS: dict[str, Bot] = {
    bot.__name__: bot for bot in (random_bot, greedy_bot, planner_bot, expert_bot)
}


def add_game_rules(parser: Parser) -> None:
    """Add the flags for both games' rules."""
    parser.add_rules(boardless=BoardlessRules, eliminator=EliminatorRules)


def start_from(args: Namespace, seats: int | None) -> BuiltIn:
    """The start of the game that the command line asks for, with `seats` players if given."""
    start: BuiltIn
    if args.game == "boardless":
        start = BoardlessState.start(rules_from(args, BoardlessRules))
    else:
        start = EliminatorState.start(rules_from(args, EliminatorRules, players=seats or 2))
    check_seats(start, seats or start.num_players)
    return start


def check_seats(state: BuiltIn, seats: int) -> None:
    """Insist on one player for each seat."""
    if seats != state.num_players:
        raise CribError(f"this game has {state.num_players} seats, not {seats}; name a player each")


def built_in_bot(name: str) -> Bot | None:
    """One of our bots, named with or without its "_bot"."""
    return _BOTS.get(name.lower().removesuffix("_bot") + "_bot")


class NamedBot:
    """A bot that travels to other processes as its name, and prints only to standard error."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        with redirect_stdout(sys.stderr):
            self._bot = built_in_bot(name) or _import_bot(name)

    def __call__(self, state: Any, rng: Random) -> Any:
        with redirect_stdout(sys.stderr):
            return self._bot(state, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return NamedBot, (self.__name__,)


def _import_bot(name: str) -> Bot:
    module, _, function = name.partition(":")
    if not module or not function:
        raise CribError(f"{show(name)} is not a bot; use {BOT_NAMES}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    module = os.path.normpath(module).removesuffix(".py").replace(os.sep, ".")
    try:
        bot: object = reduce(getattr, function.split("."), import_module(module))
    except (Exception, SystemExit) as error:  # the module is the user's, and may fail in any way
        raise CribError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise CribError(f"{name} is not a function; a bot is called as bot(state, rng)")
    return bot
