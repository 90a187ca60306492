"""Adding up a match."""

from dataclasses import dataclass
from math import sqrt
from operator import add
from typing import Any, NamedTuple

from cribscore._draw.text import table
from cribscore._errors import plural, printable
from cribscore._match.entrants import told_apart
from cribscore._naming import public
from cribscore._plain import plain_fields
from cribscore._steps import lead

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@public("cribscore.arena")
@dataclass(frozen=True)
class MatchResult:
    """How a match went. Each tuple has an item for each bot, in the order given.

    Attributes:
        names: The bots' names.
        games: The number of deals times the number of seats.
        mean_turns: Everyone's moves in a game, on average.
        wins: The games won. Partners are both credited.
        win_rates: The share of the games won.
        win_intervals: A 95% interval for each rate.
        mean_margins: A bot's points less the mean of its opponents', on average.
    """

    names: tuple[str, ...]
    games: int
    mean_turns: float
    wins: tuple[int, ...]
    win_rates: tuple[float, ...]
    win_intervals: tuple[tuple[float, float], ...]
    mean_margins: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        rows = [("bot", "wins", "rate", "95% interval", "margin")]
        for name, wins, rate, (low, high), margin in zip(
            told_apart(self.names),
            self.wins,
            self.win_rates,
            self.win_intervals,
            self.mean_margins,
            strict=True,
        ):
            interval = f"{low:.1%} to {high:.1%}"
            rows.append((printable(name), str(wins), f"{rate:.1%}", interval, f"{margin:+.2f}"))
        summary = f"{plural(self.games, 'game')}, {self.mean_turns:.1f} turns a game"
        return f"{table(rows, '<>>>>')}\n{summary}"


class Tally(NamedTuple):
    """Sums over deals, all whole numbers, so that how the deals were shared out leaves no trace."""

    deals: int
    turns: int
    wins: list[int]
    squares: list[int]  # of each deal's wins
    points: list[int]

    @staticmethod
    def empty(bots: int) -> "Tally":
        """The tally of no deals."""
        return Tally(0, 0, [0] * bots, [0] * bots, [0] * bots)

    def plus(self, other: "Tally") -> "Tally":
        """The tally of these deals and the other's."""
        return Tally(
            self.deals + other.deals,
            self.turns + other.turns,
            list(map(add, self.wins, other.wins)),
            list(map(add, self.squares, other.squares)),
            list(map(add, self.points, other.points)),
        )

    def result(self, names: tuple[str, ...], sides: int) -> MatchResult:
        """The figures so far. There must be a deal. Rotating the seats never parts partners."""
        leads = [lead(self.points[:sides], bot % sides) for bot in range(len(names))]
        games = self.deals * len(names)
        return MatchResult(
            names=names,
            games=games,
            mean_turns=self.turns / games,
            wins=tuple(self.wins),
            win_rates=tuple(wins / games for wins in self.wins),
            win_intervals=tuple(map(self._interval, self.wins, self.squares)),
            mean_margins=tuple(points / games for points in leads),
        )

    def _interval(self, wins: int, squares: int) -> tuple[float, float]:
        """A normal interval for the mean share of a deal's games won.

        Games of one deal share their luck, so the deal is the unit. As in the Agresti-Coull
        interval, about two deals won and two lost are added, so that a clean sweep, which has no
        spread of its own, does not pass for certainty.
        """
        seats, extra = len(self.wins), _Z * _Z / 2
        deals = self.deals + 2 * extra
        mean = (wins / seats + extra) / deals
        half = _Z * sqrt(((squares / seats**2 + extra) / deals - mean * mean) / deals)
        return max(mean - half, 0.0), min(mean + half, 1.0)
