"""Reading a play as people write it down, with the word "go" among the cards."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal, TypeAlias, TypeVar

from cribscore._cards.notation import check_text
from cribscore._errors import CardsError

T = TypeVar("T")

GO: Final = "go"
Go: TypeAlias = Literal["go"]

MUST_PLAY = "a player who can play must, so check the cards and their order"

_GO_IN_TEXT = r"(?i)(?<![a-z])go(?![a-z])[.!]?"


def is_go(item: object) -> bool:
    """Whether an item of a list is the word."""
    return isinstance(item, str) and re.fullmatch(_GO_IN_TEXT, item.strip()) is not None


def without_goes(text: str) -> str:
    """The text of the cards alone."""
    return re.sub(_GO_IN_TEXT, " ", check_text(text))


def with_goes(text: str, read: Callable[[str], Sequence[T]]) -> tuple[T | Go, ...]:
    """Each "go" in the text, and what `read` finds between them."""
    first, *rest = re.split(_GO_IN_TEXT, check_text(text))
    calls: list[T | Go] = [*read(first)]
    for cards in rest:
        calls.append(GO)
        calls += read(cards)
    return tuple(calls)


def goes_after_each(calls: Iterable[object]) -> list[int]:
    """For each of the calls that is no go, the number of goes that follow it."""
    goes: list[int] = []
    for call in calls:
        if not is_go(call):
            goes.append(0)
        elif goes:
            goes[-1] += 1
        else:
            raise CardsError("nobody says go before the first card", cure="leave that go out")
    return goes
