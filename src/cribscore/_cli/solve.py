"""`cribscore solve`: the best moves for an Eliminator layout."""

import json
import re
from argparse import Namespace
from typing import Any

from cribscore._cards.hand import spell
from cribscore._checks import check_int
from cribscore._cli.options import Parser, rules_from
from cribscore._cli.screen import Screen
from cribscore._cli.table_input import add_source, read_table
from cribscore._draw.text import table
from cribscore._protocol import MoveValue
from cribscore.eliminator import EliminatorRules, EliminatorState, Take, analyze

_RACE = {1.0: "forced win", 0.0: "forced loss", None: ""}


def configure(parser: Parser) -> None:
    parser.epilog = 'example: cribscore solve "5S JS / 2C 5C / 9H 5D / KD 5H" --scores 95 120'
    add_source(parser, 'four rows on lines or between "/", each with its uncovered card last')
    add = parser.add_argument
    add("--scores", nargs="+", default=[], metavar="N", help="the scores, by seat (all 0)")
    add("--player", type=int, default=0, metavar="SEAT", help="the seat to move, from 0 (0)")
    add("--top", type=int, default=5, metavar="N", help="how many moves to list (5)")
    add("--json", action="store_true", help="print JSON")
    Screen.add_flag(parser)
    parser.add_rules(eliminator=EliminatorRules)


def run(args: Namespace) -> int:
    scores: list[int] = []
    for word in args.scores:
        if re.fullmatch(r"(-?\d{1,9}[,\s]*+)++", word):
            scores += map(int, re.findall(r"-?\d+", word))
        else:  # rows that follow --scores are swept up with its numbers
            args.rows.append(word)
    top = check_int("--top", args.top, 1, 10**6)
    rules = rules_from(args, EliminatorRules, players=len(scores) or 2)
    rows = read_table(args)
    state = EliminatorState.from_rows(rows, scores=scores or None, player=args.player, rules=rules)
    moves = [_as_dict(state, value) for value in analyze(state)[:top]]
    if args.json:
        print(json.dumps(moves))
        return 0
    lines = [("move", "take", "starter", "points", "margin", "")]
    for move in moves:
        hand = move["move"], spell(move["cards"]), move["starter"] or "drawn"
        points = "" if move["points"] is None else str(move["points"])
        lines.append((*hand, points, f"{move['margin']:+.2f}", _RACE[move["win_chance"]]))
    Screen(args).show(
        f"{state}\n\n{table(lines, '<<<>><')}\n\n"
        "margin is the mover's lead over the rest of the round, with best play."
    )
    return 0


def _as_dict(state: EliminatorState, value: MoveValue[Take]) -> dict[str, Any]:
    hand, turn = state.hand_for(value.move), state.play(value.move).last_turn
    return {
        "move": str(value.move),
        "cards": list(map(str, hand)),
        "starter": hand.starter and str(hand.starter),
        "points": turn and turn.score.total,
        "margin": value.margin,
        "win_chance": value.win_chance,
    }
