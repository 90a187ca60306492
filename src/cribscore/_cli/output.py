"""Exit statuses, and messages on standard error."""

import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from cribscore._errors import ADD_SUITS, ANY_SIZE, TOTAL_ONLY, printable, problem_and_cure

FAILED = 1
USAGE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# A byte that is not UTF-8 is read as a surrogate, which a message quotes like this: \udcd7.
_STRAY_BYTE = r"\\udc([89a-f][0-9a-f])"

# The library's errors name cures in Python; these are the same cures on the command line.
_CURES = {
    ADD_SUITS: "give every card one, like 5H",
    ANY_SIZE: "--any-size allows 1 to 51",
    TOTAL_ONLY: "",
}


def describe(error: Exception) -> str:
    """An error as one safe line, with a cure that works on the command line."""
    problem, cure = problem_and_cure(error)
    cure = _CURES.get(cure, cure)
    return printable(f"{problem}; {cure}" if cure else problem)


def complain(message: str) -> None:
    """Write one line to standard error."""
    line = re.sub(_STRAY_BYTE, r"<byte \1, not UTF-8>", printable(message))
    note(f"cribscore: {line}")


def note(text: str) -> None:
    """Write to standard error, if anything can be written there."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Give up on a stream. Python flushes it once more at exit, and that must succeed."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
