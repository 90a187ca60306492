"""The Boardless expert."""

from collections.abc import Iterator
from random import Random

from benchmarks.harness import Result, peer_calls
from cribscore import Game
from cribscore._kernel import compiled
from cribscore.advice import advise
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot


def _expert_moves() -> list[BoardlessState]:
    states, rng = [], Random()
    for seed in range(10):
        game = Game(BoardlessState.start(), seed)
        while not game.state.is_over:
            states.append(game.state)
            game.play(expert_bot(game.state, rng))
    return states


def measure() -> Iterator[Result]:
    states, rng = _expert_moves(), Random()
    cost = peer_calls(lambda: len([expert_bot(state, rng) for state in states]), 3)
    targets = (60, 20) if compiled else (750, None)
    yield Result("Boardless expert_bot, a move", cost, "peer calls", *targets)
    cost = peer_calls(lambda: len([advise(state) for state in states[:48]]), 3)
    yield Result("Boardless advise, a position", cost, "peer calls")
