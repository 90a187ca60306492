"""Classic cribbage through the public API: random play, views and guesses."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.games import _random_games
from benchmarks.harness import Result, peer_calls
from cribscore.classic import ClassicRules, ClassicState


def _turns(start: ClassicState, games: int) -> list[tuple[ClassicState, int]]:
    """Each position of some random games, with the seat to move."""
    rng, turns = Random(1), []
    for _ in range(games):
        state = start.sample(rng)
        while state.player is not None:
            turns.append((state, state.player))
            state = state.play(rng.choice(state.legal_moves())).sample(rng)
    return turns


def _measure(players: int) -> Iterator[Result]:
    start, rng = ClassicState.start(ClassicRules(players=players)), Random(1)
    turns = _turns(start, 30)
    views = [state.seen_by(seat) for state, seat in turns]
    for name, work, must, aim in (
        ("a random move", partial(_random_games, start, 60), 0.4, 0.15),
        ("seen_by", lambda: len([state.seen_by(seat) for state, seat in turns]), 0.2, None),
        ("guess", lambda: len([view.guess(rng) for view in views]), 1, None),
    ):
        work()
        yield Result(f"Classic for {players}, {name}", peer_calls(work), "peer calls", must, aim)


def measure() -> Iterator[Result]:
    for players in (2, 4):
        yield from _measure(players)
