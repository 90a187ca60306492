"""Classic cribbage: the ordinary game to 121 for two, three or four, with hidden hands."""

from cribscore.classic._at_table.moves import moves_at_table
from cribscore.classic._count import Count
from cribscore.classic._move import Lay
from cribscore.classic._rules import ClassicRules
from cribscore.classic._state import ClassicState, ClassicView

__all__ = ["ClassicRules", "ClassicState", "ClassicView", "Count", "Lay", "moves_at_table"]
