"""Positions from plain values: the start of a saved game, and the dicts."""

from collections.abc import Mapping
from typing import Any

from cribscore._cards.card import Card
from cribscore._cards.hand import read_card, read_cards, read_items, spell
from cribscore._checks import check_int, check_type
from cribscore._errors import RecordError
from cribscore._plain import plain, read_fields, unpack
from cribscore.classic._count import Counted
from cribscore.classic._position import build_state, build_view
from cribscore.classic._rules import ClassicRules
from cribscore.classic._state import ClassicState, throws
from cribscore.classic._table import counted
from cribscore.classic._view import ClassicView

_START = "dealer", "round", "scores", "hands", "thrown", "crib", "starter", "played", "counts"
_COUNT = "player", "kind", "cards"


def write_start(state: ClassicState) -> dict[str, Any]:
    return {
        "dealer": state.dealer,
        "round": state.round,
        "scores": state.scores,
        "hands": list(map(spell, state.hands)),
        "thrown": list(map(spell, throws(state))),
        "crib": spell(state.crib),
        "starter": plain(state.starter),
        "played": plain(state.played),
        "counts": [
            {"player": seat, "kind": kind, "cards": spell(cards)}
            for seat, kind, cards in counted(state)
        ],
    }


def read_start(rules: ClassicRules, start: Any) -> ClassicState:
    unpack("start", start, *_START)
    return _read_state(rules, start, _COUNT)


def state_from_dict(data: Mapping[str, Any]) -> ClassicState:
    if "seat" in data:
        raise RecordError("it is one seat's view", cure="read it with ClassicView.from_dict")
    return _read_state(read_fields("rules", ClassicRules, data["rules"]), data, (*_COUNT, "score"))


def view_from_dict(data: Mapping[str, Any]) -> ClassicView:
    if "hands" in data:
        raise RecordError("it is a whole state", cure="read it with ClassicState.from_dict")
    rules = read_fields("rules", ClassicRules, data["rules"])
    table = _read_table(rules, data, (*_COUNT, "score"))
    turn = data["phase"], data["player"], data["cards_due"], data["count"]
    own = data["seat"], read_cards(data["hand"]), read_cards(data["thrown"])
    return build_view(rules, *table, *turn, *own)


def _read_state(
    rules: ClassicRules, data: Mapping[str, Any], count_fields: tuple[str, ...]
) -> ClassicState:
    hands, thrown = (list(map(read_cards, _items(data, name))) for name in ("hands", "thrown"))
    table = _read_table(rules, data, count_fields)
    return build_state(rules, *table, hands, thrown, read_cards(data["crib"]))


def _read_table(
    rules: ClassicRules, data: Mapping[str, Any], count_fields: tuple[str, ...]
) -> tuple[int, int, object, Card | None, tuple[tuple[int, Card], ...], tuple[Counted, ...]]:
    def read_play(play: object) -> tuple[int, Card]:
        pair = read_items(play, "a card played", "a seat and a card")
        if len(pair) != 2:
            raise RecordError("a card played is a seat and a card", cure='write it like [0, "5H"]')
        return check_int("a seat", pair[0], 0, rules.players - 1), read_card(pair[1])

    def read_count(count: object) -> Counted:
        seat, kind, cards = unpack("a count", count, *count_fields)[:3]
        seat = check_int("a count's player", seat, 0, rules.players - 1)
        return seat, check_type("a count's kind", kind, str), read_cards(cards)

    starter = None if data["starter"] is None else read_card(data["starter"])
    played = tuple(map(read_play, _items(data, "played")))
    counts = tuple(map(read_count, _items(data, "counts")))
    return data["dealer"], data["round"], data["scores"], starter, played, counts


def _items(data: Mapping[str, Any], name: str) -> tuple[object, ...]:
    value = data[name]
    return read_items(value if type(value) is tuple else check_type(name, value, list), name, "")
