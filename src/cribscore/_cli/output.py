"""Exit statuses, and messages on standard error."""

import sys

from cribscore._errors import printable

FAILED = 1
USAGE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# The library's errors name cures in Python; these are the same cures on the command line.
_CURES = {
    "any_size=True": "--any-size",
    ", or count ranks alone with score_ranks": "",
    "; score_hand, score_cards and score_ranks give the total": "",
}


def reword(message: str) -> str:
    """A library message as one safe line for a terminal."""
    for python, shell in _CURES.items():
        message = message.replace(python, shell)
    return printable(message)


def complain(message: str) -> None:
    """Write one line to standard error."""
    print(f"cribscore: {reword(message)}", file=sys.stderr)
