"""Fair matches, tournaments, sequential tests and self-play between bots."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from random import Random
from types import CodeType
from typing import Any, Protocol, TypeAlias

from cribscore._errors import wrong_type
from cribscore._game.dealer import StartLike
from cribscore._game.game import Game, StateT
from cribscore._match.contest import Contest, arrange_self_play
from cribscore._match.deals import BotError
from cribscore._match.sprt import Sprt
from cribscore._match.tally import MatchResult
from cribscore._match.tournament import Tournament, standings
from cribscore.bots import Bot

__all__ = ["BotError", "MatchResult", "Sprt", "Tournament", "round_robin", "run_match", "self_play"]


class _Function(Protocol):
    """All that mypy remembers of bots kept in one list, if their arguments' names differ."""

    @property
    def __code__(self) -> CodeType: ...


_Bots: TypeAlias = Iterable[Bot | _Function] | Mapping[str, Bot | _Function]


def run_match(
    start: StartLike,
    bots: _Bots,
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game[Any]], object] | None = None,
    until: Sprt | None = None,
) -> MatchResult:
    """Measure bots against each other, with the same luck for each.

    With two bots, each deal is played twice, and they change seats for the second game. With more,
    it is played once for each seat, and all move one seat along after each game.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import planner_bot, random_bot
    >>> run_match(BoardlessState.start(), [planner_bot, random_bot], deals=5).wins
    (10, 0)

    Args:
        start: Where every game begins: a state of a built-in game, or of your own. It may also
            be a function from a `Random` to a state, which is called once for each deal, and
            always in this process.
        bots: One for each seat, as a list or as a mapping from name to bot. A bot is shown only
            what its seat may know: `state.seen_by(seat)`.
        deals: How many deals to play, or with `until` the most to play.
        seed: Decides the deals, and the generators that the bots are given.
        executor: Any `concurrent.futures.Executor` to play on. The result does not depend on it.
        progress: Called after each deal with the games done and the games in all.
        on_game: Called in this process with each finished game, in order.
            Its tags `player 0`, `player 1`, ... name the bots, with "#2" after a repeated name.
        until: A test between two bots, such as `Sprt(0.50, 0.52)`. The match stops as soon as the
            test has a verdict.

    Raises:
        BotError: If a bot raises an error or moves illegally.
        CribError: If `start` is a finished game, if the number of bots is not the number of seats,
            or if `until` is given for a game that is not for two.
    """
    return _play(Contest.match(start, bots, deals, seed, until), executor, progress, on_game)[0]


def round_robin(
    start: StartLike,
    bots: _Bots,
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game[Any]], object] | None = None,
) -> Tournament:
    """Have every pair of bots meet on the same deals, as `run_match` would play them.

    The arguments are those of `run_match`, but there is no `until`, `bots` has from 2 to 500, and
    `deals` is for each pair. Pairs meet in the order given. A repeated name gets "#2", "#3" and so
    on.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import greedy_bot, planner_bot, random_bot
    >>> bots = {"dice": random_bot, "grabber": greedy_bot, "planner": planner_bot}
    >>> round_robin(BoardlessState.start(), bots, deals=2).names
    ('planner', 'grabber', 'dice')

    Raises:
        BotError: If a bot raises an error or moves illegally.
        CribError: If the game is not for two, or `start` is a finished game.
    """
    contest = Contest.round_robin(start, bots, deals, seed)
    return standings(_play(contest, executor, progress, on_game))


def self_play(
    start: StateT | Callable[[Random], StateT],
    bots: Bot | _Bots,
    *,
    games: int,
    seed: int = 0,
    executor: Executor | None = None,
) -> Iterator[Game[StateT]]:
    """Finished games for statistics or training. Each has its own deal, and seats do not rotate.

    Games come in order, as you ask for them, and none is kept.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import greedy_bot
    >>> games = self_play(BoardlessState.start(), greedy_bot, games=3)
    >>> [len(game.moves()) for game in games]
    [24, 24, 24]

    Args:
        start: Where every game begins: a state, or a function from a `Random` to a state, which
            is called once for each game, in this process.
        bots: One bot for all the seats, or a list or a mapping with one for each.
        games: How many games to play.
        seed: Decides the deals, and the generators that the bots are given.
        executor: Any `concurrent.futures.Executor` to play on. The games do not depend on it. It
            plays up to 2,048 games ahead of you; closing the iterator cancels those not begun.

    Raises:
        BotError: If a bot raises an error or moves illegally, when that game is reached.
        CribError: If `start` is a finished game, or there is neither one bot nor one for each seat.
    """
    return arrange_self_play(start, bots, games, seed, executor)


def _play(contest: Contest, executor: Any, progress: Any, on_game: Any) -> list[MatchResult]:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    if on_game is not None and not callable(on_game):
        raise wrong_type("on_game", "a function (game)", on_game)
    try:
        contest.play(executor, progress, on_game)
    finally:
        contest.cancel()
    return contest.results()
