"""Reading a position that was typed, printed by cribscore, or saved as JSON."""

import re
from typing import Any

from cribscore._cards.card import Rank
from cribscore._cards.notation import check_text
from cribscore._cli.output import complain
from cribscore._cli.reading.cells import MARKDOWN, split
from cribscore._cli.reading.looks import cards_in, has_suit, holds_cards, is_blank, is_ruled
from cribscore._cli.reading.objects import cell_text, opens_document, opens_object, parse_json
from cribscore._cli.reading.printed import WrittenPosition, read_printed
from cribscore._errors import CribError, plural, quoted
from cribscore._game.game import Game
from cribscore._variants import game_name, variants_by_name
from cribscore.boardless._muggins.state import MugginsState, table_of

_LABEL = re.compile(r'(?i)[\s"]*+(?:row ?)?(-?\d)(?:"? *+[:,;\t|)]|\.? )')


def read_position(lines: list[str], dealer_rows: bool) -> WrittenPosition:
    """The position in these lines. `count --json` does not say if the dealer has the rows."""
    lines = [line for line in lines if not line.lstrip(' \t"').startswith(("#", "// "))]
    text = "\n".join(line for line in lines if not is_ruled(line))
    first = text.lstrip().partition("\n")[0]
    if opens_object(first) or opens_document(first):
        return _from_json(text, dealer_rows)
    if found := read_printed(list(map(check_text, lines))):
        written, taken = found
        if others := sum(holds_cards(x) for at, x in enumerate(lines) if at not in taken):
            complain(f"the last table is read, and not the cards on {plural(others, 'other line')}")
        return written
    check_text(text)
    return WrittenPosition(_typed(lines))


def _typed(lines: list[str]) -> str:
    """The rows as the library reads them, without titles, rules, labels or Markdown's bars."""
    rules = [at for at, line in enumerate(lines) if is_ruled(line) and "|" in line]
    if rules and rules[0] and is_blank(lines[rules[0] - 1]):  # a header that Markdown insists on
        del lines[rules[0] - 1]
    lines = [line for line in lines if not is_ruled(line)]
    for at, line in enumerate(lines):
        if "|" in line and (rules or line.lstrip().startswith("|")):
            lines[at] = ";".join(split(line, MARKDOWN))
    first = next((at for at, line in enumerate(lines) if _is_row(line)), None)
    if first is None:
        raise CribError("the input holds no cards", cure="write a row of cards on each line")
    titles = [at for at, line in enumerate(lines[:first]) if re.search(r"[^\W_]", line)]
    for at in titles:
        if not re.match(r'(?i)"?sep=', lines[at]):
            complain(f"{quoted(lines[at])} holds no card, so it is taken for a title")
    rows = _without_remarks(lines[max(titles, default=-1) + 1 :])
    cards = cards_in(re.sub("[./]", " ", " ".join(rows)))
    if cards and isinstance(cards[0], Rank):
        raise CribError("the cards have no suits", cure="give every card one, like 5H")
    labels = [_LABEL.match(row) for row in rows if row.strip(' \t,;"')]
    numbers = [int(label[1]) for label in labels if label]
    counted = len(labels) > 1 and numbers and numbers == [*range(numbers[0], 9)][: len(labels)]
    if counted and len(numbers) == len(labels) and not cards:  # "2 of clubs" starts with no label
        complain("the first column holds no cards, so it is taken for the rows' numbers")
        rows = [_LABEL.sub("", row, count=1) if _LABEL.match(row) else row for row in rows]
    return "\n".join(rows)


def _without_remarks(rows: list[str]) -> list[str]:
    """A spreadsheet's rows, less a last column that has words in several rows and no card."""
    for gap in (gap for gap in "\t;," if gap in rows[0]):
        table = [split(row, gap) for row in rows]
        width = max(map(len, table))
        remarks = [cells[-1] for cells in table if len(cells) == width and cells[-1]]
        are_words = all(re.search(r"[^\W\d_]{3}", remark) for remark in remarks)
        are_cards = any(cards_in(remark) or holds_cards(remark) for remark in remarks)
        if len(remarks) > 1 and are_words and not are_cards:
            complain("the last column holds no cards, so it is taken for remarks")
            return [gap.join(cells[: width - 1]) for cells in table]
    return rows


def _is_row(line: str) -> bool:
    return holds_cards(line) or any(map(has_suit, re.split(r"[,;\t/.]", line)))


def _from_json(text: str, dealer_rows: bool) -> WrittenPosition:
    """A saved game, a state's dictionary, a list of rows, or what `count --json` printed."""
    if re.search(r'"format"\s*+:', text):
        return _saved(Game.from_json(text).state)
    data = parse_json(text)
    if isinstance(data, dict) and str(data.get("game")) in (variants := variants_by_name()):
        return _saved(variants[data["game"]].state.from_dict(data))
    if isinstance(data, list) and all(isinstance(row, list) for row in data):
        rows = (" ".join(cell_text(cell) or "." for cell in row) or "." for row in data)
        return WrittenPosition("\n".join(rows))
    try:
        return _counted(data, dealer_rows)
    except (KeyError, OverflowError, TypeError, ValueError):
        raise CribError(
            "the JSON holds no position", cure="give a saved game, or the rows as lists of cards"
        ) from None


def _saved(state: object) -> WrittenPosition:
    table = table_of(state) if isinstance(state, MugginsState) else state
    return WrittenPosition(game=game_name(state), state=table)


def _counted(data: Any, dealer_rows: bool) -> WrittenPosition:
    """The grid in which the two players' lines cross."""
    rows, cols = (
        {card: int(line["index"]) for line in data[role]["lines"] for card in line["cards"]}
        for role in (("dealer", "non_dealer") if dealer_rows else ("non_dealer", "dealer"))
    )
    grid = {(rows[card], cols[card]): card for card in rows | cols}
    grid[0, 0] = f"[{grid[0, 0]}]"
    reach = range(-4, 5)
    cells = [[grid.pop((row, col), ".") for col in reach] for row in reach]
    if grid or len(rows) != sum(cell != "." for row in cells for cell in row):
        raise ValueError("a card has no cell of its own")
    return WrittenPosition("\n".join(map(" ".join, cells)), "boardless")
