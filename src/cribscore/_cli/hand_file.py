"""Finding the hands in a file: one to a line, or a table with a header."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TextIO
from unicodedata import normalize

from cribscore._cards.hand import HAND_SIZE
from cribscore._cards.notation import MAX_TEXT, check_text, count_suited, scan
from cribscore._cli.files import numbered_lines
from cribscore._errors import CribError, show

_DELIMITERS = ",;\t|"
_LOOK_AHEAD = 50  # lines searched for a header, or for the end of a quoted cell
_COLUMNS = {
    "hand": r"hands?|cards|hand ?cards|(hand|card) ?\d+",
    "starter": r"(starter|cut)( ?card)?s?",
    "crib": r"(is )?crib",
    "dealer": r"(is )?dealer",
}
_YES = r"1([.,]0+)?(e\+0+)?|true|t|yes|y|x|crib|dealer"
_NO = r"0([.,]0+)?(e\+0+)?|false|f|no|n|hand"

_Lines = Iterator[tuple[int, str]]


class Entry(NamedTuple):
    """One hand as written. A column that is absent or empty is None."""

    hand: str
    starter: str | None = None
    crib: bool | None = None
    dealer: bool | None = None


class _Header(NamedTuple):
    delimiter: str
    columns: list[str | None]


def read_entries(file: TextIO, split_starter: bool) -> Iterator[tuple[int, Entry | CribError]]:
    """Each hand in a file, or what is wrong with its line, with the line's number.

    With `split_starter`, a line like "5H 5D 5C JS,5S" is a table row even without a header.
    """
    lines = numbered_lines(file, MAX_TEXT)
    above: list[tuple[int, str]] = []
    header = None
    for number, line in lines:
        above.append((number, line))
        found = _header(line)
        if found:  # whatever stood above is a title, even if it was "Hands"
            header, above = found, []
        if (found and sum(map(bool, found.columns)) > 1) or count_suited(line) > 1:
            break
        if number == _LOOK_AHEAD:
            break
    if header and len(header.columns) > 1:
        yield from _table_entries(chain(above, lines), header)
        return
    for number, line in chain(above, lines):
        if not _is_blank(line) and not line.lstrip().startswith("#"):
            yield number, (split_starter and _bare_row(line)) or Entry(line)


def _table_entries(lines: _Lines, header: _Header) -> Iterator[tuple[int, Entry | CribError]]:
    ahead: deque[tuple[int, str]] = deque()
    while current := (ahead.popleft() if ahead else next(lines, None)):
        number, line = current
        if not _is_blank(line) and _header(line) != header:
            try:
                yield number, _row(_whole_row(line, header.delimiter, ahead, lines), header)
            except CribError as error:
                yield number, error


def _whole_row(
    line: str, delimiter: str, ahead: deque[tuple[int, str]], lines: _Lines
) -> list[str]:
    """A row's cells. A quoted cell may span lines, but a stray quote must not swallow them."""
    for extra in range(_LOOK_AHEAD):
        if (cells := _cells(check_text(line), delimiter)) is not None:
            for _ in range(extra):
                ahead.popleft()
            return cells
        if extra == len(ahead):
            if (following := next(lines, None)) is None:
                break
            ahead.append(following)
        line += "\n" + ahead[extra][1]
    raise CribError('a quote (") is not closed at the end of its cell', cure="close or remove it")


def _cells(line: str, delimiter: str) -> list[str] | None:
    """The cells of one row, or None if its quotes do not pair up."""
    line = re.sub(rf'" +(?=[{delimiter}]|$)', '"', line)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _header(line: str) -> _Header | None:
    if not re.search("hand|card", normalize("NFKC", line), re.IGNORECASE):
        return None
    headers = [
        _Header(delimiter, _columns(_cells(line, delimiter) or [])) for delimiter in _DELIMITERS
    ]
    best = max(headers, key=lambda header: sum(map(bool, header.columns)))
    return best if "hand" in best.columns else None


def _columns(cells: list[str]) -> list[str | None]:
    """What each cell of a header says that its column holds."""
    names = [" ".join(re.findall(r"[^\W_]+|#", normalize("NFKC", cell).lower())) for cell in cells]
    if any(re.fullmatch(r"cards|card ?1", name) for name in names):
        names = ["" if name == "hand" else name for name in names]  # it numbers or names the hands
    return [
        next((column for column, known in _COLUMNS.items() if re.fullmatch(known, name)), None)
        for name in names
    ]


def _row(cells: list[str], header: _Header) -> Entry:
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        raise CribError(
            f"the row has {len(cells)} cells and the header {len(header.columns)}",
            cure=f"put quotes around a cell that holds {show(header.delimiter)}",
        )
    named = list(zip(header.columns, cells, strict=False))
    hand, starter, crib, dealer = (
        " ".join(cell for name, cell in named if name == column).strip() for column in _COLUMNS
    )
    return Entry(hand, starter or None, _flag("crib", crib), _flag("dealer", dealer))


def _flag(column: str, cell: str) -> bool | None:
    word = normalize("NFKC", cell).lower()
    if word and not re.fullmatch(f"{_YES}|{_NO}", word):
        raise CribError(
            f"{show(cell)} in the {column} column is not yes or no", cure="write 1 or 0"
        )
    return bool(re.fullmatch(_YES, word)) if word else None


def _bare_row(line: str) -> Entry | None:
    """Four cards in one cell and a starter in the next, then perhaps a crib flag."""
    for delimiter in _DELIMITERS[:-1]:
        cells = delimiter in line and _cells(line.rstrip(f"{delimiter} "), delimiter)
        if cells and len(cells) in (2, 3):
            with suppress(CribError):  # it is then read as a plain line, which reports the fault
                if [len(scan(cell)) for cell in cells[:2]] == [HAND_SIZE, 1]:
                    return _row(cells, _Header(delimiter, ["hand", "starter", "crib"]))
    return None


def _is_blank(line: str) -> bool:
    """Whether a line is a comment, or holds only empty cells."""
    return bool(re.match(r'[\s\ufeff]*+(#(\s|$)|[\s,;"]*+$)', line))
