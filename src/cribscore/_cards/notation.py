"""Reading card text in every notation, into plain rank and suit numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from cribscore._base.checks import check_type
from cribscore._errors import NotationError, quoted

MAX_TEXT = 10_000
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"

_RANK_SIGNS = {sign: rank for rank, sign in enumerate(RANK_LETTERS.lower(), 1)}
_RANK_SIGNS |= {"10": 10, "0": 10, "x": 10}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANKS = _RANK_SIGNS | {word: rank for rank, word in enumerate(_RANK_WORDS.split(), 1)}
RANKS |= {"deuce": 2, "trey": 3, "knave": 11}

_SUIT_SIGNS = {
    sign: suit for suit, signs in enumerate(("c♣♧", "d♦♢", "h♥♡❤", "s♠♤")) for sign in signs
}
SUITS = _SUIT_SIGNS | {
    word + ending: suit
    for suit, word in enumerate(("club", "diamond", "heart", "spade"))
    for ending in ("", "s")
}

# Unicode's playing cards: sixteen places a suit, with a knight between the jack and the queen.
_PICTURES = {
    chr(first + rank + (rank > 11)): (rank, suit)
    for suit, first in enumerate((0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0))
    for rank in range(1, 14)
}
_KNIGHTS = ("knight", "\U0001f0ac", "\U0001f0bc", "\U0001f0cc", "\U0001f0dc")
_JOKERS = ("joker", "\U0001f0bf", "\U0001f0cf", "\U0001f0df")

SPACES = "\u180e\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"  # those that \s leaves out
DASHES = (
    "-\xad\u058a\u05be\u1400\u1806\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2e17\u2e1a"
    "\u2e3a\u2e3b\u2e40\u2e5d\u301c\u3030\u30a0\ufe31\ufe32\ufe58\ufe63\uff0d\U00010d6e\U00010ead"
)
_PUNCTUATION = ",;_[](){}'\"`\u2018\u2019\u201c\u201d\u201e\xab\xbb\u3001\uff0c\uff1b"
# A byte that was not UTF-8, as Python keeps it. Most are dashes or quotes, and none is a card.
UNDECODED = "".join(map(chr, range(0xDC80, 0xDD00)))
_TO_SPACES = dict.fromkeys(map(ord, SPACES + DASHES + _PUNCTUATION + UNDECODED), " ")
_NO_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))

_RANK = "(?:10|[2-9atjqk])"
_LOST_SUITS = "the suits were lost on saving, so save the file as UTF-8, or write C, D, H and S"


class Token(NamedTuple):
    """A card as written. A rank alone has no suit."""

    rank: int
    suit: int | None
    text: str


def check_text(text: object, name: str = "text") -> str:
    """Accept text short enough to be cards."""
    text = check_type(name, text, str)
    if len(text) > MAX_TEXT:
        raise NotationError(
            f"text that starts {quoted(text[:20])} has {len(text):,} characters",
            text[:20],
            cure=f"the limit is {MAX_TEXT:,}, so give one hand at a time",
        )
    return text


def scan(text: str) -> list[Token]:
    """The cards or bare ranks in `text`, in the order written."""
    tokens: list[Token] = []
    if ("/" in check_text(text) or "|" in text) and (divided := _divided_cards(text)):
        return divided
    words = text.translate(_TO_SPACES).split()[::-1]
    alone = len(words) == 1
    while words:
        word = words.pop()
        if _fold(word) != "and":
            spelled = _spelled_card(word, words)
            tokens += [spelled] if spelled else _packed_cards(word, alone)
    if any(token.suit is None for token in tokens):
        _check_ranks(text, tokens)
    return tokens


def scan_rank(text: str) -> int:
    """The rank that `text` names."""
    if (rank := RANKS.get(check_text(text).lower())) is not None:
        return rank
    tokens = scan(text)
    if len(tokens) != 1 or tokens[0].suit is not None:
        raise NotationError(
            f"{quoted(text)} is not one rank", text, cure="write A, 2-10, J, Q or K"
        )
    return tokens[0].rank


def scan_suit(text: str) -> int:
    """The suit that `text` names."""
    suit = SUITS.get(_fold(check_text(text).strip()))
    if suit is None:
        raise NotationError(f"{quoted(text)} is not a suit", text, cure="write C, D, H or S")
    return suit


def names_suit(text: str) -> bool:
    """Whether `scan_suit` can read `text`."""
    return len(text) <= MAX_TEXT and _fold(text.strip()) in SUITS


def split_rows(text: str) -> list[str]:
    """The rows of text that has them on lines or between "/". Blank lines are not rows."""
    lines = [line for line in check_text(text).splitlines() if line.strip(" \xa0\ufeff")]
    # A line of tabs is a spreadsheet's empty row, but first or last it is only an indent.
    lines = [line for at, line in enumerate(lines, 1) if line.strip() or 1 < at < len(lines)]
    if len(lines) > 1:  # a "/" beside a line break is the same break
        lines = [re.sub(r"^\s*+/|/\s*+$", "", line) for line in lines]
    return [row for line in lines for row in line.split("/")]


def _divided_cards(text: str) -> list[Token]:
    """The cards in "7H/8D/8C" or "7H|8D|8C", or none if the text is not of that kind.

    The mark must stand, in the same way, between every card and the next. Otherwise it sets some
    cards apart, as a single "|" does the starter, and leaving it out would lose what it says.
    """
    if "/" not in text and text.count("|") < 2:
        return []
    pieces = re.split(r"( ?[/|] ?)", text.strip())
    parts, marks = pieces[::2], pieces[1::2]
    if len(set(marks)) > 1:
        return []
    found = [scan(part) for part in parts]
    return [tokens[0] for tokens in found] if all(len(tokens) == 1 for tokens in found) else []


def _check_ranks(text: str, tokens: list[Token]) -> None:
    """Refuse what only seems to be bare ranks: cards with unreadable suits, or a running count."""
    lost = re.findall(rf"(?i)(?<![^\s,;]){_RANK}[\udc80-\udcff]+(?![^\s,;])", text)
    if len(lost) > 1:
        raise NotationError(f"{quoted(lost[0])} is not a card", lost[0], cure=_LOST_SUITS)
    if found := re.search(r"[(\[] *+(\d\d?) *+[)\]]", text):
        before = tokens[: len(scan(text[: found.start()]))]
        if before and int(found[1]) == sum(min(token.rank, 10) for token in before):
            raise NotationError(
                f"{quoted(found[0])} looks like the running count",
                found[0],
                cure="leave it out, or if it is a card leave out the brackets",
            )


def _fold(word: str) -> str:
    if not word.isascii():
        word = normalize("NFKC", word.translate(_NO_EMOJI_SELECTORS))
    return word.lower()


def _spelled_card(word: str, rest: list[str]) -> Token | None:
    """A card in separate words, as in "five of hearts". Takes them off `rest`, a stack."""
    first = _fold(word)
    length = 2 if len(rest) > 1 and _fold(rest[-1]) == "of" else 1
    second = _fold(rest[-length]) if rest else ""
    if first in SUITS and length == 1:
        first, second = second, first
    if first in RANKS and second in SUITS:
        written = " ".join([word, *(rest.pop() for _ in range(length))])
        return Token(RANKS[first], SUITS[second], written)
    if first in RANKS and length == 2:
        scan_suit(rest[-2])  # raises, naming the misspelt suit
    return None


def _packed_cards(word: str, alone: bool) -> Iterator[Token]:
    """The cards or ranks in one word, such as "5h", "7H8CAC2C", "555J", "five" or "FiveOfClubs"."""
    folded = _fold(word)
    if folded in RANKS:
        yield Token(RANKS[folded], None, word)
        return
    if len(folded) > len("club") and (joined := _joined_words(folded)):
        yield Token(*joined, word)
        return
    # Books write Jx for a jack of any suit, and X for any ten-card. Only "5X" alone is clear.
    if re.fullmatch(f"(?:{_RANK}x)+|(?:x{_RANK})+", folded) and not (
        alone and "X" in word and len(word) <= 4
    ):
        raise NotationError(
            f"the x in {quoted(word)} could be any suit or a ten",
            word,
            cure="leave it out for any suit, or write T for a ten",
        )
    written = word if len(word) == len(folded) else folded
    at = 0
    while at < len(folded):
        rank, suit, end = _read_signs(folded, at)
        if rank is None:
            raise _unreadable(word, folded, written[at:], at)
        yield Token(rank, suit, written[at:end])
        at = end


def _joined_words(folded: str) -> tuple[int, int] | None:
    """The rank and suit in a word such as "sevenofhearts", "7hearts" or "heartseven"."""
    found = re.fullmatch(r"(.*?)(?:of)?(club|diamond|heart|spade)(.*)", folded)
    if not found:
        return None
    before, suit, after = found.groups()
    if before in RANKS and after in ("", "s"):
        return RANKS[before], SUITS[suit]
    for rank in after, after.removeprefix("s"):
        if not before and rank in RANKS:
            return RANKS[rank], SUITS[suit]
    return None


def _read_signs(text: str, at: int) -> tuple[int | None, int | None, int]:
    """The rank and suit that start at `at`, either first, and where they end."""
    if text[at] in _PICTURES:
        return *_PICTURES[text[at]], at + 1
    suit = _SUIT_SIGNS.get(text[at])
    at += suit is not None
    end = at + (2 if text.startswith("10", at) else 1)
    rank = _RANK_SIGNS.get(text[at:end])
    if suit is None:
        suit = _SUIT_SIGNS.get(text[end : end + 1])
        end += suit is not None
    return rank, suit, end


def _unreadable(word: str, folded: str, rest: str, at: int) -> NotationError:
    number = re.match(r"(?i)[cdhs♣♧♦♢♥♡♠♤](1\d*)|(1\d*)[cdhs♣♧♦♢♥♡♠♤]?", rest)
    token = word
    if any(name in folded for name in _JOKERS):
        fault, cure = "is a joker", "cribbage uses the 52 cards without jokers"
    elif any(name in folded for name in _KNIGHTS):
        fault, cure = "is a knight", "the picture cards in cribbage are J, Q and K"
    elif re.search(f"{_RANK}[?\ufffd\xe2]|[?\ufffd]{_RANK}", folded):
        fault, cure = "is not a card", _LOST_SUITS
    elif number and (at == 0 or not folded[at - 1].isdigit()):
        token = number[0]
        if (number[1] or number[2]) == "1":
            fault, cure = "could be an ace or a ten", "write A for an ace, 10 or T for a ten"
        else:
            fault, cure = "has no such rank", "after 10 come J, Q and K"
    elif folded in SUITS:
        fault, cure = "is a suit with no rank", "write a card like 5H or five of hearts"
    elif "|" in folded or folded == "with":
        token = "|" if "|" in folded else word
        fault, cure = "marks a starter, and there is none here", "leave it out"
    elif "/" in folded:
        token = "/"
        fault, cure = "sets some cards apart", "if it marks the starter, write '|' in its place"
    elif folded.rstrip(":") in ("+", "cut", "starter"):
        fault, cure = "is not a card", "if it marks the starter, write '|' in its place"
    else:
        fault = "is not a card"
        cure = "write a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), like 5H"
    return NotationError(f"{quoted(token)} {fault}", token, cure=cure)
