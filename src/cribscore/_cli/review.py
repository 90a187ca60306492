"""`cribscore review`: the moves of a saved game that cost most."""

import json
from argparse import Namespace
from typing import Any

from cribscore._cli.options import Parser
from cribscore._cli.play.opinions import review_text
from cribscore._cli.play.seats import saved_names, with_scores
from cribscore._cli.play.session import session_for, title
from cribscore._cli.saving import read_game
from cribscore._cli.screen import Screen
from cribscore._game.game import Game
from cribscore.advice import review


def configure(parser: Parser) -> None:
    parser.epilog = "example: cribscore review cribscore-boardless.json"
    parser.add_argument("file", metavar="FILE", help='a saved game, or "-" for standard input')
    parser.add_argument("--json", action="store_true", help="print every move's judgement as JSON")
    Screen.add_flag(parser)


def run(args: Namespace) -> int:
    game = read_game(args.file)
    judgements, names = review(game), saved_names(game)
    if args.json:
        print(json.dumps([judgement.to_dict() for judgement in judgements]))
        return 0
    screen = Screen(args)
    screen.say(_heading(game, names))
    screen.show(f"\n{review_text(judgements, range(len(names)), names, session_for(game))}")
    return 0


def _heading(game: Game[Any], names: list[str]) -> str:
    scores = with_scores(names, game.state.scores)
    return f"{title(game)}{'' if game.state.is_over else ', not finished'}: {scores}."
