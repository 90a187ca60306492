"""The two built-in games, for code that treats each in its own way."""

from typing import TypeAlias

from cribscore._errors import wrong_type
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorState

BuiltIn: TypeAlias = BoardlessState | EliminatorState


def built_in(state: object) -> BuiltIn:
    """Accept a state of either game."""
    if not isinstance(state, BuiltIn):
        raise wrong_type("state", "a BoardlessState or an EliminatorState", state)
    return state
