"""Classic cribbage: the ordinary game to 121 for two, three or four, with hidden hands."""

from cribscore.classic._count import Count
from cribscore.classic._lay import Lay
from cribscore.classic._rules import ClassicRules
from cribscore.classic._state import ClassicState
from cribscore.classic._view import ClassicView

__all__ = ["ClassicRules", "ClassicState", "ClassicView", "Count", "Lay"]
