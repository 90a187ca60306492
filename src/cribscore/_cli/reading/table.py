"""Giving each column of a table its role, and reading a hand from each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from cribscore._cards.notation import check_text, names_suit
from cribscore._cli.reading import looks
from cribscore._cli.reading.columns import Column, find_columns, hand_columns, named
from cribscore._cli.reading.entry import FLAGS, Entry, Reading, doubted, labelled, read_flag
from cribscore._cli.reading.looks import flag_in, is_number, marks_in, words_of
from cribscore._errors import CribError, quoted

MAX_COLUMNS = 2000
SKIPPED = "skipped, since no hand was found there"

_LONG_ROW = 100_000  # characters: few such rows are held at once
_TOTAL = r"(?i)(\w+ )?(totals?|count|sum|average|mean)\W*"
_KIND = "kind"  # the role of a column whose cells say "crib" or "hand"
_KINDS = {"crib", "box", "hand", "dealer", "pone", "non dealer", "player"}

# A place, with its cells or its hand, or its fault, or the text of a line that is no hand.
Row: TypeAlias = tuple[str, list[str] | CribError | str]
Found: TypeAlias = tuple[str, Entry | CribError | str]


def batches(rows: Iterable[Row], most: int) -> Iterator[list[Row]]:
    """Lists of `most` rows, or of fewer if they are long."""
    some: list[Row] = []
    for place, row in rows:
        some.append((place, row))
        size = 0 if isinstance(row, CribError) else len(row) + len("".join(row))
        if len(some) == most or size > _LONG_ROW:
            yield some
            some = []
    yield some


class Sheet:
    """The columns under one header."""

    def __init__(self, names: Sequence[str], reading: Reading) -> None:
        if any(names[MAX_COLUMNS:]):
            raise CribError(f"the table has over {MAX_COLUMNS:,} columns", cure="keep fewer")
        self._reading = reading
        self._columns = [Column(at, name) for at, name in enumerate(names[:MAX_COLUMNS])]
        unused = ("starter", "crib", "dealer") if reading.pegging else ("last_card",)
        for column in self._with(*unused, *reading.chosen):
            column.role = ""
        self._hands: list[Column] = []  # in the order of their cards
        for role, wanted in reading.chosen.items():
            for column in (column for name in wanted for column in self._named(name)):
                column.role, column.chosen, column.settled = role, True, True
                self._hands += [column] if role == "hand" else []
        self._suited: bool | None = None  # whether the hands have suits, once some are seen
        self._apart = False  # whether the suits have columns of their own

    def entries(self, rows: Sequence[Row]) -> Iterator[Found]:
        """The hand in each row, once all these rows have shown what the columns hold."""
        if self._suited is None and self._show(rows):
            self._find_hand()
        rows = [self._unless_aside(row) for row in rows]
        if self._suited is not None and self._show(rows):
            self._settle()
        for place, row in rows:
            try:
                yield place, self._entry(row) if isinstance(row, list) else row
            except CribError as error:
                yield place, error

    def _show(self, rows: Sequence[Row]) -> bool:
        """Give each column its cells in these rows, and say if there are any."""
        table = [row for _, row in rows if isinstance(row, list)]
        for at, column in enumerate(self._columns):
            column.cells = [row[at] for row in table if at < len(row) and row[at]]
        return bool(table)

    def _unless_aside(self, row: Row) -> Row:
        """The row, or only its text if it is a total or a subtitle."""
        place, cells = row
        if not isinstance(cells, list):
            return row
        hand = " ".join(cells[each.place] for each in self._hands if each.place < len(cells))
        if looks.has_suit(hand):
            return row
        if self._suited:
            has_suit = names_suit if self._apart else looks.has_suit
            is_aside = not any(map(has_suit, cells))
        else:  # with no suits to go by, only the likes of "Count,2,,33" and "Game 2,,"
            is_title = not hand or (len(self._columns) > 1 and not any(cells[1:]))
            is_title &= not any(map(looks.tokens_in, cells))
            is_aside = is_title or bool(re.fullmatch(_TOTAL, cells[0]))
        is_figures = len(self._hands) > 1 and not re.search("(?i)[AJQKT]", hand)
        if not is_aside or (looks.holds_cards(hand) and not is_figures):
            return row
        self._reading.note(place, SKIPPED)
        return place, " ".join(cells)

    def _find_hand(self) -> None:
        if "hand" not in self._reading.chosen:
            self._hands = hand_columns(self._columns, self._reading.pegging)
        if not self._hands:
            raise CribError(
                f"no hand was found in column {named(self._columns, 'or')}",
                cure="name its columns, each with --column hand=NAME",
            )
        if tokens := [token for each in self._hands for cards in each.cards() for token in cards]:
            self._apart = any(names_suit(cell) for each in self._hands for cell in each.cells)
            self._suited = self._apart or any(token.suit is not None for token in tokens)
            for column in self._with("hand"):
                column.role = ""
            for column in self._hands:
                column.role, column.settled = "hand", True

    def _settle(self) -> None:
        """Check each role that is still a guess against the cells."""
        seen = [column for column in self._columns if column.cells and not column.settled]
        starters = [column for column in seen if column.role == "starter"]
        halves = len(starters) == 2 and any(column.holds_suits() for column in starters)
        for column in seen:
            if column.role == "starter" and not (halves or self._is_starter(column)):
                column.role = ""
            if column.role in FLAGS and not column.holds_flags():
                column.role = ""
            # "0" or "N" could yet turn out to be points, or North.
            column.settled = column.role not in FLAGS or not {*column.cells} <= {"0", "N", "n"}
        for column in (column for column in seen if not column.role):
            self._check_unread(column)
            column.settled = bool(column.role) or self._knows_starter()  # or cards may yet come

    def _is_starter(self, column: Column) -> bool:
        cells, others = column.cells, [c for c in self._with("starter") if c is not column]
        if column.guess.certain or (self._apart and others):
            return True
        if self._has_own_starters() or any(other.guess.certain for other in others):
            return False
        if all(map(is_number, cells)):
            is_count = words_of(column.name) in (["turn"], ["top"])
            return not is_count and column.holds_one_card(bool(self._suited))
        return column.holds_one_card(False) or any(len(c) < 5 and looks.has_suit(c) for c in cells)

    def _check_unread(self, column: Column) -> None:
        """Look for a flag or a card in a column that its name gives no role."""
        kinds = {" ".join(words_of(cell)) for cell in column.cells}
        if kinds <= _KINDS and not (self._reading.pegging or self._with("crib")):
            column.role = "" if column.guess.mentions else _KIND
        is_measure = column.guess.measure and all(map(is_number, column.cells))
        if is_measure or not column.holds_one_card(bool(self._suited)):
            return
        fault = f"column {column} holds a card in each row"
        if self._reading.pegging and column.guess.role != "starter" and not self._hands[0].chosen:
            pile = " ".join(each.option("hand") for each in self._hands)
            cure = f"to play it use {pile} {column.option('hand')}, and if not {pile}"
            raise CribError(fault, cure=cure)
        if not self._knows_starter():
            cure = f"use {column.option('starter')}, or --column starter= for none"
            raise CribError(f"{fault}, and no column is known as the starter", cure=cure)

    def _has_own_starters(self) -> bool:
        return self._reading.starter_given or all(map(looks.has_starter, self._hands[-1].cells))

    def _knows_starter(self) -> bool:
        told = self._reading.pegging or "starter" in self._reading.chosen
        return told or bool(self._with("starter")) or self._has_own_starters()

    def _entry(self, row: list[str]) -> Entry:
        cells = {column: cell for column, cell in zip(self._columns, row, strict=False) if cell}
        # A tab keeps cells apart, so that only --column joins a whole hand to more cards.
        gap = " " if self._reading.pegging or self._hands[0].chosen else "\t"
        hand = check_text(gap.join(cells[column] for column in self._hands if column in cells))
        starter = " ".join(cell for column, cell in cells.items() if column.role == "starter")
        for column in self._with("starter"):
            if column.place >= len(row) and not starter and not looks.has_starter(hand):
                fault = f"the row ends before its cell in column {column}"
                raise CribError(fault, cure="add the starter, or an empty cell for none")
        crib, dealer, last_card = (_flag(role, cells) for role in FLAGS)
        kinds = [cell for column, cell in cells.items() if column.role == _KIND]
        entry = Entry(hand, starter or None, crib, dealer, last_card)
        entry = labelled(entry, kinds, self._reading)
        for column, cell in cells.items():
            if column.role == "hand":
                for flag in column.guess.mentions:
                    entry = doubted(entry, flag, f"column {column}", self._reading, f"--{flag}")
            elif not column.role:
                self._reading.ignore(str(column))
                for flag in _unread_flags(column, cell):
                    cause = f"{quoted(cell)} in column {column}"
                    option = "" if self._with(flag, _KIND) else column.option(flag)
                    entry = doubted(entry, flag, cause, self._reading, option)
        return entry

    def _named(self, wanted: str) -> list[Column]:
        places = find_columns([column.name for column in self._columns], wanted)
        found = [self._columns[at] for at in places]
        found = found or [column for column in self._columns if wanted == str(column.place + 1)]
        if not found:
            cure = f"give --column a number, or one of {named(self._columns, 'or')}"
            raise CribError(f"there is no column {quoted(wanted)}", cure=cure)
        return found

    def _with(self, *roles: str) -> list[Column]:
        return [column for column in self._columns if column.role in roles]


def _flag(role: str, cells: dict[Column, str]) -> bool | None:
    """A row's yes or no. In a column that --column names, "my crib" is yes and "Ann" is no."""
    flags = set()
    for column, cell in cells.items():
        if column.role == role and cell.strip("-"):
            marks = marks_in(cell)
            is_yes = role in marks if marks else bool(flag_in(cell))
            flags.add(is_yes if column.chosen and role != "last_card" else read_flag(role, cell))
    if len(flags) > 1:
        cure = f"choose one with --column {role}=NAME"
        raise CribError(f"the {role} columns disagree", cure=cure)
    return flags.pop() if flags else None


def _unread_flags(column: Column, cell: str) -> list[str]:
    """The flags that an unread cell may set: "my crib" anywhere, or "yes" under "own crib"."""
    if flag_in(cell) and not (column.guess.role in FLAGS and is_number(cell)):
        return [*column.guess.mentions, *marks_in(cell)]
    return [flag for flag in marks_in(cell) if flag == "crib"]
