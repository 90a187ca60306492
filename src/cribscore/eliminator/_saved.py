"""A position as the start of a saved game."""

from typing import Any

from cribscore._cards.hand import parse_cards, spell
from cribscore._plain import unpack
from cribscore.eliminator._rows import read_rows
from cribscore.eliminator._rules import EliminatorRules
from cribscore.eliminator._state import EliminatorState, build_state
from cribscore.eliminator._turn import read_count


def write_start(state: EliminatorState) -> dict[str, Any]:
    last = state.last_turn
    return {
        "phase": state.phase,
        "rows": [spell(row) for row in state.rows],
        "pending": spell(state.pending),
        "scores": state.scores,
        "first": state.first,
        "round": state.round,
        "turns": state.turns,
        "last_turn": last and {"player": last.player, "hand": str(last.hand)},
    }


def read_start(rules: EliminatorRules, start: object) -> EliminatorState:
    names = "phase", "rows", "pending", "scores", "first", "round", "turns", "last_turn"
    phase, rows, pending, scores, first, number, turns, last = unpack("start", start, *names)
    if last is not None:
        last = read_count(rules, *unpack("last_turn", last, "player", "hand"))
    table = phase, read_rows(rows), parse_cards(pending)
    return build_state(rules, *table, scores, first, number, turns, last)
