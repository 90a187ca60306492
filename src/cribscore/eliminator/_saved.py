"""The saved forms of a position: the start of a saved game, and a dict."""

from collections.abc import Mapping
from typing import Any

from cribscore._base.checks import check_int
from cribscore._base.plain import read_fields, state_dict, unpack
from cribscore._cards.hand import Hand, parse_cards, read_cards, spell
from cribscore._protocol.state import Position
from cribscore._scoring.totals import read_full_hand
from cribscore.eliminator._move import Take
from cribscore.eliminator._rows import read_rows
from cribscore.eliminator._rules import EliminatorRules
from cribscore.eliminator._snapshot import CountedHand, Snapshot

NAME = "eliminator"

_START_FIELDS = "phase", "rows", "pending", "scores", "first", "round", "turns", "last_turn"
_DICT_FIELDS = "phase", "rows", "pending", "discards", "first", "round", "turns", "last_turn"


def write_start(snapshot: Snapshot) -> dict[str, Any]:
    """The "start" of a saved game."""
    last_turn = None
    if snapshot.last is not None:
        seat, cards, starter = snapshot.last
        last_turn = {"player": seat, "hand": str(Hand(cards, starter))}
    return {
        "phase": snapshot.phase,
        "rows": [spell(row) for row in snapshot.rows],
        "pending": spell(snapshot.pending),
        "scores": snapshot.scores,
        "first": snapshot.first,
        "round": snapshot.round,
        "turns": snapshot.turns,
        "last_turn": last_turn,
    }


def read_start(rules: EliminatorRules, start: object) -> Snapshot:
    """What `write_start` wrote. The position is checked when a state is made from it."""
    phase, rows, pending, scores, first, number, turns, last = unpack(
        "start", start, *_START_FIELDS
    )
    if last is not None:
        last = _read_last(rules, *unpack("last_turn", last, "player", "hand"))
    rows, pending = read_rows(rows), parse_cards(pending)
    return Snapshot(rules, phase, rows, pending, scores, first, number, turns, last)


def write_dict(state: Position[Take]) -> dict[str, Any]:
    """A state's `to_dict`. Each field is the property of that name."""
    return state_dict(NAME, state, **{name: getattr(state, name) for name in _DICT_FIELDS})


def read_dict(data: Mapping[str, Any]) -> Snapshot:
    """The fields of `write_dict` that decide the position."""
    rules = read_fields("rules", EliminatorRules, data["rules"])
    last = data["last_turn"]
    if last is not None:
        player, hand, _ = unpack("last_turn", last, "player", "hand", "score")
        last = _read_last(rules, player, hand)
    return Snapshot(
        rules=rules,
        phase=data["phase"],
        rows=read_rows(data["rows"]),
        pending=read_cards(data["pending"]),
        scores=data["scores"],
        first=data["first"],
        round=data["round"],
        turns=data["turns"],
        last=last,
    )


def _read_last(rules: EliminatorRules, player: object, hand: Any) -> CountedHand:
    seat = check_int("the last turn's player", player, 0, rules.players - 1)
    cards, starter = read_full_hand(Hand.parse(hand), None, any_size=False)
    return seat, cards, starter
