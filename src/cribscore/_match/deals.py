"""Playing deals between bots, in this process or shared out to an executor's workers."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from hashlib import sha256
from itertools import islice, tee
from random import Random
from time import perf_counter
from traceback import extract_tb
from typing import Any, NamedTuple
from uuid import uuid4

from cribscore._base.chance import SEEDS
from cribscore._base.checks import check_int
from cribscore._base.naming import public
from cribscore._errors import CribError, RecordError, quoted, wrong_type
from cribscore._game.dealer import Starts
from cribscore._game.game import Game
from cribscore._match.tally import Tally
from cribscore._protocol import GameState, mover, seen_by
from cribscore._variants import sides

_MOST_TASKS = 256  # submitted at once: this bounds memory, and the workers that can be kept busy
_TASK_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to end together
_MOST_IN_TASK = 200  # deals, each of which sends back a tally
_MOST_KEPT = 8  # deals in a task that sends back its games too


@public("cribscore.arena")
class BotError(CribError):
    """A bot raised an error or moved illegally."""

    record: str
    """The game's JSON up to that move, or "" for a game that has no saved form."""

    def __init__(self, message: str, record: str = "", *, cure: str = "") -> None:
        super().__init__(message, cure=cure)
        self.record = record


class Entrant(NamedTuple):
    """A bot, with the name that it came by and a label that no other entrant has."""

    bot: Callable[[Any, Random], Any]
    name: str
    label: str


class Match(NamedTuple):
    """Who plays, and how. With a deal, it is all that decides that deal's games."""

    entrants: tuple[Entrant, ...]
    seed: int
    rotations: int  # games to a deal: one for each seat, or just one in self-play


class Deal(NamedTuple):
    """A deal yet to be played. Its number and the match's seed give its cards."""

    number: int
    start: GameState[Any]


class Outcome(NamedTuple):
    """A deal that has been played."""

    match: int  # its place among the matches given to `Scheduler.play`
    tally: Tally
    games: Iterable[Game[Any]]


class _Report(NamedTuple):
    """What a worker sends back for one deal. A game's moves are far smaller than the game."""

    tally: Tally
    seconds: float
    moves: list[list[Any]]


class _Task(NamedTuple):
    """Some deals of one match, in a worker's hands."""

    place: int
    match: Match
    deals: list[Deal]
    reports: Future[list[_Report]]


class Scheduler:
    """Plays deals, and gives their outcomes in order whichever worker finishes first.

    An error comes after all the deals before it. So a caller that stops early sees the same on
    every executor, even though workers have run ahead.
    """

    def __init__(self, executor: Executor | None, keep_games: bool) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise wrong_type("executor", "a concurrent.futures.Executor", executor)
        self._executor, self._keep_games = executor, keep_games
        self._waiting: deque[_Task] = deque()
        self._deals_timed, self._seconds = Counter[int](), defaultdict[int, float](float)

    def play(self, matches: Iterable[tuple[Match, Iterator[Deal]]]) -> Iterator[Outcome]:
        """Play the deals of each match. If this is left early, `cancel` takes back the rest."""
        for place, (match, deals) in enumerate(matches):
            if self._executor is None:
                for deal in deals:
                    yield Outcome(place, *_play_deal(match, deal))
            else:
                yield from self._share_out(self._executor, place, match, deals)
        yield from self._receive_until(0)

    def cancel(self) -> None:
        """Take back the tasks that have not begun."""
        for task in self._waiting:
            task.reports.cancel()

    def _share_out(
        self, executor: Executor, place: int, match: Match, deals: Iterator[Deal]
    ) -> Iterator[Outcome]:
        while True:
            some: list[Deal] = []
            failure = None
            try:
                for deal in islice(deals, self._task_size(place)):
                    some.append(deal)  # one by one, since those before a failure are wanted
            except Exception as error:  # in the caller's function that chooses starts
                failure = error
            if some:
                reports = executor.submit(_work, match, some, self._keep_games, uuid4().hex)
                self._waiting.append(_Task(place, match, some, reports))
            if failure is not None:
                yield from self._receive_until(0)
                raise failure
            if not some:
                return
            yield from self._receive_until(_MOST_TASKS - 1)

    def _task_size(self, place: int) -> int:
        fitting = _TASK_SECONDS * self._deals_timed[place] / max(self._seconds[place], 0.001)
        return min(max(1, int(fitting)), _MOST_KEPT if self._keep_games else _MOST_IN_TASK)

    def _receive_until(self, left: int) -> Iterator[Outcome]:
        """The outcomes of the oldest tasks, until only so many are left waiting."""
        while len(self._waiting) > left:
            task, failure = self._waiting[0], None
            try:
                reports = task.reports.result()
            except BotError as error:
                reports, failure = vars(error).pop("_reports", []), error
            self._waiting.popleft()
            for deal, report in zip(task.deals, reports, strict=False):
                self._deals_timed[task.place] += 1
                self._seconds[task.place] += report.seconds
                yield Outcome(task.place, report.tally, _replay(task.match, deal, report.moves))
            if failure is not None:
                raise failure


def _work(match: Match, deals: list[Deal], keep_games: bool, unique: str) -> list[_Report]:
    """Play some deals. This is the part that runs in a worker.

    `unique` makes every call differ. Dask takes equal calls for one task, and would answer with
    an earlier match's result or its cancellation.
    """
    reports: list[_Report] = []
    for deal in deals:
        began = perf_counter()
        try:
            tally, games = _play_deal(match, deal)
        except BotError as error:
            vars(error)["_reports"] = reports  # the deals that went well travel with the error
            raise
        moves = [[move for _, move in game.moves()] for game in games if keep_games]
        reports.append(_Report(tally, perf_counter() - began, moves))
    return reports


def _play_deal(match: Match, deal: Deal) -> tuple[Tally, list[Game[Any]]]:
    """Play a deal in each rotation of the seats."""
    seats, side_of = len(match.entrants), sides(deal.start)
    games, scores, wins, turns = [], [], [0] * seats, 0
    for rotation in range(match.rotations):
        game, seated = _new_game(match, deal, rotation)
        rngs = [Random(_seed("bot", match.seed, deal.number, *each)) for each in enumerate(seated)]
        while (seat := game.state.player) is not None:
            play_bot(game, match.entrants[seated[seat]].bot, rngs[seat])
            turns += 1
        points = [0] * seats
        for seat, bot in enumerate(seated):
            wins[bot] += side_of[seat] == game.state.winner
            points[bot] = game.state.scores[seat]
        games.append(game)
        scores.append(points)
    return Tally.of_deal(turns, wins, scores, len(set(side_of))), games


def _replay(match: Match, deal: Deal, moves_by_game: list[list[Any]]) -> Iterator[Game[Any]]:
    """The games of a deal, from the moves that a worker made in them."""
    for rotation, moves in enumerate(moves_by_game):
        game, _ = _new_game(match, deal, rotation)
        for move in moves:
            game.play(move)
        yield game


def _new_game(match: Match, deal: Deal, rotation: int) -> tuple[Game[Any], list[int]]:
    """A game not yet played, and the number of the bot in each seat."""
    seats = len(match.entrants)
    seated = [(seat - rotation) % seats for seat in range(seats)]
    tags = {f"player {seat}": match.entrants[bot].label for seat, bot in enumerate(seated)}
    return Game(deal.start, _seed("deal", match.seed, deal.number), tags), seated


class Deals:
    """The deals of a seed. Their starts are chosen in this process, so a lambda can choose them."""

    def __init__(self, start: object, count: int, seed: int) -> None:
        self.count, self.seed = count, check_int("seed", seed, 0, SEEDS - 1)
        self._starts = Starts(start)
        self.first = self._choose(0)

    def __iter__(self) -> Iterator[Deal]:
        yield Deal(0, self.first)
        for number in range(1, self.count):
            yield Deal(number, self._choose(number) if self._starts.varies else self.first)

    def repeated(self, times: int) -> list[Iterator[Deal]]:
        """The same deals for each of several matches. A function is called once for them all."""
        if self._starts.varies and times > 1:
            return list(tee(self, times))
        return [iter(self) for _ in range(times)]

    def _choose(self, number: int) -> GameState[Any]:
        return self._starts.choose(Random(_seed("start", self.seed, number)))


def _seed(*parts: object) -> int:
    """A hash, so that neighbouring matches share no deal and a bot's numbers tell it nothing."""
    return int.from_bytes(sha256(" ".join(map(str, parts)).encode()).digest()) % SEEDS


def play_bot(game: Game[Any], bot: Callable[[Any, Random], Any], rng: Random) -> None:
    """Have a bot make the next move from its own view. The game's tags name it if it fails."""
    view = seen_by(game.state, mover(game.state))
    try:
        move = bot(view, rng)
    except (Exception, SystemExit) as error:
        frame = extract_tb(error.__traceback__)[-1]
        raise _blame(
            game, f"raised {quoted(error, 1000)} at {frame.filename}:{frame.lineno}"
        ) from error
    try:
        game.play(move)
    except (CribError, TypeError) as error:
        raise _blame(game, f"played {quoted(move)}, but {error}") from error


def _blame(game: Game[Any], fault: str) -> BotError:
    seat = game.state.player
    error = BotError(f"the bot {game.tags[f'player {seat}']} in seat {seat} {fault}")
    with suppress(RecordError):
        error.record = game.to_json()
    return error
