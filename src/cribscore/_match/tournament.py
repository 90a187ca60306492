"""The standings of a round robin."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, TypeVar

from cribscore._base.checks import check_type
from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._draw.text import listed, table
from cribscore._errors import CribError, plural, printable, quoted
from cribscore._match.result import MatchResult, remarks

T = TypeVar("T")


@public("cribscore.arena")
@dataclass(frozen=True)
class Tournament:
    """How a round robin went. Print it to see how often each bot beat each of the others.

    Attributes:
        names: The bots, best first, and equal ones in the order given.
        win_rates: In that order, the share of all its games that each bot won, with a draw as half
            a win.
        matches: The result of each pair, in the order played.
    """

    names: tuple[str, ...]
    win_rates: tuple[float, ...]
    matches: tuple[MatchResult, ...]

    @property
    def paired(self) -> bool:
        """Whether all pairs met on the same cards. If not, every game had its own cards."""
        return all(match.paired for match in self.matches)

    @property
    def draws(self) -> int:
        """How many of all the games were drawn."""
        return sum(match.draws for match in self.matches)

    @property
    def forfeits(self) -> tuple[int, ...]:
        """In the order of `names`, the games that each bot forfeited."""
        return tuple(sum(each) for each in self._by_bot(attrgetter("forfeits")))

    @property
    def seconds_per_move(self) -> tuple[float, ...]:
        """In the order of `names`, the mean of each bot's `seconds_per_move` in its matches."""
        times = self._by_bot(attrgetter("seconds_per_move"))
        return tuple(sum(each) / len(each) for each in times if each)

    def result(self, a: str, b: str) -> MatchResult:
        """The match between two bots, by name, with `a`'s figures first.

        Raises:
            CribError: If a name is not in `names`, or the two did not meet.
        """
        for name in (a, b):
            if check_type("a bot's name", name, str) not in self.names:
                known = listed([quoted(each) for each in self.names], "or")
                raise CribError(f"no bot is named {quoted(name)}", cure=f"use {known}")
        for match in self.matches:
            if match.names == (a, b):
                return match
            if match.names == (b, a):
                values = {field.name: getattr(match, field.name) for field in fields(match)}
                turned: Any = {k: v[::-1] for k, v in values.items() if isinstance(v, tuple)}
                return replace(match, **turned)
        raise CribError(f"{quoted(a)} did not meet {quoted(b)}", cure="name two different bots")

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        rates = {
            (match.names[side], match.names[1 - side]): f"{match.win_rates[side]:.1%}"
            for match in self.matches
            for side in (0, 1)
        }
        places = [str(place) for place in range(1, len(self.names) + 1)]
        rows = [["", "bot", "rate", *(f"v {place}" for place in places)]]
        for place, name, rate in zip(places, self.names, self.win_rates, strict=True):
            against = [rates.get((name, other), "-") for other in self.names]
            rows.append([place, printable(name), f"{rate:.1%}", *against])
        games = plural(sum(match.games for match in self.matches), "game")
        notes = remarks(self.names, self.draws, self.forfeits, self.paired)
        return "\n".join([table(rows, "><>" + ">" * len(places)), games, *notes])

    def _by_bot(self, figures: Callable[[MatchResult], Sequence[T]]) -> list[list[T]]:
        """For each bot in the order of `names`, its figure in each of its matches."""
        found: dict[str, list[T]] = {name: [] for name in self.names}
        for match in self.matches:
            for name, figure in zip(match.names, figures(match), strict=False):
                found[name].append(figure)
        return list(found.values())


def standings(matches: Sequence[MatchResult]) -> Tournament:
    """The tournament that these matches make."""
    wins, games = defaultdict[str, float](float), Counter[str]()
    for match in matches:
        for name, won in zip(match.names, match.wins, strict=True):
            wins[name] += won + match.draws / 2
            games[name] += match.games
    names = tuple(sorted(games, key=lambda name: -wins[name] / games[name]))
    return Tournament(names, tuple(wins[name] / games[name] for name in names), tuple(matches))
