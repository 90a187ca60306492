"""Drawing at random, in a way that every version of Python repeats."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING, TypeVar

from cribscore._errors import wrong_type

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")


def pick(rng: Random, count: int) -> int:
    """A number below `count`. It uses `random()`, the one sequence that Python keeps stable."""
    try:
        return floor(rng.random() * count)
    except AttributeError:
        raise wrong_type("rng", "a random.Random", rng) from None


def shuffled(rng: Random, cards: Sequence[T]) -> tuple[T, ...]:
    """The cards in the order that `pick` would take them one by one, without a call for each."""
    deck = list(cards)
    first, random = deck.pop(pick(rng, len(deck))), rng.random
    return first, *[deck.pop(floor(random() * left)) for left in range(len(deck), 0, -1)]
