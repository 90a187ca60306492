"""One column of a table, and what its cells show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cribscore._cli.reading.looks import flag_in, holds_cards, is_number, tokens_in, words_of
from cribscore._cli.reading.names import Guess
from cribscore._draw.text import listed
from cribscore._errors import show

EVIDENCE = 20  # cells looked at for cards
_MOST_NAMED = 12


@dataclass(eq=False)
class Column:
    """A column with its role so far, which is "" if it is not read."""

    place: int
    name: str
    guess: Guess
    role: str
    chosen: bool = False  # by --column
    settled: bool = False  # its cells have shown its role

    def __str__(self) -> str:
        return show(self.name) if self.name else str(self.place + 1)

    def option(self, role: str) -> str:
        """The flag that gives this column a role."""
        if not re.fullmatch(r"\w[\w .()/?#-]{0,39}", self.name):  # no shell may misread it
            return f"--column {role}={self.place + 1}"
        quote = "" if re.fullmatch(r"[\w.-]+", self.name) else '"'
        return f"--column {role}={quote}{self.name}{quote}"


def named(columns: list[Column], last: str = "and") -> str:
    """The first few columns, for a message."""
    return listed([*columns[:_MOST_NAMED], *["others"] * (len(columns) > _MOST_NAMED)], last)


def find_columns(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the columns that a name in --column means: as written, or else by its words."""
    words = "".join(words_of(wanted))
    return [at for at, name in enumerate(names) if name == wanted] or [
        at for at, name in enumerate(names) if words and "".join(words_of(name)) == words
    ]


def most_cards(cells: list[str]) -> int:
    """The most cards in any of the first cells."""
    return max((len(tokens_in(cell)) for cell in cells[:EVIDENCE]), default=0)


def are_cards(cells: list[str]) -> bool:
    """Whether most of the first cells are cards, and not numbers or words that read as cards."""
    first = cells[:EVIDENCE]
    return 2 * sum(bool(tokens_in(c)) and holds_cards(c) for c in first) >= max(len(first), 1)


def are_flags(cells: list[str], strict: bool) -> bool:
    """Whether cells are flags, perhaps with typos, and not points, seats, names or cards.

    With `strict`, any words are taken for flags that we cannot read.
    """
    odd = [cell for cell in cells if flag_in(cell) is None and cell.strip("-")]
    if not odd:
        return True
    if all(map(is_number, cells)):
        return {"0", "1"} <= {*cells} and 2 * len(odd) < len(cells)
    if any(flag_in(cell) or (flag_in(cell) is False and cell not in "Nn") for cell in cells):
        return True
    return strict and not all(map(tokens_in, odd))
