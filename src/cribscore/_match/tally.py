"""Adding up a match."""

from math import sqrt
from operator import add
from typing import NamedTuple

from cribscore._match.result import MatchResult
from cribscore._match.sprt import Verdict
from cribscore._protocol.state import lead

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


class Finish(NamedTuple):
    """How a game ended for all the bots. In a game for one, it compares a rotation's games."""

    points: list[int]  # by bot
    best: list[int]  # the bots that won, or that drew
    drawn: bool
    sides: int


class Effort(NamedTuple):
    """What each bot did, whatever came of it."""

    moves: list[int]
    seconds: list[float]
    forfeits: list[int]

    @staticmethod
    def none(bots: int) -> "Effort":
        return Effort([0] * bots, [0.0] * bots, [0] * bots)

    def plus(self, other: "Effort") -> "Effort":
        return Effort(
            moves=list(map(add, self.moves, other.moves)),
            seconds=list(map(add, self.seconds, other.seconds)),
            forfeits=list(map(add, self.forfeits, other.forfeits)),
        )


class Tally(NamedTuple):
    """Sums over one rotation or many. Each list has an item for each bot."""

    rotations: int
    games: int  # of each bot
    all_games: int  # which is more, if each plays alone
    sides: int
    draws: int
    wins: list[int]
    credits: list[float]  # its wins, and half its draws
    credit_squares: list[float]  # of each rotation's credit
    points: list[int]
    rotation_squares: list[float]  # of each rotation's mean margin
    game_squares: list[float]  # of each game's margin
    effort: Effort

    @staticmethod
    def of_rotation(finishes: list[Finish], effort: Effort, all_games: int) -> "Tally":
        """The tally of one rotation."""
        bots, sides = range(len(effort.moves)), finishes[0].sides
        wins = [sum(bot in each.best and not each.drawn for each in finishes) for bot in bots]
        draws = [sum(bot in each.best and each.drawn for each in finishes) for bot in bots]
        credits = [won + drawn / 2 for won, drawn in zip(wins, draws, strict=True)]
        by_bot = list(zip(*[_margins(each.points, sides) for each in finishes], strict=True))
        return Tally(
            rotations=1,
            games=len(finishes),
            all_games=all_games,
            sides=sides,
            draws=sum(each.drawn for each in finishes),
            wins=wins,
            credits=credits,
            credit_squares=[credit * credit for credit in credits],
            points=[sum(each.points[bot] for each in finishes) for bot in bots],
            rotation_squares=[(sum(margins) / len(margins)) ** 2 for margins in by_bot],
            game_squares=[sum(margin * margin for margin in margins) for margins in by_bot],
            effort=effort,
        )

    def plus(self, other: "Tally") -> "Tally":
        """The tally of these rotations and the other's."""
        return Tally(
            rotations=self.rotations + other.rotations,
            games=self.games + other.games,
            all_games=self.all_games + other.all_games,
            sides=self.sides,
            draws=self.draws + other.draws,
            wins=list(map(add, self.wins, other.wins)),
            credits=list(map(add, self.credits, other.credits)),
            credit_squares=list(map(add, self.credit_squares, other.credit_squares)),
            points=list(map(add, self.points, other.points)),
            rotation_squares=list(map(add, self.rotation_squares, other.rotation_squares)),
            game_squares=list(map(add, self.game_squares, other.game_squares)),
            effort=self.effort.plus(other.effort),
        )

    def result(self, names: tuple[str, ...], paired: bool, verdict: Verdict | None) -> MatchResult:
        """The figures so far."""
        margins = tuple(total / self.games for total in _margins(self.points, self.sides))
        moves, seconds, forfeits = self.effort
        return MatchResult(
            names=names,
            games=self.games,
            mean_turns=sum(moves) / self.all_games,
            wins=tuple(self.wins),
            win_rates=tuple(credit / self.games for credit in self.credits),
            win_intervals=tuple(map(self._win_interval, self.credits, self.credit_squares)),
            mean_margins=margins,
            margin_intervals=tuple(
                map(self._margin_interval, margins, self.rotation_squares, self.game_squares)
            ),
            verdict=verdict,
            paired=paired,
            draws=self.draws,
            forfeits=tuple(forfeits),
            seconds_per_move=tuple(
                time / max(made, 1) for time, made in zip(seconds, moves, strict=True)
            ),
        )

    def _win_interval(self, credit: float, squares: float) -> tuple[float, float]:
        """A normal interval for the mean share of a rotation's games won.

        Games of one rotation share their luck, so the rotation is the unit. As in the Agresti-Coull
        interval, about two rotations won and two lost are added, so that a clean sweep, which has
        no spread of its own, does not pass for certainty.
        """
        seats, extra = self.games // self.rotations, _Z * _Z / 2
        rotations = self.rotations + 2 * extra
        mean = (credit / seats + extra) / rotations
        half = _Z * sqrt(((squares / seats**2 + extra) / rotations - mean * mean) / rotations)
        return max(mean - half, 0.0), min(mean + half, 1.0)

    def _margin_interval(
        self, mean: float, rotation_squares: float, game_squares: float
    ) -> tuple[float, float]:
        """Student's interval for the mean margin, again with the rotation as the unit.

        A few rotations that happen to agree must not pass for certainty. So one more rotation is
        imagined, which misses the mean by as much as a typical game is won or lost by, and by a
        point at least. That also gives a match of one rotation an interval.
        """
        rotations = self.rotations
        imagined = max(game_squares / self.games, 1.0)
        variance = (rotation_squares - rotations * mean * mean + imagined) / rotations
        # Fisher's series for the t quantile
        student = _Z + 2.372 / rotations + 2.823 / rotations**2
        half = student * sqrt(max(variance, 0.0) / rotations)
        return mean - half, mean + half


def _margins(points: list[int], sides: int) -> list[float]:
    """Each bot's points less the mean of its opponents'. Rotation never parts partners."""
    return [lead(points[:sides], bot % sides) for bot in range(len(points))]
