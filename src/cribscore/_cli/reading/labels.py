"""The words round a hand, as in "Ann: 5H 5D 5C JS | 5S = 29", and what they say about it."""

import re

from cribscore._cards.notation import check_text
from cribscore._cli.reading.entry import Clue, Reading
from cribscore._cli.reading.looks import cards_in, holds_cards, mentions
from cribscore._cli.reading.names import answer_in, key_of
from cribscore._errors import quoted

LAYOUT = "mark any label, starter and points as in Ann: 5H 5D 5C JS | 5S = 29"
BY_FLAG = "if so use --{flag}, and if not --column {flag}="

_MARKS = re.compile(r"[:.*•#=>(\[)]")  # without one of these, text has no label
_NUMBERING = re.compile(r"\s*+(#\d+[.:)]?\s|\d+[.)]|\d+:(?!\d)|[*•] )")
_BEFORE = re.compile(r"([^:]|(?<=\d):(?=\d))*+:")  # "Ann:" or "[19:02] Ann:"
_POINTS = re.compile(r"(?i)(=>?|->) *+\d+ *+(pts?|points?)?\s*+$")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]")


def unlabelled(text: str, reading: Reading) -> tuple[str, tuple[Clue, ...]]:
    """The text less its labels, points and comment, with the clues that they give."""
    if not _MARKS.search(text):
        return text, ()
    text, *labels = re.split(r"\s#(?!\d)", check_text(text), maxsplit=1)
    for found in _IN_BRACKETS.finditer(text):
        if (mentions(found[1]) or key_of(found[1]) == "hand") and not holds_cards(found[1]):
            labels.append(found[1])
            text = text.replace(found[0], " ")
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    clues: list[Clue] = []
    while (before := _BEFORE.match(text)) and _is_label(label := before[0][:-1].strip()):
        labels.append(label)
        text = text[before.end() :]
        if cards_in(label) and reading.starter is None:
            fault = f"{quoted(label)} could be a label or the starter"
            clues.append(Clue("starter", label, fault, LAYOUT))
    for label in labels:
        cure = "if so label the hand just '{flag}:', and if not reword it"
        clues += label_clues(label, quoted(label.strip()), cure, reading)
    return _POINTS.sub("", text), tuple(clues)


def _is_label(text: str) -> bool:
    """One card may be someone's initials. Other cards, and "Cut:", stay where they are reported."""
    is_cards = holds_cards(text) and len(cards_in(text)) != 1
    return not is_cards and not re.search(r"(?i)\b(cut|starter)\b", text)


def label_clues(text: str, source: str, cure: str, reading: Reading) -> list[Clue]:
    """A label that is just "crib", "box" or "dealer" marks its hand. A longer one only may."""
    clues = []
    for flag in filter(reading.leaves_open, mentions(text)):
        answer = answer_in(text, flag)
        clues.append(may_mark(flag, source, cure) if answer is None else Clue(flag, answer))
    return clues


def may_mark(flag: str, source: str, cure: str) -> Clue:
    """The doubt whether some text marks a crib, or the dealer's hand."""
    return Clue(flag, True, f"{source} may mark the {flag}'s cards", cure.replace("{flag}", flag))
