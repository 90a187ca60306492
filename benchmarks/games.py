"""Random play through the protocol."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from benchmarks.harness import Result, peer_calls
from cribscore import Game, GameState, compiled
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState


def _random_games(start: GameState[Any], games: int) -> int:
    rng, moves = Random(1), 0
    for _ in range(games):
        state = start.sample(rng)
        while legal := state.legal_moves():
            state = state.play(rng.choice(legal)).sample(rng)
            moves += 1
        if state.winner is None:
            raise SystemExit("a game ended with no winner")
    return moves


def _largest_state(start: GameState[Any]) -> int:
    """The most bytes that any state in 50 games holds beyond its parent."""
    largest, rng = 0, Random(1)
    for _ in range(50):
        state = start.sample(rng)
        while legal := state.legal_moves():
            move = rng.choice(legal)
            state.play(move)  # fill the shared tables first
            tracemalloc.start()
            kept = [state.play(move) for _ in range(50)]
            largest = max(largest, tracemalloc.get_traced_memory()[0] // len(kept))
            tracemalloc.stop()
            state = kept[0].sample(rng)
    return largest


def _load_cost(target: int) -> float:
    game, rng = Game(EliminatorState.start(EliminatorRules(target=target)), seed=1), Random(1)
    while legal := game.state.legal_moves():
        game.play(rng.choice(legal))
    text = game.to_json()
    return peer_calls(lambda: len(Game.from_json(text).history), rounds=5)


def measure() -> Iterator[Result]:
    starts = {"Boardless": BoardlessState.start(), "Eliminator": EliminatorState.start()}
    must, aim = (0.25, 0.06) if compiled else (0.3, 0.1)
    for name, start in starts.items():
        work = partial(_random_games, start, 600)
        work()
        yield Result(f"{name}, a random move", peer_calls(work), "peer calls", must, aim)
        yield Result(f"{name}, the largest kept state", _largest_state(start), "bytes", 1000)
    growth = _load_cost(10_000) / _load_cost(1000)
    yield Result("loading a step of a game ten times as long", growth, "x the time")
