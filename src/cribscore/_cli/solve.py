"""`cribscore solve`: the best moves for an Eliminator layout or a Boardless grid."""

import json
import re
from argparse import Namespace
from typing import Any

from cribscore._base.checks import check_int
from cribscore._cards.hand import spell
from cribscore._cards.notation import split_rows
from cribscore._cli.count import picture_by_roles
from cribscore._cli.options import Parser, refuse
from cribscore._cli.positions import add_source, grid_from, layout_from, read_table
from cribscore._cli.reading.looks import holds_cards
from cribscore._cli.screen import Screen
from cribscore._draw.pictures import grid_text
from cribscore._draw.text import percent, table
from cribscore._errors import CribError
from cribscore._protocol.opinions import MoveValue
from cribscore.advice import advise
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.boardless._rules import SIDE
from cribscore.eliminator import EliminatorRules, EliminatorState, Take, analyze

_RACE = {1.0: "forced win", 0.0: "forced loss", None: ""}


def configure(parser: Parser) -> None:
    parser.epilog = (
        'examples:\n  cribscore solve "5S JS / 2C 5C / 9H 5D / KD 5H" --scores 95 120\n'
        '  cribscore solve "5H TC . / 5S . 8D" --starter 5H --drawn 5D'
    )
    add_source(parser, 'the rows, with "/" between them (in Eliminator, each uncovered card last)')
    add = parser.add_argument
    add(
        "--scores",
        nargs="+",
        default=[],
        metavar="N",
        help="Eliminator: each player's score (default: 0)",
    )
    add(
        "--player",
        type=int,
        metavar="SEAT",
        help="Eliminator: who is to move, counting from 0 (default: 0)",
    )
    add("--starter", metavar="CARD", help="Boardless: the starter, unless it is in [brackets]")
    add("--drawn", metavar="CARD", help="Boardless: the card to lay")
    add("--top", type=int, default=5, metavar="N", help="how many moves to list (default: 5)")
    add("--json", action="store_true", help="print the moves as JSON")
    Screen.add_flag(parser)
    parser.add_rules(boardless=BoardlessRules, eliminator=EliminatorRules)


def run(args: Namespace) -> int:
    scores: list[int] = []
    for word in args.scores:
        if re.match(r"(?=-?\d)(?:-?\d{1,9}[,\s]*+)*+\Z", word):
            scores += map(int, re.findall(r"-?\d+", word))
        else:  # rows that follow --scores are swept up with its numbers
            args.rows.append(word)
    args.scores = scores or None
    top = check_int("--top", args.top, 1, 10**6)
    written = read_table(args)
    typed_grid = args.starter is not None or args.drawn is not None
    game = written.game or ("boardless" if typed_grid else "eliminator")
    if game == "boardless":
        refuse(args, ["scores", "player"], "in Boardless Cribbage")
        moves, text = _advise_grid(grid_from(written, args, args.drawn), top)
    elif game == "eliminator":
        refuse(args, ["starter", "drawn"], "in Eliminator")
        if sum(map(holds_cards, split_rows(written.text))) == SIDE:
            raise CribError(
                "a layout has 4 rows, not 5",
                cure="for a Boardless grid, give --starter and --drawn",
            )
        moves, text = _solve_layout(layout_from(written, args), top)
    else:
        raise CribError(f"the saved game is {game}", cure="give a Boardless or Eliminator game")
    if args.json:
        print(json.dumps(moves))
    else:
        Screen(args).show(text)
    return 0


def _advise_grid(state: BoardlessState, top: int) -> tuple[list[dict[str, Any]], str]:
    if state.is_over:
        raise CribError("the grid is full", cure="cribscore count gives its totals")
    if state.drawn is None:
        raise CribError("which card is to be laid? Name it with --drawn")
    ranked = advise(state)[:top]
    lines = [("cell", "win chance", "margin")]
    for each in ranked:
        chance = "" if each.win_chance is None else percent(each.win_chance, each.exact)
        lines.append((str(each.move), chance, f"{each.margin:+.2f}"))
    sure = "Both are exact." if ranked[0].exact else "Both figures are estimates."
    text = (
        f"{grid_text(picture_by_roles(state))}\n\n{table(lines, '>>>')}\n\n"
        f"A cell is a row, then a column. margin is the mover's expected final lead.\n{sure}"
    )
    return [each.to_dict() for each in ranked], text


def _solve_layout(state: EliminatorState, top: int) -> tuple[list[dict[str, Any]], str]:
    moves = [_as_dict(state, value) for value in analyze(state)[:top]]
    lines = [("move", "take", "starter", "points", "margin", "")]
    for move in moves:
        hand = move["move"], spell(move["cards"]), move["starter"] or "drawn"
        points = "" if move["points"] is None else str(move["points"])
        lines.append((*hand, points, f"{move['margin']:+.2f}", _RACE[move["win_chance"]]))
    text = (
        f"{state}\n\n{table(lines, '<<<>><')}\n\n"
        "margin is the mover's lead over the rest of the round, with best play."
    )
    return moves, text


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
