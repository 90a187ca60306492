"""The entry point: picks a subcommand, and turns each failure into one line and a status."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cribscore._cli.options import Parser
from cribscore._cli.output import FAILED, INTERRUPTED, PIPE_CLOSED, complain, describe
from cribscore._draw.text import listed, table
from cribscore._errors import CribError, show

# Each is a module with `configure(parser)` and `run(args)`, imported only when it is used.
COMMANDS = {
    "score": "count a hand, a run of pegging, or a file of hands",
    "discard": "rank the 15 ways to throw two of six cards to the crib",
    "play": "play Boardless Cribbage or Cribb Eliminator in the terminal",
    "count": "count a Boardless grid as it lies on the table",
    "solve": "find the best moves for an Eliminator layout",
    "match": "play bots against each other",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            print(end="", flush=True)  # so that a failed write shows here and not at exit
    except CribError as error:
        complain(describe(error))
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror or error}")
        if error.filename is None:
            _discard_output()
        return FAILED


def command_parser(name: str) -> Parser:
    """The parser of one subcommand."""
    parser = Parser(f"cribscore {name}", COMMANDS[name])
    module = import_module(f"cribscore._cli.{name}")
    module.configure(parser)
    parser.set_defaults(run=module.run)
    return parser


def _dispatch(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        args = command_parser(words[0]).parse_intermixed_args(words[1:])
        return int(args.run(args))
    parser = Parser("cribscore", "count cribbage hands, and play two cribbage games")
    parser.usage = "cribscore COMMAND [--help] ..."
    commands = table([(f"  {name}", summary) for name, summary in COMMANDS.items()], "<<")
    parser.epilog = f'commands:\n{commands}\n\nexample: cribscore score "5H 5D 5C JS | 5S"'
    if words and not words[0].startswith("-"):
        parser.error(f"{show(words[0])} is not a command; use {listed(list(COMMANDS), 'or')}")
    parser.parse_args(words)
    parser.print_help()
    return 0


def _discard_output() -> None:
    """Python flushes standard output once more at exit; let that succeed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
