"""Cribb Eliminator: take hands from the ends of four face-up rows, and race to 121."""

import sys

from cribscore.eliminator import _move
from cribscore.eliminator._analysis import analyze
from cribscore.eliminator._move import Take, Turn
from cribscore.eliminator._rules import EliminatorRules
from cribscore.eliminator._state import EliminatorState

__all__ = ["EliminatorRules", "EliminatorState", "Take", "Turn", "analyze"]

# The pickles of 0.1.0 name the private modules of that release. These have moved since.
sys.modules.update({f"{__name__}._take": _move, f"{__name__}._turn": _move})
