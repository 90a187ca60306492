"""Splitting lines into cells: CSV and its kin, Markdown, and columns lined up with spaces."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from cribscore._cli.reading.looks import BLANKS
from cribscore._errors import CribError

MAX_ROW = 1_000_000  # characters
_MOST_LINES = 10_000  # in a row
SPACED = "  ", " "  # these stand for that many spaces or more
DELIMITERS = "\t", ";", ",", "|", *SPACED

Line = tuple[int, str]

csv.field_size_limit(2 * MAX_ROW)


class Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._ahead: deque[Line] = deque()
        self._searched = 0  # the last line that was searched in vain for a closing quote

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._lines)

    def put_back(self, lines: list[Line]) -> None:
        """Have these lines come next."""
        self._ahead.extendleft(reversed(lines))

    def row(self, first: Line, delimiter: str) -> list[str]:
        """The cells of the row that starts at a line, untrimmed. A quoted cell may span lines.

        A stray quote swallows nothing: the lines after it are put back.
        """
        more: list[Line] = []

        def texts() -> Iterator[str]:
            size = len(check_row(first[1]))
            yield first[1]
            while first[0] >= self._searched and size <= MAX_ROW and (line := next(self, None)):
                more.append(line)
                size += len(line[1]) + 1
                if len(more) == _MOST_LINES:
                    return
                yield line[1]

        cells = _split(texts(), delimiter)
        if cells is None:
            self.put_back(more)
            self._searched = more[-1][0] if more else self._searched
            raise CribError(
                'a quote (") is not closed at the end of its cell', cure="close or remove it"
            )
        return cells


def check_row(line: str) -> str:
    """Accept a line that was not cut short on reading."""
    if len(line) > MAX_ROW:
        raise CribError(f"the line has over {MAX_ROW:,} characters", cure="write one hand a line")
    return line


def cells_of(line: str, delimiter: str) -> list[str]:
    """The cells of one row, or none if its quotes do not pair up."""
    return trimmed(_split([line], delimiter) or [])


def trimmed(cells: list[str]) -> list[str]:
    """Cells without the blanks round them."""
    return [cell.strip(BLANKS).strip() for cell in cells]


def markdown_cells(line: str) -> list[str]:
    """The cells between bars. The outer bars are optional, and a cell's own is written \\|."""
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [
        cell.replace("\\|", "|").strip(BLANKS + '*`"') for cell in re.split(r"(?<!\\)\|", inner)
    ]


def _split(texts: Iterable[str], delimiter: str) -> list[str] | None:
    if delimiter in SPACED:
        return re.split(f"{delimiter}+", next(iter(texts)).strip())
    if delimiter == "|":
        texts = iter(texts)
        first = next(texts)
        if '"' not in first or "\\|" in first or first.lstrip().startswith("|"):
            return markdown_cells(first)
        texts = chain([first], texts)
    padded = (re.sub(rf'" +(?=[{delimiter}]|$)', '"', text) + "\n" for text in texts)
    try:
        return next(csv.reader(padded, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
