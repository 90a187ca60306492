"""Reading back the tables that cribscore prints."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from cribscore._base.rulebook import Rulebook, switch_names
from cribscore._draw.pictures import HOUSE_RULES
from cribscore._errors import CribError, quoted
from cribscore.boardless import BoardlessRules
from cribscore.eliminator import EliminatorRules

_GRID_ROW = re.compile(r"\s*+(-?\d) \|([^|]*+)\|\s*+\d*+\s*+")
_LAYOUT_ROW = re.compile(r"\s*+([0-3]) \|((?: [^\s[|]+)* \[\S+])?\s*+")
_GRID_SEAT = re.compile(r"(.+) \((rows|columns)(, dealer)?\)(?:: (\d{1,4}))?")
_LAYOUT_SEAT = re.compile(r"(.+): (\d{1,9}) of (\d{1,9})")
_CELL = 4  # characters
# A chat or a web page may turn suits into emoji, and spaces into no-break spaces.
_AS_PRINTED = str.maketrans({"\ufe0f": "", "\xa0": " "})


class WrittenPosition(NamedTuple):
    """A position as it was written: its rows, and whatever else is known of it."""

    text: str = ""
    game: str | None = None
    state: Any = None  # of a saved game, which needs none of the rest
    rules: dict[str, Any] = {}  # noqa: RUF012
    dealer: int = 0
    drawn: str | None = None
    scores: Sequence[int] = ()
    player: int | None = 0  # None if the table does not make it clear


def read_printed(lines: list[str]) -> tuple[WrittenPosition, range] | None:
    """The last table among these lines, if there is one, and the lines that it takes up."""
    lines = [line.translate(_AS_PRINTED) for line in lines]
    forms = (_GRID_ROW, _grid, BoardlessRules), (_LAYOUT_ROW, _layout, EliminatorRules)
    for pattern, read, kind in forms:
        found = [pattern.fullmatch(line) for line in lines]
        end = max((at + 1 for at, row in enumerate(found) if row), default=0)
        start = end
        while start and found[start - 1]:
            start -= 1
        rows = [row for row in found[start:end] if row]
        if any("[" in row[0] for row in rows):
            numbers = [int(row[1]) for row in rows]
            if numbers != list(range(numbers[0], numbers[-1] + 1)):
                raise CribError("the table's rows are not numbered in order", cure="copy it whole")
            below = [line.strip() for line in lines[end:]]
            switches = _take_house_rules(kind, below)
            written, taken = read([row[2] or "" for row in rows], below)
            written = written._replace(rules=written.rules | switches)
            start -= bool(start) and not lines[start - 1].strip(" -01234")  # the columns' numbers
            return written, range(start, end + taken + bool(switches))
    return None


def _take_house_rules(kind: type[Rulebook], below: list[str]) -> dict[str, bool]:
    """Remove the line of house rules from those below a table, and give the switches it sets."""
    line = next((line for line in below if line.startswith(HOUSE_RULES)), None)
    if line is None:
        return {}
    below.remove(line)
    known, listed = switch_names(kind), line.removeprefix(HOUSE_RULES).split(", ")
    for words in listed:
        if words not in known:
            raise CribError(f"the table's {quoted(words)} is no house rule", cure="copy it whole")
    return dict(known[words] for words in listed)


def _grid(rows: list[str], below: list[str]) -> tuple[WrittenPosition, int]:
    table = [[row[at : at + _CELL] for at in range(0, len(row), _CELL)] for row in rows]
    for row, cells in zip(rows, table, strict=True):
        fits = all(re.fullmatch(r" \S\S |\[\S\S]|  [. ] ", cell) for cell in cells)
        if not fits or len(row) != len(rows[0]):
            raise CribError(
                f"the cells in {quoted(row)} do not line up",
                cure="copy the table with its spaces, or type rows with '.' for an empty cell",
            )
    text = "\n".join(" ".join(cell.strip() or "." for cell in cells) for cells in table)
    taken = int(bool(below) and not below[0].strip(" 0123456789"))  # the columns' totals
    seats = [seat for line in below[taken : taken + 2] if (seat := _GRID_SEAT.fullmatch(line))]
    if len(seats) != 2:
        return WrittenPosition(text, "boardless"), taken
    dealer = int(bool(seats[1][3]) or (seats[1][1] == "Dealer" and not seats[0][3]))
    drawn = re.search(r" to lay (\S\S)$", "".join(below[taken + 2 : taken + 3]))
    written = WrittenPosition(
        text,
        "boardless",
        rules={"dealer_lines": seats[dealer][2]},
        dealer=dealer,
        drawn=drawn[1] if drawn else None,
        scores=[int(seat[4]) for seat in seats if seat[4]],
    )
    return written, taken + 2 + bool(drawn)


def _layout(rows: list[str], below: list[str]) -> tuple[WrittenPosition, int]:
    text = "\n".join(row or "." for row in rows)
    seats = [seat for seat in takewhile(bool, map(_LAYOUT_SEAT.fullmatch, below)) if seat]
    names = [seat[1] for seat in seats]
    if not names:
        return WrittenPosition(text, "eliminator"), 0
    status = "".join(below[len(names) : len(names) + 1])
    movers = [at for at, name in enumerate(names) if status.endswith(f": {name} to take")]
    written = WrittenPosition(
        text,
        "eliminator",
        rules={"target": int(seats[0][3])},
        scores=[int(seat[2]) for seat in seats],
        player=movers[0] if len(movers) == 1 else None,
    )
    return written, len(names)
