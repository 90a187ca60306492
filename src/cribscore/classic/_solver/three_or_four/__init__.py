"""The expert for three or four players. It does not search the play, or signal to a partner.

For most of a game, choice.py plays for points, by the model in lead.py. Near the end it plays for
the chance to reach the target first, which race.py works out from the model in forecast.py.
"""

from cribscore.classic._solver.three_or_four.choice import advise, expert
from cribscore.classic._solver.three_or_four.lead import pegging_lead
from cribscore.classic._solver.three_or_four.reasons import explain

__all__ = ["advise", "expert", "explain", "pegging_lead"]
