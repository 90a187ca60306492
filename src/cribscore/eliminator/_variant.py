"""Cribb Eliminator, as shared code knows it."""

from cribscore._protocol.variant import Variant
from cribscore.eliminator import _bots, _encoding, _events, _expert, _reasons, _saved
from cribscore.eliminator._move import Take
from cribscore.eliminator._rules import EliminatorRules
from cribscore.eliminator._state import EliminatorState, read_take, restore, snapshot_of

ELIMINATOR = Variant(
    name=_saved.NAME,
    state=EliminatorState,
    view=EliminatorState,
    rules=EliminatorRules,
    move=Take,
    read_move=read_take,
    players=range(1, 5),
    is_race_alone=True,
    tell=_events.tell,
    write_start=lambda state: _saved.write_start(snapshot_of(state)),
    read_start=lambda rules, start: restore(_saved.read_start(rules, start)),
    encoding=_encoding.ENCODING,
    planner=_bots.planner,
    expert=_expert.expert,
    advise=_expert.advise,
    explain=lambda view, advice, ranked: _reasons.explain(view, advice),
    name_move=_reasons.name_take,
    win_chance=_expert.win_chance,
)
