"""Finding the hands in a file: one to a line, a table with a header, or JSON."""

import re
from collections.abc import Generator, Iterator
from typing import TextIO

from cribscore._cli.files import numbered_lines
from cribscore._cli.reading.bare import bare_entry
from cribscore._cli.reading.cells import LONG_ROW, MAX_ROW, SPACED, Line, Lines, check_row, trimmed
from cribscore._cli.reading.entry import Found, Reading
from cribscore._cli.reading.header import Header, find_header, read_header
from cribscore._cli.reading.looks import holds_cards, is_blank, is_comment
from cribscore._cli.reading.objects import json_entries, starts_json
from cribscore._cli.reading.table import MAX_COLUMNS, Row, Table
from cribscore._errors import CribError, plural, show

_BATCH = 200  # rows that show what a column holds
_QUOTED = "a quoted cell holds this line's cards; if they are a hand, look for a stray quote"


def read_entries(file: TextIO, reading: Reading) -> Iterator[Found]:
    """Each hand in a file, or what is wrong with its line.

    Raises:
        CribError: If the file as a whole cannot be read without a guess.
    """
    lines = Lines(numbered_lines(file, MAX_ROW))
    batch = _BATCH if file.seekable() else 1  # a pipe's other end may wait for each answer
    first = next((x for x in lines if not is_blank(x[1]) and not is_comment(x[1])), None)
    if first is None:
        return
    if starts_json(first[1]):
        yield from json_entries(lines, first, reading, batch)
        return
    lines.put_back([first])
    header = find_header(lines, reading)
    if header is None:
        header = yield from _bare_entries(lines, reading)
    while header is not None:
        header = yield from _table_entries(lines, header, reading, batch)


def _bare_entries(lines: Lines, reading: Reading) -> Generator[Found, None, Header | None]:
    """The hands under no header, up to a header if one comes."""
    shown: set[bool] = set()
    for number, line in lines:
        if is_blank(line) or line.lstrip(' \t"').startswith("#"):
            continue
        place, header = f"line {number}", None if holds_cards(line) else read_header(line, reading)
        if header and len(header.names) > 1:
            fault = "this header comes after cards, which were read without it"
            yield place, CribError(fault, cure="move it up, or start the lines above with #")
            return header
        if header is None:
            try:
                yield place, bare_entry(check_row(line), reading, shown)
            except CribError as error:
                yield place, error
    return None


def _table_entries(
    lines: Lines, header: Header, reading: Reading, batch: int
) -> Generator[Found, None, Header | None]:
    """The hands under a header, up to a different header if one comes."""
    table = Table(header.names, reading)
    rows: list[Row] = []
    following = None
    for line in lines:
        if _is_aside(line[1], header):
            continue
        if not holds_cards(line[1]) and (found := read_header(line[1], reading)):
            if found.names == header.names or len(found.names) == 1:
                continue
            if found.known > 1:
                following = found
                break
        try:
            row: list[str] | CribError = _cells(lines, line, header, reading)
        except CribError as error:
            row = error.with_traceback(None)  # which would keep the line
        if row == header.names:  # again, with names such as C2 that look like cards
            continue
        rows.append((f"line {line[0]}", row))
        size = 0 if isinstance(row, CribError) else len(row) + sum(map(len, row))
        if len(rows) == batch or size > LONG_ROW:
            yield from table.entries(rows)
            rows = []
    yield from table.entries(rows)
    return following


def _is_aside(line: str, header: Header) -> bool:
    """Whether a line in a table is no row: a blank, a comment, or the prose round Markdown."""
    if line.lstrip(' \t"').startswith("#"):  # but "#1" may number a row
        label = re.match(rf'[\s"]*+#(\S[^{header.delimiter}]*+){re.escape(header.delimiter)}', line)
        return not label or holds_cards(label[1])
    return is_blank(line) or (header.delimiter == "|" and "|" not in line and not holds_cards(line))


def _cells(lines: Lines, line: Line, header: Header, reading: Reading) -> list[str]:
    cells, number = lines.row(line, header.delimiter), line[0]
    for cell in (cell for cell in cells if "\n" in cell):
        for at, text in enumerate(cell.split("\n"), number):
            if header.delimiter in text and holds_cards(text):
                reading.notes.add(f"line {at}", _QUOTED)
        number = at
    cells = trimmed(cells)
    width = min(len(header.names), MAX_COLUMNS)
    if any(cells[width:]) or (header.delimiter in SPACED and len(cells) < width):
        cures = {
            "|": "write \\| for a bar inside a cell",
            **dict.fromkeys(SPACED, "fill every cell, or save the table as CSV"),
        }
        raise CribError(
            f"the row has {plural(len(cells), 'cell')} and the header {width}",
            cure=cures.get(
                header.delimiter, f"put quotes around a cell that holds {show(header.delimiter)}"
            ),
        )
    return cells
