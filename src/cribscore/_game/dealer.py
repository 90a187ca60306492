"""Dealing from a seed."""

from collections.abc import Sequence
from random import Random, SystemRandom

from cribscore._cards.card import Card
from cribscore._chance import pick
from cribscore._checks import check_int

SEEDS = 2**53  # so that a seed survives any JSON reader


def check_seed(seed: int | None) -> int:
    """Accept a seed, or choose one without touching the global generator."""
    return (
        SystemRandom().randrange(SEEDS) if seed is None else check_int("seed", seed, 0, SEEDS - 1)
    )


class Dealer:
    """A shuffle done one card at a time.

    The nth card of a game is picked from the sorted drawable cards by the nth number of
    `Random(seed).random()`, the one sequence that Python keeps stable. No move changes how many
    cards come before a deal, so no move changes the deal. Saved games depend on all of this.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._rng, self._dealt = seed, Random(seed), 0

    def card(self, nth: int, drawable: Sequence[Card]) -> Card:
        """The nth card of the game, from 0."""
        if nth != self._dealt:  # a move was taken back
            self._rng.seed(self._seed)
            for _ in range(nth):
                pick(self._rng, 1)
        self._dealt = nth + 1
        return drawable[pick(self._rng, len(drawable))]
