"""Drawing at random, in a way that every version of Python repeats."""

from collections.abc import Sequence
from math import floor
from random import Random, SystemRandom
from typing import TypeVar

from cribscore._base.checks import check_int
from cribscore._errors import wrong_type

T = TypeVar("T")

SEEDS = 2**53  # so that a seed survives any JSON reader


def check_seed(seed: int | None) -> int:
    """Accept a seed, or choose one without touching the global generator."""
    return (
        SystemRandom().randrange(SEEDS) if seed is None else check_int("seed", seed, 0, SEEDS - 1)
    )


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
