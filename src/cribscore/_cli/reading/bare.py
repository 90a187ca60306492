"""A line under no header. Its cells are any labels, the hand, the starter, the crib and points."""

import re
from functools import lru_cache

from cribscore._cards.hand import HAND_SIZE, split_starter
from cribscore._cards.notation import check_text
from cribscore._cli.reading.cells import ALIGNED, gaps_in, split
from cribscore._cli.reading.entry import Entry, Reading
from cribscore._cli.reading.labels import LAYOUT, unlabelled
from cribscore._cli.reading.looks import cards_in, has_suit, holds_cards, is_number
from cribscore._cli.reading.table import Table
from cribscore._errors import CribError, NotationError, quoted
from cribscore._scoring.pegging import score_pegging
from cribscore._scoring.score import rank_of
from cribscore._scoring.totals import score_ranks

_HIGHEST_RANK = 14  # some programs number an ace so
_PRINTED = re.compile(r"([^\t]+)\t(\d{1,9}(?: \d\d?)*+)")  # as `score --file` prints a hand
_DASH = re.compile(r"\s[-\u2013\u2014]+\s")


def bare_entry(line: str, reading: Reading) -> Entry:
    """The hand on a line. What is not recognised stays among the cards, to be reported."""
    text, clues = unlabelled(check_text(line), reading)
    if not any(reading.chosen.values()):
        if (printed := _PRINTED.fullmatch(text)) and _is_total(printed[1], printed[2], reading):
            return Entry(printed[1], None, clues)
        if reading.pegging or (_marks_starter(text) and len(cards_in(text)) == HAND_SIZE + 1):
            return Entry(text, None, clues)
    cells = _cells(_DASH.sub(ALIGNED, text), reading)
    entry = _table(_roles(cells, reading), reading).entry(cells)
    return entry._replace(clues=clues + entry.clues)


def _is_total(hand: str, number: str, reading: Reading) -> bool:
    """Whether a number after a tab can only be the total. Four cards leave room for a starter."""
    size = len(cards_in(hand))
    if size and reading.pegging:
        totals = (str(score_pegging(hand, last_card=last)) for last in (False, True))
        return " " in number or number in totals
    if size in (0, HAND_SIZE) and not _marks_starter(hand):
        return False
    return number.isdecimal() and (_marks_starter(hand) or _may_be_points(hand, number))


def _may_be_points(hand: str, cell: str) -> bool:
    """Whether a cell is too large a number for a rank, or is what the hand scores by itself."""
    if not re.fullmatch("[0-9]{1,9}", cell):
        return False
    cards = cards_in(hand)
    flush = int(cell) - score_ranks(map(rank_of, cards))
    return int(cell) > _HIGHEST_RANK or flush == 0 or (flush == len(cards) and has_suit(hand))


def _marks_starter(text: str) -> bool:
    try:
        return split_starter(text)[1] is not None
    except NotationError:  # it has several bars, which may part its cells
        return False


def _cells(text: str, reading: Reading) -> list[str]:
    """The text split at the first gap that sets a hand apart, or else at the surest that it has."""
    gaps = [gap for gap in gaps_in(text) if gap != "|" or text.count("|") > 1]
    for cells in (split(text, gap) for gap in gaps):
        if any(len(cards_in(cell)) >= reading.whole for cell in cells):
            return cells
    return split(text, gaps[0]) if gaps and not cards_in(text) else [text]


def _roles(cells: list[str], reading: Reading) -> tuple[str, ...]:
    """The role that each cell has by its place. --column may yet give it another."""
    if chosen := reading.chosen_names:
        cells = ["" if str(at) in chosen else cell for at, cell in enumerate(cells, 1)]
    start, end = _hand_places(cells, reading)
    hand, following = " ".join(cells[start:end]), cells[end:]
    size = len(cards_in(hand))
    is_marked = _marks_starter(hand) or "starter" in reading.chosen
    is_among_them = size > HAND_SIZE and not reading.any_size
    has_starter = is_marked or is_among_them or reading.starter not in (None, "none")

    roles = ["label"] * start + ["hand"] * (end - start)
    if end - start > 1 or size < reading.whole:
        if 0 < size <= HAND_SIZE and not has_starter:
            return ("hand",) * len(cells)  # a cell beside so few cards may be one that is mistyped
    elif following and _is_starter(following, hand, has_starter=has_starter):
        roles.append("starter")
    if not (has_suit(hand) or is_marked or "starter" in roles):
        for label in cells[:start]:
            if len(cards_in(label)) == 1 or label in ("1", "11", "12", "13"):
                raise CribError(f"{quoted(label)} could be a card or a label", cure=LAYOUT)
    if has_starter or "starter" in roles:
        roles += ["crib", *["note"] * len(cells)]
    return tuple((roles + ["label"] * len(cells))[: len(cells)])


def _hand_places(cells: list[str], reading: Reading) -> tuple[int, int]:
    """Where the hand starts and ends: in one cell, or else from the first card to the last."""
    suited = list(map(has_suit, cells))
    any_suited = any(suited)  # if so, "2" or "Jack" is a label
    sizes = [
        len(cards_in(cell)) if suited[at] == any_suited else 0 for at, cell in enumerate(cells)
    ]
    for at, size in enumerate(sizes):
        may_lack_starter = size <= HAND_SIZE or reading.any_size
        if size >= reading.whole and not (
            may_lack_starter and reading.starter in ("first", "last")
        ):
            return at, at + 1
    found = [at for at, cell in enumerate(cells) if sizes[at] or holds_cards(cell)]
    return (found[0], found[-1] + 1) if found else (0, len(cells))


def _is_starter(following: list[str], hand: str, *, has_starter: bool) -> bool:
    """Whether the first of the cells that follow a hand is for its starter."""
    cell, *rest = following
    if has_starter:  # a second one is to be reported
        return bool(cards_in(cell)) and not is_number(cell)
    return any(rest) or not _may_be_points(hand, cell)


@lru_cache(maxsize=100)
def _table(roles: tuple[str, ...], reading: Reading) -> Table:
    hand = [at for at, role in enumerate(roles) if role == "hand"]
    return Table([""] * len(roles), roles, hand, reading)
