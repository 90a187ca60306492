"""What the readers of hand files are told, and what they find."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cribscore._cli.reading.looks import flag_in
from cribscore._cli.reading.notes import Notes
from cribscore._errors import CribError, show

FLAGS = "crib", "dealer", "last_card"


class Entry(NamedTuple):
    """One hand as written. A column that is absent or empty is None."""

    hand: str
    starter: str | None = None
    crib: bool | None = None
    dealer: bool | None = None
    last_card: bool | None = None
    doubts: tuple[tuple[str, CribError], ...] = ()  # flags that may be set, and why it is unsure


class Reading(NamedTuple):
    """How a file is to be read."""

    chosen: Mapping[str, Sequence[str]]  # by --column: the names for each role, or none
    pegging: bool
    starter_given: bool
    notes: Notes


Found: TypeAlias = tuple[str, Entry | CribError]  # a place, and its hand or what is wrong there


def read_flag(role: str, cell: str) -> bool | None:
    """The yes or no in a flag's cell, or None if it is empty."""
    flag = flag_in(cell)
    # "dealer" under crib may say whose crib it is.
    other = "dealer|pone" if role == "crib" else "crib|box"
    if (flag is None and cell.strip("-")) or re.search(other, cell, re.IGNORECASE):
        raise CribError(
            f"{show(cell)} in the {role} column is not yes or no",
            cure=f"write 1 or 0, or ignore the column with --column {role}=",
        )
    return flag
