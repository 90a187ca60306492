"""The move of classic cribbage."""

from __future__ import annotations

from functools import total_ordering
from itertools import combinations

from cribscore._cards.card import Card
from cribscore._cards.hand import CardsLike, read_cards, spell
from cribscore._cards.notation import check_text
from cribscore._errors import CardsError
from cribscore._frozen import Written
from cribscore._naming import public
from cribscore.classic._packed import FITS, PACKED_DECK, packed, unpacked


@public("cribscore.classic")
@total_ordering
class Lay(Written):
    """The cards laid away to the crib, or one card played. Single cards sort before pairs.

    Args:
        cards: One card or two, in any order.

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

    def __new__(cls, cards: CardsLike | Card) -> Lay:
        laid = packed([cards] if isinstance(cards, Card) else read_cards(cards))
        if laid not in _BY_CARDS:
            raise CardsError(
                f"a move lays one card or two, not {len(laid)}", cure="write it like 5H, or 5H 6D"
            )
        return _BY_CARDS[laid]

    @classmethod
    def parse(cls, text: str) -> Lay:
        """Read a move such as "5H" or "5H 6D".

        Raises:
            NotationError: If the text is not cards.
            CardsError: If it is not one card or two.
        """
        return cls(check_text(text))

    def __lt__(self, other: Lay) -> bool:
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
_PAIRS = [
    {high: _BY_CARDS[bytes([low, high])] for high in PACKED_DECK[low + 1 :]} for low in PACKED_DECK
]


def legal_lays(hand: bytes, count: int) -> tuple[Lay, ...]:
    """The moves of a hand, sorted: any two of six cards, or else any one that fits the count."""
    if len(hand) == 6:
        return tuple([_PAIRS[low][high] for low, high in combinations(hand, 2)])
    lays, fits = [], FITS[count]
    for index in hand:
        if index < fits:
            lays.append(LAYS[index])
    return tuple(lays)
