"""Opponents for both games. A bot is any function `(state, rng) -> move`.

Among equal moves, every bot but `random_bot` plays the first in `legal_moves` order.

>>> from random import Random
>>> state = BoardlessState.from_grid("5H TC", starter="5H", drawn="5S", dealer=1)
>>> greedy_bot(state, Random())
Cell(-4, 0)
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias, cast

from cribscore import eliminator
from cribscore._game.kinds import built_in
from cribscore._protocol import GameState, MoveT, lead, mover, pick
from cribscore.boardless import BoardlessState
from cribscore.boardless._analysis import strongest_move
from cribscore.boardless._solver.means import mean_gains
from cribscore.eliminator._analysis import margins

__all__ = ["Bot", "expert_bot", "greedy_bot", "planner_bot", "random_bot"]

Bot: TypeAlias = Callable[[Any, Random], Any]


def random_bot(state: GameState[MoveT], rng: Random) -> MoveT:
    """Any legal move, each equally likely."""
    mover(state)
    moves = state.legal_moves()
    return moves[pick(rng, len(moves))]


def greedy_bot(state: GameState[MoveT], rng: Random) -> MoveT:
    """The move that gives the largest lead right now."""
    seat = mover(state)
    return max(state.legal_moves(), key=lambda move: lead(state.play(move).scores, seat))


def planner_bot(state: GameState[MoveT], rng: Random) -> MoveT:
    """The fixed yardstick.

    In Boardless it plays for the largest lead with each open line valued at its mean over the
    unseen cards. In Eliminator it plays for the best margin over the round, the target aside.
    """
    game = built_in(state)
    mover(game)
    values: Sequence[float | Fraction]
    values = mean_gains(game) if isinstance(game, BoardlessState) else margins(game)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def expert_bot(state: GameState[MoveT], rng: Random) -> MoveT:
    """Our strongest bot, which plays for the win. Its choices may improve between releases."""
    game = built_in(state)
    if isinstance(game, BoardlessState):
        return cast(MoveT, strongest_move(game))
    moves = [value.move for value in eliminator.analyze(game)]
    # With three or four players the analysis leaves the target aside.
    return cast(MoveT, next((move for move in moves if game.play(move).is_over), moves[0]))
