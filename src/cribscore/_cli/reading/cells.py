"""Splitting a file's lines into cells, with the `csv` module."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.looks import BLANKS, count_cards
from cribscore._errors import CribError

MAX_ROW = 1_000_000  # characters
_MOST_LINES = 100  # in a row

# What may stand between cells, from the surest to the least sure.
MARKDOWN = "| "  # bars, with one at the start of the line too
ALIGNED = "  "  # two spaces or more
GAPS = "\t", ";", ",", "|", ALIGNED

NumberedLine = tuple[int, str]

csv.field_size_limit(MAX_ROW)


def gaps_in(line: str) -> list[str]:
    """The gaps at which a line could be split."""
    return [MARKDOWN] if line.lstrip().startswith("|") else [gap for gap in GAPS if gap in line]


def split(line: str, gap: str) -> list[str]:
    """The cells of a row, without the blanks round them."""
    if gap == ALIGNED:
        return [cell.strip(BLANKS) for cell in re.split("  +", line.strip())]
    if gap == MARKDOWN:
        line = line.strip().removeprefix("|").removesuffix("|")
    # An open quote makes the reader go on to the empty line.
    reader = csv.reader((line, ""), _dialect(gap))
    try:
        cells = next(reader)
    except csv.Error:
        cells = None
    if cells is None or reader.line_num > 1:
        raise CribError('a quote (") is not closed in its cell', cure="close or remove it")
    if "|" in gap:  # Markdown's emphasis goes, but a star by itself may be a tick
        return [cell.strip(BLANKS + "*`") or cell.strip(BLANKS) for cell in cells]
    return [cell.strip(BLANKS) for cell in cells]


@cache
def _dialect(gap: str) -> Any:
    """Made once for each gap, since that takes longer than to split a row."""
    return csv.reader(
        (),
        delimiter=gap[0],
        skipinitialspace=True,
        escapechar="\\" if "|" in gap else None,
        quoting=csv.QUOTE_NONE if gap == MARKDOWN else csv.QUOTE_MINIMAL,
    ).dialect


def whole_rows(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The lines, with those of a quoted cell joined to their row.

    No cell takes in what looks like a row of cards, so a stray quote spoils only its own row.
    """
    held: list[NumberedLine] = []
    for number, line in lines:
        if held and (len(held) == _MOST_LINES or _is_row(line.partition('"')[0])):
            yield from held
            held = []
        if held or ('"' in line and _leaves_a_cell_open(line)):
            held.append((number, line))
        else:
            yield number, line
        if len(held) > 1 and line.count('"') % 2:
            yield held[0][0], "\n".join(text for _, text in held)
            held = []
    yield from held


def _leaves_a_cell_open(line: str) -> bool:
    if line.count('"') % 2 == 0 or line.lstrip().startswith(("#", "{", "[", "|")):
        return False
    return bool(re.search(r'(^|[\t;,|]) *+"', line)) and not _is_row(line.rpartition('"')[2])


def _is_row(text: str) -> bool:
    return bool(gaps_in(text)) and count_cards(text) >= HAND_SIZE
