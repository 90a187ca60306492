"""What `cribscore score` counts with, and what it gets."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cribscore._scoring.rules import Rules


class Options(NamedTuple):
    """The flags that hold for every hand. `starter` is a card, "first", "last", "none" or None."""

    starter: str | None
    flags: dict[str, bool]  # crib, dealer and last_card
    any_size: bool
    pegging: bool
    whole_play: bool
    rules: Rules


class Scored(NamedTuple):
    """The cards in standard form, their points as printed, and a way to itemise them."""

    text: str
    points: str
    explain: Callable[[], Any]  # what it gives has a `str` and a `to_dict`
    caveat: str = ""  # what could not be counted
    is_sure: bool = True  # False if it depends on which of five cards is the starter
