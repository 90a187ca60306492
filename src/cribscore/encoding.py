"""Moves, positions and results as numbers, for learning. Trained models depend on these layouts.

>>> from cribscore.boardless import BoardlessState, Cell
>>> state = BoardlessState.from_grid("5H", starter="5H", drawn="TC")
>>> num_actions(state), move_to_action(Cell(0, 1)), len(observe(state, 0))
(81, 41, 1457)
"""

from typing import Any

from cribscore._checks import check_int
from cribscore._draw.text import listed
from cribscore._errors import wrong_type
from cribscore._protocol import MoveT, Position
from cribscore._steps import seen_by
from cribscore._variants import VARIANTS, sides, variant_of

__all__ = ["action_to_move", "move_to_action", "num_actions", "observe", "rewards"]


def num_actions(state: Position[Any]) -> int:
    """How many actions the game has: 81 in Boardless, 140 in Eliminator, 1,378 in classic."""
    return variant_of(state).actions


def move_to_action(move: object) -> int:
    """The number of a built-in game's move. Numbers are in the order of moves."""
    for variant in VARIANTS.values():
        if isinstance(move, variant.move):
            return variant.move_to_action(move)
    raise wrong_type(
        "move", listed([f"a {v.move.__name__}" for v in VARIANTS.values()], "or"), move
    )


def action_to_move(state: Position[MoveT], action: int) -> MoveT:
    """The move that a number means in this state. `play` decides whether it is legal.

    Raises:
        CribError: If `action` is not below `num_actions(state)`.
    """
    variant = variant_of(state)
    move: MoveT = variant.action_to_move(state, check_int("action", action, 0, variant.actions - 1))
    return move


def observe(state: Position[Any], player: int) -> tuple[float, ...]:
    """What the seat `player` may know of a position, as numbers from 0 to 1.

    Each game gives the same count of numbers in every position and under all rules.
    """
    variant = variant_of(state)
    seat = check_int("player", player, 0, state.num_players - 1)
    return variant.observe(seen_by(state, seat), seat)


def rewards(state: Position[Any]) -> tuple[float, ...]:
    """By seat: zeros until the end, and then 1 for each winner, paid equally by the rest.

    Alone in Eliminator, the reward is 1 / turns.
    """
    variant, players = variant_of(state), state.num_players
    if state.winner is None:
        return (0.0,) * players
    if players == 1:
        return (variant.solo_reward(state),)
    won = [side == state.winner for side in sides(state)]
    return tuple(1.0 if each else -sum(won) / (players - sum(won)) for each in won)
