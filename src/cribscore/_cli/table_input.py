"""Reading a table of cards from arguments, a file or standard input."""

import os
import re
import sys
from argparse import Namespace

from cribscore._cards.notation import MAX_TEXT, check_text, count_suited
from cribscore._cli.files import open_text
from cribscore._cli.options import Parser
from cribscore._cli.output import complain
from cribscore._errors import CribError, show


def add_source(parser: Parser, what: str) -> None:
    """Add the arguments that `read_table` reads."""
    parser.add_argument("rows", nargs="*", help=f"{what}; or a file; or none, for standard input")
    parser.add_argument("--file", metavar="PATH", help="read a file; - is standard input")


def read_table(args: Namespace) -> str:
    """The text of the table, without comments or a title."""
    words, path = args.rows, args.file
    if words and path is not None:
        raise CribError("give either the rows or --file PATH, not both")
    if len(words) == 1 and (os.path.isfile(words[0]) or re.fullmatch(r"-|\S+\.[a-z]{3}", words[0])):
        words, path = [], words[0]
    if words:
        # Arguments that each hold a whole row need no "/" between them.
        whole_rows = not any("/" in word for word in words) and any(" " in word for word in words)
        return ("\n" if whole_rows else " ").join(words)
    if path is None and sys.stdin is not None and sys.stdin.isatty():
        complain("type the rows, one a line, then Ctrl-D")
    with open_text(path or "-") as file:
        text = check_text(file.read(MAX_TEXT + 1)).rstrip("\x1a")
    lines = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
    first = next((at for at, line in enumerate(lines) if count_suited(line)), None)
    if first is None:
        raise CribError("the input holds no cards", cure="write a row of cards on each line")
    titles = [at for at, line in enumerate(lines[:first]) if re.search(r"\w", line)]
    for at in titles:
        complain(f"{show(lines[at])} holds no card, so it is taken for a title")
    return "\n".join(lines[max(titles, default=-1) + 1 :])
