"""The expert for three or four players. docs/experts/three-or-four.md explains the method."""

from cribscore.classic._solver.three_or_four.choice import advise, expert
from cribscore.classic._solver.three_or_four.lead import pegging_lead
from cribscore.classic._solver.three_or_four.reasons import explain

__all__ = ["advise", "expert", "explain", "pegging_lead"]
