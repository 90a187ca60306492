"""The bots that enter a match, and their names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

from cribscore._checks import check_type
from cribscore._errors import wrong_type


class Entrant(NamedTuple):
    """A bot, with the name that it came by and a label that no other entrant has."""

    bot: Callable[[Any, Random], Any]
    name: str
    label: str


def read_entrants(bots: Any, most: int) -> list[Entrant]:
    """The bots of a list or a mapping. It stops one past `most`, so an endless one fails fast."""
    if isinstance(bots, Mapping):
        pairs = list(islice(bots.items(), most + 1))
    elif isinstance(bots, Iterable):
        pairs = [(_own_name(bot), bot) for bot in islice(bots, most + 1)]
    else:
        raise wrong_type("bots", "a list or a dict of functions (state, rng) -> move", bots)
    for name, bot in pairs:
        check_type("a bot's name", name, str)
        if not callable(bot):
            raise wrong_type("a bot", "a function (state, rng) -> move", bot)
    labels = told_apart([name for name, _ in pairs])
    return [Entrant(bot, name, label) for (name, bot), label in zip(pairs, labels, strict=True)]


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with "#2", "#3" and so on after each that repeats an earlier one."""
    taken, labels = set(names), []
    numbers: dict[str, Iterator[int]] = {}
    for name in names:
        if name in numbers:
            numbered = (f"{name}#{number}" for number in numbers[name])
            labels.append(next(label for label in numbered if label not in taken))
        else:
            numbers[name] = count(2)
            labels.append(name)
    return labels


def _own_name(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))
