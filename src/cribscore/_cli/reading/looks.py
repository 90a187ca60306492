"""Telling cards from other text, in one line or one cell. Nothing here decides a column's role."""

import re
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from cribscore._cards.card import DECK, Card, Rank, card_of
from cribscore._cards.notation import MAX_TEXT, SPACES, scan
from cribscore._errors import NotationError

BLANKS = f" \t\n\0\xa0\udca0\u2009\u202f\u3000{SPACES}"  # \udca0 is Windows's no-break space

# A card amid other words, even one that is mistyped or has lost its suit. "As" is a word.
_CARD = re.compile(
    r"""
      (?<![^\W_]) ( (1[0-4]?|[2-9]) [CDHScdhs] | [ATJQK] [CDHS] ) (?![^\W_])    # 5h, KS, 1S
    | [\dATJQKatjqk] \ ? [♠-♧❤] | [♠-♧❤] \ufe0f? [\dATJQK] (?![a-z])           # 5♥, ♥5
    | [\U0001f0a1-\U0001f0df]                                                  # 🂵
    | (?i: (10|[2-9atjqk]) [cdhs] ){3}                                         # ahkhqh
    | (?i: \w \ of \ (club|diamond|heart|spade)s \b )                          # five of hearts
    | (?<!\w) (10|[2-9ATJQK]) [?\ufffd]                                        # 5?
    """,
    re.VERBOSE,
)
_DATE_OR_TIME = re.compile(
    r"""
    (?<![\d/.-])
    (   \d{4} ([/.-]) \d\d? \2 \d\d?        # 2026-03-04
      | \d\d? ([/.-]) \d\d? \3 \d{2,4}      # 4/3/26
      | \d\d? (:\d\d){1,2}                  # 19:02
      | (19|20)\d\d (-\d{4})?               # 2026, 2025-2026
    )
    (?![/.-]?\d)
    """,
    re.VERBOSE,
)
_FIGURES = re.compile(
    r"""
      \W*+ ([^\W\d]+\ )? ((sub)?totals?|sum|count|average|mean|scores) \b [\W\d]*+  # Total,4,8,2,6
    | \W*+ (max|min) (\W+\d+){0,3} \W*+                     # Max,10,5, but Max may play 6 7 8 8
    | \W*+ (0\W+)? 1 (?P<gap>\W+) 2 (?P=gap) 3 ((?P=gap)\d+)*+ \W*+                 # ,0,1,2,3
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOUR_CARDS = re.compile(r'(?:\b(?:10|[2-9ATJQKatjqk])([CDHScdhs♣♦♥♠])?+(?:[ ,;\t"]+|$)){4}')
_COMMENT = re.compile(r'//|[\s"]*+#(?!\d)')
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_STARTER_MARK = re.compile(r"\||\bwith\b", re.IGNORECASE)

_USUAL_RANKS = {
    spelling: rank
    for rank in Rank
    for spelling in (str(rank), str(rank).lower(), str(rank).replace("T", "10"))
}
USUAL_CARDS = {
    spelling + suit: card
    for card in DECK
    for spelling, rank in _USUAL_RANKS.items()
    if rank is card.rank
    for suit in (str(card.suit), str(card.suit).lower(), "♣♦♥♠"[card.suit.value])
}

_MAY_MENTION = re.compile("crib|box|kitty|dealer")
_MENTIONS = {
    # "Crib night" only names the game.
    "crib": re.compile(r"\b(crib(?! (night|club|league|tournament|board))s?|box|boxes|kitty)\b"),
    "dealer": re.compile(r"\bdealers?\b"),
}


def words_of(text: str) -> list[str]:
    """The words and numbers in some text, in lower case, whatever its punctuation or camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFKC", text))
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def mentions(text: str) -> list[str]:
    """The flags that text speaks of: "Ann's box" gives crib."""
    if text.isascii() and not _MAY_MENTION.search(text.lower()):
        return []
    words = " ".join(words_of(text))
    return [flag for flag, pattern in _MENTIONS.items() if pattern.search(words)]


def usual_cards(text: str) -> list[Any]:
    """The `Card`s, or the bare `Rank`s, if each is a word in one of the commonest spellings.

    They are what `scan` would find, many times as fast. For any other text there are none.
    """
    words = text.replace(",", " ").split() if len(text) <= MAX_TEXT else []
    spellings: dict[str, Any] = _USUAL_RANKS if words and words[0] in _USUAL_RANKS else USUAL_CARDS
    try:
        return [spellings[word] for word in words]
    except KeyError:
        return []


def cards_in(text: str) -> tuple[Card | Rank, ...]:
    """The cards, or the bare ranks, that make up the text. None, if it holds anything else.

    A name such as Katja, or a date, may spell ranks and is still none.
    """
    return _cards_in(text) if len(text) <= MAX_TEXT and ":" not in text else ()


@lru_cache(maxsize=256)
def _cards_in(text: str) -> tuple[Card | Rank, ...]:
    text = _STARTER_MARK.sub(" ", text)
    if usual := usual_cards(text):
        return tuple(usual)
    try:
        tokens = scan(text)
    except NotationError:
        return ()
    if all(token.suit is not None for token in tokens):
        return tuple(map(card_of, tokens))
    is_name = len(tokens) > 1 and text.isalpha() and text.istitle()
    is_mixed = any(token.suit is not None for token in tokens)
    if is_name or is_mixed or _DATE_OR_TIME.search(text):
        return ()
    return tuple(Rank(token.rank) for token in tokens)


def has_suit(text: str) -> bool:
    """Whether text holds a card with a suit, rightly written or not."""
    cards = cards_in(text)
    return isinstance(cards[0], Card) if cards else bool(_CARD.search(text))


def count_cards(text: str) -> int:
    """How many cards or bare ranks stand among the words of some text."""
    return sum(map(_cards_in_word, _words(text)))


def holds_cards(line: str) -> bool:
    """Whether a line holds cards, rightly written or not. It is then no title and no header."""
    if _CARD.search(line):
        return True
    count = 0 if is_figures(line) else count_cards(line)
    return count >= 4 or (count >= 2 and 2 * count > len(_words(line)))


def is_usual_row(line: str) -> bool:
    """A quick test that most rows pass. Such a line `holds_cards`, and is no comment or header."""
    found = _FOUR_CARDS.search(line)
    if found is None or _COMMENT.match(line):
        return False
    return found[1] is not None or not is_figures(line)


def is_comment(line: str) -> bool:
    """Whether a line starts with "//", or with a "#" that does not number it, as "#1" does."""
    return bool(_COMMENT.match(line))


def is_figures(line: str) -> bool:
    """Whether a line's numbers are not ranks: it is a row of totals, or numbers the columns."""
    return bool(_FIGURES.fullmatch(line))


def _words(text: str) -> list[str]:
    words = r"[^\W_]{1,30}|[\U0001f0a1-\U0001f0df]"
    return re.findall(words, _DATE_OR_TIME.sub(" ", text[:MAX_TEXT]))


def _cards_in_word(word: str) -> int:
    count = len(cards_in(word))
    return 0 if count in (2, 3) else count  # "33" is a number, but "555J" is a hand


def is_number(cell: str) -> bool:
    """Whether a cell holds a number."""
    return bool(_NUMBER.fullmatch(cell))


def is_ruled(line: str) -> bool:
    """Whether a line only draws a rule across a table, or fences it as code."""
    is_rule = not line.strip("-=+:| \t") and re.search(r"---|==|:-|-:|[|+]-+[|+]", line)
    return bool(is_rule or re.fullmatch(r"\s*+(```|~~~)\w*+\s*+", line))


def is_blank(line: str) -> bool:
    """Whether a line holds only empty cells, a rule, or the "sep=;" that is meant for Excel."""
    return line.strip(BLANKS + ',;|"').strip().lower() in ("", "sep=") or is_ruled(line)
