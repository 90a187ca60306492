"""Recognising the line that names a table's columns, and splitting the rows under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.cells import gaps_in, split
from cribscore._cli.reading.entry import Entry, Reading
from cribscore._cli.reading.looks import count_cards, holds_cards
from cribscore._cli.reading.names import roles_of
from cribscore._cli.reading.table import Table, places_named
from cribscore._errors import CribError, plural, quoted

_LONGEST = 100_000  # characters


@dataclass
class Header:
    """The names of a table's columns. `known` is how many have a role, or 0 if none is the hand."""

    names: list[str]
    gap: str
    known: int
    reading: Reading

    @cached_property
    def table(self) -> Table:
        """It is made for the first row, since until then a better header may come."""
        return Table(self.names, *roles_of(self.names, pegging=self.reading.pegging), self.reading)

    def heads(self, line: str) -> bool:
        """Names that we do not know may be only a title, so they head just rows of their shape."""
        return bool(self.known) or 1 < len(split(line, self.gap)) <= len(self.names)

    def entry(self, line: str) -> Entry:
        """The hand in a row, which may leave out empty cells at its end, or have more of them."""
        cells, width = split(line, self.gap), len(self.names)
        if len(cells) == width:
            return self.table.entry(cells)
        if self.gap.startswith(" "):
            cure = "fill every cell, or save the table as CSV"
        elif not any(cells[width:]):
            return self.table.entry((cells + [""] * width)[:width])
        elif "|" in self.gap:
            cure = "write \\| for a bar inside a cell"
        else:
            cure = f"put quotes around a cell that holds {quoted(self.gap)}"
        fault = f"the row has {plural(len(cells), 'cell')} and the header {width}"
        raise CribError(fault, cure=cure)


def read_header(line: str, reading: Reading) -> Header | None:
    """The header that a line is, split at the gap that gives the most names that we know."""
    headers = _headers(line, reading) if len(line) <= _LONGEST else ()
    return max(headers, key=lambda each: (each.known, len(each.names)), default=None)


def _headers(line: str, reading: Reading) -> Iterator[Header]:
    for gap in gaps_in(line) or ["\t", " "]:
        try:
            names = split(line, gap)
        except CribError:
            continue
        roles, hand = roles_of(names, pegging=reading.pegging)
        if gap == " " and len(hand) < HAND_SIZE:
            continue  # these are words, unless they are like "card1 card2 card3 card4"
        chosen = {at for name in reading.chosen_names for at in places_named(names, name)}
        others = [name for at, name in enumerate(names) if not (roles[at] or at in chosen)]
        known = len(names) - len(others) if hand or chosen else 0
        # Beside several names that we know, one such as "2s" is no card.
        text = " , ".join(others)
        is_row = count_cards(text) >= HAND_SIZE if known > 1 else holds_cards(text)
        words = sum(bool(re.search(r"[^\W\d]|#", name)) for name in names)
        if not is_row and (chosen or words > 1):
            yield Header(names, gap, known, reading)
