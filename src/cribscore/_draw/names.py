"""The players' names, as they go into sentences and pictures."""

import re
from collections.abc import Sequence

from cribscore._base.checks import check_type
from cribscore._draw.text import listed
from cribscore._errors import CribError, plural, printable, wrong_type

# What a terminal would obey, or XML refuses. Joiners and odd spaces stay, as real names have them.
_NOT_TEXT = (
    r"[\x00-\x1f\x7f-\x9f"  # controls, such as escape and newline
    r"\u2028-\u202e\u2066-\u2069"  # other line breaks, and marks that reverse the text after them
    r"\ud800-\udfff\ufffe\uffff]"  # no characters at all
)


def read_names(names: object, seats: int) -> list[str]:
    """A name for each seat, which can only be shown. None gives "Player 0", "Player 1", ..."""
    if names is None:
        return [f"Player {seat}" for seat in range(seats)]
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise wrong_type("names", "a list with a name for each seat", names)
    if len(names) != seats:
        raise CribError(
            f"this game has {plural(seats, 'seat')}, and names has {plural(len(names), 'name')}",
            cure="give one for each seat",
        )
    return [_as_text(check_type("a name", name, str)) for name in names]


def is_you(name: str) -> bool:
    """Whether a name takes the grammar of "you"."""
    return name.lower() == "you"


def wins(*names: str) -> str:
    """Such as "North wins", "You win" or "North and South win"."""
    return f"{listed(names)} {'win' if len(names) > 1 or is_you(names[0]) else 'wins'}"


def _as_text(name: str) -> str:
    return re.sub(_NOT_TEXT, lambda found: printable(found[0]), name)
