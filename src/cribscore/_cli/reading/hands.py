"""Finding the hands in a file: one to a line, a table with a header, or JSON."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from cribscore._cards.notation import MAX_TEXT
from cribscore._cli.files import numbered_lines
from cribscore._cli.reading import looks
from cribscore._cli.reading.bare import bare_entry
from cribscore._cli.reading.cells import DELIMITERS, MAX_ROW, SPACED, Line, Lines, cells_of, trimmed
from cribscore._cli.reading.columns import find_columns, guess
from cribscore._cli.reading.entry import Entry, Reading, doubted
from cribscore._cli.reading.looks import holds_cards, is_blank, is_comment, tokens_in
from cribscore._cli.reading.objects import json_entries, starts_json
from cribscore._cli.reading.table import MAX_COLUMNS, SKIPPED, Found, Row, Sheet, batches
from cribscore._errors import CribError, plural, quoted

_BATCH = 200  # rows that show what a column holds
_MOST_TITLES = 1000  # lines searched for a header
_TOTALS = r"(\W*+[^\W\d]{3}[^\d,;:\t]*+[,;:\t]|[,;])[\W\d]*+"  # "Scores: 4 8 2", or ",2,,33"
_RANKS_CELL = r"\||[,;\t] *(\d+ ){3}\d"  # but "Bob,6 7 8 8,9" is a hand
_QUOTED = "a quoted cell holds this line's cards; if they are a hand, look for a stray quote"


class Header(NamedTuple):
    """The names of a table's columns, and how many of them have a known role."""

    names: list[str]
    delimiter: str
    known: int


def read_entries(file: TextIO, reading: Reading) -> Iterator[tuple[str, Entry | CribError]]:
    """Each hand in a file, or its line's fault. A fault of the whole file is raised."""
    heading = ""  # "# cribs" speaks of the rows below it, up to a line like "# hands"
    for place, found in _read_file(file, reading):
        if isinstance(found, Entry) and heading:
            yield place, doubted(found, "crib", heading, reading)
        elif not isinstance(found, str):
            yield place, found
        elif "crib" in looks.marks_in(found):
            heading = f"{quoted(found.strip())} on {place}"
        elif {"hand", "hands"} & {*looks.words_of(found)}:
            heading = ""


def _read_file(file: TextIO, reading: Reading) -> Iterator[Found]:
    lines = Lines(numbered_lines(file, MAX_ROW))
    batch = _BATCH if file.seekable() else 1  # a pipe's other end may wait for each answer
    line = ""
    for number, line in lines:
        if not _is_empty(line):
            lines.put_back([(number, line)])
            break
        yield f"line {number}", line
    if starts_json(line):
        yield from json_entries(lines, line, reading, batch)
        return
    titles, header, first = _find_header(lines, reading)
    yield from ((f"line {number}", title) for number, title in titles)
    if header is None:
        yield from _bare_entries(lines, reading, looks.has_suit(first))
    while header or (header := _read_header(next(lines, (0, ""))[1], reading)):
        sheet = Sheet(header.names, reading)
        for rows in batches(_rows(lines, header, reading), batch):
            yield from sheet.entries(rows)
        header = None


def _bare_entries(lines: Lines, reading: Reading, suited: bool) -> Iterator[Found]:
    """The hands under no header. A header ends them, and is put back."""
    shown: set[bool] = set()
    for number, line in (line for line in lines if not is_blank(line[1])):
        place, has_cards = f"line {number}", holds_cards(line)
        header = None if has_cards else _read_header(line, reading)
        if header and len(header.names) > 1:
            fault = "this header comes after cards, which were read without it"
            yield place, CribError(fault, cure="move it up, or start the lines above with #")
            lines.put_back([(number, line)])
            return
        is_total = re.fullmatch(_TOTALS, line) and not re.search(_RANKS_CELL, line)
        is_aside = is_total or not (has_cards or "\ufffd" in line)
        if header or line.lstrip(' \t"').startswith("#"):
            yield place, line
        elif suited and is_aside and not looks.has_suit(line):
            reading.note(place, SKIPPED)
            yield place, line
        else:
            try:
                yield place, bare_entry(line, reading, shown)
            except CribError as error:
                yield place, error


def _rows(lines: Lines, header: Header, reading: Reading) -> Iterator[Row]:
    """The rows under a header. A different header ends them, and is put back."""
    for number, line in (line for line in lines if not is_blank(line[1])):
        place = f"line {number}"
        found = None if holds_cards(line) else _read_header(line, reading)
        if found and found.known > 1 and found.names != header.names:
            lines.put_back([(number, line)])
            return
        if _is_aside(line, header) or (found and len(found.names) == 1):
            yield place, line
            continue
        try:
            if (cells := _cells(lines, (number, line), header, reading)) != header.names:
                yield place, cells
        except CribError as error:
            yield place, error.with_traceback(None)  # which would keep the line


def _is_aside(line: str, header: Header) -> bool:
    """Whether a line in a table is no row: a comment, or the prose round Markdown."""
    if line.lstrip(' \t"').startswith("#"):  # but "#1" may number a row
        label = re.match(rf'[\s"]*+#(\S[^{header.delimiter}]*+){re.escape(header.delimiter)}', line)
        return not label or holds_cards(label[1])
    return header.delimiter == "|" and "|" not in line and not holds_cards(line)


def _cells(lines: Lines, line: Line, header: Header, reading: Reading) -> list[str]:
    cells, number = lines.row(line, header.delimiter), line[0]
    for cell in (cell for cell in cells if "\n" in cell):
        for at, text in enumerate(cell.split("\n"), number):
            if header.delimiter in text and holds_cards(text):
                reading.note(f"line {at}", _QUOTED)
        number = at
    cells, width = trimmed(cells), min(len(header.names), MAX_COLUMNS)
    if header.delimiter in SPACED:
        fits = len(cells) == width or not holds_cards(line[1])  # a total may leave cells out
        cure = "fill every cell, or save the table as CSV"
    else:
        fits = not any(cells[width:])
        cure = f"put quotes around a cell that holds {quoted(header.delimiter)}"
        cure = "write \\| for a bar inside a cell" if header.delimiter == "|" else cure
    if not fits:
        fault = f"the row has {plural(len(cells), 'cell')} and the header {width}"
        raise CribError(fault, cure=cure)
    return cells


def _read_header(line: str, reading: Reading) -> Header | None:
    """The header that a line is, if it names a column of hands and holds no card itself."""
    if is_comment(line) or len(line) > 10 * MAX_TEXT:
        return None
    best = None
    for delimiter in DELIMITERS:
        if best and delimiter not in line:
            continue
        names = cells_of(line, delimiter)
        roles = [guess(name).role for name in names]
        for role, wanted in reading.chosen.items():
            for at in (at for name in wanted for at in find_columns(names, name)):
                roles[at] = role
        hands = [name for name, role in zip(names, roles, strict=True) if role == "hand"]
        if not any("1" in name for name in hands):  # C2 and H3 are names only beside C1 or H1
            cards = set(filter(tokens_in, hands))
            roles = ["" if name in cards else role for name, role in zip(names, roles, strict=True)]
        if "hand" in roles:
            others = [name for name, role in zip(names, roles, strict=True) if role != "hand"]
            known = sum(map(bool, roles))
            if delimiter == " " and sum(guess(name).number > 0 for name in hands) < 3:
                continue  # words, unless they are like "card1 card2 card3 card4"
            width = 0 if delimiter in SPACED else len(names)
            better = best is None or (known, width) > (best.known, len(best.names))
            if better and not holds_cards(" , ".join(others)):
                best = Header(names, delimiter, known)
    return best


def _find_header(lines: Lines, reading: Reading) -> tuple[list[Line], Header | None, str]:
    """Read past any titles and header. Gives both, and the first line of cards if it was seen."""
    above: list[Line] = []
    best, after, size, first = None, 0, 0, ""
    for number, line in lines:
        if re.fullmatch(r'(?i)"?sep=.[\s",;]*', line):  # for Excel's eyes only
            continue
        above.append((number, line))
        if _is_empty(line):
            continue
        found = _read_header(_with_open_quote(above), reading)
        if found and (best is None or found.known >= best.known):
            best, after = found, len(above)
        if not found and holds_cards(line):
            first = line
        size += len(line)
        whole = best and best.known > 1
        if first or whole or len(above) == _MOST_TITLES or size > 10 * MAX_ROW:
            break
    if first and (best is None or len(best.names) == 1):
        titles = [at for at in range(after, len(above) - 1) if not _is_empty(above[at][1])]
        if titles and (found := _unknown_header(above[titles[-1]][1], first)):
            best, after = found, titles[-1] + 1
    lines.put_back(above[after:])
    numbered = "starter" in reading.chosen or any(reading.chosen.values())
    if best is None and numbered and first:
        delimiter = next((each for each in ("\t", ";", ",", "  ", "|") if each in first), ",")
        delimiter = "|" if first.startswith("|") else delimiter
        best = Header([""] * len(cells_of(first, delimiter)), delimiter, 0)
    header = best if best and (len(best.names) > 1 or numbered) else None
    return above[: max(after - 1, 0)], header, first


def _is_empty(line: str) -> bool:
    return is_blank(line) or is_comment(line)


def _with_open_quote(above: list[Line]) -> str:
    """The last line, joined to the few before it if they end inside a quoted name."""
    texts = [text for _, text in above[-10:]]
    odd = [at for at, text in enumerate(texts) if text.count('"') % 2]
    return "\n".join(texts[odd[-2] :]) if odd[1:] and odd[-1] == len(texts) - 1 else texts[-1]


def _unknown_header(line: str, first: str) -> Header | None:
    """A line of names that we do not know, which has a cell for each cell of the first hand."""
    for delimiter in DELIMITERS:
        names = cells_of(line, delimiter)
        if delimiter not in SPACED and 1 < len(names) == len(cells_of(first, delimiter)):
            return Header(names, delimiter, 0) if sum(map(bool, names)) > 1 else None
    return None
