"""Cribb Eliminator, as shared code knows it."""

from cribscore._cards.card import DECK
from cribscore._protocol import Variant
from cribscore.eliminator import _bots, _encoding, _saved
from cribscore.eliminator._rules import TURNS, EliminatorRules
from cribscore.eliminator._state import NAME, EliminatorState
from cribscore.eliminator._take import Take


def _longest(rules: EliminatorRules) -> tuple[int, int]:
    rounds = rules.players * rules.target  # the rules set no bound; this allows a point a round
    return TURNS * rounds, (len(DECK) + 1) * rounds


ELIMINATOR = Variant(
    name=NAME,
    state=EliminatorState,
    view=EliminatorState,
    rules=EliminatorRules,
    move=Take,
    players=range(1, 5),
    write_start=_saved.write_start,
    read_start=_saved.read_start,
    actions=_encoding.ACTIONS,
    move_to_action=_encoding.move_to_action,
    action_to_move=_encoding.action_to_move,
    observe=_encoding.observe,
    solo_reward=_encoding.solo_reward,
    longest=_longest,
    planner=_bots.planner,
    expert=_bots.expert,
    advise=_bots.advise,
)
