"""Reading a grid as it lies on a table."""

import csv
import re

from cribscore._cards.card import Card, table_cards
from cribscore._cards.hand import distinct
from cribscore._cards.notation import DASHES, split_rows
from cribscore._errors import CardsError, NotationError, plural, quoted
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import SIDE

_Rows = list[list[Card | None]]

# Windows saves a middle dot, an ellipsis, two dashes and a space as bytes that are not UTF-8.
_PLAIN = str.maketrans(
    dict.fromkeys("\xb7\udcb7", ".")
    | dict.fromkeys("\u2026\udc85", "...")
    | dict.fromkeys(f"{DASHES}_\udc96\udc97", "-")
    | dict.fromkeys("\xa0\udca0", " ")
)
# Besides a dot, people write an empty cell as [], (), "", '' or dashes, and a symbol may reach us
# as bytes that are not UTF-8. The one dash in "5-H" only joins a rank to its suit.
_BLANK = r"""(?<![^\s,;])(?:\[ *+]|\( *+\)|""|''|[\udc80-\udcff]+)(?![^\s,;])"""
_BLANK += r"|--+|(?<![^\s,;])-|-(?![^\s,;])"


def read_grid(text: str, starter: Card) -> dict[Cell, Card]:
    """The cards in a grid, by their cells as seen from the starter."""
    rows = read_rows(text)
    places = {card: (r, c) for r, row in enumerate(rows) for c, card in enumerate(row) if card}
    if starter not in places:
        raise CardsError(
            f"the starter {starter} is not in the grid", cure="name one of the cards in it"
        )
    height, width = (max(span) - min(span) + 1 for span in zip(*places.values(), strict=True))
    if max(height, width) > SIDE:
        raise CardsError(
            f"the cards span {plural(height, 'row')} and {plural(width, 'column')}",
            cure="they must fit in 5x5, with rows on lines or between '/'",
        )
    top, left = places[starter]
    return {Cell(row - top, col - left): card for card, (row, col) in places.items()}


def read_rows(text: str) -> _Rows:
    """Rows of equal length, with None for an empty cell. No card ever changes its column."""
    lines = [line for line in split_rows(text) if not re.fullmatch(r"\s*+[-=_]{3,}\s*+", line)]
    rows = _spreadsheet_rows(lines) or _typed_rows(lines, "/" not in text)
    cells = [cell for row in rows for cell in row]
    distinct(tuple(filter(None, cells)), " in the grid")
    if len(cells) == SIDE * SIDE and len(rows) in (1, len(cells)):
        return [cells[at : at + SIDE] for at in range(0, len(cells), SIDE)]
    return rows


def _cells(text: str, blank: str = ".") -> list[Card | None]:
    """The cells in some text. A dash is read as `blank`: "." for an empty cell, " " for a gap."""
    row: list[Card | None] = []
    for between in re.sub(_BLANK, blank, text.translate(_PLAIN)).split("."):
        row += [*table_cards(between), None]
    return row[:-1]


def _spreadsheet_rows(lines: list[str]) -> _Rows | None:
    """A spreadsheet leaves a cell empty and writes no dot, so there each delimiter counts."""
    for delimiter in "\t,;":
        if not any(delimiter in line for line in lines):
            continue
        table = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
        cells = [[_cells(cell) or [None] for cell in row] for row in table]
        if all(len(cell) == 1 for row in cells for cell in row):
            rows = [[cell[0] for cell in row] for row in cells]
            width = max(map(len, rows))
            # In "5H,,6H" the writer keeps a place for an empty cell, so a shorter row just ends
            # early. With commas but no empty cell anywhere, it might lack its first cells instead.
            if delimiter == "\t" or any(None in row for row in rows):
                return [row + [None] * (width - len(row)) for row in rows]
    return None


def _typed_rows(lines: list[str], on_lines: bool) -> _Rows:
    """Rows as a person types them. If a card's column is in doubt, the grid is refused."""
    blank = " " if _dashes_separate(lines) else "."
    if blank == " " and 1 < len(_cells(lines[0])) <= SIDE:
        raise NotationError(
            f"the dashes in {quoted(lines[0].strip())} may be empty cells, or only part the cards",
            lines[0].strip(),
            cure="write '.' for an empty cell, and only spaces between cards",
        )
    written = [(row, line) for line in lines if (row := _cells(line, blank))]
    rows = [row for row, _ in written]
    # With no empty cell marked beside a card, a short row could lie further right than it seems.
    with_cards = [(row, line) for row, line in written if any(row)]
    loose = not any(None in row or len(row) == SIDE for row, _ in with_cards)
    for number, (row, line) in enumerate(written, 1):
        if len(row) != len(rows[0]):
            fault = f"has {plural(len(row), 'cell')} and row 1 has {len(rows[0])}"
        elif _empty_fields(line) != _empty_fields(written[0][1]) or (
            loose and on_lines and any(row) and not _line_up(line, with_cards[0][1])
        ):
            fault = "does not line up with row 1"
        else:
            continue
        raise NotationError(
            f"row {number} ({quoted(line.strip())}) {fault}",
            line.strip(),
            cure="write '.' for each empty cell",
        )
    if len(rows) == 1 and len(rows[0]) <= SIDE:
        groups = re.split("[,;\t]", written[0][1])
        if sum(len(_cells(group, blank)) > 1 for group in groups) > 1:
            raise NotationError(
                f"{quoted(written[0][1])} could be one row or several",
                written[0][1],
                cure="put '/' between rows, and spaces between cards",
            )
    return rows


def _dashes_separate(lines: list[str]) -> bool:
    """Whether every row has a dash between each cell and the next, as in "5H - 6H - 7H"."""
    rows = [re.split(_BLANK, line.translate(_PLAIN)) for line in lines if line.strip()]
    return any(len(row) > 1 for row in rows) and all(
        len(_cells(part)) == 1 for row in rows for part in row
    )


def without_parting_dashes(text: str) -> str:
    """A grid for counting alone. Its totals are the same if such dashes are empty columns."""
    rows = split_rows(text)
    if not _dashes_separate(rows):
        return text
    return " / ".join(re.sub(_BLANK, " ", row.translate(_PLAIN)) for row in rows)


def _empty_fields(line: str) -> list[int]:
    """For each delimiter that follows an empty field, how many cells stand before it."""
    found = re.finditer(r"(?<![^,;]) *+[,;]", line.rstrip(" ,;"))
    return [len(_cells(line[: each.start()], " ")) for each in found]


def _line_up(line: str, other: str) -> bool:
    """Whether each card after an indent or a wide gap starts where the other row's card does."""
    for one, two in (line, other), (other, line):
        one, two = (each.translate(_PLAIN).expandtabs().rstrip() for each in (one, two))
        starts = [word.start() for word in re.finditer(r"\S+", two)]
        for word, at in zip(re.finditer(r"( *)\S+", one), starts, strict=False):
            if (not word.start() or len(word[1]) > 3) and abs(word.end(1) - at) > 1:
                return False
    return True
