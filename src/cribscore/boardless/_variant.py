"""Boardless Cribbage, as shared code knows it."""

from cribscore._protocol.variant import Variant
from cribscore.boardless import _bots, _encoding, _events, _expert, _reasons, _saved
from cribscore.boardless._counting import Muggins
from cribscore.boardless._move import Cell, read_cell
from cribscore.boardless._muggins.variant import MUGGINS
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import BoardlessState, restore, snapshot_of

BOARDLESS = Variant(
    name=_saved.NAME,
    state=BoardlessState,
    view=BoardlessState,
    rules=BoardlessRules,
    move=Cell,
    read_move=lambda state, move: read_cell(move),
    players=range(2, 3),
    settlement=Muggins,
    muggins=MUGGINS,
    tell=_events.tell,
    write_start=lambda state: _saved.write_start(snapshot_of(state)),
    read_start=lambda rules, start: restore(_saved.read_start(rules, start)),
    encoding=_encoding.ENCODING,
    greedy=_bots.greedy,
    planner=_bots.planner,
    expert=_expert.expert,
    advise=_expert.advise,
    explain=_reasons.explain,
    win_chance=_expert.win_chance,
)
