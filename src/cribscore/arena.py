"""Fair matches, tournaments, sequential tests and self-play between bots.

A match is made of *rotations*. A rotation is the games in which each bot has each seat once. If the
match is *paired*, the games of a rotation have the same cards.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from random import Random
from types import CodeType
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from cribscore._base.chance import check_seed
from cribscore._errors import wrong_type
from cribscore._game.dealer import StartLike
from cribscore._game.game import Game, StateT
from cribscore._match.bot_turns import BotError
from cribscore._match.contest import Contest, Terms, arrange_self_play
from cribscore._match.result import MatchResult
from cribscore._match.sprt import Sprt
from cribscore._match.tournament import Tournament, standings
from cribscore.bots import Bot

__all__ = ["BotError", "MatchResult", "Sprt", "Tournament", "round_robin", "run_match", "self_play"]


class _Function(Protocol):
    """All that mypy remembers of bots kept in one list, if their arguments' names differ."""

    @property
    def __code__(self) -> CodeType: ...


_AnyBot: TypeAlias = Bot | type | _Function
_Bots: TypeAlias = Iterable[_AnyBot] | Mapping[str, _AnyBot]
_ResultT = TypeVar("_ResultT")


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
    paired: bool | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    move_time: float | None = None,
) -> MatchResult:
    """Measure bots against each other, with the same luck for each.

    With two bots, a rotation is two games, and they change seats for the second. With more, all
    move one seat along after each game. With four in classic cribbage, the first and third bots are
    partners. In a game for one, any number of bots each play alone. The rotation goes to the one
    that finishes Eliminator in the fewest turns, or that scores most in a game of your own.

    Whatever stops a match, the exception has the rotations that were finished as its `result`, or
    None if none was. That holds for a bot's failure, for a worker that dies, and for Ctrl-C.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import planner_bot, random_bot
    >>> run_match(BoardlessState.start(), [planner_bot, random_bot], deals=5).wins
    (10, 0)

    Args:
        start: Where every game begins: a state of a built-in game, or of your own. It may also
            be a function from a `Random` to a state, which is called once for each rotation, or
            for each game if the match is not paired, and always in this process. It must keep to
            one game and one number of seats.
        bots: One for each seat, as a list or as a mapping from name to bot. A bot is shown only
            what its seat may know: `state.seen_by(seat)`. A bot may be a class, and each game then
            gets a new instance, made with no arguments.
        deals: How many rotations to play, or with `until` the most to play.
        seed: Decides the cards, and the generators that the bots are given. Each bot's generator is
            separate from the others' and from the cards, so it reveals nothing of them.
        executor: Any `concurrent.futures.Executor` to play on, with up to 256 workers kept busy.
            The result does not depend on it, and `until` stops at the same rotation.
        progress: Called after each rotation with the games done and the games in all.
        on_game: Called in this process with each finished game, in order.
            Its tags `player 0`, `player 1`, ... name the bots, with "#2" after a repeated name.
        until: A test between two bots, such as `Sprt(0.50, 0.52)`. The match stops as soon as the
            test has a verdict.
        paired: Whether the games of a rotation have the same cards. A bot that remembers could then
            know the cards to come. So by default they do only if every bot is a function, a class
            or built in. Otherwise the seats still rotate, but every game has its own cards. A
            `functools.partial` counts as a function if it is given only numbers, text, None or
            functions.
        on_error: With "forfeit", a bot that raises an error, moves illegally or takes too long
            loses that game, and the match goes on. Its partner loses too. With three sides, the
            game goes to whichever of the other two has more points. Margins take the scores as
            they stood, and `on_game` gets the unfinished game with the reason in its tag `forfeit`.
        move_time: The most seconds that a move may take by the clock, including any loading that a
            first move does. It is judged when the bot returns, so a bot that never returns is not
            stopped. Press Ctrl-C, and the `KeyboardInterrupt` has a note that names it.

    Raises:
        BotError: If a bot fails, and `on_error` is "raise". Its `result` has the match so far.
        CribError: If `start` is a finished game, if the number of bots does not fit the game, or if
            `until` is given and there are not two bots.
    """
    contest = Contest.match(start, bots, Terms(deals, seed, paired, on_error, move_time), until)
    return _play(contest, executor, progress, on_game, lambda results: results[0])


def round_robin(
    start: StartLike,
    bots: _Bots,
    *,
    deals: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_game: Callable[[Game[Any]], object] | None = None,
    paired: bool | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    move_time: float | None = None,
) -> Tournament:
    """Have every pair of bots meet on the same cards, as `run_match` would play them.

    The arguments are those of `run_match`, but there is no `until`, `bots` has from 2 to 500, and
    `deals` is for each pair. Pairs meet in the order given. A repeated name gets "#2", "#3" and so
    on. If it is not paired, no two games of the whole round robin have the same cards.

    Memory does not grow with the number of games, unless it is paired and `start` is a function.
    Each rotation's start is then kept, so that every pair can play it.

    >>> from cribscore.boardless import BoardlessState
    >>> from cribscore.bots import greedy_bot, planner_bot, random_bot
    >>> bots = {"dice": random_bot, "grabber": greedy_bot, "planner": planner_bot}
    >>> round_robin(BoardlessState.start(), bots, deals=2).names
    ('planner', 'grabber', 'dice')

    Raises:
        BotError: If a bot fails, and `on_error` is "raise". Its `result` has the standings so far.
        CribError: If the game is for more than two, or `start` is a finished game.
    """
    contest = Contest.round_robin(start, bots, Terms(deals, seed, paired, on_error, move_time))
    return _play(contest, executor, progress, on_game, standings)


def self_play(
    start: StateT | Callable[[Random], StateT],
    bots: Bot | type | _Bots,
    *,
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Game[StateT]]:
    """Finished games for statistics or training. Each has its own cards, and seats do not rotate.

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
        seed: Decides the cards, and the generators that the bots are given. None chooses one.
        executor: Any `concurrent.futures.Executor` to play on. The games do not depend on it. It
            plays up to 2,048 games ahead of you; closing the iterator cancels those not begun.

    Raises:
        BotError: If a bot raises an error or moves illegally, when that game is reached.
        CribError: If `start` is a finished game, or there is neither one bot nor one for each seat.
    """
    return arrange_self_play(start, bots, games, check_seed(seed), executor)


def _play(
    contest: Contest,
    executor: Any,
    progress: Any,
    on_game: Any,
    sum_up: Callable[[Sequence[MatchResult]], _ResultT],
) -> _ResultT:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function (done, total)", progress)
    if on_game is not None and not callable(on_game):
        raise wrong_type("on_game", "a function (game)", on_game)
    try:
        contest.play(executor, progress, None if on_game is None else lambda it: on_game(it.game))
    except BaseException as error:  # whatever stops a long match, its games are not lost
        if isinstance(error, BotError) or not hasattr(error, "result"):
            vars(error)["result"] = sum_up(results) if (results := contest.results()) else None
        raise
    finally:
        contest.cancel()
    return sum_up(contest.results())
