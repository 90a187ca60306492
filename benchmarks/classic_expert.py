"""What a decision of the classic expert costs, over whole games against itself."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks.harness import Result, peer_calls
from cribscore import Game, compiled
from cribscore.advice import advise
from cribscore.bots import expert_bot
from cribscore.classic import ClassicRules, ClassicState, ClassicView

_GAMES = 20 if compiled else 2
_TARGETS = (40, 5) if compiled else (5000, 1000)
_TARGETS_FOR_TWO = (20, 10) if compiled else _TARGETS


def _decisions(players: int) -> list[ClassicView]:
    views, rng = [], Random()
    for seed in range(_GAMES):
        game = Game(ClassicState.start(ClassicRules(players=players)), seed)
        while (seat := game.state.player) is not None:
            views.append(game.state.seen_by(seat))
            game.play(expert_bot(views[-1], rng))
    return views


def _cost(decide: Callable[[ClassicView], object], views: list[ClassicView]) -> float:
    return peer_calls(lambda: len([decide(view) for view in views]), 3)


def measure() -> Iterator[Result]:
    views, expert = _decisions(2), partial(expert_bot, rng=Random())
    for name, decide in ("expert_bot", expert), ("advise", advise):
        cost = _cost(decide, views)
        yield Result(f"Classic {name}, a move", cost, "peer calls", *_TARGETS_FOR_TWO)
    for players in 3, 4:
        name, cost = f"Classic expert_bot, {players} players", _cost(expert, _decisions(players))
        yield Result(f"{name}, a move", cost, "peer calls", *_TARGETS)
