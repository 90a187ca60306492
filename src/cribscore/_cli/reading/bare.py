"""A line under no header: cards alone, or the cells hand, starter and crib."""

import re

from cribscore._cards.card import Rank
from cribscore._cards.hand import HAND_SIZE, spell
from cribscore._cards.notation import check_text
from cribscore._cli.reading import looks
from cribscore._cli.reading.cells import cells_of, markdown_cells
from cribscore._cli.reading.entry import Entry, Reading, labelled, read_flag
from cribscore._cli.reading.looks import flag_in, is_number, marks_in, tokens_in
from cribscore._errors import CribError, quoted
from cribscore._scoring.totals import score_ranks


def bare_entry(line: str, reading: Reading, shown: set[bool]) -> Entry:
    """The hand on a line under no header. What is not recognised stays among the cards.

    `shown` gathers, over a file, whether what follows a tab has been a total.
    """
    line, *comment = re.split(r"\s#", check_text(line).strip(looks.BLANKS), maxsplit=1)
    line = "\t".join(markdown_cells(line)) if line.startswith("|") else line.rstrip()
    text, tab, total = line.rpartition("\t")
    if tab:
        is_total = _is_total(text, total, reading)
        if is_total is None and len(shown) != 1:
            raise CribError(
                f"{quoted(total)} could be the starter or the total",
                cure="use --column starter=2, or --column starter= for none",
            )
        is_total = True in shown if is_total is None else is_total
        shown.add(is_total)
        if is_total:
            reading.ignore("the totals after a tab")
            line = text
    for gap in () if reading.pegging else ("\t", ";", ",", "  "):
        if gap in line and (entry := _row(cells_of(line.rstrip(f"{gap} "), gap), comment, reading)):
            return entry
    return labelled(Entry(line), comment, reading)


def _is_total(text: str, total: str, reading: Reading) -> bool | None:
    """Whether the last cell is a total, as `score --file` prints it. None if it may be either."""
    tokens = tokens_in(text)
    if not tokens or "\t" in text or not re.fullmatch(r"\d{1,9}( \d\d?)*", total):
        return False
    if reading.pegging:
        return len(tokens) > 1 or total == "0" or tokens[0].suit is not None
    if " " in total:
        return False
    if looks.has_starter(text) or not 2 <= int(total) <= 10:
        return True
    # The number is also a rank, so it is a total only if it is the right one.
    ranks = spell(sorted(Rank(token.rank) for token in tokens))
    extra = int(total) - score_ranks(ranks)
    if tokens[0].suit is not None:
        return extra in (0, len(tokens))  # a flush may add to it
    if extra or text != ranks:
        return False
    return None if len(tokens) == HAND_SIZE else True


def _row(cells: list[str], comment: list[str], reading: Reading) -> Entry | None:
    """A whole hand in one cell, perhaps with a starter and a crib flag, amid labels and points."""
    sizes = [len(tokens_in(looks.split_label(cell)[1])) for cell in cells]
    wholes = [at for at, size in enumerate(sizes) if size >= reading.whole]
    if len(cells) < 2 or not wholes:
        return None
    at = max(wholes, key=lambda at: looks.has_suit(cells[at]))  # a year may read as four ranks
    unread = dict(enumerate(cells))
    entry, suited = Entry(unread.pop(at)), looks.has_suit(cells[at])
    has_starter = sizes[at] > HAND_SIZE or reading.starter_given or looks.has_starter(entry.hand)
    if not has_starter and sizes[at + 1 : at + 2] == [1]:
        entry, flag = entry._replace(starter=unread.pop(at + 1)), unread.get(at + 2, "")
        if "crib" in reading.chosen:
            unread.pop(at + 2, "")
        elif flag and not (suited and is_number(flag) and flag_in(flag) is None):
            entry = entry._replace(crib=read_flag("crib", unread.pop(at + 2)))
    for place, cell in unread.items():
        may_be_rank = sizes[place] == 1 and not suited
        if is_number(cell) and place > at:  # the points, unless it may be a card or a second flag
            is_unclear = (may_be_rank and not entry.starter) or flag_in(cell)
        elif is_number(cell):  # the row's number
            is_unclear = may_be_rank or not (suited or has_starter)
        elif place < at:  # a label, unless it may be cards or a yes
            is_yes = flag_in(cell) and not marks_in(cell)
            is_unclear = 0 < sizes[place] < HAND_SIZE or looks.holds_cards(cell) or is_yes
        else:  # a note, unless it may be the starter, more cards or a flag
            is_note = not (sizes[place] or looks.holds_cards(cell) or flag_in(cell))
            is_unclear = bool(cell) and not (is_note and entry.starter)
        if is_unclear:
            return None
    for place in filter(unread.get, unread):
        reading.ignore(str(place + 1))
    return labelled(entry, [*unread.values(), *comment], reading)
