"""A table: the role of each column, from its name or from --column, and the entry in each row."""

from collections.abc import Sequence

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.column import Column
from cribscore._cli.reading.entry import Entry, Reading
from cribscore._cli.reading.labels import BY_FLAG, may_mark, unlabelled
from cribscore._cli.reading.looks import cards_in
from cribscore._cli.reading.names import STARTER_KEYS, key_of
from cribscore._draw.text import listed
from cribscore._errors import CribError, quoted

_MOST_NAMED = 12  # columns in a message


class ColumnsError(CribError):
    """The columns have no hand, or lack one that --column names."""


def places_named(names: Sequence[str], wanted: str) -> list[int]:
    """The columns that a name in --column means: as written, or else as names are compared."""
    key = key_of(wanted)
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if key and key_of(name) == key]


class Table:
    """The columns under one header. `roles` and `hand` are as `roles_of` gives them."""

    def __init__(
        self, names: Sequence[str], roles: Sequence[str], hand: list[int], reading: Reading
    ) -> None:
        self._reading = reading
        self._columns = [Column(at, name, roles[at], reading) for at, name in enumerate(names)]
        self._hand = [self._columns[at] for at in hand]
        self._apply_choices()
        if not self._hand:
            raise ColumnsError(
                f"no column is named as the hand, among {self._named('and')}",
                cure="use --column hand=NAME for each of its columns, or put # before a title",
            )
        self._starter = self._starter_columns()
        read = {*self._hand, *self._starter}
        self._others = [column for column in self._columns if column not in read]
        self._name_cures()
        flags = filter(reading.leaves_open, self._hand[0].mentions)  # cards under "Crib" may be one
        self._clues = tuple(may_mark(flag, f"column {self._hand[0]}", BY_FLAG) for flag in flags)

    def entry(self, cells: list[str]) -> Entry:
        """The hand in a row, which has a cell for each column."""
        text, clues = unlabelled(self._text(self._hand, cells), self._reading)
        for column in self._others:
            clues += column.clues[cells[column.place]]
        if not self._starter and any(clue.part == "starter" for clue in clues):
            self._check_whole(text)
        starter = self._text(self._starter, cells) if self._starter else None
        return Entry(text, starter, clues + self._clues)

    def _text(self, columns: list[Column], cells: list[str]) -> str:
        """The cards in some columns. Of named ones, only --column joins a whole hand to more."""
        if len(columns) == 1:
            return cells[columns[0].place]
        text = " ".join([cells[column.place] for column in columns]).strip()
        for column in columns if columns[0].name and not columns[0].chosen else ():
            cell = cells[column.place]
            if HAND_SIZE <= len(cell) < len(text) and len(cards_in(cell)) >= HAND_SIZE:
                fault = f"column {column} holds a whole hand, and others hold more cards"
                raise CribError(fault, cure=f"choose one, as with {column.option('hand')}")
        return text

    def _check_whole(self, hand: str) -> None:
        """With cards in other columns, too few in the hand's are not to be scored as they are."""
        if 0 < len(cards_in(hand)) < self._reading.whole:
            fault = f"{quoted(hand)} is no whole hand, and other columns hold cards"
            raise CribError(fault, cure="use --column hand=NAME for each of the hand's columns")

    def _apply_choices(self) -> None:
        """Let --column go before the names."""
        for column in self._columns:
            role = column.role.removesuffix("_suit")
            if role in self._reading.chosen:
                column.role = ""
            elif role not in ("", "label", "note", *self._reading.roles):
                column.role = "unused"  # as a starter is in pegging
        for role, names in self._reading.chosen.items():
            chosen = [column for name in names for column in self._find(name)]
            for column in chosen:
                column.role, column.chosen = role, True
            if role == "hand":
                self._hand = chosen
        self._hand = [column for column in self._hand if column.role == "hand"]

    def _find(self, wanted: str) -> list[Column]:
        places = places_named([column.name for column in self._columns], wanted)
        found = [self._columns[at] for at in places]
        found = found or [column for column in self._columns if wanted == str(column.place + 1)]
        if not found:
            cure = f"give --column a number, or one of {self._named('or')}"
            raise ColumnsError(f"there is no column {quoted(wanted)}", cure=cure)
        return found

    def _starter_columns(self) -> list[Column]:
        """The starter's column, and any for its suit."""
        found = [column for column in self._columns if column.role == "starter"]
        if len(found) > 1 and not found[0].chosen:
            found = [min(found, key=lambda column: STARTER_KEYS.index(key_of(column.name)))]
        return found + [column for column in self._columns if column.role == "starter_suit"]

    def _name_cures(self) -> None:
        """Tell each column whose cards could belong to the hand how to say that they do not."""
        reading, starter = self._reading, next(iter(self._starter), None)
        hand_option = " ".join(column.option("hand") for column in self._hand[:_MOST_NAMED])
        for column in self._others:
            if reading.leaves_open("hand") and column.role != "unused":
                column.hand_option = hand_option
            if not reading.leaves_open("starter"):
                continue
            if starter is None and reading.starter is None:
                column.starter_option = "--starter none"
            elif starter and (column.role == "starter" or not starter.name):
                column.starter_option = starter.option("starter")

    def _named(self, last: str) -> str:
        more = ["others"] if len(self._columns) > _MOST_NAMED else []
        return listed([*self._columns[:_MOST_NAMED], *more], last)
