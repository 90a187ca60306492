"""Playing one match or many: sharing out the deals, and adding them up as they return."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from itertools import combinations
from typing import Any, Self
from uuid import uuid4

from cribscore._checks import check_int
from cribscore._errors import CribError, plural
from cribscore._game.dealer import SEEDS
from cribscore._game.game import Game
from cribscore._match.deals import Match, Played, play_deals, replay
from cribscore._match.entrants import Entrant, read_entrants
from cribscore._match.tally import MatchResult, Tally
from cribscore._steps import check_state, check_unfinished
from cribscore._variants import sides

MOST_DEALS = 10**12
_MOST_BOTS = 500
_MOST_TASKS = 256  # submitted at once: this bounds memory, and the workers that can be kept busy
_TASK_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to end together
_MOST_KEPT = 8  # deals in a task that sends its games back


class Contest:
    """Matches on the same deals. Whenever it stops, `results` has all that was finished."""

    def __init__(self, start: Any, tables: list[tuple[Entrant, ...]], deals: int, seed: int):
        seed = check_int("seed", seed, 0, SEEDS - 1)
        self._deals = check_int("deals", deals, 1, MOST_DEALS)
        self._matches = [Match(start, entrants, seed) for entrants in tables]
        self._tallies = [Tally.empty(start.num_players)] * len(tables)
        self._seconds = [0.0] * len(tables)
        self._waiting: deque[tuple[int, Future[Played]]] = deque()
        self.labels = list(dict.fromkeys(each.label for table in tables for each in table))
        self.seats: int = start.num_players
        self.deals_done, self.deals_in_all = 0, self._deals * len(tables)

    @classmethod
    def match(cls, start: Any, bots: object, deals: int, seed: int) -> Self:
        """One match, with a bot for each seat."""
        seats = _seats(start)
        entrants = read_entrants(bots, seats)
        if len(entrants) != seats:
            given = "more" if len(entrants) > seats else len(entrants)
            raise CribError(
                f"the game has {plural(seats, 'seat')}, so it needs as many bots, not {given}"
            )
        return cls(start, [tuple(entrants)], deals, seed)

    @classmethod
    def round_robin(cls, start: Any, bots: object, deals: int, seed: int) -> Self:
        """A match for each pair of bots."""
        if (seats := _seats(start)) != 2:
            raise CribError(f"a round robin is for a game of 2 seats, not {seats}")
        entrants = [each._replace(name=each.label) for each in read_entrants(bots, _MOST_BOTS)]
        if not 2 <= len(entrants) <= _MOST_BOTS:
            given = "more" if len(entrants) > _MOST_BOTS else len(entrants)
            raise CribError(f"a round robin needs from 2 to {_MOST_BOTS} bots, not {given}")
        return cls(start, list(combinations(entrants, 2)), deals, seed)

    def play(
        self,
        executor: Executor | None,
        progress: Callable[[int, int], object] | None,
        on_game: Callable[[Game[Any]], object] | None,
    ) -> None:
        """Play every deal. If this raises, the executor may hold work that `cancel` takes back."""
        for at, played in self._parts(executor, keep=on_game is not None):
            first = self._tallies[at].deals
            self._tallies[at] = self._tallies[at].plus(played.tally)
            self._seconds[at] += played.seconds
            self.deals_done += played.tally.deals
            if on_game is not None:
                for game in replay(self._matches[at], first, played):
                    on_game(game)
            if progress is not None:
                progress(self.deals_done * self.seats, self.deals_in_all * self.seats)

    def cancel(self) -> None:
        """Take back the tasks that have not begun."""
        for _, task in self._waiting:
            task.cancel()

    def results(self) -> list[MatchResult]:
        """The figures of each match that has begun."""
        return [
            tally.result(tuple(each.name for each in match.entrants), len(set(sides(match.start))))
            for match, tally in zip(self._matches, self._tallies, strict=True)
            if tally.deals
        ]

    def _parts(self, executor: Executor | None, keep: bool) -> Iterator[tuple[int, Played]]:
        """Runs of deals in order, each with the number of its match."""
        for at, match in enumerate(self._matches):
            sent = 0
            while sent < self._deals:
                if executor is None:
                    yield at, play_deals(match, sent, 1, keep)
                    sent += 1
                    continue
                count = min(self._task_size(at), self._deals - sent, _MOST_KEPT if keep else SEEDS)
                task = executor.submit(play_deals, match, sent, count, keep, uuid4().hex)
                self._waiting.append((at, task))
                sent += count
                if len(self._waiting) == _MOST_TASKS:
                    yield self._receive()
        while self._waiting:
            yield self._receive()

    def _task_size(self, at: int) -> int:
        return max(1, int(_TASK_SECONDS * self._tallies[at].deals / max(self._seconds[at], 0.001)))

    def _receive(self) -> tuple[int, Played]:
        at, task = self._waiting[0]
        played = task.result()
        self._waiting.popleft()
        return at, played


def _seats(start: Any) -> int:
    check_state("start", start)
    check_unfinished(start)
    return int(start.num_players)
