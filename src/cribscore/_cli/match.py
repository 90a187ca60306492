"""`cribscore match`: play bots against each other."""

import json
import os
import sys
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, redirect_stdout
from inspect import signature
from itertools import count
from pathlib import Path
from typing import Any

from cribscore._base.checks import check_int
from cribscore._cli.games import BOT_NAMES, NamedBot, add_game_rules, check_seats, start_from
from cribscore._cli.options import Parser, refuse
from cribscore._cli.output import INTERRUPTED, complain
from cribscore._cli.saving import uninterrupted, write_atomically, write_new
from cribscore._cli.workers import workers
from cribscore._draw.text import listed
from cribscore._errors import CribError, plural, problem_and_cure, quoted, restated
from cribscore._match.bot_turns import BotError
from cribscore._match.contest import MOST_ROTATIONS, Contest, Terms, check_time
from cribscore._match.referee import Played
from cribscore._match.result import MatchResult, told_apart
from cribscore._match.sprt import Sprt
from cribscore._match.tournament import Tournament, standings
from cribscore._variants import VARIANTS, variant_of

_DEALS = 100
_TEST_DEALS = 100_000  # a test stops by itself, so this is only a limit


def configure(parser: Parser) -> None:
    parser.epilog = (
        "examples:\n  cribscore match boardless expert mybot:choose --deals 500 --workers 2\n"
        "  cribscore match classic new:choose old:choose --sprt 0.50 0.52\n"
        "  cribscore match classic expert planner greedy --round-robin --forfeit\n"
        "  cribscore match eliminator expert planner greedy --players 1\n"
        "  cribscore match classic expert mybot:choose --save losses --lost-by mybot:choose"
    )
    add = parser.add_argument
    add("game", choices=list(VARIANTS), type=str.lower)
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"one a seat, or any number alone: {BOT_NAMES}",
    )
    add(
        "--deals",
        type=int,
        metavar="N",
        help=f"how many rotations to play, in each of which every bot has each seat once "
        f"({_DEALS}, or with --sprt at most {_TEST_DEALS})",
    )
    add(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear at which of these rates the first bot wins, such as 0.50 0.52",
    )
    add(
        "--scores", nargs="+", type=int, metavar="N", help="the score at which each seat begins (0)"
    )
    add("--seed", type=int, default=0, metavar="N", help="decides the cards (0)")
    add("--workers", type=int, default=1, metavar="N", help="processes to play in (1)")
    add("--round-robin", action="store_true", help="any number of bots: every pair meets")
    add(
        "--paired",
        action=BooleanOptionalAction,
        help="whether the games of a rotation have the same cards; use --no-paired for bots that "
        "you do not trust (on, if every bot is a function, a class or built in)",
    )
    add("--forfeit", action="store_true", help="a bot that fails loses the game, and play goes on")
    add("--move-time", type=float, metavar="SECONDS", help="a bot fails if a move takes longer")
    add("--save", metavar="DIR", help="write each game to a new file in this folder")
    add("--lost-by", metavar="NAME", help="with --save: only the games that this bot lost")
    add("--json", action="store_true", help="print JSON")
    add_game_rules(parser)


def run(args: Namespace) -> int:
    check_int("--workers", args.workers, 1, 256)
    if args.save is None:
        refuse(args, ["lost_by"], "without --save DIR")
    with _output_to_stderr():
        contest = _arrange(args)
    try:
        with _output_to_stderr():
            return _play(contest, args)
    finally:  # whatever stopped the match, its finished deals are not lost
        if results := contest.results():
            _report(standings(results) if args.round_robin else results[0], contest, args)


def _report(result: MatchResult | Tournament, contest: Contest, args: Namespace) -> None:
    if args.json:
        print(json.dumps(result.to_dict()))
        return
    print(result)
    if contest.evidence is not None and contest.verdict is None:
        print(f"no verdict yet{_evidence(contest)}")
    # Times differ from run to run, so they stay out of the output, which a seed decides.
    if sys.stderr.isatty() or args.move_time is not None:
        times = zip(told_apart(result.names), result.seconds_per_move, strict=True)
        each = ", ".join(f"{name} {seconds * 1000:,.3f}" for name, seconds in times)
        print(end="", flush=True)
        complain(f"milliseconds a move: {each}")


def _arrange(args: Namespace) -> Contest:
    usual = _DEALS if args.sprt is None else _TEST_DEALS
    deals = check_int("--deals", usual if args.deals is None else args.deals, 1, MOST_ROTATIONS)
    check_time("--move-time", args.move_time)
    terms = Terms(
        deals, args.seed, args.paired, "forfeit" if args.forfeit else "raise", args.move_time
    )
    seats = 2 if args.round_robin else len(args.bots)
    start = start_from(args, seats)
    if start.num_players > 1:
        check_seats(start, seats)
    if args.scores is not None:
        start = _with_scores(start, args)
    bots = map(NamedBot, args.bots)
    if args.round_robin:
        refuse(args, ["sprt"], "with --round-robin")
        return Contest.round_robin(start, bots, terms)
    try:
        until = None if args.sprt is None else Sprt(*args.sprt)
    except CribError as error:
        raise restated(CribError, "--sprt: ", error) from error
    return Contest.match(start, bots, terms, until)


def _with_scores(start: Any, args: Namespace) -> Any:
    """The same start, but with the scores that were given."""
    begin = variant_of(start).state.start
    if "scores" not in signature(begin).parameters:
        raise CribError(
            f"--scores has no meaning in {args.game}, where every game is counted from nothing",
            cure="leave it out",
        )
    if len(args.scores) != start.num_players:
        raise CribError(
            f"--scores needs a score for each of the {plural(start.num_players, 'seat')}, "
            f"not {len(args.scores)}"
        )
    return begin(start.rules, scores=args.scores)


def _how_far(contest: Contest) -> str:
    return f"{contest.rotations_done} of {plural(contest.rotations_in_all, 'rotation')}"


def _evidence(contest: Contest) -> str:
    """How far a sequential test has come, as the end of a sentence."""
    if contest.evidence is None or not contest.rotations_done:
        return ""
    nearer, progress = contest.evidence.leaning
    percent = min(max(int(100 * progress), 0), 100)
    return f", with {percent}% of the evidence needed for {nearer}"


def _play(contest: Contest, args: Namespace) -> int:
    def progress(*_: int) -> None:
        _show(f"{_how_far(contest)}{_evidence(contest)}")

    folder = None if args.save is None else _Folder(args.save, args.lost_by, contest.labels)
    try:
        try:
            with workers(args.workers) as executor:
                progress()
                contest.play(executor, progress, None if folder is None else folder.save)
        finally:
            _show("")
            if folder is not None:
                complain(f"saved {plural(folder.saved, 'game')} in {args.save}")
    except KeyboardInterrupt as stop:
        stopped = f"stopped after {_how_far(contest)}"
        complain("; ".join([stopped, *getattr(stop, "__notes__", ())]))
        return INTERRUPTED
    except BotError as error:
        try:
            kept = f"the game is saved in {write_new('cribscore-bot-error', error.record)}"
        except OSError as failure:  # which must not hide the bot's error
            kept = f"the game could not be saved: {failure.strerror or failure}"
        raise CribError(problem_and_cure(error)[0], cure=kept) from error
    except BrokenExecutor as error:
        raise CribError("a worker process died", cure="run with --workers 1 to see why") from error
    return 0


class _Folder:
    """Where the games go, numbered in order. No file that is there already is replaced."""

    def __init__(self, name: str, loser: str | None, labels: list[str]) -> None:
        if loser is not None and loser not in labels:
            raise CribError(
                f"--lost-by {quoted(loser)} is not a bot in this match",
                cure=f"use {listed(labels, 'or')}",
            )
        folder = Path(name).expanduser()
        if folder.exists() and not folder.is_dir():
            raise CribError(f"--save needs a folder, and {name} is a file")
        folder.mkdir(parents=True, exist_ok=True)
        self._paths = (folder / f"game-{number:06}.json" for number in count(1))
        self._loser, self.saved = loser, 0

    def save(self, played: Played) -> None:
        game, losers = played
        if self._loser in (None, *losers):
            path = next(path for path in self._paths if not path.exists())
            with uninterrupted():  # so that the count is that of the files
                write_atomically(path, game.to_json())
                self.saved += 1


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{progress:72}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Keep standard output for the result, even from the processes that bots start."""
    output, kept = sys.stdout, os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        output.flush()
        os.dup2(kept, 1)
        os.close(kept)
