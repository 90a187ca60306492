"""Opening people's text files, and the encoding of the standard streams."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, TextIO

from cribscore._errors import CribError


def set_encoding(stream: TextIO, errors: str) -> None:
    """Have a standard stream use UTF-8, as our files do, unless it is a terminal.

    Windows would give a pipe or a file its code page, which has no suits and few alphabets.
    """
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


@contextmanager
def open_text(path: str, errors: str = "surrogateescape") -> Iterator[TextIO]:
    """Open a file, or standard input for "-". `errors` handles a byte that is not UTF-8."""
    if path == "-" and sys.stdin is None:
        raise CribError("standard input is closed", cure="name a file")
    with ExitStack() as stack:
        raw: BinaryIO = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        encoding = json.detect_encoding(raw.peek(4) if isinstance(raw, io.BufferedReader) else b"")
        text = io.TextIOWrapper(raw, encoding, errors)
        stack.callback(text.detach)  # standard input must stay open
        try:
            yield text
        except UnicodeDecodeError as error:
            fault = f"the input is damaged {error.encoding.upper()}: {error.reason}"
            raise CribError(fault, cure="save it again, in UTF-8") from None


def numbered_lines(file: TextIO, longest: int) -> Iterator[tuple[int, str]]:
    """Each line with its number, less any colour codes.

    One over `longest` is cut to just over, so memory is bounded.
    """
    for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
        if number == 1 and re.match(r"%PDF|.{0,8}[\0-\x08]", line):
            raise CribError(
                "the input is not text, but perhaps a workbook, archive or PDF",
                cure="save it as CSV or plain text, in UTF-8",
            )
        rest = line
        while rest and rest[-1] != "\n":
            rest = file.readline(longest)
        line = line.rstrip("\n\x1a")
        if len(line) <= longest and ("\x1b" in line or "\ufeff" in line):
            line = re.sub(r"\x1b\[[\d;]*+m|^\ufeff", "", line)
        yield number, line
