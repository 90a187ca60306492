"""The arguments of `cribscore play`, and making sure that no way out loses the game."""

import io
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cribscore._cli.games import BOT_NAMES, add_game_rules, check_seats, start_from
from cribscore._cli.options import Parser, given_rules, refuse
from cribscore._cli.play.seats import default_players, saved_players, take_seats
from cribscore._cli.play.session import session_for
from cribscore._cli.saving import read_game
from cribscore._cli.screen import Screen
from cribscore._draw.text import listed
from cribscore._errors import CribError
from cribscore._game.game import Game
from cribscore._variants import VARIANTS, variant_of


def configure(parser: Parser) -> None:
    parser.usage = f"cribscore play {{{','.join(VARIANTS)}}} [PLAYER ...] [options]"
    parser.epilog = (
        "examples:\n  cribscore play classic\n  cribscore play boardless\n"
        "  cribscore play eliminator human=North human=South greedy --target 61\n"
        "  cribscore play --resume cribscore-boardless.json"
    )
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="PLAYER",
        help=f"one a seat: human, human=NAME, {BOT_NAMES} (default: human expert)",
    )
    add("--seed", type=int, metavar="N", help="decides the cards (default: chosen at random)")
    add("--muggins", action="store_true", help="Boardless: people count their own lines")
    add("--resume", metavar="FILE", help="go on from a saved game")
    add("--save", metavar="FILE", help="where to save (default: the resumed file, or a new one)")
    Screen.add_flag(parser)
    add_game_rules(parser)


def run(args: Namespace) -> int:
    args.game = (
        args.words.pop(0).lower() if args.words and args.words[0].lower() in VARIANTS else None
    )
    game = _new_game(args) if args.resume is None else _saved_game(args)
    players = args.words or saved_players(game) or default_players(game.state.num_players)
    check_seats(game.state, len(players))
    if variant_of(game.state).settlement is None:
        refuse(args, ["muggins"], "in this game")
    if args.muggins:
        game.tags["muggins"] = "yes"
    kind = session_for(game)
    session = kind(game, take_seats(game, players), Screen(args), args.resume and Path(args.resume))
    if args.save is not None:
        session.keeper.save(args.save)
    _prepare_input()
    with _signals_interrupt():
        session.run()
    return 0


def _new_game(args: Namespace) -> Game[Any]:
    if args.game is None:
        raise CribError(f"name a game, {listed(list(VARIANTS), 'or')}, or give --resume FILE")
    return Game(start_from(args, len(args.words) or None), args.seed)


def _saved_game(args: Namespace) -> Game[Any]:
    refuse(args, ["seed", *given_rules(args)], "with --resume, since the saved game decides")
    if args.resume == "-":
        raise CribError("--resume needs a file, since moves are read from standard input")
    game = read_game(args.resume)
    if args.game not in (None, name := variant_of(game.state).name):
        raise CribError(f"the saved game is {name}, not {args.game}")
    return game


def _prepare_input() -> None:
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is then a typo
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # importing it turns on line editing


@contextmanager
def _signals_interrupt() -> Iterator[None]:
    """Treat a closed terminal, or a request to stop, like Ctrl-C."""
    names = "SIGINT", "SIGTERM", "SIGHUP"
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]

    def interrupt(*_: object) -> None:
        for number in numbers:  # a second signal must not break off the save
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
