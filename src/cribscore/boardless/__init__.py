"""Boardless Cribbage: two players build a 5x5 square, and count its rows against its columns."""

from cribscore.boardless._analysis import analyze
from cribscore.boardless._cell import Cell
from cribscore.boardless._lines import Line
from cribscore.boardless._muggins import Muggins
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import BoardlessState

__all__ = ["BoardlessRules", "BoardlessState", "Cell", "Line", "Muggins", "analyze"]
