"""The solver, the Boardless expert and the arena."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median

from benchmarks.harness import Result, new_process, peer_calls, seconds_each
from cribscore import Game
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot, greedy_bot, planner_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, _analysis, analyze

# From too far away for a race, through the costliest distances, to nearly home.
_NEEDS = [(121, 121), (80, 80), (65, 60), (55, 55), (45, 50), (40, 40), (30, 35), (15, 15)]

_SOLVE = """
from random import Random
from cribscore.eliminator import *
rows = EliminatorState.start().sample(Random(4)).rows
state = EliminatorState.from_rows(rows, scores=[76, 71])
while state.player is not None:
    state = state.play(analyze(state)[0].move)
"""


def _race(seed: int, target: int) -> EliminatorState:
    rows = EliminatorState.start().sample(Random(seed)).rows
    scores = [target - need for need in _NEEDS[seed]]
    return EliminatorState.from_rows(rows, scores=scores, rules=EliminatorRules(target=target))


def _solve(state: EliminatorState) -> int:
    _analysis._recent.clear()
    analyze(state)
    return 1


def _solving_costs(target: int) -> list[float]:
    return [peer_calls(partial(_solve, _race(seed, target)), 3) for seed in range(len(_NEEDS))]


def _expert_moves() -> list[BoardlessState]:
    states, rng = [], Random()
    for seed in range(10):
        game = Game(BoardlessState.start(), seed)
        while not game.state.is_over:
            states.append(game.state)
            game.play(expert_bot(game.state, rng))
    return states


def _two_process_speedup() -> float:
    def match(executor: ProcessPoolExecutor | None) -> int:
        bots = [planner_bot, greedy_bot]
        return run_match(BoardlessState.start(), bots, deals=200, executor=executor).games

    def in_two() -> int:
        with ProcessPoolExecutor(2) as executor:
            return match(executor)

    return median(seconds_each(partial(match, None)) / seconds_each(in_two) for _ in range(5))


def measure() -> Iterator[Result]:
    costs, name = _solving_costs(121), "Eliminator analyze, a full layout"
    yield Result(f"{name}, median", median(costs), "peer calls", 20_000, 8000)
    yield Result(f"{name}, worst", max(costs), "peer calls", 20_000, 8000)
    yield Result(f"{name}, target 10,000", sum(_solving_costs(10_000)) / sum(costs), "x the time")
    yield Result("Eliminator analyze, a whole round", new_process(_SOLVE)[1], "MB in all", 100)

    states, rng = _expert_moves(), Random()
    cost = peer_calls(lambda: len([expert_bot(state, rng) for state in states]), 3)
    yield Result("Boardless expert_bot, a move", cost, "peer calls", 750)
    yield Result("run_match in two processes", _two_process_speedup(), "x one", 1.6, more=True)
