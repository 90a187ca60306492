"""Playing rotations in this process, or sharing them out to an executor's workers."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import suppress
from itertools import islice
from time import perf_counter
from typing import NamedTuple
from uuid import uuid4

from cribscore._errors import wrong_type
from cribscore._match.bot_turns import BotError
from cribscore._match.referee import Match, Played, Transcript, play_rotation, replay
from cribscore._match.rotations import Rotation
from cribscore._match.tally import Tally

_MOST_TASKS = 256  # submitted at once: this bounds memory, and the workers that can be kept busy
_TASK_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to end together
_MOST_IN_TASK = 200  # rotations, each of which sends back a tally
_MOST_KEPT = 8  # rotations in a task that sends back its games too
_WAKE_SECONDS = 0.1  # between chances for Ctrl-C to be noticed, while waiting for a worker
_LAST_WORDS_SECONDS = 0.2  # to wait after Ctrl-C, for a worker that it reached to name its bot


class PlayedRotation(NamedTuple):
    """A rotation that has been played."""

    match: int  # its place among the matches given to `Scheduler.play`
    tally: Tally
    games: Iterable[Played]


class _Report(NamedTuple):
    """What a worker sends back for one rotation."""

    tally: Tally
    seconds: float
    transcripts: list[Transcript]


class _Task(NamedTuple):
    """Some rotations of one match, in a worker's hands."""

    place: int
    match: Match
    rotations: list[Rotation]
    reports: Future[list[_Report]]


class Scheduler:
    """Plays rotations, and gives their outcomes in order whichever worker finishes first.

    An error comes after all the rotations before it. So a caller that stops early sees the same on
    every executor, even though workers have run ahead.
    """

    def __init__(self, executor: Executor | None, keep_games: bool) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise wrong_type("executor", "a concurrent.futures.Executor", executor)
        self._executor, self._keep_games = executor, keep_games
        self._waiting: deque[_Task] = deque()
        self._rotations_timed, self._seconds = Counter[int](), defaultdict[int, float](float)

    def play(self, matches: Iterable[tuple[Match, Iterator[Rotation]]]) -> Iterator[PlayedRotation]:
        """Play the rotations of each match. If this is left early, `cancel` takes back the rest."""
        for place, (match, rotations) in enumerate(matches):
            if self._executor is None:
                for rotation in rotations:
                    yield PlayedRotation(place, *play_rotation(match, rotation))
            else:
                yield from self._share_out(self._executor, place, match, rotations)
        yield from self._receive_until(0)

    def cancel(self) -> None:
        """Take back the tasks that have not begun."""
        for task in self._waiting:
            task.reports.cancel()

    def _share_out(
        self, executor: Executor, place: int, match: Match, rotations: Iterator[Rotation]
    ) -> Iterator[PlayedRotation]:
        while True:
            some: list[Rotation] = []
            failure = None
            try:
                for rotation in islice(rotations, self._task_size(place)):
                    some.append(rotation)  # one by one, since those before a failure are wanted
            except Exception as error:  # in the caller's function that chooses starts
                failure = error
            if some:
                try:
                    reports = executor.submit(_work, match, some, self._keep_games, uuid4().hex)
                    self._waiting.append(_Task(place, match, some, reports))
                except BrokenExecutor as error:  # a worker died, but earlier tasks may be finished
                    failure = error
            if failure is not None:
                yield from self._receive_until(0)
                raise failure
            if not some:
                return
            yield from self._receive_until(_MOST_TASKS - 1)

    def _task_size(self, place: int) -> int:
        fitting = _TASK_SECONDS * self._rotations_timed[place] / max(self._seconds[place], 0.001)
        return min(max(1, int(fitting)), _MOST_KEPT if self._keep_games else _MOST_IN_TASK)

    def _receive_until(self, left: int) -> Iterator[PlayedRotation]:
        """The outcomes of the oldest tasks, until only so many are left waiting."""
        while len(self._waiting) > left:
            task, failure = self._waiting[0], None
            try:
                reports = _wait_for(task.reports)
            except BotError as error:
                reports, failure = vars(error).pop("_reports", []), error
            except KeyboardInterrupt as stop:
                _copy_notes(task.reports, stop)
                raise
            self._waiting.popleft()
            for rotation, report in zip(task.rotations, reports, strict=False):
                self._rotations_timed[task.place] += 1
                self._seconds[task.place] += report.seconds
                yield PlayedRotation(task.place, report.tally, replay(rotation, report.transcripts))
            if failure is not None:
                raise failure


def _wait_for(reports: Future[list[_Report]]) -> list[_Report]:
    """A task's result. On Windows Ctrl-C cannot break into a wait, so each wait is short."""
    while not reports.done():
        with suppress(TimeoutError):  # if it is the task's own, it is raised again below
            reports.result(_WAKE_SECONDS)
    return reports.result()


def _copy_notes(reports: Future[list[_Report]], stop: KeyboardInterrupt) -> None:
    """Ctrl-C in a terminal also reaches a pool's processes, where a note names the bot."""
    if wait([reports], _LAST_WORDS_SECONDS).done and not reports.cancelled():
        theirs = reports.exception()
        if isinstance(theirs, KeyboardInterrupt) and theirs is not stop:
            for note in getattr(theirs, "__notes__", ()):
                stop.add_note(note)


def _work(match: Match, rotations: list[Rotation], keep_games: bool, unique: str) -> list[_Report]:
    """Play some rotations. This is the part that runs in a worker.

    `unique` makes every call differ. Dask takes equal calls for one task, and would answer with
    an earlier match's result or its cancellation.
    """
    reports: list[_Report] = []
    for rotation in rotations:
        began = perf_counter()
        try:
            tally, games = play_rotation(match, rotation)
        except BotError as error:
            vars(error)["_reports"] = reports  # the rotations that went well travel with the error
            raise
        transcripts = [Transcript.of(game) for game in games if keep_games]
        reports.append(_Report(tally, perf_counter() - began, transcripts))
    return reports
