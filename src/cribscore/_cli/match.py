"""`cribscore match`: play bots against each other."""

import json
import multiprocessing
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, cast

from cribscore._checks import check_int
from cribscore._cli.games import BOT_NAMES, NamedBot, add_game_rules, start_from
from cribscore._cli.options import Parser
from cribscore._cli.output import INTERRUPTED, complain
from cribscore._cli.saving import write_new
from cribscore._errors import CribError
from cribscore._match.deals import BotError, Match
from cribscore._match.schedule import MOST_DEALS, make_match, tallies
from cribscore._match.tally import Tally
from cribscore._variants import VARIANTS


def configure(parser: Parser) -> None:
    parser.epilog = "example: cribscore match boardless expert mybot:choose --deals 500 --workers 2"
    add = parser.add_argument
    add("game", choices=list(VARIANTS), type=str.lower)
    add("bots", nargs="+", metavar="BOT", help=f"one a seat: {BOT_NAMES}")
    add("--deals", type=int, default=100, metavar="N", help="each is played from every seat (100)")
    add("--seed", type=int, default=0, metavar="N", help="decides the deals (0)")
    add("--workers", type=int, default=1, metavar="N", help="processes to play in (1)")
    add("--json", action="store_true", help="print JSON")
    add_game_rules(parser)


def run(args: Namespace) -> int:
    deals = check_int("--deals", args.deals, 1, MOST_DEALS)
    workers = check_int("--workers", args.workers, 1, 256)
    match = make_match(start_from(args, len(args.bots)), map(NamedBot, args.bots), args.seed)
    total, status = Tally(len(match.bots)), 0
    try:
        _play(match, deals, workers, total)
    except KeyboardInterrupt:
        status = INTERRUPTED
        complain(f"stopped after {total.deals} of {deals} deals")
    except BotError as error:
        path = write_new("cribscore-bot-error", error.record)
        raise CribError(f"{error}", cure=f"the game is saved in {path}") from error
    except BrokenExecutor as error:
        raise CribError("a worker process died", cure="run with --workers 1 to see why") from error
    if total.deals:
        result = total.result(match.names)
        print(json.dumps(asdict(result)) if args.json else result)
    return status


def _play(match: Match, deals: int, workers: int, total: Tally) -> None:
    try:
        with _pool(workers) as executor:
            _show(f"0 of {deals} deals")
            for part in tallies(match, deals, executor):
                total.merge(part)
                _show(f"{total.deals} of {deals} deals")
    finally:
        _show("")


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{progress:40}\r", end="", file=sys.stderr, flush=True)


class _Pool(ProcessPoolExecutor):
    """Its tasks are never cancelled, since Python 3.11 trips over one when a worker is stopped."""

    def submit(self, /, *args: Any, **kwargs: Any) -> Future[Any]:
        task: Any = super().submit(*args, **kwargs)
        task.cancel = lambda: False
        return cast(Future[Any], task)


@contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    # Ctrl-C reaches every process in the terminal. This one reports it, and stops the others.
    ignore = signal.SIGINT, signal.SIG_IGN
    with _Pool(workers, initializer=signal.signal, initargs=ignore) as executor:
        try:
            yield executor
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
