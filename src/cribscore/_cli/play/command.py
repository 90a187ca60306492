"""The arguments of `cribscore play`, and making sure that no way out loses the game."""

import io
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from cribscore._cli.files import set_encoding
from cribscore._cli.games import BOT_NAMES, add_game_rules, check_seats, start_from
from cribscore._cli.options import Parser, given_rules, refuse
from cribscore._cli.play.keeper import Keeper
from cribscore._cli.play.seats import default_players, saved_players, take_seats
from cribscore._cli.play.session import session_for
from cribscore._cli.saving import STOP_SIGNALS, on_stop_signals, read_game
from cribscore._cli.screen import Screen
from cribscore._draw.text import listed
from cribscore._errors import CribError
from cribscore._game.game import Game
from cribscore._variants import VARIANTS, game_name

_EPILOG = """\
examples:
  cribscore play classic                    you against the expert
  cribscore play classic human level2       an easier opponent
  cribscore play boardless human=North human=South --manual
  cribscore play eliminator human=North human=South greedy --target 61
  cribscore play --resume cribscore-boardless.json

during a game, type:
  hint          the expert's move
  why [MOVE]    the reasons for that move, or for one that you name
  undo          take back what you last typed
  fix 5H 5D     with --manual: the card typed as 5H is really 5D
  rules         how to play
  save [FILE]   save and play on
  quit          save and leave, as Ctrl-C does"""


def configure(parser: Parser) -> None:
    parser.usage = f"cribscore play {{{','.join(VARIANTS)}}} [PLAYER ...] [options]"
    parser.epilog = _EPILOG
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="PLAYER",
        help=f"who takes each seat: human, human=NAME, {BOT_NAMES} (default: human expert)",
    )
    add("--seed", type=int, metavar="N", help="the same seed deals the same cards (default: any)")
    add(
        "--manual",
        action="store_true",
        help="Boardless and Eliminator: play with real cards, and type them as they come",
    )
    add("--muggins", action="store_true", help="Boardless: people count their own lines")
    add("--resume", metavar="FILE", help="go on with a saved game")
    add("--save", metavar="FILE", help="save the game in this new file after each move")
    Screen.add_flag(parser)
    add_game_rules(parser)


def run(args: Namespace) -> int:
    args.game = (
        args.words.pop(0).lower() if args.words and args.words[0].lower() in VARIANTS else None
    )
    game = _new_game(args) if args.resume is None else _saved_game(args)
    keeper = Keeper(game, args.resume and Path(args.resume))  # before the tags are changed
    players = args.words or saved_players(game) or default_players(game.state.num_players)
    check_seats(game.state, len(players))
    kind = session_for(game)
    if args.manual and kind.instead_of_manual:
        raise CribError("--manual is not offered here", cure=kind.instead_of_manual)
    if args.muggins:
        _check_muggins(game)
        game.tags["muggins"] = "yes"
    seats = take_seats(game, players)
    if args.save is not None:
        keeper.save(args.save)
    session = kind(game, seats, Screen(args), keeper, args.seed)
    _prepare_input()
    with on_stop_signals(_interrupt):
        session.run()
    return 0


def _new_game(args: Namespace) -> Game[Any]:
    if args.game is None:
        raise CribError(f"name a game, {listed(list(VARIANTS), 'or')}, or give --resume FILE")
    start = start_from(args, len(args.words) or None)
    if args.manual:
        refuse(args, ["seed"], "with --manual, since the cards are real")
        return Game.manual(start)
    return Game(start, args.seed)


def _saved_game(args: Namespace) -> Game[Any]:
    refuse(args, ["seed", *given_rules(args)], "with --resume, since the saved game decides")
    if args.resume == "-":
        raise CribError("--resume needs a file, since moves are read from standard input")
    game = read_game(args.resume)
    if args.game not in (None, name := game_name(game.state)):
        raise CribError(f"the saved game is {name}, not {args.game}")
    if args.manual and game.seed is not None:
        raise CribError(
            "the saved game deals its own cards, so it cannot go on with real ones",
            cure="leave out --manual",
        )
    return game


def _check_muggins(game: Game[Any]) -> None:
    if VARIANTS[game_name(game.state)].muggins is None:
        games = [name for name, variant in VARIANTS.items() if variant.muggins]
        raise CribError(
            "--muggins is not offered here: in this game all points are counted for you",
            cure=f"leave it out, or play {listed(games, 'or')}",
        )


def _prepare_input() -> None:
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    set_encoding(sys.stdin, errors="replace")  # a stray byte is then a typo
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # importing it turns on line editing


def _interrupt(*_: object) -> None:
    """Treat a closed terminal, or a request to stop, like Ctrl-C."""
    for number in STOP_SIGNALS:  # a second signal must not break off the save
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
