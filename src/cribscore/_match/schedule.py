"""Sharing out the deals of a match."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Executor, Future
from typing import Any

from cribscore._checks import check_int
from cribscore._errors import CribError, plural, wrong_type
from cribscore._game.dealer import SEEDS
from cribscore._match.deals import Match, play_deals
from cribscore._match.tally import Tally
from cribscore._steps import check_state, check_unfinished

MOST_DEALS = 10**12
_MOST_TASKS = 256  # submitted at once: this bounds memory, and the workers that can be kept busy
_TASK_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to end together


def make_match(start: Any, bots: object, seed: int) -> Match:
    """Check what a match is asked to play."""
    check_state("start", start)
    check_unfinished(start)
    if not isinstance(bots, Iterable):
        raise wrong_type("bots", "a list of functions (state, rng) -> move", bots)
    players = tuple(bots)
    for bot in players:
        if not callable(bot):
            raise wrong_type("a bot", "a function (state, rng) -> move", bot)
    if len(players) != start.num_players:
        raise CribError(
            f"the game has {plural(start.num_players, 'seat')}, "
            f"so it needs as many bots, not {len(players)}"
        )
    names = tuple(str(getattr(bot, "__name__", type(bot).__name__)) for bot in players)
    return Match(start, players, names, check_int("seed", seed, 0, SEEDS - 1))


def tallies(match: Match, deals: int, executor: Executor | None) -> Generator[Tally, None, None]:
    """Tallies of consecutive runs of deals, in order. Closing it cancels the work not begun."""
    if executor is None:
        yield from (play_deals(match, deal, 1)[0] for deal in range(deals))
        return
    tasks: deque[Future[tuple[Tally, float]]] = deque()
    sent = received = 0
    seconds, size = 0.0, 1
    try:
        while received < deals:
            while sent < deals and len(tasks) < _MOST_TASKS:
                count = min(size, deals - sent)
                tasks.append(executor.submit(play_deals, match, sent, count))
                sent += count
            tally, took = tasks[0].result()
            tasks.popleft()
            received, seconds = received + tally.deals, seconds + took
            size = max(1, int(_TASK_SECONDS * received / max(seconds, 0.001)))
            yield tally
    finally:
        for task in tasks:
            task.cancel()
