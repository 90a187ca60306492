"""The names that give a column its role, and the words for yes and no.

A name counts only as a whole, so "Cut by" is not "Cut". Case, spaces and punctuation do not matter.
"""

import re
from collections.abc import Sequence
from itertools import count, product, takewhile
from unicodedata import normalize

from cribscore._cli.reading.looks import words_of

# If a table has several names from one of these three lists, the first in the list is read.
_HAND = """
    cards, hand cards, cards in hand, cards held, cards kept, held, kept, my cards, your cards,
    the cards, player cards, player's cards, my hand, your hand, the hand, player hand,
    player's hand, hand text, hand str, hand string, hand, hands, keep, main, mine
"""
_PLAY = "sequence, series, pile, cards played, played, play, plays, pegging"
_STARTER = """
    starter, starters, starter card, the starter, starter (suit last), starter rank,
    cut, cuts, cut card, the cut, cut rank, turn up, turn up card, turned up, turned card,
    turn card, up card, top card, flip, flip card, flipped, flipped card,
    community, community card, common card, shared card, start card, starting card, start
"""
_STARTER_SUIT = "starter suit, cut suit"
_LABEL = "type, kind, hand type, role, owner"  # their cells may say "crib", as a label does
_FLAGS = {
    "crib": "crib, is crib, in crib, as crib, the crib, crib hand, box, is box",
    "dealer": "dealer, is dealer, as dealer, was dealer, dealer hand, dealer's hand",
    "last_card": "last card, is last card, last, is last, final card, go, is go",
}
_FLAG_ENDINGS = ", y/n, y or n, yes/no, yes or no, t/f, true/false, 1/0, 0/1, flag, bool"

# A hand may have a column for each card, or for each rank and each suit. N is the card's number.
_EACH_CARD = "card N, N card, hand card N, hand N, karte N, cN, hN, rank N, card N rank, rN"
_EACH_SUIT = "suit N, card N suit, sN"
_NUMBERS = (
    "01 02 03 04 05 06",
    "1st 2nd 3rd 4th 5th 6th",
    "first second third fourth fifth sixth",
    "one two three four five six",
    "a b c d e f",
)

# A column with one of these words in its name is not about cards: "Crib points" marks no crib.
POINTS_WORDS = {"points", "pts", "score", "scores", "total", "totals", "count", "expected"}
# With one of these, a number in the column is no bare rank.
NUMBER_WORDS = {
    "id",
    "no",
    "num",
    "number",
    "index",
    "row",
    "round",
    "game",
    "deal",
    "hand",
    "seat",
}

LABEL_WORDS = {"hand", "crib", "box", "dealer", "nondealer", "pone"}

_YES = "yes y true t x wahr ja vrai oui ✓ ✔ ✅"
_NO = "no n false f falsch nein faux non hand ✗ ✘ ❌"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_OWN_ANSWERS = {
    "crib": {"crib": True, "box": True},
    "dealer": {"dealer": True, "non-dealer": False, "non dealer": False, "pone": False},
}


def key_of(name: str) -> str:
    """A name without its case, spaces and punctuation. A "#" at the end is the word number."""
    return "".join(words_of(name)) + ("number" if name.endswith("#") else "")


def _keys(names: str) -> list[str]:
    return [key_of(name) for name in names.split(",")]


HAND_KEYS, _PLAY_KEYS, STARTER_KEYS = _keys(_HAND), _keys(_PLAY), _keys(_STARTER)
_ROLES = {
    **dict.fromkeys(STARTER_KEYS, "starter"),
    **dict.fromkeys(_keys(_STARTER_SUIT), "starter_suit"),
    **dict.fromkeys(_keys(_LABEL), "label"),
    **{
        name + ending: flag
        for flag, names in _FLAGS.items()
        for name, ending in product(_keys(names), _keys(_FLAG_ENDINGS))
    },
}


def roles_of(names: Sequence[str], *, pegging: bool) -> tuple[list[str], list[int]]:
    """Each column's role, or "", and the places of the hand's columns in the order of its cards."""
    keys = list(map(key_of, names))
    hand = _numbered(keys, _EACH_CARD)
    suits = _numbered(keys, _EACH_SUIT)
    if len(suits) == len(hand):
        hand = [at for pair in zip(hand, suits, strict=True) for at in pair]
    for wanted in [*(_PLAY_KEYS if pegging else []), *HAND_KEYS, *_PLAY_KEYS]:
        if not hand and wanted in keys:
            hand = [at for at, key in enumerate(keys) if key == wanted]
    if not hand and keys.count("card") > 1:
        hand = [at for at, key in enumerate(keys) if key == "card"]
    if len(hand) == 1 and keys[hand[0] + 1 :][:3] == [""] * 3 and any(keys[hand[0] + 4 :]):
        hand = [*range(hand[0], hand[0] + 4)]  # one name over four merged cells
    roles = [_ROLES.get(key, "") for key in keys]
    for at in hand:
        roles[at] = "hand"
    return roles, hand


def _numbered(keys: list[str], patterns: str) -> list[int]:
    """The places of names that count up from the first. So "C2,C3,C4,C5" is cards, not names."""
    places = {key: at for at, key in enumerate(keys)}
    for pattern in patterns.replace(" ", "").split(","):
        for numbers in count(0), count(1), *map(str.split, _NUMBERS):
            wanted = (pattern.replace("N", str(number)) for number in numbers)
            found = [places[key] for key in takewhile(places.__contains__, wanted)]
            if len(found) > 1:
                return found
    return []


def answer_in(cell: str, flag: str = "") -> bool | None:
    """The yes or no in a cell, if that is what it holds. A flag's own name is a yes too."""
    word = normalize("NFKC", cell).lower().strip(" .!\ufe0f")
    if re.fullmatch(r"[01]([.,]0+)?(e\+0+)?", word):  # as a program may write 1 or 0
        return word[0] == "1"
    return _ANSWERS.get(word, _OWN_ANSWERS.get(flag, {}).get(word))
