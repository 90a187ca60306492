"""The parts of a position as plain values: the start of a saved game, and the dicts."""

from collections.abc import Mapping
from typing import Any

from cribscore._base.checks import check_int, check_type
from cribscore._base.plain import plain, read_fields, unpack
from cribscore._cards.card import Card
from cribscore._cards.hand import read_card, read_cards, read_items, spell
from cribscore._errors import RecordError
from cribscore.classic._count import Counted
from cribscore.classic._rules import ClassicRules
from cribscore.classic._snapshot import CommonParts, Snapshot, ViewSnapshot

_START = "dealer", "round", "scores", "hands", "thrown", "crib", "starter", "played", "counts"
_COUNT_IN_START = "player", "kind", "cards"
_COUNT_IN_DICT = *_COUNT_IN_START, "score"


def write_start(parts: Snapshot) -> dict[str, Any]:
    """The position from which a saved game starts. Its rules are saved apart from it."""
    common = parts.common
    return {
        "dealer": common.dealer,
        "round": common.round,
        "scores": common.scores,
        "hands": list(map(spell, parts.hands)),
        "thrown": list(map(spell, parts.thrown)),
        "crib": spell(parts.crib),
        "starter": plain(common.starter),
        "played": plain(common.played),
        "counts": [
            {"player": seat, "kind": kind, "cards": spell(cards)}
            for seat, kind, cards in common.counts
        ],
    }


def read_start(rules: ClassicRules, start: Any) -> Snapshot:
    """What `write_start` wrote."""
    unpack("start", start, *_START)
    return _read_state(rules, start, _COUNT_IN_START)


def read_state(data: Mapping[str, Any]) -> Snapshot:
    """What `ClassicState.to_dict` wrote."""
    if "seat" in data:
        raise RecordError("it is one seat's view", cure="read it with ClassicView.from_dict")
    return _read_state(read_fields("rules", ClassicRules, data["rules"]), data, _COUNT_IN_DICT)


def read_view(data: Mapping[str, Any]) -> ViewSnapshot:
    """What `ClassicView.to_dict` wrote."""
    if "hands" in data:
        raise RecordError("it is a whole state", cure="read it with ClassicState.from_dict")
    rules = read_fields("rules", ClassicRules, data["rules"])
    return ViewSnapshot(
        _read_common(rules, data, _COUNT_IN_DICT),
        phase=data["phase"],
        player=data["player"],
        due=data["cards_due"],
        pips=data["count"],
        seat=data["seat"],
        hand=read_cards(data["hand"]),
        thrown=read_cards(data["thrown"]),
    )


def _read_state(
    rules: ClassicRules, data: Mapping[str, Any], count_fields: tuple[str, ...]
) -> Snapshot:
    hands = list(map(read_cards, _items(data, "hands")))
    thrown = list(map(read_cards, _items(data, "thrown")))
    common = _read_common(rules, data, count_fields)
    return Snapshot(common, hands, thrown, crib=read_cards(data["crib"]))


def _read_common(
    rules: ClassicRules, data: Mapping[str, Any], count_fields: tuple[str, ...]
) -> CommonParts:
    def read_play(play: object) -> tuple[int, Card]:
        pair = read_items(play, "a card played", "a seat and a card")
        if len(pair) != 2:
            raise RecordError("a card played is a seat and a card", cure='write it like [0, "5H"]')
        return check_int("a seat", pair[0], 0, rules.players - 1), read_card(pair[1])

    def read_count(count: object) -> Counted:
        seat, kind, cards = unpack("a count", count, *count_fields)[:3]
        seat = check_int("a count's player", seat, 0, rules.players - 1)
        return seat, check_type("a count's kind", kind, str), read_cards(cards)

    return CommonParts(
        rules=rules,
        starter=None if data["starter"] is None else read_card(data["starter"]),
        played=tuple(map(read_play, _items(data, "played"))),
        counts=tuple(map(read_count, _items(data, "counts"))),
        dealer=data["dealer"],
        round=data["round"],
        scores=data["scores"],
    )


def _items(data: Mapping[str, Any], name: str) -> tuple[object, ...]:
    value = data[name]
    return read_items(value if type(value) is tuple else check_type(name, value, list), name, "")
