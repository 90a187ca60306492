"""The Boardless bots, and the values that a search asks for."""

from collections.abc import Iterator
from random import Random

from benchmarks.harness import Result, peer_calls
from cribscore import Game
from cribscore._kernel import compiled
from cribscore.advice import advise, win_chance
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot, greedy_bot, planner_bot


def _expert_moves() -> list[BoardlessState]:
    states, rng = [], Random()
    for seed in range(10):
        game = Game(BoardlessState.start(), seed)
        while not game.state.is_over:
            states.append(game.state)
            game.play(expert_bot(game.state, rng))
    return states


def _with_kernel(must: float, aim: float) -> tuple[float | None, float | None]:
    return (must, aim) if compiled else (None, None)


def measure() -> Iterator[Result]:
    states, rng = _expert_moves(), Random()
    cost = peer_calls(lambda: len([expert_bot(state, rng) for state in states]), 3)
    targets = (60, 20) if compiled else (750, None)
    yield Result("Boardless expert_bot, a move", cost, "peer calls", *targets)
    cost = peer_calls(lambda: len([advise(state) for state in states[:48]]), 3)
    yield Result("Boardless advise, a position", cost, "peer calls")

    for bot in greedy_bot, planner_bot:
        cost = peer_calls(lambda bot=bot: len([bot(state, rng) for state in states]))
        yield Result(f"Boardless {bot.__name__}, a move", cost, "peer calls", *_with_kernel(4, 1.5))

    # Every move that a search would try, in every position of the games.
    tries = [(state, move) for state in states for move in state.distinct_moves()]
    targets = _with_kernel(0.5, 0.15)
    cost = peer_calls(lambda: len([win_chance(state.play(move)) for state, move in tries]))
    yield Result("Boardless play and win_chance", cost, "peer calls", *targets)
    cost = peer_calls(lambda: len([state.play(move).expected_scores() for state, move in tries]))
    yield Result("Boardless play and expected_scores", cost, "peer calls", *targets)
    cost = peer_calls(lambda: len([state.distinct_moves() for state in states]))
    yield Result("Boardless distinct_moves", cost, "peer calls")
