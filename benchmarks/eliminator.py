"""The Eliminator solver and expert."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

from benchmarks.harness import Result, new_process, peer_calls
from cribscore import Game
from cribscore._kernel import compiled
from cribscore.bots import expert_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from cribscore.eliminator._solver import solution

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
    solution._recent.clear()
    analyze(state)
    return 1


def _solving_costs(target: int) -> list[float]:
    return [peer_calls(partial(_solve, _race(seed, target)), 3) for seed in range(len(_NEEDS))]


def _self_play() -> int:
    solution._recent.clear()
    game, rng = Game(EliminatorState.start(), 1), Random()
    while not game.state.is_over:
        game.play(expert_bot(game.state, rng))
    return game.state.turns


def measure() -> Iterator[Result]:
    costs, name = _solving_costs(121), "Eliminator analyze, a full layout"
    targets = (1000, 250) if compiled else (20_000, 8000)
    yield Result(f"{name}, median", median(costs), "peer calls", *targets)
    yield Result(f"{name}, worst", max(costs), "peer calls", *targets)
    yield Result(f"{name}, target 10,000", sum(_solving_costs(10_000)) / sum(costs), "x the time")
    yield Result("Eliminator analyze, a whole round", new_process(_SOLVE)[1], "MB in all", 100)
    yield Result("Eliminator expert_bot, a move", peer_calls(_self_play, 3), "peer calls")
