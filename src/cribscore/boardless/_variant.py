"""Boardless Cribbage, as shared code knows it."""

from cribscore._protocol import Variant
from cribscore.boardless import _bots, _encoding, _saved
from cribscore.boardless._cell import Cell
from cribscore.boardless._muggins import Muggins
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import NAME, BoardlessState

BOARDLESS = Variant(
    name=NAME,
    state=BoardlessState,
    view=BoardlessState,
    rules=BoardlessRules,
    move=Cell,
    players=range(2, 3),
    settlement=Muggins,
    write_start=_saved.write_start,
    read_start=_saved.read_start,
    actions=_encoding.ACTIONS,
    move_to_action=_encoding.move_to_action,
    action_to_move=_encoding.action_to_move,
    observe=_encoding.observe,
    longest=lambda rules: (24, 25),
    planner=_bots.planner,
    expert=_bots.expert,
    advise=_bots.advise,
)
