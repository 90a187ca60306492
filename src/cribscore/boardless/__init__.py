"""Boardless Cribbage: two players build a 5x5 square, and count its rows against its columns."""

import sys

from cribscore.boardless import _counting, _move
from cribscore.boardless._analysis import analyze
from cribscore.boardless._counting import Line, Muggins
from cribscore.boardless._move import Cell
from cribscore.boardless._muggins.state import Asked, MugginsState
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import BoardlessState

__all__ = [
    "Asked",
    "BoardlessRules",
    "BoardlessState",
    "Cell",
    "Line",
    "Muggins",
    "MugginsState",
    "analyze",
]

# The pickles of 0.1.0 name the private modules of that release. These have moved since.
sys.modules.update({f"{__name__}._cell": _move, f"{__name__}._lines": _counting})
