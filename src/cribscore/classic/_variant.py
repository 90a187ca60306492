"""Classic cribbage, as shared code knows it."""

from cribscore._cards.hand import HAND_SIZE
from cribscore._protocol import Variant
from cribscore.classic import _bots, _encoding, _expert, _saved
from cribscore.classic._lay import Lay
from cribscore.classic._rules import DEALT, SIDES, ClassicRules
from cribscore.classic._state import ClassicState
from cribscore.classic._table import NAME
from cribscore.classic._view import ClassicView


def _longest(rules: ClassicRules) -> tuple[int, int]:
    deals = SIDES[rules.players] * (rules.target - 1) + 1  # each gives a point for its last card
    return (1 + HAND_SIZE) * rules.players * deals, (DEALT[rules.players] + 1) * deals


CLASSIC = Variant(
    name=NAME,
    state=ClassicState,
    view=ClassicView,
    rules=ClassicRules,
    move=Lay,
    players=range(2, 5),
    sides=lambda rules, players: SIDES[players],
    write_start=_saved.write_start,
    read_start=_saved.read_start,
    actions=_encoding.ACTIONS,
    move_to_action=_encoding.move_to_action,
    action_to_move=_encoding.action_to_move,
    observe=_encoding.observe,
    longest=_longest,
    greedy=_bots.greedy,
    planner=_bots.planner,
    expert=_expert.expert,
    advise=_expert.advise,
)
