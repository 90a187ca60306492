"""Cards as bytes of their indexes, which states copy, search and compare without Python code.

A sorted hand has its lowest card first, so `hand[0] < FITS[count]` says that it can play.
"""

from collections.abc import Iterable

from cribscore._cards.card import DECK, Card
from cribscore._scoring.pegging import LIMIT

PACKED_DECK = bytes(range(len(DECK)))
BYTE = [bytes([index]) for index in PACKED_DECK]

# How many cards of the deck have fewer than so many pips, and how many fit on each count.
BELOW = [sum(card.pips < pips for card in DECK) for pips in range(LIMIT + 2)]
FITS = BELOW[:0:-1]


def packed(cards: Iterable[Card]) -> bytes:
    """The cards' indexes, sorted."""
    return bytes(sorted([card.index for card in cards]))


def unpacked(indexes: Iterable[int]) -> tuple[Card, ...]:
    """The cards with these indexes, in the same order."""
    return tuple([DECK[index] for index in indexes])
