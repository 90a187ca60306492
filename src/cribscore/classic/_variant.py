"""Classic cribbage, as shared code knows it."""

from cribscore._protocol.variant import Variant
from cribscore.classic import _bots, _drawing, _encoding, _events, _expert, _reasons, _saved
from cribscore.classic._move import Lay, read_lay
from cribscore.classic._position import NAME
from cribscore.classic._rules import SIDES, ClassicRules
from cribscore.classic._state import ClassicState, ClassicView, restore, retell, snapshot_of

CLASSIC = Variant(
    name=NAME,
    state=ClassicState,
    view=ClassicView,
    rules=ClassicRules,
    move=Lay,
    read_move=lambda state, move: read_lay(move),
    players=range(2, 5),
    sides=lambda rules, players: SIDES[players],
    private_fields=("seat", "hand", "thrown", "legal_moves"),
    deal_of=lambda state: state.round,
    retell=retell,
    spectators_text=_drawing.spectators_text,
    tell=_events.tell,
    write_start=lambda state: _saved.write_start(snapshot_of(state)),
    read_start=lambda rules, start: restore(_saved.read_start(rules, start)),
    encoding=_encoding.ENCODING,
    greedy=_bots.greedy,
    planner=_bots.planner,
    expert=_expert.expert,
    advise=_expert.advise,
    explain=lambda view, advice, ranked: _reasons.explain(view, advice),
    win_chance=_expert.win_chance,
)
