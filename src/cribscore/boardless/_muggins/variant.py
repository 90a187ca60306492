"""Boardless Cribbage with muggins, as shared code knows it."""

from typing import Any

from cribscore._base.checks import check_type
from cribscore._base.plain import unpack
from cribscore._protocol.variant import Variant
from cribscore.boardless import _bots, _expert, _saved
from cribscore.boardless._move import Cell
from cribscore.boardless._muggins import advice, events
from cribscore.boardless._muggins.state import (
    NAME,
    MugginsState,
    read_move,
    saved_parts,
    with_muggins,
)
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import restore, snapshot_of


def _write_start(state: MugginsState) -> dict[str, Any]:
    table, said = saved_parts(state)
    return {"table": _saved.write_start(snapshot_of(table)), "said": said}


def _read_start(rules: BoardlessRules, start: object) -> MugginsState:
    table, said = unpack("start", start, "table", "said")
    return with_muggins(restore(_saved.read_start(rules, table)), check_type("said", said, list))


MUGGINS = Variant(
    name=NAME,
    state=MugginsState,
    view=MugginsState,
    rules=BoardlessRules,
    move=Cell,
    read_move=read_move,
    players=range(2, 3),
    tell=events.tell,
    write_start=_write_start,
    read_start=_read_start,
    encoding=None,
    sure_move=advice.true_number,
    greedy=advice.counting_truly(_bots.greedy),
    planner=advice.counting_truly(_bots.planner),
    expert=advice.counting_truly(_expert.expert),
    advise=advice.advise,
    explain=advice.explain,
    win_chance=advice.win_chance,
)
