"""What a reader passed over, to be said once."""

from collections import Counter

from cribscore._cli.output import complain
from cribscore._draw.text import listed

_NAMED = 3  # lines for a note
_MOST_COLUMNS = 20


class Notes:
    """Gathers the ignored columns, and each other note with the first places that it is about."""

    def __init__(self) -> None:
        self._ignored: dict[str, None] = {}
        self._places: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()

    def ignore(self, column: str) -> None:
        """Note a column that holds something and is not read."""
        if len(self._ignored) <= _MOST_COLUMNS:
            self._ignored[column] = None

    def add(self, place: str, note: str) -> None:
        """Note something about a place, such as "line 3"."""
        self._counts[note] += 1
        if self._counts[note] <= _NAMED:
            self._places.setdefault(note, []).append(place)

    def say(self) -> None:
        """Write each note to standard error."""
        if names := list(self._ignored):
            names[_MOST_COLUMNS:] = ["others"] * (len(names) > _MOST_COLUMNS)
            complain(f"ignored column{'s' * (len(names) > 1)}: {listed(names)}")
        for note, (first, *others) in self._places.items():
            if (more := self._counts[note] - _NAMED) > 0:
                others.append(f"{more:,} more")
            complain(f"{first}: {note}" + (f" (also {listed(others)})" if others else ""))
