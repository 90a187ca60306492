"""What a line or a cell looks like, before anything is known of its place in the file."""

import re
from unicodedata import normalize

from cribscore._cards.hand import split_starter
from cribscore._cards.notation import DASHES, MAX_TEXT, SPACES, UNDECODED, Token, scan
from cribscore._errors import NotationError

BLANKS = f" \t\n\xa0\u3000\0{SPACES}{UNDECODED}"

_OPENING = 1000  # characters of a line that are searched for bare ranks
_YES = r"1([.,]0+)?(e\+0+)?|true|t|yes|y|x|crib|box|dealer|wahr|vrai|ja|oui|[✓✔✅]"
_NO = r"0([.,]0+)?(e\+0+)?|false|f|no|n|hand|pone|non.?dealer|falsch|faux|nein|non|[✗✘❌]"
# A card amid other words, even one that is mistyped or has lost its suit. "As" is a word.
_CARD = re.compile(
    r"(?<![^\W_])(?:(?:1\d?|[2-9ATJQK])[CDHS]|(?:1\d?|[2-9])[cdhs])(?![^\W_])"
    r"|[\dATJQKatjqk] ?[♠-♧❤]|[♠-♧❤]\ufe0f?[\dATJQK](?![a-z])|[\U0001f0a1-\U0001f0df]"
    r"|(?i:(?:10|[2-9atjqk])[cdhs]){3}"
    r"|(?<!\w)(?:10|[2-9ATJQK])[?\ufffd]|(?i:\w of (?:club|diamond|heart|spade)s\b)"
)
_GAME = r"\W*+(?:night|club|league|tournament|board)"  # "crib night" speaks of the game
_MARKS = {"crib": f"crib(?!{_GAME})s?|box(?:es)?|kitty", "dealer": "dealer"}
_DENIAL = r"\b(?:no|not|non)\W*+(?:(?:in|a|the|my) )*+"
_RULED = r"\s*+(?:(?=.*(?:---|==|:-|-:|[|+]-+[|+]))[-=+:| \t]+|(?:```|~~~)\w*+\s*+)"
_LABEL = r"(.*(?:\D:|:(?!\d))|\s*+(?:\d+[.)]|[*•] ))(.+)"  # "Ann:" or "1.", but not "10:30"
_STARTER_LABEL = r"(?i)\b(cut|starter)\b|^\s*+[AJQKT]:"
_POINTS = r"(?i)(?:=>?|->) *+\d+ *+(?:pts?|points?)?$"
_YEAR = r"(?:19|20)\d\d"
_DATE = rf"\W*+(?:(?:\d\d?\W){{0,2}}{_YEAR}(?:\W{_YEAR}|(?:\W\d\d?){{0,2}})|\d\d\W\d\d\W\d\d)\W*+"


def words_of(name: str) -> list[str]:
    """A name's words and numbers in lower case, whatever its punctuation or camelCase."""
    return re.findall(r"[^\W\d_]+|\d+|#", _plain(normalize("NFKC", name[:200])))


def marks_in(text: str) -> tuple[str, ...]:
    """The flags that text speaks of: "my box" gives crib, and "non-dealer" gives none."""
    text = _plain(text)
    return tuple(
        flag
        for flag, words in _MARKS.items()
        if "" in re.findall(rf"({_DENIAL}|(?<![a-z]))(?:{words})(?![a-z])", text)
    )


def _plain(text: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", text).lower()


def tokens_in(text: str) -> list[Token]:
    """The cards or the bare ranks that make up the text. None, if it holds anything else."""
    try:
        tokens = scan(re.sub(r"(?i)\||(?<=\s)with(?=\s+\S)", " ", text))
    except NotationError:
        return []
    return tokens if len({token.suit is None for token in tokens}) == 1 else []


def split_label(text: str) -> tuple[str, str]:
    """The label and the cards in "Ann: 5H 5D 5C JS = 29". "Cut: 5S" is too short to have one."""
    text = re.sub(_POINTS, "", text)
    found = re.fullmatch(_LABEL, text)
    if not found or len(tokens_in(found[2])) < 2 or not holds_cards(found[2]):
        return "", text
    label, cards = found.groups()
    if has_starter(cards):  # "KH:" is then someone's initials
        is_cards = len(_CARD.findall(label)) > 1 or _is_hand(label[:-1], 3)
    else:
        is_cards = holds_cards(label) or bool(re.search(_STARTER_LABEL, label))
    return ("", text) if is_cards else (label, cards)


def has_suit(text: str) -> bool:
    """Whether text holds a card with a suit, rightly written or not."""
    return bool(_CARD.search(text)) or any(token.suit is not None for token in tokens_in(text))


def has_starter(text: str) -> bool:
    """Whether a hand is written with its starter: "| 5S", "with 5S" or "[5S]"."""
    return "|" in text or (bool(tokens_in(text)) and split_starter(text)[1] is not None)


def holds_cards(line: str) -> bool:
    """Whether a line holds cards, rightly written or not. It is then no title and no header."""
    if _CARD.search(line):
        return True
    line = line[:_OPENING]
    if _is_hand(line, 2):
        return True
    if any(_is_hand(cell, 3) for cell in re.split(r"[,;\t|/:]", line)):
        return True
    words = [word for word in re.split(rf"[\s,;|/.{re.escape(DASHES)}]+", line) if word]
    found = [tokens[0] for tokens in map(tokens_in, words) if len(tokens) == 1]
    if sum(token.suit is not None for token in found) > 1:
        return True
    # Mostly ranks, with a typo or a name. Numbers from 0 or 1 upward only count the columns.
    return 2 * len(found) > max(len(words), 4) and not re.match(r"\W*+(0\W+)?1\W+2", line)


def _is_hand(text: str, fewest: int) -> bool:
    """Whether text is several cards, and not a word, a number or a date that reads as cards."""
    is_word = text.strip(BLANKS + ',;"').isalnum()
    return len(tokens_in(text)) >= (4 if is_word else fewest) and not re.fullmatch(_DATE, text)


def flag_in(cell: str) -> bool | None:
    """The yes or no in a cell, if that is what it holds."""
    word = normalize("NFKC", cell[:MAX_TEXT]).lower().rstrip(".\ufe0f")
    return True if re.fullmatch(_YES, word) else False if re.fullmatch(_NO, word) else None


def is_number(cell: str) -> bool:
    """Whether a cell holds a number."""
    return bool(re.fullmatch(r"[-+]?\d+([.,]\d+)?", cell))


def is_comment(line: str) -> bool:
    """Whether a line starts with "//", or with a "#" that is not a column's name."""
    return bool(re.match(r'//|[\s"]*+#(?![ "]*+[,;\t|])', line))


def is_ruled(line: str) -> bool:
    """Whether a line only draws a rule across a table, or fences it as code."""
    return bool(re.fullmatch(_RULED, line))


def is_blank(line: str) -> bool:
    """Whether a line holds only empty cells, or a rule."""
    return not line.strip(BLANKS + ',;|"').strip() or is_ruled(line)
