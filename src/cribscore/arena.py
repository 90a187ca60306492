"""Fair matches and tournaments between bots."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from types import CodeType
from typing import Any, Protocol, TypeAlias

from cribscore._errors import wrong_type
from cribscore._game.game import Game
from cribscore._match.contest import Contest
from cribscore._match.deals import BotError
from cribscore._match.tally import MatchResult
from cribscore._match.tournament import Tournament, standings
from cribscore._protocol import GameState
from cribscore.bots import Bot

__all__ = ["BotError", "MatchResult", "Tournament", "round_robin", "run_match"]


class _Function(Protocol):
    """All that mypy remembers of bots kept in one list, if their arguments' names differ."""

    @property
    def __code__(self) -> CodeType: ...


_Bots: TypeAlias = Iterable[Bot | _Function] | Mapping[str, Bot | _Function]


def run_match(
    start: GameState[Any],
    bots: _Bots,
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game[Any]], object] | None = None,
) -> MatchResult:
    """Play each deal once for each rotation of the seats, so that every bot gets the same luck.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import planner_bot, random_bot
    >>> run_match(BoardlessState.start(), [planner_bot, random_bot], deals=5).wins
    (10, 0)

    Args:
        start: Where every game begins: a state of a built-in game, or of your own.
        bots: One for each seat, as a list or as a mapping from name to bot. Each is given only
            `state.seen_by(seat)`.
        deals: How many deals to play.
        seed: Decides the deals, and the generators that the bots are given.
        executor: Any `concurrent.futures.Executor` to play on. The result does not depend on it.
        progress: Called now and then with the games done and the games in all.
        on_game: Called in this process with each finished game, in order of deal and rotation.
            Its tags `player 0`, `player 1`, ... name the bots, with "#2" after a repeated name.

    Raises:
        BotError: If a bot raises an error or moves illegally.
        CribError: If the start is finished, or there is not one bot for each seat.
    """
    return _play(Contest.match(start, bots, deals, seed), executor, progress, on_game)[0]


def round_robin(
    start: GameState[Any],
    bots: _Bots,
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game[Any]], object] | None = None,
) -> Tournament:
    """Have every pair of bots meet on the same deals, as `run_match` would play them.

    The arguments are those of `run_match`, but `bots` has from 2 to 500, and `deals` is for each
    pair. Pairs meet in the order given. A repeated name gets "#2", "#3" and so on.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import greedy_bot, planner_bot, random_bot
    >>> bots = {"dice": random_bot, "grabber": greedy_bot, "planner": planner_bot}
    >>> round_robin(BoardlessState.start(), bots, deals=2).names
    ('planner', 'grabber', 'dice')

    Raises:
        BotError: If a bot raises an error or moves illegally.
        CribError: If the game has not two seats, or the start is finished.
    """
    contest = Contest.round_robin(start, bots, deals, seed)
    return standings(_play(contest, executor, progress, on_game))


def _play(contest: Contest, executor: Any, progress: Any, on_game: Any) -> list[MatchResult]:
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    if on_game is not None and not callable(on_game):
        raise wrong_type("on_game", "a function (game)", on_game)
    try:
        contest.play(executor, progress, on_game)
    finally:
        contest.cancel()
    return contest.results()
