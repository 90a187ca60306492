"""The saved form of each game's start position."""

from dataclasses import asdict
from typing import Any

from cribscore._cards.card import Card
from cribscore._cards.hand import Hand, parse_cards, spell
from cribscore._checks import check_int, check_type
from cribscore._errors import RecordError
from cribscore._game.fields import unpack
from cribscore._scoring.totals import read_full_hand
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, Muggins
from cribscore.boardless._state import build_state as build_boardless
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.eliminator._rows import read_rows
from cribscore.eliminator._state import build_state as build_eliminator


def write_boardless(state: BoardlessState) -> dict[str, Any]:
    return {
        "dealer": state.dealer,
        "grid": {str(cell): str(card) for cell, card in state.grid.items()},
        "drawn": state.drawn and str(state.drawn),
        "muggins": state._muggins and asdict(state._muggins),
    }


def read_boardless(rules: BoardlessRules, start: object) -> BoardlessState:
    dealer, grid, drawn, muggins = unpack("start", start, "dealer", "grid", "drawn", "muggins")
    cards = {}
    for cell, card in check_type("grid", grid, dict).items():
        if Cell.parse(cell) in cards:
            raise RecordError(f"the grid has the cell {Cell.parse(cell)} twice")
        cards[Cell.parse(cell)] = Card.parse(card)
    return build_boardless(
        rules,
        dealer,
        cards,
        None if drawn is None else Card.parse(drawn),
        None if muggins is None else read_muggins(muggins),
    )


def read_muggins(muggins: object) -> Muggins:
    return Muggins(*unpack("muggins", muggins, "claims", "calls"))


def write_eliminator(state: EliminatorState) -> dict[str, Any]:
    last = state.last_turn
    return {
        "phase": state._phase,
        "rows": [spell(row) for row in state.rows],
        "pending": spell(state.pending),
        "scores": state.scores,
        "first": state.first,
        "round": state.round,
        "turns": state.turns,
        "last_turn": last and {"player": last.player, "hand": str(last.hand)},
    }


def read_eliminator(rules: EliminatorRules, start: object) -> EliminatorState:
    names = "phase", "rows", "pending", "scores", "first", "round", "turns", "last_turn"
    phase, rows, pending, scores, first, number, turns, last = unpack("start", start, *names)
    if last is not None:
        player, hand = unpack("last_turn", last, "player", "hand")
        seat = check_int("the last turn's player", player, 0, rules.players - 1)
        last = seat, *read_full_hand(Hand.parse(hand), None, any_size=False)
    table = check_type("phase", phase, str), read_rows(rows), parse_cards(pending)
    return build_eliminator(rules, *table, scores, first, number, turns, last)
