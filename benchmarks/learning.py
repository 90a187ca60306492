"""A step of an environment, with its observation and its mask, as a learner pays for it."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np
import pyspiel

import cribscore.adapters.openspiel  # noqa: F401  # registers the games
from benchmarks.harness import Result, peer_calls
from cribscore import GameState
from cribscore.adapters import gymnasium, pettingzoo
from cribscore.boardless import BoardlessState
from cribscore.bots import random_bot
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState
from cribscore.vector import VectorEnv

_GAMES = 256
_STARTS = {
    "Boardless": BoardlessState.start(),
    "Eliminator": EliminatorState.start(),
    "Classic": ClassicState.start(),
}


def _vector_steps(start: GameState[Any], steps: int = 120) -> Callable[[], int]:
    """Random actions are chosen once and then replayed, so that choosing them is not timed."""
    games, rng, script = VectorEnv(start, _GAMES, seed=0), Random(1), []
    step = games.reset()
    for _ in range(steps):
        script.append(np.array([rng.choice(mask.nonzero()[0]) for mask in step.masks]))
        step = games.step(script[-1])

    def replay() -> int:
        games = VectorEnv(start, _GAMES, seed=0)
        games.reset()
        for actions in script:
            games.step(actions)
        return _GAMES * steps

    return replay


def _gymnasium_steps(start: GameState[Any], episodes: int = 100) -> Callable[[], int]:
    """Whole episodes, replayed in the same way. A step has the opponent's reply in it."""
    table, rng = gymnasium.env(start, opponent=random_bot), Random(1)
    script: list[list[int]] = [[] for _ in range(episodes)]
    for seed, actions in enumerate(script):
        table.reset(seed=seed)
        while table.action_masks().any():
            actions.append(rng.choice(table.action_masks().nonzero()[0]))
            table.step(actions[-1])

    def replay() -> int:
        for seed, actions in enumerate(script):
            table.reset(seed=seed)
            for action in actions:
                table.action_masks()
                table.step(action)
        return sum(map(len, script))

    return replay


def _pettingzoo_steps(start: GameState[Any], episodes: int = 40) -> Callable[[], int]:
    """Whole episodes, replayed in the same way. The steps of finished agents are not counted."""
    table, rng = pettingzoo.env(start), Random(1)
    script: list[list[int | None]] = [[] for _ in range(episodes)]
    for seed, actions in enumerate(script):
        table.reset(seed=seed)
        for _ in table.agent_iter():
            seen, _, done, _, _ = table.last()
            actions.append(None if done else rng.choice(seen["action_mask"].nonzero()[0]))
            table.step(actions[-1])

    def replay() -> int:
        for seed, actions in enumerate(script):
            table.reset(seed=seed)
            for _, action in zip(table.agent_iter(), actions, strict=True):
                table.last()
                table.step(action)
        return sum(len(actions) - start.num_players for actions in script)

    return replay


def _openspiel_steps(game: Any, moves: int = 1000) -> int:
    """Random games through OpenSpiel. Dealing is timed too, but only players' moves are counted."""
    rng, made = Random(1), 0
    while made < moves:
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                state.legal_actions_mask()
                made += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return made


def measure() -> Iterator[Result]:
    for name, start in _STARTS.items():
        cost = peer_calls(_vector_steps(start), rounds=5)
        yield Result(f"{name}, a VectorEnv step of each of 256", cost, "peer calls", 0.8, 0.25)
    for name, start in _STARTS.items():
        cost = peer_calls(_gymnasium_steps(start), rounds=5)
        yield Result(f"{name}, a Gymnasium step against random_bot", cost, "peer calls", 2.5)
    for name, start in _STARTS.items():
        cost = peer_calls(_pettingzoo_steps(start), rounds=5)
        yield Result(f"{name}, a PettingZoo step with last()", cost, "peer calls", 2, 1)
    games = {name: f"cribscore_{name.lower()}" for name in _STARTS}
    games["OpenSpiel's compiled crazy_eights"] = "crazy_eights"
    for name, game in games.items():
        cost = peer_calls(partial(_openspiel_steps, pyspiel.load_game(game)), rounds=5)
        yield Result(f"{name}, an OpenSpiel step", cost, "peer calls")
