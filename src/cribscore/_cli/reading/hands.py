"""Going through a file of hands. A row's entry depends only on it, its header and the flags."""

import re
from collections.abc import Callable, Iterator
from typing import TextIO, TypeVar

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.files import numbered_lines
from cribscore._cli.reading import looks, objects
from cribscore._cli.reading.bare import bare_entry
from cribscore._cli.reading.cells import MAX_ROW, whole_rows
from cribscore._cli.reading.entry import Clue, Entry, Reading
from cribscore._cli.reading.header import Header, read_header
from cribscore._cli.reading.labels import BY_FLAG, may_mark
from cribscore._cli.reading.names import HAND_KEYS, key_of
from cribscore._cli.reading.table import ColumnsError
from cribscore._errors import CribError, quoted

T = TypeVar("T")

_SKIPPED = "skipped, since no hand was found there"
_COMMENTED = "skipped as a comment, though it holds cards"
_NUMBER_COLUMN = re.compile(r'[\s"]*+#[ "]*+[,;\t|]')  # as in the header "#,Hand,Cut"
_SEVERAL_CELLS = re.compile(r"\w[^\w,;\t|]*+[,;\t|]\W*+\w")


def read_entries(file: TextIO, reading: Reading) -> Iterator[tuple[str, Entry | CribError]]:
    """Each hand in a file, or its row's fault. A fault of the whole file is raised."""
    above = _Above(reading)
    lines = whole_rows(numbered_lines(file, MAX_ROW))
    for number, line in lines:
        place = f"line {number}"
        if len(line) > MAX_ROW:
            fault = f"the line has over {MAX_ROW:,} characters"
            yield place, CribError(fault, cure="write one hand a line")
        elif not above.has_rows and objects.opens_document(line):
            for at, item in enumerate(objects.items_in(line, lines), 1):
                yield f"item {at}", above.entry(objects.item_entry, item)
        elif objects.opens_object(line):
            yield place, above.entry(objects.line_entry, line)
        elif looks.is_usual_row(line) or not above.takes(place, line):
            yield place, above.entry(above.row_entry, line)


class _Above:
    """The header and the heading that stand above a row. Nothing is kept of the other rows."""

    def __init__(self, reading: Reading) -> None:
        self.header: Header | None = None
        self.has_rows = False
        self._heading: tuple[Clue, ...] = ()
        self._reading = reading

    def entry(self, read: Callable[[T, Reading], Entry], row: T) -> Entry | CribError:
        """A row's hand, with what the heading says of it, or its fault."""
        self.has_rows = True
        try:
            entry = read(row, self._reading)
        except CribError as error:
            if isinstance(error, ColumnsError) and self.header:  # so no row could be read
                raise
            return error
        return entry._replace(clues=entry.clues + self._heading) if self._heading else entry

    def row_entry(self, line: str, reading: Reading) -> Entry:
        """The hand on a line that is not JSON."""
        if self.header and self.header.heads(line):
            return self.header.entry(line)
        return bare_entry(line, reading)

    def takes(self, place: str, line: str) -> bool:
        """Whether a line is no hand, but a comment, a blank, a header, a title or some totals."""
        is_comment = looks.is_comment(line)
        may_be_header = not is_comment or _NUMBER_COLUMN.match(line)
        if looks.is_blank(line) or (may_be_header and self._takes_header(line)):
            return True
        if not is_comment:
            if looks.holds_cards(line) or self._holds_play(line):
                return False
            if key_of(line) not in HAND_KEYS:  # which would only name the list
                self._reading.note(place, _SKIPPED)
        elif looks.count_cards(line) >= HAND_SIZE:
            self._reading.note(place, _COMMENTED)
        if is_comment or not self.has_rows or not _SEVERAL_CELLS.search(line):
            self._take_heading(place, line)
        return True

    def _holds_play(self, line: str) -> bool:
        """In pegging, a row may hold as little as one rank."""
        if not self._reading.pegging or looks.is_figures(line):
            return False
        gaps = "[,;\t|]" if self.header and self.header.known else "\t"
        return any(map(looks.cards_in, re.split(gaps, line)))

    def _takes_header(self, line: str) -> bool:
        """A header takes over from the one before, unless it has a single name that we know."""
        header = read_header(line, self._reading)
        if header is None or (self.has_rows and not header.known):
            return False
        if self.header and header.known < min(self.header.known, 2):
            return False
        self.header = header
        if header.known and not self.has_rows:
            self._reading.forget(_SKIPPED)  # those lines were titles
        return True

    def _take_heading(self, place: str, line: str) -> None:
        """A heading such as "# cribs" may speak of the rows below it, up to one like "# hands"."""
        flags = list(filter(self._reading.leaves_open, looks.mentions(line)))
        if flags or {"hand", "hands"} & {*looks.words_of(line)}:
            source = f"{quoted(line.strip())} on {place}"
            self._heading = tuple(may_mark(flag, source, BY_FLAG) for flag in flags)
