"""The move of classic cribbage, and the packed form of cards that moves and hands share.

Packed cards are the bytes of their indexes, sorted, which Python copies, searches and compares
in one call. A packed hand has its lowest card first, so `hand[0] < FITS[count]` says that it can
play on that count.
"""

from collections.abc import Iterable
from functools import total_ordering
from itertools import combinations
from typing import Any

from cribscore._base.frozen import Written
from cribscore._base.naming import public
from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import CardLike, CardsLike, read_card_or_cards, spell
from cribscore._cards.notation import check_text
from cribscore._errors import CardsError
from cribscore._scoring.pegging import LIMIT

PACKED_DECK = bytes(range(len(DECK)))
BYTE = [bytes([index]) for index in PACKED_DECK]  # each card, packed alone

# The deck is sorted by rank. So the cards with fewer than `pips` pips are those whose index is
# less than BELOW[pips], and those that fit on `count` have an index less than FITS[count].
BELOW = [sum(card.pips < pips for card in DECK) for pips in range(LIMIT + 2)]
FITS = [BELOW[LIMIT + 1 - count] for count in range(LIMIT + 1)]


def packed(cards: Iterable[Card]) -> bytes:
    """The cards' indexes, sorted."""
    return bytes(sorted([card.index for card in cards]))


def unpacked(indexes: Iterable[int]) -> tuple[Card, ...]:
    """The cards with these indexes, in the same order."""
    return tuple([DECK[index] for index in indexes])


@public("cribscore.classic")
@total_ordering
class Lay(Written):
    """A move in classic cribbage: the cards laid away to the crib, or one card played.

    Moves of one card sort before moves of two.

    Args:
        cards: One card or two, in any order and any form, such as "5H 6D" or `(5, "H")`.

    Raises:
        CardsError: If there are more or fewer, or a card is there twice.

    >>> print(Lay("6d 5h"), "and", Lay(["JS"]))
    5H 6D and JS
    """

    __slots__ = ("_action", "_packed", "cards")
    __match_args__ = ("cards",)

    cards: tuple[Card, ...]
    """The cards, sorted."""

    _action: int
    _packed: bytes

    def __new__(cls, cards: CardsLike | CardLike) -> "Lay":
        laid = packed(read_card_or_cards(cards))
        if laid not in _BY_CARDS:
            raise CardsError(
                f"a move lays one card or two, not {len(laid)}", cure="write it like 5H, or 5H 6D"
            )
        return _BY_CARDS[laid]

    @classmethod
    def parse(cls, text: str) -> "Lay":
        """Read a move such as "5H" or "5H 6D".

        Raises:
            NotationError: If the text is not cards.
            CardsError: If it is not one card or two.
        """
        return cls(check_text(text))

    def __lt__(self, other: "Lay") -> bool:
        return self._action < other._action if isinstance(other, Lay) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Lay, (self.cards,)

    def __str__(self) -> str:
        return spell(self.cards)

    def __repr__(self) -> str:
        return f"Lay({str(self)!r})"


def _make_lay(action: int, indexes: tuple[int, ...]) -> Lay:
    lay = object.__new__(Lay)
    lay._fill(cards=unpacked(indexes), _action=action, _packed=bytes(indexes))
    return lay


# One object for each move, so that comparing and hashing moves runs no Python code.
LAYS = tuple(
    _make_lay(*each)
    for each in enumerate([*combinations(PACKED_DECK, 1), *combinations(PACKED_DECK, 2)])
)
_BY_CARDS = {lay._packed: lay for lay in LAYS}
_SINGLES = [(LAYS[index],) for index in PACKED_DECK]
_PAIRS = [  # by the lower card's index, and then the higher's
    {high: _BY_CARDS[bytes([low, high])] for high in PACKED_DECK[low + 1 :]} for low in PACKED_DECK
]


def read_lay(move: Any) -> Lay:
    """A move as a caller gave it: a `Lay`, its text, or its cards in any form."""
    if isinstance(move, Lay):
        return move
    try:
        return Lay.parse(move) if isinstance(move, str) else Lay(move)
    except TypeError as error:
        raise TypeError(f"move must be a Lay, its text or its cards: {error}") from None


def _pairs_of(hand: bytes) -> tuple[Lay, ...]:
    """Each way to throw two of six cards, sorted."""
    a, b, c, d, e, f = hand
    with_a, with_b, with_c, with_d = _PAIRS[a], _PAIRS[b], _PAIRS[c], _PAIRS[d]
    return (
        with_a[b], with_a[c], with_a[d], with_a[e], with_a[f],
        with_b[c], with_b[d], with_b[e], with_b[f],
        with_c[d], with_c[e], with_c[f],
        with_d[e], with_d[f],
        _PAIRS[e][f],
    )  # fmt: skip


def legal_lays(hand: bytes, count: int) -> tuple[Lay, ...]:
    """The moves of a hand, sorted: any two of six cards, or else any one that fits the count.

    Random play spends much of its time here, so the commonest cases are written out, with no loop.
    """
    size, fits = len(hand), FITS[count]
    if size > 2 and hand[-1] < fits:
        if size == 3:
            a, b, c = hand
            return LAYS[a], LAYS[b], LAYS[c]
        if size == 4:
            a, b, c, d = hand
            return LAYS[a], LAYS[b], LAYS[c], LAYS[d]
        if size == 5:
            a, b, c, d, e = hand
            return LAYS[a], LAYS[b], LAYS[c], LAYS[d], LAYS[e]
        return _pairs_of(hand)
    lays: tuple[Lay, ...] = ()
    for index in hand:
        if index >= fits:
            break
        lays += _SINGLES[index]  # for so few items, this is faster than a list
    return lays
