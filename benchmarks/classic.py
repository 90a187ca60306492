"""Classic cribbage through the public API: random play, views and guesses."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from typing import Literal

from benchmarks.games import _random_games
from benchmarks.harness import Result, peer_calls
from cribscore import compiled, score_hand
from cribscore.bots import expert_bot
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

    def guesses(opponent: Literal["random", "skilled"]) -> int:
        return len([view.guess(rng, opponent=opponent) for view in views])

    for name, work, must, aim in (
        ("a random move", partial(_random_games, start, 60), 0.4, 0.15),
        ("seen_by", lambda: len([state.seen_by(seat) for state, seat in turns]), 0.2, None),
        ("a random guess", partial(guesses, "random"), 1, None),
        ("a skilled guess", partial(guesses, "skilled"), 3, 1),
    ):
        work()
        yield Result(f"Classic for {players}, {name}", peer_calls(work), "peer calls", must, aim)


def _mean_hands(players: int, deals: int = 4000) -> Iterator[Result]:
    """The mean score of the hands that the expert keeps, and of those guessed for it at the cut."""
    rng, points = Random(1), defaultdict[str, list[int]](list)
    for deal in range(deals):
        state = ClassicState.start(ClassicRules(players=players), dealer=deal % players).sample(rng)
        while state.phase == "throw":
            state = state.play(expert_bot(state, rng))
        state = state.sample(rng)
        view = state.seen_by(0)
        for name, each in (
            ("kept by the expert", state),
            ("in a random guess", view.guess(rng, opponent="random")),
            ("in a skilled guess", view.guess(rng, opponent="skilled")),
        ):
            points[name].append(score_hand(each.hands[1], state.starter))
    for name, scores in points.items():
        yield Result(f"Classic for {players}, a hand {name}", fmean(scores), "points")


def measure() -> Iterator[Result]:
    for players in (2, 4):
        yield from _measure(players)
        if compiled:  # pure Python would take many minutes to find the same means
            yield from _mean_hands(players)
