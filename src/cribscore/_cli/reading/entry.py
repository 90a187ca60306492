"""What reading a file gives: an entry for each row, and notes on what was passed over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.output import complain
from cribscore._draw.text import listed

FLAGS = "crib", "dealer", "last_card"

_MOST_PLACES = 3  # that a note names
_MOST_COLUMNS = 20


class Clue(NamedTuple):
    """What a cell, a label or a heading says about a row, or else what it may mean."""

    part: str  # "hand", "starter", one of FLAGS, or in pegging "more" cards
    value: str | bool
    fault: str = ""  # why it is in doubt, or "" if it is sure
    cure: str = ""
    number_in: str = ""  # the column, if it was written there as 1 or 0


class Entry(NamedTuple):
    """One hand as written. Its starter is "" for an empty cell, and None if it has no cell."""

    hand: str
    starter: str | None = None
    clues: tuple[Clue, ...] = ()


@dataclass(eq=False)
class Reading:
    """The flags that say how to read a file, and what is to be said once it is read."""

    chosen: Mapping[str, Sequence[str]]  # by --column: the names for each role, or none
    starter: str | None  # by --starter
    pegging: bool
    any_size: bool
    ignored: dict[str, None] = field(default_factory=dict)
    # The flag of each column that has held a number other than 1 and 0.
    with_numbers: dict[str, str] = field(default_factory=dict)
    # For a column, the first row whose total rests on its 1 being yes or its 0 being no.
    rests_on: dict[str, str] = field(default_factory=dict)
    _places: dict[str, list[str]] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def roles(self) -> tuple[str, ...]:
        """The roles that a column can have."""
        return ("hand", "last_card") if self.pegging else ("hand", "starter", "crib", "dealer")

    @property
    def chosen_names(self) -> set[str]:
        """Each name or number that --column gives, for any role."""
        return {name for names in self.chosen.values() for name in names}

    @property
    def whole(self) -> int:
        """The fewest cards in a cell that make it a hand by itself."""
        return HAND_SIZE - 1 if self.any_size else HAND_SIZE

    def leaves_open(self, role: str) -> bool:
        """Whether a role is for the file to fill, since --column has not done so."""
        return role in self.roles and role not in self.chosen

    def ignore(self, column: str) -> None:
        """Note a column that holds something and is not read."""
        if len(self.ignored) <= _MOST_COLUMNS:
            self.ignored[column] = None

    def note(self, place: str, note: str) -> None:
        """Note something about a place, such as "line 3"."""
        self._counts[note] += 1
        if self._counts[note] <= _MOST_PLACES:
            self._places.setdefault(note, []).append(place)

    def forget(self, note: str) -> None:
        """Take a note back."""
        del self._counts[note]
        self._places.pop(note, None)

    def say_notes(self) -> None:
        """Write each note to standard error."""
        if names := list(self.ignored):
            names[_MOST_COLUMNS:] = ["others"] * (len(names) > _MOST_COLUMNS)
            complain(f"ignored column{'s' * (len(names) > 1)}: {listed(names)}")
        for note, (first, *others) in self._places.items():
            if (more := self._counts[note] - _MOST_PLACES) > 0:
                others.append(f"{more:,} more")
            complain(f"{first}: {note}" + (f" (also {listed(others)})" if others else ""))
