"""Adding up a match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import sqrt
from operator import add
from typing import Any, NamedTuple

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._draw.text import table
from cribscore._errors import plural, printable
from cribscore._match.sprt import Verdict
from cribscore._protocol import lead

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@public("cribscore.arena")
@dataclass(frozen=True)
class MatchResult:
    """How a match went. Each tuple has an item for each bot, in the order given.

    Attributes:
        names: The bots' names.
        games: The number of deals times the number of seats.
        mean_turns: The number of moves in a game, by all the bots together, on average.
        wins: The games won. Partners are both credited.
        win_rates: The share of the games won.
        win_intervals: A 95% interval for each rate.
        mean_margins: The points by which a bot was ahead when a game ended, on average. With
            several opponents, it is compared with the mean of their points.
        margin_intervals: A 95% interval for each mean margin. It is empty in a result that was
            pickled before 0.3.0, and `==` ignores it.
        verdict: What the test given as `until` found: "high" or "low". It is None if there was no
            test, or if the deals ran out first.
    """

    names: tuple[str, ...]
    games: int
    mean_turns: float
    wins: tuple[int, ...]
    win_rates: tuple[float, ...]
    win_intervals: tuple[tuple[float, float], ...]
    mean_margins: tuple[float, ...]
    margin_intervals: tuple[tuple[float, float], ...] = field(default=(), compare=False, repr=False)
    verdict: Verdict | None = None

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
        if self.verdict is not None:
            summary += f"\nverdict: {self.verdict}"
        return f"{table(rows, '<>>>>')}\n{summary}"


class Tally(NamedTuple):
    """Sums over one deal or many. Each list has an item for each bot."""

    deals: int
    turns: int
    wins: list[int]
    win_squares: list[int]  # of each deal's wins
    points: list[int]
    deal_squares: list[float]  # of each deal's mean margin
    game_squares: list[float]  # of each game's margin

    @staticmethod
    def empty(bots: int) -> "Tally":
        """The tally of no deals."""
        return Tally(0, 0, [0] * bots, [0] * bots, [0] * bots, [0.0] * bots, [0.0] * bots)

    @staticmethod
    def of_deal(turns: int, wins: list[int], scores: list[list[int]], sides: int) -> "Tally":
        """The tally of one deal. `scores` has a list for each game, with each bot's points."""
        points = [sum(each) for each in zip(*scores, strict=True)]
        by_game = [_margins(game, sides) for game in scores]
        by_bot = list(zip(*by_game, strict=True))
        return Tally(
            deals=1,
            turns=turns,
            wins=wins,
            win_squares=[won * won for won in wins],
            points=points,
            deal_squares=[(sum(margins) / len(margins)) ** 2 for margins in by_bot],
            game_squares=[sum(margin * margin for margin in margins) for margins in by_bot],
        )

    def plus(self, other: "Tally") -> "Tally":
        """The tally of these deals and the other's."""
        return Tally(
            deals=self.deals + other.deals,
            turns=self.turns + other.turns,
            wins=list(map(add, self.wins, other.wins)),
            win_squares=list(map(add, self.win_squares, other.win_squares)),
            points=list(map(add, self.points, other.points)),
            deal_squares=list(map(add, self.deal_squares, other.deal_squares)),
            game_squares=list(map(add, self.game_squares, other.game_squares)),
        )

    def result(self, names: tuple[str, ...], sides: int, verdict: Verdict | None) -> MatchResult:
        """The figures so far. There must be a deal."""
        games = self.deals * len(names)
        margins = tuple(total / games for total in _margins(self.points, sides))
        return MatchResult(
            names=names,
            games=games,
            mean_turns=self.turns / games,
            wins=tuple(self.wins),
            win_rates=tuple(wins / games for wins in self.wins),
            win_intervals=tuple(map(self._win_interval, self.wins, self.win_squares)),
            mean_margins=margins,
            margin_intervals=tuple(
                map(self._margin_interval, margins, self.deal_squares, self.game_squares)
            ),
            verdict=verdict,
        )

    def _win_interval(self, wins: int, squares: int) -> tuple[float, float]:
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

    def _margin_interval(
        self, mean: float, deal_squares: float, game_squares: float
    ) -> tuple[float, float]:
        """Student's interval for the mean margin, again with the deal as the unit.

        A few deals that happen to agree must not pass for certainty. So one more deal is imagined,
        which misses the mean by as much as a typical game is won or lost by, and by a point at
        least. That also gives a match of one deal an interval.
        """
        deals, games = self.deals, self.deals * len(self.wins)
        imagined = max(game_squares / games, 1.0)
        variance = (deal_squares - deals * mean * mean + imagined) / deals
        student = _Z + 2.372 / deals + 2.823 / deals**2  # Fisher's series for the t quantile
        half = student * sqrt(max(variance, 0.0) / deals)
        return mean - half, mean + half


def _margins(points: Sequence[int], sides: int) -> list[float]:
    """Each bot's points less the mean of its opponents'. Rotation never parts partners."""
    return [lead(points[:sides], bot % sides) for bot in range(len(points))]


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
