"""The bots that enter a match: their names, and whether they can remember cards."""

from collections.abc import Iterable, Mapping
from functools import partial
from inspect import isfunction
from itertools import islice
from typing import Any, NamedTuple

from cribscore._base.checks import check_type
from cribscore._errors import wrong_type
from cribscore._match.result import told_apart
from cribscore.bots import Bot

_A_BOT = "a function (state, rng) -> move, or a class of such callables"


class BotSource:
    """Where each game gets a bot: the same one every time, or a new instance of a class."""

    def __init__(self, given: Any) -> None:
        self.given = given

    def for_a_game(self) -> Bot:
        bot: Bot = self.given() if isinstance(self.given, type) else self.given
        return bot

    @property
    def may_remember(self) -> bool:
        """Whether one object, with a memory of its own, plays game after game."""
        return not _is_forgetful(self.given)


class Entrant(NamedTuple):
    """A bot, with the name that it came by and a label that no other entrant has."""

    source: BotSource
    name: str
    label: str


def check_bot(name: str, bot: object) -> BotSource:
    """Accept what can be called, or a class whose instances can be."""
    if isinstance(bot, BotSource):
        return bot
    if not is_bot(bot):
        raise wrong_type(name, _A_BOT, bot)
    return BotSource(bot)


def is_bot(bot: object) -> bool:
    """Whether it can be called, or is a class whose instances can be."""
    return "__call__" in dir(bot) if isinstance(bot, type) else callable(bot)


def read_bots(bots: Any, most: int) -> list[tuple[str, BotSource]]:
    """The names and bots of a list or a mapping.

    It stops one past `most`, so that an endless iterable fails fast.
    """
    if isinstance(bots, Mapping):
        named = list(islice(bots.items(), most + 1))
    elif isinstance(bots, Iterable):
        named = [(_own_name(bot), bot) for bot in islice(bots, most + 1)]
    else:
        raise wrong_type("bots", "a list or a dict of functions (state, rng) -> move", bots)
    return [(check_type("a bot's name", name, str), check_bot("a bot", bot)) for name, bot in named]


def entrants_of(named: list[tuple[str, BotSource]]) -> tuple[Entrant, ...]:
    """The bots, each with its label."""
    labels = told_apart([name for name, _ in named])
    return tuple(
        Entrant(source, name, label) for (name, source), label in zip(named, labels, strict=True)
    )


def _is_forgetful(bot: object) -> bool:
    """Whether it is a function, a class or one of ours.

    `partial(search, depth=2)` counts as a function, unless it is given an object to write in.
    """
    if isinstance(bot, partial):
        settings = *bot.args, *bot.keywords.values()
        return isfunction(bot.func) and all(map(_is_setting, settings))
    return isfunction(bot) or isinstance(bot, type) or type(bot).__module__ == "cribscore.bots"


def _is_setting(value: object) -> bool:
    return value is None or isinstance(value, int | float | str) or isfunction(value)


def _own_name(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))
