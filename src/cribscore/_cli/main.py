"""The entry point: picks a subcommand, and turns each failure into one line and a status."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cribscore._cli.files import set_encoding
from cribscore._cli.options import Parser
from cribscore._cli.output import FAILED, INTERRUPTED, PIPE_CLOSED, complain, describe, discard
from cribscore._draw.text import listed, table
from cribscore._errors import CribError, quoted

# Each is a module with `configure(parser)` and `run(args)`, imported only when it is used.
COMMANDS = {
    "score": "count a hand, a run of pegging, or a file of hands",
    "discard": "rank the ways to throw to the crib",
    "peg": "advise on a card to play at a real table",
    "play": "play classic cribbage, Boardless or Eliminator in the terminal",
    "review": "list the moves that cost most, in a saved game or a real deal",
    "count": "count a Boardless grid as it lies on the table",
    "solve": "find the best moves for an Eliminator layout or a Boardless grid",
    "match": "play bots against each other",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    _prepare_output()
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
    except OSError as error:
        if error.filename is None:
            discard(sys.stdout)
            # Windows reports a closed pipe as EINVAL.
            if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
                return PIPE_CLOSED
        complain(f"{error.filename or 'input or output'}: {error.strerror or error}")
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
    parser = Parser("cribscore", "count cribbage hands, and play three cribbage games")
    parser.usage = "cribscore COMMAND [--help] ..."
    commands = table([(f"  {name}", summary) for name, summary in COMMANDS.items()], "<<")
    parser.epilog = f'commands:\n{commands}\n\nexample: cribscore score "5H 5D 5C JS | 5S"'
    if words and not words[0].startswith("-"):
        parser.error(f"{quoted(words[0])} is not a command; use {listed(list(COMMANDS), 'or')}")
    parser.parse_args(words)
    parser.print_help()
    return 0


def _prepare_output() -> None:
    """Let any text be written, and send it nowhere if its stream is closed."""
    # A file opened later would otherwise take a closed stream's number, and get its output.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        set_encoding(getattr(sys, name), errors="backslashreplace")
