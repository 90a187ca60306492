"""Adding up a match."""

from dataclasses import dataclass
from math import sqrt
from operator import add

from cribscore._draw.text import table
from cribscore._errors import plural, printable
from cribscore._naming import public
from cribscore._steps import lead

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@public("cribscore.arena")
@dataclass(frozen=True)
class MatchResult:
    """How a match went. Each tuple has an item for each bot, in the order given.

    `win_intervals` are 95% intervals, a margin is a bot's points less the mean of the others',
    and `mean_turns` counts everyone's moves in a game.
    """

    names: tuple[str, ...]
    games: int
    mean_turns: float
    wins: tuple[int, ...]
    win_rates: tuple[float, ...]
    win_intervals: tuple[tuple[float, float], ...]
    mean_margins: tuple[float, ...]

    def __str__(self) -> str:
        rows = [("bot", "wins", "rate", "95% interval", "margin")]
        for name, wins, rate, (low, high), margin in zip(
            self.names,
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


class Tally:
    """Sums over deals, all whole numbers, so that how the deals were shared out leaves no trace."""

    def __init__(self, bots: int) -> None:
        self.deals = self.turns = 0
        self.wins, self.squares, self.points = [0] * bots, [0] * bots, [0] * bots

    def add_deal(self, wins: list[int], points: list[int], turns: int) -> None:
        """Add one deal: each bot's wins and points over all its seatings."""
        self._add(1, turns, wins, [won * won for won in wins], points)

    def merge(self, other: "Tally") -> None:
        """Add another tally's deals."""
        self._add(other.deals, other.turns, other.wins, other.squares, other.points)

    def result(self, names: tuple[str, ...]) -> MatchResult:
        """The figures so far. There must be a deal."""
        games = self.deals * len(names)
        return MatchResult(
            names=names,
            games=games,
            mean_turns=self.turns / games,
            wins=tuple(self.wins),
            win_rates=tuple(wins / games for wins in self.wins),
            win_intervals=tuple(map(self._interval, self.wins, self.squares)),
            mean_margins=tuple(lead(self.points, bot) / games for bot in range(len(names))),
        )

    def _add(
        self, deals: int, turns: int, wins: list[int], squares: list[int], points: list[int]
    ) -> None:
        self.deals += deals
        self.turns += turns
        self.wins = list(map(add, self.wins, wins))
        self.squares = list(map(add, self.squares, squares))
        self.points = list(map(add, self.points, points))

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
