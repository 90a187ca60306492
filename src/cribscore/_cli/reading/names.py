"""What a column's name says that it holds."""

import re
from functools import lru_cache
from typing import NamedTuple

from cribscore._cli.reading.looks import words_of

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
    denied = measure or {"non", "not"} & {*words}
    mentions = () if denied else tuple(flag for flag in ("crib", "dealer") if flag in words)
    return Guess("" if measure else role, False, measure, mentions, number, family)
