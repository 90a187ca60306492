"""A shuffled deck to deal from."""

import sys
from collections.abc import Iterator
from random import Random

from cribscore._base.chance import check_seed, shuffled
from cribscore._base.checks import check_int
from cribscore._base.naming import public
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import holds
from cribscore._errors import CardsError, plural


@public("cribscore")
class Deck:
    """The 52 cards, shuffled. `len`, `in` and iteration see those that are yet to be dealt.

    Args:
        seed: From 0 to 2**53 - 1. A seed gives the same order in every release. With none, the
            order is new each time.

    Raises:
        CribError: If the seed is out of range.

    >>> deck = Deck(seed=1)
    >>> print(*deck.deal(4))
    2H QC TS 4D
    >>> len(deck)
    48
    """

    def __init__(self, seed: int | None = None) -> None:
        self._left = shuffled(Random(check_seed(seed)), DECK)

    def deal(self, n: int = 1) -> tuple[Card, ...]:
        """Take the next `n` cards. Even one card comes as a tuple.

        Raises:
            CardsError: If too few are left. None is then dealt.
            CribError: If `n` is negative.

        >>> (starter,) = Deck(seed=1).deal()
        >>> starter
        Card.parse('2H')
        """
        n = check_int("n", n, 0, sys.maxsize)
        if n > len(self._left):
            raise CardsError(
                f"cannot deal {plural(n, 'card')} from a deck of {len(self._left)}",
                cure="start a new Deck",
            )
        dealt, self._left = self._left[:n], self._left[n:]
        return dealt

    def __len__(self) -> int:
        return len(self._left)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._left)

    def __contains__(self, card: object) -> bool:
        return holds(self._left, card)

    def __repr__(self) -> str:
        return f"<Deck of {plural(len(self), 'card')}>"  # which gives none away
