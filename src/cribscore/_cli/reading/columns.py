"""A table's columns: what their names say, what their cells show, and which hold the hand."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from cribscore._cards.hand import HAND_SIZE
from cribscore._cards.notation import Token, names_suit
from cribscore._cli.reading import looks
from cribscore._cli.reading.looks import is_number, tokens_in, words_of
from cribscore._draw.text import listed
from cribscore._errors import CribError, quoted

_EVIDENCE = 20  # cells looked at for cards
_MOST_NAMED = 12

_ORDINALS = "first|second|third|fourth|fifth|sixth|one|two|three|four|five|six"
_PLACE = rf"\d+( (st|nd|rd|th))?|{_ORDINALS}|[a-f]"
_PART = "(card|rank|value|face|suit)"
_STARTER = r"(starter|start|starting|cut|turn|turned|turnup|upcard|up|flip|flipped|top|common)s?"

# Names that leave no doubt, so that a cell which does not fit is an error.
_CERTAIN = {
    "hand": r"hands?|cards|hand ?cards|(hand|card) \d+",
    "starter": r"(starter|cut)( ?card)?s?",
}
_LIKELY = {
    "hand": (
        rf"(hands? )?({_PART} )?({_PLACE}) {_PART}|(hands? )?{_PART} ({_PLACE})|[chrs] \d"
        r"|(the |my |your |player |players |player s )?(hands?( cards?| text| str| string)?|cards)"
        r"|card|cards (in hand|held|kept|played)|sequence|plays?|played|pile|pegging|keep|kept|held"
    ),
    "starter": rf"(.* )?({_STARTER}|community|shared|{_STARTER}card)( .*)?",
    "crib": r"(is ?|in ?|as ?|from |a |the |(count|scored?) as )*(crib|box|kitty)( ?hand)?",
    "dealer": r"(is ?|as ?|was |am |a |the )*dealer( s)?( ?hand)?",
    "last_card": r"(is ?)?(last|final|go)( ?card)?",
}
# Words that add nothing, as in "Crib (Y/N)", or in "options.crib" from nested JSON.
_ASIDE = (
    r"( (y|n|yes|no|t|f|true|false|or|0|1)){2,}$| (flag|bool|boolean|yn)$"
    r"|^(hand|input|options|flags) (?=(is )?(crib|dealer)$)"
)
_MEASURE = (
    r"(.* )?(#|id|no|num|number|index|row|round|game|deal|points?|pts|scores?|totals?|count|"
    r"expected|result|answer|size|time|date|name|seat|fifteens|pairs|runs|flush|k?nobs)( .*)?"
)


class Guess(NamedTuple):
    """A column's role, or "", and what else its name tells."""

    role: str = ""
    certain: bool = False
    measure: bool = False  # it counts or labels something, as "crib points" does
    mentions: tuple[str, ...] = ()  # "crib" or "dealer"
    number: int = 0  # as in "card 3"
    family: str = ""  # the name less its place, which "card 3" shares with "card 4"


@lru_cache(maxsize=1000)
def guess(name: str) -> Guess:
    """What the words of a name suggest. The column's cells have the last word."""
    words = words_of(name)
    text = re.sub(_ASIDE, "", " ".join(words))
    number = next((int(word) for word in words if word.isdecimal()), 0)
    family = re.sub(rf"\b({_PLACE})(?= {_PART})|(?<= )({_PLACE})$", "#", text)
    for role, pattern in _CERTAIN.items():
        # As one word too, since capitals may stand anywhere: "hAND", "StartER".
        if re.fullmatch(pattern, text) or re.fullmatch(pattern, text.replace(" ", "")):
            return Guess(role, True, number=number, family=family)
    role = next((role for role, pattern in _LIKELY.items() if re.fullmatch(pattern, text)), "")
    measure = bool(re.fullmatch(_MEASURE, text)) and role in ("", "starter")
    mentions = () if measure else looks.marks_in(name)
    return Guess("" if measure else role, False, measure, mentions, number, family)


class Column:
    """A column with its role so far, which is "" if it is not read."""

    def __init__(self, place: int, name: str) -> None:
        self.place, self.name, self.guess = place, name, guess(name)
        self.role = self.guess.role
        self.chosen = False  # by --column
        self.settled = False  # its cells have shown its role
        self.cells: list[str] = []  # those that are not empty, in the rows being read

    def __str__(self) -> str:
        return quoted(self.name) if self.name else str(self.place + 1)

    def option(self, role: str) -> str:
        """The flag that gives this column a role."""
        if not re.fullmatch(r"\w[\w .()/?#-]{0,39}", self.name):  # no shell may misread it
            return f"--column {role}={self.place + 1}"
        quote = "" if re.fullmatch(r"[\w.-]+", self.name) else '"'
        return f"--column {role}={quote}{self.name}{quote}"

    def cards(self) -> list[list[Token]]:
        """The cards in each of its first cells."""
        return [tokens_in(looks.split_label(cell)[1]) for cell in self.cells[:_EVIDENCE]]

    def holds_cards(self) -> bool:
        """Whether most of its first cells are cards, not numbers or words that read as cards."""
        pairs = zip(self.cards(), self.cells, strict=False)
        found = [bool(cards) and looks.holds_cards(cell) for cards, cell in pairs]
        return 2 * sum(found) >= max(len(found), 1)

    def holds_one_card(self, suited: bool) -> bool:
        """Whether most of its first cells are one card, with a suit if the hands have them."""
        ones = [cards[0] for cards in self.cards() if len(cards) == 1 and cards[0].text != "0"]
        return 2 * sum(one.suit is not None or not suited for one in ones) >= len(self.cards())

    def holds_suits(self) -> bool:
        """Whether its cells are suits alone."""
        return bool(self.cells) and all(map(names_suit, self.cells[:_EVIDENCE]))

    def holds_flags(self) -> bool:
        """Whether its cells are flags, perhaps with typos, not points, seats, names or cards."""
        cells = self.cells
        odd = [cell for cell in cells if looks.flag_in(cell) is None and cell.strip("-")]
        if odd and all(map(is_number, cells)):
            return {"0", "1"} <= {*cells} and 2 * len(odd) < len(cells)
        if not odd or any(looks.flag_in(c) is not None and c not in "Nn" for c in cells):
            return True
        return "crib" in self.name.lower() and not all(map(tokens_in, odd))


def named(columns: list[Column], last: str = "and") -> str:
    """The first few columns, for a message."""
    return listed([*columns[:_MOST_NAMED], *["others"] * (len(columns) > _MOST_NAMED)], last)


def find_columns(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the columns that a name in --column means: as written, or else by its words."""
    words = "".join(words_of(wanted))
    return [at for at, name in enumerate(names) if name == wanted] or [
        at for at, name in enumerate(names) if words and "".join(words_of(name)) == words
    ]


def hand_columns(columns: list[Column], pegging: bool) -> list[Column]:
    """The best named family of columns that does hold cards, or else the column that does."""
    size = {column: max(map(len, column.cards()), default=0) for column in columns}
    several = [c for c in columns if size[c] > 1 and not c.chosen and c.holds_cards()]
    families = _families(column for column in columns if column.role == "hand")

    def merit(family: list[Column]) -> tuple[bool, bool, bool, int]:
        """Beside other columns of cards, "Hand" may only number the hands, or name them."""
        held = sum(size[column] for column in family)
        whole = held > 1 and (len(family) > 1 or family[0] in several)
        return whole, bool(held), family[0].guess.certain, len(family)

    hands = max(families, key=merit, default=[])
    if several and not (hands and merit(hands)[0]) and all(size[c] < 3 for c in hands):
        hands = several[:1] if pegging else several
    elif not hands and any(column.role == "starter" for column in columns):
        singles = [c for c in columns if not c.role and size[c] == 1 and c.holds_cards()]
        hands = singles if len(singles) == HAND_SIZE else []
    elif len(hands) == 1 == size[hands[0]]:  # one name may stand over four merged cells
        beside = columns[hands[0].place + 1 :][: HAND_SIZE - 1]
        hands += takewhile(lambda c: not (c.name or c.chosen) and size[c] == 1, beside)
    for family in families:  # each rank may have its suit in a column of its own
        if len(family) == len(hands) > 1 and any(column.holds_suits() for column in family):
            return sorted({*hands, *family}, key=lambda c: (c.guess.number, c.place))
    rivals = [column for column in hands if size[column] > 2]
    others = [] if pegging else _other_hands(columns, hands)
    if len(rivals) > 1 or others:
        choice = " ".join(column.option("hand") for column in rivals[:1] or hands)
        fault = f"columns {named((rivals or hands[:1]) + others)} each hold a hand"
        raise CribError(fault, cure=f"choose one, as with {choice}")
    return hands


def _other_hands(columns: list[Column], hands: list[Column]) -> list[Column]:
    """The first column of each other hand. The same cards as they were dealt are no other hand."""
    held = _first_cards(hands)
    unread = (c for c in columns if c.role in ("", "crib", "dealer") and c not in hands)
    others = []
    for family in _families(filter(Column.holds_cards, unread)):
        cards = _first_cards(family)
        is_whole = min(len(held), len(cards)) >= HAND_SIZE and not is_number(family[0].cells[0])
        if is_whole and (family[0].guess.mentions or not {*cards} & {*held}):
            others.append(family[0])
    return others


def _first_cards(columns: list[Column]) -> list[tuple[int, int | None]]:
    return [token[:2] for column in columns for cards in column.cards()[:1] for token in cards]


def _families(columns: Iterable[Column]) -> list[list[Column]]:
    families: dict[str, list[Column]] = {}
    for column in columns:
        families.setdefault(column.guess.family, []).append(column)
    return list(families.values())
