"""Opponents for every game. A bot is any function `(state, rng) -> move`.

Each takes a state or the mover's view of one, and uses only what the mover may know. They raise
`IllegalMoveError` if nobody is to move.

>>> from random import Random
>>> from cribscore.boardless import BoardlessState
>>> state = BoardlessState.from_grid("5H TC", starter="5H", drawn="5S", dealer=1)
>>> greedy_bot(state, Random())
Cell(-4, 0)
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from cribscore._chance import pick
from cribscore._errors import wrong_type
from cribscore._protocol import MoveT, Position
from cribscore._steps import lead, mover
from cribscore._variants import find_variant, movers_view, variant_of

__all__ = ["Bot", "expert_bot", "greedy_bot", "planner_bot", "random_bot"]

Bot: TypeAlias = Callable[[Any, Random], Any]
"""A function of a state and a `random.Random` that returns a move."""


def random_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """Any legal move, each equally likely. It plays your own games too."""
    _check_position(state, "legal_moves")
    moves = state.legal_moves()
    if not moves:
        movers_view(state)  # raises, with the reason
    return moves[pick(rng, len(moves))]


def greedy_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """The move that gives the largest lead right now, and of equal moves the first.

    It plays your own games too. In classic cribbage it keeps the four cards that score most.
    """
    variant = find_variant(type(state))
    if variant is not None and variant.greedy is not None:
        move: MoveT = variant.greedy(movers_view(state))
        return move
    _check_position(state, "play")
    seat = mover(state)
    table: Any = state
    return max(state.legal_moves(), key=lambda move: lead(table.play(move).scores, seat))


def planner_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """The fixed yardstick, whose choices are the same in every release.

    In Boardless it plays for the largest lead with each open line valued at its mean over the
    unseen cards. In Eliminator it plays for the best margin over the round, the target aside. In
    classic cribbage it throws by `rank_discards`, and pegs the most that it can at once.
    """
    move: MoveT = variant_of(state).planner(movers_view(state))
    return move


def expert_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """Our strongest bot, which plays for the win. Its choices may improve between releases."""
    move: MoveT = variant_of(state).expert(movers_view(state))
    return move


def _check_position(state: object, method: str) -> None:
    """A quick stand-in for `isinstance` with a protocol, which takes longer than a move."""
    if isinstance(state, type) or not (hasattr(state, method) and hasattr(state, "player")):
        raise wrong_type("state", "a game state, such as BoardlessState.start()", state)
