"""A sequential test, which stops a match as soon as it shows which of two win rates holds.

The test is made of two bets, each begun with a purse of 1. One bets before every rotation that the
first bot will win more than the share `low` of that rotation's games, at odds that are fair if its
rate is `low`. If the rate is `low` or less, the purse is a supermartingale, so by Ville's
inequality the chance that it ever reaches 1 / alpha is at most alpha. The verdict "high" is given
when it does. The other bet is its mirror image, on less than `high`, and gives "low" at 1 / beta.

That holds for any stakes chosen before their rotations, however often rotations are split or games
drawn, and with no normal approximation. The stakes decide only how soon the test stops.
"""

from dataclasses import dataclass
from math import log, log1p
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._errors import CribError, quoted, wrong_type

Verdict: TypeAlias = Literal["high", "low"]

# The spread of the rotations is taken to begin with one rotation of this variance, that of two
# games decided by tosses of a coin. It keeps the first stakes modest.
_FIRST_VARIANCE = 0.125


@public("cribscore.arena")
@dataclass(frozen=True)
class Sprt:
    """A sequential test of whether the first of two bots wins at the rate `low` or `high`.

    Give it to `run_match` as `until`. The match then stops once there is enough evidence, and its
    `verdict` is "high" or "low". If the true rate lies between the two, either may be given. A
    draw counts as half a win.

    The chances of error hold however many rotations are split or games drawn, and whether or not
    the match is paired. They rest on Ville's inequality, and on no normal approximation.

    >>> from cribscore.arena import run_match
    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import greedy_bot, random_bot
    >>> bots = [greedy_bot, random_bot]
    >>> run_match(BoardlessState.start(), bots, deals=1000, until=Sprt(0.5, 0.6)).verdict
    'high'

    Attributes:
        low: The share of games won if the bot is no better, such as 0.50.
        high: The share of games won if it is better by enough to matter, such as 0.52.
        alpha: The greatest chance of "high" when the rate is `low` or less.
        beta: The greatest chance of "low" when the rate is `high` or more.

    Raises:
        CribError: Unless all four lie between 0 and 1, `low` is less than `high`, and `alpha` and
            `beta` add up to less than 1.
    """

    low: float
    high: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        for name in ("low", "high", "alpha", "beta"):
            object.__setattr__(self, name, _check_share(name, getattr(self, name)))
        if self.low >= self.high:
            raise CribError(f"low must be less than high, but they are {self.low} and {self.high}")
        if self.alpha + self.beta >= 1:
            raise CribError(
                f"alpha and beta must add up to less than 1, but they are {self.alpha} and "
                f"{self.beta}",
                cure="they are chances of error, such as 0.05",
            )

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return plain_fields(self)


def _check_share(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(name, "a number between 0 and 1", value)
    number: Any = value
    # The first comparison spares `float` a huge number, and the second catches its rounding.
    if not (0 < number < 1 and 0 < float(number) < 1):
        raise CribError(
            f"{name} must be between 0 and 1, not {quoted(value)}", cure="write 52% as 0.52"
        )
    return float(number)


class _Bet(NamedTuple):
    """A bet, made on each rotation, that a bot wins more than the share `rate` of its games."""

    rate: float
    gap: float  # how much more the other hypothesis says that it wins
    goal: float  # the logarithm of the purse that settles the matter
    purse: float = 0.0  # as a logarithm
    squares: float = _FIRST_VARIANCE  # the sum of each rotation's (share - rate) ** 2
    rotations: int = 1

    def after(self, share: float) -> "_Bet":
        """The bet after a rotation of which the bot won this share."""
        # Wald's test, for normal outcomes, in effect stakes gap / variance. The second term below
        # keeps the stake under 1 / rate, so that a lost rotation cannot empty the purse. It also
        # makes the purse grow at any true rate from rate + gap / 2 up, so one of the bets must win.
        stake = self.gap / (self.squares / self.rotations + self.gap * self.rate)
        excess = share - self.rate
        return self._replace(
            purse=self.purse + log1p(stake * excess),
            squares=self.squares + excess * excess,
            rotations=self.rotations + 1,
        )

    @property
    def progress(self) -> float:
        """How far the purse has come toward the goal: 1 or more once it is there."""
        return self.purse / self.goal


class Evidence(NamedTuple):
    """A sequential test under way."""

    high: _Bet  # on the first bot
    low: _Bet  # on the second

    @staticmethod
    def begin(test: Sprt) -> "Evidence":
        """The test before any rotation."""
        gap = test.high - test.low
        return Evidence(
            high=_Bet(test.low, gap, goal=-log(test.alpha)),
            low=_Bet(1 - test.high, gap, goal=-log(test.beta)),
        )

    def after(self, share: float) -> "Evidence":
        """The test after a rotation of which the first bot won this share, a draw being half."""
        return Evidence(self.high.after(share), self.low.after(1 - share))

    @property
    def leaning(self) -> tuple[Verdict, float]:
        """The verdict that is nearer, and how much of the evidence that it needs is in."""
        if self.high.progress > self.low.progress:
            return "high", self.high.progress
        return "low", self.low.progress

    @property
    def verdict(self) -> Verdict | None:
        """The verdict, once there is enough evidence for one."""
        nearer, progress = self.leaning
        return nearer if progress >= 1 else None
