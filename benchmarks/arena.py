"""Sharing a match between processes."""

from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from statistics import median
from time import perf_counter

from benchmarks.harness import Result
from cribscore import compiled
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import greedy_bot, planner_bot

_ROTATIONS = 2000 if compiled else 200  # a few seconds of play


def _seconds(executor: Executor | None) -> float:
    bots, start = [planner_bot, greedy_bot], perf_counter()
    run_match(BoardlessState.start(), bots, deals=_ROTATIONS, executor=executor)
    return perf_counter() - start


def measure() -> Iterator[Result]:
    with ProcessPoolExecutor(2) as pool:
        speedup = median(_seconds(None) / _seconds(pool) for _ in range(3))
    yield Result("run_match in two processes", speedup, "x one", 1.6, more=True)
