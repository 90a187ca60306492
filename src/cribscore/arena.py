"""Fair matches between bots."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from cribscore._checks import check_int
from cribscore._errors import wrong_type
from cribscore._match.deals import BotError
from cribscore._match.schedule import MOST_DEALS, make_match, tallies
from cribscore._match.tally import MatchResult, Tally
from cribscore._protocol import GameState
from cribscore.bots import Bot

__all__ = ["BotError", "MatchResult", "run_match"]


def run_match(
    start: GameState[Any],
    bots: Iterable[Bot],
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> MatchResult:
    """Play each deal once for each rotation of the seats, so that every bot gets the same luck.

    The result does not depend on `executor`. `progress` is called with games done and in all.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import planner_bot, random_bot
    >>> run_match(BoardlessState.start(), [planner_bot, random_bot], deals=5).wins
    (10, 0)
    """
    match, deals = make_match(start, bots, seed), check_int("deals", deals, 1, MOST_DEALS)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    seats = len(match.bots)
    total = Tally(seats)
    with closing(tallies(match, deals, executor)) as parts:
        for part in parts:
            total.merge(part)
            if progress is not None:
                progress(total.deals * seats, deals * seats)
    return total.result(match.names)
