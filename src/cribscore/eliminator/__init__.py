"""Cribb Eliminator: take hands from the ends of four face-up rows, and race to 121."""

from cribscore.eliminator._analysis import analyze
from cribscore.eliminator._rules import EliminatorRules
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take
from cribscore.eliminator._turn import Turn

__all__ = ["EliminatorRules", "EliminatorState", "Take", "Turn", "analyze"]
