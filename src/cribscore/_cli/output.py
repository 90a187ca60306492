"""Exit statuses, and messages on standard error."""

import sys

from cribscore._errors import ADD_SUITS, ANY_SIZE, TOTAL_ONLY, parts_of, printable

FAILED = 1
USAGE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# The library's errors name cures in Python; these are the same cures on the command line.
_CURES = {
    ADD_SUITS: "give every card one, like 5H",
    ANY_SIZE: "--any-size allows 1 to 51",
    TOTAL_ONLY: "",
}


def describe(error: Exception) -> str:
    """An error as one safe line, with a cure that works on the command line."""
    problem, cure = parts_of(error)
    cure = _CURES.get(cure, cure)
    return printable(f"{problem}; {cure}" if cure else problem)


def complain(message: str) -> None:
    """Write one line to standard error."""
    print(f"cribscore: {printable(message)}", file=sys.stderr)
