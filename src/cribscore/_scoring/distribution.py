"""How often each score comes up, and the ways to show it."""

import sys
from dataclasses import dataclass
from operator import mul
from typing import Any

from cribscore._checks import check_int
from cribscore._naming import public


@public("cribscore")
@dataclass(frozen=True, slots=True, repr=False)
class Distribution:
    """The ways to make each score, from `hand_distribution`. Prints, and draws, as a chart.

    Attributes:
        counts: `counts[n]` is the number of ways to score `n`. It runs from 0 to 29, or to 30
            where the starter jack counts.

    >>> from cribscore import hand_distribution
    >>> print(hand_distribution("5H 5D 5C JS"))
    points  ways  chance  at least
        14    24   50.0%    100.0%  ##############################
        15     8   16.7%     50.0%  ##########
        20     9   18.8%     33.3%  ###########
        21     3    6.2%     14.6%  ####
        22     3    6.2%      8.3%  ####
        29     1    2.1%      2.1%  #
    mean 16.54 over 48 ways
    """

    counts: tuple[int, ...]

    @property
    def mean(self) -> float:
        """The mean score."""
        return sum(map(mul, self.counts, range(len(self.counts)))) / sum(self.counts)

    def at_least(self, points: int) -> float:
        """The chance, from 0 to 1, of scoring `points` or more.

        Raises:
            TypeError: If `points` is not a whole number.

        >>> from cribscore import hand_distribution
        >>> hand_distribution("5H 5D 5C JS").at_least(29) == 1 / 48
        True
        """
        points = check_int("points", points, -sys.maxsize, sys.maxsize)
        return sum(self.counts[max(points, 0) :]) / sum(self.counts)

    def to_dict(self) -> dict[str, Any]:
        """`counts` and `mean`, as JSON values."""
        return {"counts": list(self.counts), "mean": self.mean}

    def __str__(self) -> str:
        from cribscore._draw.chart import chart_text

        return chart_text(self.counts, self._caption())

    def _repr_svg_(self) -> str:
        from cribscore._draw.chart import chart_svg

        return chart_svg(self.counts, self._caption())

    def __repr__(self) -> str:
        scores = [points for points, ways in enumerate(self.counts) if ways]
        return f"<Distribution from {scores[0]} to {scores[-1]}, {self._caption()}>"

    def _caption(self) -> str:
        ways = sum(self.counts)
        return f"mean {self.mean:.2f} over {ways:,} way{'s' * (ways != 1)}"
