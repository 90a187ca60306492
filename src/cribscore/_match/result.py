"""The result of a match, and how it is printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._draw.text import table
from cribscore._errors import plural, printable
from cribscore._match.sprt import Verdict


@public("cribscore.arena")
@dataclass(frozen=True)
class MatchResult:
    """How a match went. Each tuple has an item for each bot, in the order given.

    The games of a rotation share their luck, so each interval counts a rotation as one observation.
    The intervals do not allow for a sequential test that stopped the match.

    Attributes:
        names: The bots' names.
        games: How many games each bot played: the number of rotations times the number of seats.
        mean_turns: The number of moves in a game, by all its bots together, on average.
        wins: The games won. Partners are both credited.
        win_rates: The share of the games won, with a draw as half a win for each bot in it.
        win_intervals: A 95% interval for each rate. As in the Agresti-Coull interval, about two
            rotations won and two lost are added, so that a short clean sweep is not taken as sure.
        mean_margins: The points by which a bot was ahead when a game ended, on average. With
            several opponents, it is compared with the mean of their points. Between bots that
            play Eliminator alone, it is in turns saved.
        margin_intervals: Student's 95% interval for each mean margin, widened a little so that a
            few rotations that agree are not taken as sure. `==` ignores it, and it is empty in a
            result that was saved without it.
        verdict: What the test given as `until` found: "high" or "low". It is None if there was no
            test, or if the rotations ran out first.
        paired: Whether the games of a rotation had the same cards.
        draws: How many of the games were drawn.
        forfeits: The games that a bot lost by an error, an illegal move or taking too long.
        seconds_per_move: The mean time of a bot's moves, by the clock. `==` ignores it, and it is
            empty in a result that was saved without it.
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
    paired: bool = True
    draws: int = 0
    forfeits: tuple[int, ...] = ()
    seconds_per_move: tuple[float, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.forfeits:
            object.__setattr__(self, "forfeits", (0,) * len(self.names))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        """Pickles up to 0.3.0 lack the last four fields. A game that nobody won was a draw."""
        vars(self).update({"draws": max(saved["games"] - sum(saved["wins"]), 0)} | saved)
        self.__post_init__()

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)

    def __str__(self) -> str:
        labels = told_apart(self.names)
        summary = f"{plural(self.games, 'game')}, {self.mean_turns:.1f} turns a game"
        if len(labels) == 1 and self.wins[0] + self.forfeits[0] == self.games:
            # It won all that it finished, but against nobody, so a rate would only mislead.
            lines = [f"{printable(labels[0])} alone: {summary}"]
        else:
            lines = [self._table(labels), summary]
        lines += remarks(labels, self.draws, self.forfeits, self.paired)
        if self.verdict is not None:
            lines.append(f"verdict: {self.verdict}")
        return "\n".join(lines)

    def _table(self, labels: list[str]) -> str:
        rows = [("bot", "wins", "rate", "95% interval", "margin")]
        for label, wins, rate, (low, high), margin in zip(
            labels, self.wins, self.win_rates, self.win_intervals, self.mean_margins, strict=True
        ):
            interval = f"{low:.1%} to {high:.1%}"
            rows.append((printable(label), str(wins), f"{rate:.1%}", interval, f"{margin:+.2f}"))
        return table(rows, "<>>>>")


def remarks(labels: Sequence[str], draws: int, forfeits: Sequence[int], paired: bool) -> list[str]:
    """A line for each thing that a reader of the rates must know."""
    each = "each " if draws > 1 else ""
    lines = [f"{plural(draws, 'draw')}, {each}counted as half a win"] if draws else []
    for label, lost in zip(labels, forfeits, strict=True):
        if lost:
            lines.append(f"{printable(label)} forfeited {plural(lost, 'game')}")
    return lines if paired else [*lines, "not paired: every game had its own cards"]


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
