"""One hand, as it is written on a line or in a row, with the words and numbers around it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cribscore._cli.output import complain
from cribscore._cli.reading.looks import flag_in, marks_in, split_label, words_of
from cribscore._draw.text import listed
from cribscore._errors import CribError, quoted

FLAGS = "crib", "dealer", "last_card"

_NAMED = 3  # lines for a note
_MOST_COLUMNS = 20


class Entry(NamedTuple):
    """One hand as written. A column that is absent or empty is None."""

    hand: str
    starter: str | None = None
    crib: bool | None = None
    dealer: bool | None = None
    last_card: bool | None = None
    doubts: tuple[tuple[str, CribError], ...] = ()  # flags that may be set, and why it is unsure


@dataclass
class Reading:
    """How a file is to be read, and what was passed over in it, to be said once."""

    chosen: Mapping[str, Sequence[str]]  # by --column: the names for each role, or none
    pegging: bool
    starter_given: bool
    whole: int  # the fewest cards in a whole hand
    _ignored: dict[str, None] = field(default_factory=dict)
    _places: dict[str, list[str]] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    def ignore(self, column: str) -> None:
        """Note a column that holds something and is not read."""
        if len(self._ignored) <= _MOST_COLUMNS:
            self._ignored[column] = None

    def note(self, place: str, note: str) -> None:
        """Note something about a place, such as "line 3"."""
        self._counts[note] += 1
        if self._counts[note] <= _NAMED:
            self._places.setdefault(note, []).append(place)

    def say_notes(self) -> None:
        """Write each note to standard error."""
        if names := list(self._ignored):
            names[_MOST_COLUMNS:] = ["others"] * (len(names) > _MOST_COLUMNS)
            complain(f"ignored column{'s' * (len(names) > 1)}: {listed(names)}")
        for note, (first, *others) in self._places.items():
            if (more := self._counts[note] - _NAMED) > 0:
                others.append(f"{more:,} more")
            complain(f"{first}: {note}" + (f" (also {listed(others)})" if others else ""))


def labelled(entry: Entry, labels: Sequence[str], reading: Reading) -> Entry:
    """The entry less its label and points, with the flags that any of its labels mark."""
    label, hand = split_label(entry.hand)
    entry = entry._replace(hand=hand)
    for text in filter(None, [label, *labels]):
        for flag in marks_in(text):
            is_plain = words_of(text) in ([flag], ["box"])  # "Kitty" is also a name
            if is_plain and flag not in reading.chosen and getattr(entry, flag) is None:
                entry = entry._replace(crib=True) if flag == "crib" else entry._replace(dealer=True)
            entry = doubted(entry, flag, quoted(text.strip()), reading)
    return entry


def doubted(entry: Entry, flag: str, cause: str, reading: Reading, option: str = "") -> Entry:
    """The entry with a doubt about a flag, unless its row or --column has settled that flag."""
    if flag in reading.chosen or getattr(entry, flag) is not None:
        return entry
    by_edit = f"if so label the hand just '{flag}:', and if not reword it"
    cure = f"if so use {option}, and if not --column {flag}=" if option else by_edit
    doubt = CribError(f"{cause} may mark the {flag}'s cards", cure=cure)
    return entry._replace(doubts=(*entry.doubts, (flag, doubt)))


def read_flag(role: str, cell: str) -> bool | None:
    """The yes or no in a flag's cell, or None if it is empty."""
    flag = flag_in(cell)
    # "dealer" under crib may say whose crib it is.
    other = "dealer|pone" if role == "crib" else "crib|box"
    if (flag is None and cell.strip("-")) or re.search(other, cell, re.IGNORECASE):
        cure = f"write 1 or 0, or ignore the column with --column {role}="
        raise CribError(f"{quoted(cell)} in the {role} column is not yes or no", cure=cure)
    return flag
