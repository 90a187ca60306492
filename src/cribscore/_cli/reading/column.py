"""One column of a table, and the clues that each of its cells gives about its row."""

import re
from collections.abc import Callable, Iterator

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.entry import FLAGS, Clue, Reading
from cribscore._cli.reading.labels import label_clues, may_mark
from cribscore._cli.reading.looks import cards_in, is_number, mentions, words_of
from cribscore._cli.reading.names import LABEL_WORDS, NUMBER_WORDS, POINTS_WORDS, answer_in, key_of
from cribscore._errors import quoted

_SERIAL = re.compile(r"\d{3}[\d:./TZ+ -]*+")  # a number or a time, which differs in each row


class _Remembered(dict[str, tuple[Clue, ...]]):
    """The clues in each cell. Names, seats and flags come again and again, so some are kept."""

    def __init__(self, read: Callable[[str], tuple[Clue, ...]]) -> None:
        self._read = read

    def __missing__(self, cell: str) -> tuple[Clue, ...]:
        clues = self._read(cell)
        if len(self) < 1000 and len(cell) < 100:
            self[cell] = clues
        return clues


class Column:
    """A column with its role, which is "" if it is not read.

    With no header, a cell that is not read is a "label", or a "note" if it follows the crib's.
    """

    def __init__(self, place: int, name: str, role: str, reading: Reading) -> None:
        self.place, self.name, self.role = place, name, role
        self.chosen = False  # by --column
        words = {*words_of(name.replace("#", " number"))}
        # Its numbers are no ranks if its name says so, or if it comes after a hand and its starter.
        self.counts = bool(words & (POINTS_WORDS | NUMBER_WORDS)) or role in ("crib", "note")
        self.mentions = [] if words & POINTS_WORDS else mentions(name)
        # The flags that would confirm the table's hand, and its starter. Each is "" if it is sure.
        self.hand_option = self.starter_option = ""
        self.clues = _Remembered(self._clues)
        self._reading = reading
        self._title = quoted(name) if name else str(place + 1)

    def __str__(self) -> str:
        return self._title

    def option(self, role: str) -> str:
        """The flag that gives this column a role."""
        if not re.fullmatch(r"[^\W\d][\w .()/?#-]{0,39}", self.name):  # no shell may misread it
            return f"--column {role}={self.place + 1}"
        quote = "" if re.fullmatch(r"[\w.-]+", self.name) else '"'
        return f"--column {role}={quote}{self.name}{quote}"

    def _clues(self, cell: str) -> tuple[Clue, ...]:
        """What a cell says about its row, where it is not the hand or the starter."""
        if not cell.strip("-"):
            return ()
        if self.role in FLAGS and (answer := self._answer(cell)) is not None:
            return (Clue(self.role, answer, number_in=str(self) if is_number(cell) else ""),)
        if self.role != "label" or key_of(cell) not in LABEL_WORDS:
            self._reading.ignore(self._title)
        if self.role not in FLAGS and not self.mentions and _SERIAL.fullmatch(cell):
            return ()
        marks = self._no_answer(cell) if self.role in FLAGS else self._marks(cell)
        return *self._cards(cell), *marks

    def _answer(self, cell: str) -> bool | None:
        """The yes or no in a flag's cell. If --column chose it, "My crib" is a yes too."""
        if self._may_be_seat(cell):
            return None
        answer, words = answer_in(cell, self.role), words_of(cell)
        if answer is not None or not self.chosen or {"no", "not", "non"} & {*words}:
            return answer
        if self.role in mentions(cell):
            return True
        return False if "hand" in words else None

    def _may_be_seat(self, cell: str) -> bool:
        """Under the bare name "dealer", 0 and 1 may be seats, and N may be North."""
        is_bare_name = key_of(self.name) == "dealer" and "?" not in self.name and not self.chosen
        is_short = is_number(cell) or key_of(cell) in ("n", "t", "f")
        return is_bare_name and is_short and answer_in(cell) is not None

    def _no_answer(self, cell: str) -> Iterator[Clue]:
        """A flag's cell that is neither yes nor no could mean either."""
        if is_number(cell):
            self._reading.with_numbers[str(self)] = self.role
        if cell.isdecimal() and not (self.name or self.chosen):
            return  # with no header, the points may stand in the flag's place
        fault = f"{self._source(cell)} is not yes or no"
        cure = f"write yes or no, or ignore the column with --column {self.role}="
        if self._may_be_seat(cell):
            fault = f"{self._source(cell)} could be a seat, or yes or no"
            cure = f"for yes or no use {self.option('dealer')}, and for a seat --column dealer="
        yield Clue(self.role, True, fault, cure)
        yield Clue(self.role, False, fault, cure)

    def _marks(self, cell: str) -> list[Clue]:
        """A word such as "crib" in an unread cell, or in its column's name, may mark the row."""
        flags = self.mentions + mentions(cell)
        # With no header a yes may be anywhere, but before the hand "1" or "T" is only a label.
        is_yes = not self.name and answer_in(cell) and (self.role != "label" or len(cell) > 1)
        flags = ["crib", "dealer"] if is_yes else flags
        if not flags:
            return []
        source, reading = self._source(cell), self._reading
        cure = f"if so use {self.option('{flag}')}, and if not --column {{flag}}="
        if self.role in ("label", "note") and not is_yes:
            return label_clues(cell, source, cure, reading)
        return [may_mark(flag, source, cure) for flag in flags if reading.leaves_open(flag)]

    def _cards(self, cell: str) -> Iterator[Clue]:
        """Cards in an unread cell may be more of a play, a second hand, or the starter."""
        if is_number(cell) and (self.counts or len(cell) > 2 or cell == "0"):
            return
        size = len(cards_in(cell))
        if size and self._reading.pegging and self.hand_option:
            mine, theirs = self.option("hand"), self.hand_option
            both = f"{theirs} {mine}" if size == 1 else f"{mine} {theirs}"
            cure = f"if so use {both}, and if not {theirs}"
            yield Clue("more", cell, f"{self._source(cell)} may be part of the play", cure)
        elif size >= HAND_SIZE and self.hand_option:
            cure = f"choose one, with {self.hand_option} or with {self.option('hand')}"
            yield Clue("hand", cell, f"{self._source(cell)} is a second hand", cure)
        elif size == 1 and self.starter_option:
            cure = f"if so use {self.option('starter')}, and if not {self.starter_option}"
            yield Clue("starter", cell, f"{self._source(cell)} may be the starter", cure)

    def _source(self, cell: str) -> str:
        return f"{quoted(cell)} in column {self}"
