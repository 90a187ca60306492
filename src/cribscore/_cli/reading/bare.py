"""Hands under no header: cards alone, or the cells hand, starter and crib."""

import re

from cribscore._cards.card import Rank
from cribscore._cards.hand import HAND_SIZE, spell
from cribscore._cards.notation import check_text
from cribscore._cli.reading.cells import cells_of, markdown_cells
from cribscore._cli.reading.entry import Entry, Reading, read_flag
from cribscore._cli.reading.looks import BLANKS, flag_in, holds_cards, is_number, tokens_in
from cribscore._errors import CribError, show
from cribscore._scoring.totals import score_ranks


def bare_entry(line: str, reading: Reading, shown: set[bool]) -> Entry:
    """The hand on a line. What is not recognised stays among the cards, to be refused there.

    `shown` gathers, over a file, whether what follows a tab has been a total.
    """
    line = check_text(line).strip(BLANKS)
    text, mark, remark = line.partition(" #")
    if mark and not re.search("crib|box|dealer", remark, re.IGNORECASE):
        line = text.rstrip()
    if line.startswith("|"):
        line = "\t".join(markdown_cells(line))
    text, tab, total = line.rpartition("\t")
    if tab:
        is_total = _is_total(text, total, reading)
        if is_total is None and len(shown) != 1:
            raise CribError(
                f"{show(total)} could be the starter or the total",
                cure="use --column starter=2, or --column starter= for none",
            )
        is_total = True in shown if is_total is None else is_total
        shown.add(is_total)
        if is_total:
            reading.notes.ignore("the totals after a tab")
            return Entry(text)
    if reading.pegging:
        if found := re.fullmatch(r"[^,;]+ [^,;]+[,;](\d+)", line):
            raise CribError(
                f"{show(found[1])} could be a card or a cell of its own",
                cure="put a space before a card, or use --column hand=1",
            )
        return Entry(line)
    for delimiter in "\t;,":
        cells = cells_of(line.rstrip(f"{delimiter} "), delimiter) if delimiter in line else []
        if entry := _row(cells, reading):
            return entry
    return Entry(line)


def _is_total(text: str, total: str, reading: Reading) -> bool | None:
    """Whether the last cell is a total, as `score --file` prints it. None if it may be either."""
    tokens = tokens_in(text)
    if not tokens or "\t" in text or not re.fullmatch(r"\d{1,9}( \d\d?)*", total):
        return False
    if reading.pegging:
        return len(tokens) > 1 or total == "0" or tokens[0].suit is not None
    if " " in total:
        return False
    if "|" in text or not 2 <= int(total) <= 10:
        return True
    # The number is also a rank, so it is a total only if it is the right one.
    ranks = spell(sorted(Rank(token.rank) for token in tokens))
    extra = int(total) - score_ranks(ranks)
    if tokens[0].suit is not None:
        return extra in (0, len(tokens))  # a flush may add to it
    if extra or text != ranks:
        return False
    return None if len(tokens) == HAND_SIZE else True


def _row(cells: list[str], reading: Reading) -> Entry | None:
    """Four cards in a cell, a starter and perhaps a crib flag, between labels and totals."""
    sizes = [len(tokens_in(cell)) for cell in cells]
    pairs = [sizes[at : at + 2] for at in range(len(cells))]
    if reading.starter_given or [HAND_SIZE, 1] not in pairs:
        return None
    at = pairs.index([HAND_SIZE, 1])
    before, (hand, starter, *after) = cells[:at], cells[at:]
    suited = tokens_in(hand)[0].suit is not None
    for cell in before:
        label = suited if is_number(cell) else not (flag_in(cell) or tokens_in(cell))
        if not label or holds_cards(cell):
            return None
    crib = None
    if after and not (suited and is_number(after[0]) and flag_in(after[0]) is None):
        crib, after[0] = read_flag("crib", after[0]), ""
    if any(cell and (not is_number(cell) or flag_in(cell)) for cell in after):
        return None
    for place, cell in enumerate([*before, "", "", *after], 1):
        if cell:
            reading.notes.ignore(str(place))
    return Entry(hand, starter, crib)
