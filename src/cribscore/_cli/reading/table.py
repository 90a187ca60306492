"""Giving each column of a table its role, from its name and its cells."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from cribscore._cards.notation import check_text
from cribscore._cli.reading.column import EVIDENCE, Column, are_flags, find_columns, named
from cribscore._cli.reading.entry import FLAGS, Entry, Found, Reading, read_flag
from cribscore._cli.reading.hand_columns import hand_columns
from cribscore._cli.reading.looks import (
    flag_in,
    holds_cards,
    is_number,
    is_suit,
    tokens_in,
    words_of,
)
from cribscore._cli.reading.names import guess
from cribscore._errors import CribError, show

MAX_COLUMNS = 2000

_KIND = "kind"  # the role of a column whose cells say "crib" or "hand"
_KINDS = {"crib", "box", "hand", "dealer", "pone", "non dealer", "player"}


Row: TypeAlias = tuple[str, list[str] | CribError]  # a place, and its cells or its fault


class Table:
    """The columns under one header."""

    def __init__(self, names: Sequence[str], reading: Reading) -> None:
        if any(names[MAX_COLUMNS:]):
            raise CribError(f"the table has over {MAX_COLUMNS:,} columns", cure="keep fewer")
        self.names, self._reading = names, reading
        names = names[:MAX_COLUMNS]
        unwanted = {*reading.chosen, *(("starter", "crib", "dealer") if reading.pegging else ())}
        unwanted |= set() if reading.pegging else {"last_card"}
        guesses = list(map(guess, names))
        self._columns = [
            Column(at, name, said, "" if said.role in unwanted else said.role)
            for at, (name, said) in enumerate(zip(names, guesses, strict=True))
        ]
        for role, wanted in reading.chosen.items():
            for column in (column for name in wanted for column in self._named(name)):
                column.role, column.chosen, column.settled = role, True, True
        self._suited: bool | None = None  # whether the hands have suits, once some are seen
        self._apart = False  # whether the suits have columns of their own
        self._barred = False  # whether these rows have their own starters, after a "|"

    def entries(self, rows: Sequence[Row]) -> Iterator[Found]:
        """The hand in each row, once all these rows have shown what the columns hold.

        Raises:
            CribError: If that leaves the hand or the starter in doubt.
        """
        self._settle([row for _, row in rows if not isinstance(row, CribError)])
        for place, row in rows:
            try:
                yield place, row if isinstance(row, CribError) else self._entry(row)
            except CribError as error:
                yield place, error

    def _settle(self, rows: Sequence[Sequence[str]]) -> None:
        """Check each role that is still a guess against these rows."""

        def cells(column: Column) -> list[str]:
            return [row[column.place] for row in rows if any(row[column.place : column.place + 1])]

        if self._suited is None and rows:
            self._find_hand(cells)
        if self._suited is None:
            return
        self._barred = all(
            "|" in cell for column in self._with("hand")[-1:] for cell in cells(column)
        )
        seen = [(c, found) for c in self._columns if not c.settled and (found := cells(c))]
        starters = [found for column, found in seen if column.role == "starter"]
        halves = len(starters) == 2 and any(all(map(is_suit, found)) for found in starters)
        for column, found in seen:
            if column.role == "starter" and not (halves or self._is_starter(column, found)):
                column.role = ""
            if column.role in FLAGS and not are_flags(found, "crib" in column.name.lower()):
                column.role = ""
            # "0" or "N" could yet turn out to be points, or North.
            column.settled = column.role not in FLAGS or not {*found} <= {"0", "N", "n"}
        for column, found in seen:
            if not column.role:
                self._check_unread(column, found)
                column.settled = bool(column.role) or self._knows_starter()  # or cards may yet come

    def _entry(self, row: Sequence[str]) -> Entry:
        parts: dict[str, list[tuple[int, str]]] = {}
        doubts = []
        for column, cell in zip(self._columns, row, strict=False):
            if cell:
                parts.setdefault(column.role, []).append((column.guess.number, cell))
                doubts += self._doubts(column, cell)
                if not column.role:
                    self._reading.notes.ignore(str(column))
        texts = {role: [cell for _, cell in cells] for role, cells in parts.items()}
        if self._apart:  # each suit goes beside its rank
            texts["hand"] = [cell for _, cell in sorted(parts.get("hand", []), key=lambda p: p[0])]
        hand = check_text(" ".join(texts.get("hand", [])))
        for column in self._with("starter"):
            if column.place >= len(row) and "|" not in hand and "starter" not in texts:
                raise CribError(
                    f"the row ends before its cell in column {column}",
                    cure="add the starter, or an empty cell for none",
                )
        kinds = {" ".join(words_of(cell)).replace("box", "crib") for cell in texts.get(_KIND, [])}
        kinds -= {*self._reading.chosen}
        crib, dealer, last_card = (
            _one_flag(role, texts.get(role, []) + ["1"] * (role in kinds)) for role in FLAGS
        )
        starter = " ".join(texts.get("starter", [])) or None
        return Entry(hand, starter, crib, dealer, last_card, tuple(doubts))

    def _named(self, wanted: str) -> list[Column]:
        places = find_columns(self.names, wanted)
        if not places and wanted.isdecimal() and len(wanted) < 6:
            places = [at for at in [int(wanted) - 1] if 0 <= at < len(self._columns)]
        if not places:
            raise CribError(
                f"there is no column {show(wanted)}",
                cure=f"give --column a number, or one of {named(self._columns, 'or')}",
            )
        return [self._columns[at] for at in places]

    def _with(self, role: str) -> list[Column]:
        return [column for column in self._columns if column.role == role]

    def _find_hand(self, cells: Callable[[Column], list[str]]) -> None:
        hands = self._with("hand")
        if "hand" not in self._reading.chosen:
            hands = hand_columns(self._columns, self._reading.pegging, cells)
        if not hands:
            raise CribError(
                f"no hand was found in column {named(self._columns, 'or')}",
                cure="name its columns, each with --column hand=NAME",
            )
        written = [cell for column in hands for cell in cells(column)[:EVIDENCE]]
        if tokens := [token for cell in written for token in tokens_in(cell)]:
            self._apart = any(map(is_suit, written))
            self._suited = self._apart or any(token.suit is not None for token in tokens)
            for column in self._columns:
                column.settled |= column in hands
                column.role = "hand" if column in hands else column.role.replace("hand", "")

    def _one_card(self, cells: list[str]) -> bool:
        """Whether most of the cells are one card, with a suit if the hands have them."""
        cards = [[] if cell == "0" else tokens_in(cell) for cell in cells[:EVIDENCE]]
        ones = [c for c in cards if len(c) == 1 and (c[0].suit is not None or not self._suited)]
        return 2 * len(ones) >= len(cards)

    def _is_starter(self, column: Column, cells: list[str]) -> bool:
        others = [each for each in self._with("starter") if each is not column]
        if column.guess.certain or (self._apart and others):
            return True
        if words_of(column.name) in (["turn"], ["top"]) and all(map(is_number, cells)):
            return False
        if self._barred or self._reading.starter_given or any(c.guess.certain for c in others):
            return False
        if all(len(tokens_in(cell)) == 1 for cell in cells) and not all(map(is_number, cells)):
            return True  # even if they have lost their suits
        return self._one_card(cells) or any(len(c) < 5 and holds_cards(c) for c in cells)

    def _check_unread(self, column: Column, cells: list[str]) -> None:
        """Look for a flag or a card in a column that its name gives no role."""
        reading = self._reading
        kinds = {" ".join(words_of(cell)) for cell in cells}
        if kinds <= _KINDS and not reading.pegging:
            column.role = "" if self._with("crib") or column.guess.mentions else _KIND
        if not self._one_card(cells) or (column.guess.measure and all(map(is_number, cells))):
            return
        if reading.pegging and column.guess.role != "starter" and "hand" not in reading.chosen:
            options = " ".join(each.option("hand") for each in self._with("hand"))
            raise CribError(
                f"column {column} holds a card in each row",
                cure=f"to ignore it use {options}, and to play it add {column.option('hand')}",
            )
        if not self._knows_starter():
            raise CribError(
                f"column {column} holds a card in each row, and no column is known as the starter",
                cure=f"use {column.option('starter')}, or --column starter= for none",
            )

    def _knows_starter(self) -> bool:
        reading = self._reading
        told = reading.starter_given or reading.pegging or "starter" in reading.chosen
        return told or self._barred or bool(self._with("starter"))

    def _doubts(self, column: Column, cell: str) -> list[tuple[str, CribError]]:
        """The flags that a cell may set, though its column is not known for that flag's."""
        if column.role == "hand":
            flags, says = column.guess.mentions, f"column {column} may hold the {{}}'s cards"
        elif column.role:
            return []
        elif flag_in(cell) and not (column.guess.role in FLAGS and is_number(cell)):
            flags = (*column.guess.mentions, *words_of(cell))
            says = f"{show(cell)} in column {column} may mark the {{}}'s cards"
        else:
            return []
        doubts: list[tuple[str, CribError]] = []
        for flag in ("crib", "dealer"):
            if flag in flags and flag not in self._reading.chosen and not self._with(flag):
                yes = f"--{flag}" if column.role else column.option(flag)
                cure = f"if so use {yes}, and if not --column {flag}="
                doubts.append((flag, CribError(says.replace("{}", flag), cure=cure)))
        return doubts


def _one_flag(role: str, cells: list[str]) -> bool | None:
    flags = {read_flag(role, cell) for cell in cells} - {None}
    if len(flags) > 1:
        raise CribError(
            f"the {role} columns disagree", cure=f"choose one with --column {role}=NAME"
        )
    return flags.pop() if flags else None
