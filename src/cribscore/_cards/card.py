"""Ranks, suits and the 52 cards."""

from collections.abc import Callable
from enum import Enum
from functools import total_ordering
from operator import attrgetter
from typing import TYPE_CHECKING, SupportsIndex, overload

from cribscore._base.checks import check_int
from cribscore._base.frozen import Written, WrittenEnum
from cribscore._base.naming import public
from cribscore._cards.known import recall
from cribscore._cards.notation import RANK_LETTERS, SUIT_LETTERS, Token, scan, scan_rank, scan_suit
from cribscore._errors import ADD_SUITS, NotationError, quoted

if TYPE_CHECKING:
    from cribscore._cards.foreign import ForeignCard

# A rank's key is a digit in base five, so a sum of keys says how many cards there are of each
# rank. For five cards the sum stays below 2**30, where CPython's integers are fastest.
RANK_KEYS = tuple(5**place for place in range(13))
PIPS = tuple(min(value, 10) for value in range(1, 14))


@public("cribscore")
@total_ordering
class Rank(WrittenEnum):
    """A card's rank. Values run from 1 for the ace to 13 for the king.

    >>> Rank.parse("q"), Rank.QUEEN.value
    (Rank.QUEEN, 12)
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @classmethod
    def parse(cls, text: str) -> "Rank":
        """Read one rank, such as "5", "10", "T" or "jack".

        Raises:
            NotationError: If the text is not one rank.
        """
        return cls(scan_rank(text))

    def __lt__(self, other: "Rank") -> bool:
        return self.value < other.value if isinstance(other, Rank) else NotImplemented

    def __str__(self) -> str:
        return RANK_LETTERS[self.value - 1]

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


@public("cribscore")
class Suit(WrittenEnum):
    """A card's suit. Values run from 0 to 3 in alphabetical order.

    >>> Suit.parse("♥")
    Suit.HEARTS
    """

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @classmethod
    def parse(cls, text: str) -> "Suit":
        """Read one suit, such as "h", "♥" or "hearts".

        Raises:
            NotationError: If the text is not one suit.
        """
        return cls(scan_suit(text))

    def __str__(self) -> str:
        return SUIT_LETTERS[self.value]

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


@public("cribscore")
@total_ordering
class Card(Written):
    """One of the 52 cards. There is one object for each, and they sort by `index`.

    Another program's card is read from its `rank` and `suit`. With no `rank`, a `value` that is
    text or an enum member will do. Failing that it is read as it prints, if its class has a
    `__str__`, or a `__repr__` and a `suit`. It must agree with what it prints, and with text in a
    field called `name`, `label`, `face`, `symbol`, `value` or `code`, or with `rank` in its name.
    Text that is no rank or card is ignored, and so is a picture card's `value` of "10".

    Args:
        rank: A `Rank`, its text, another enum's member of that name, or the number on the card:
            1 to 13, or 14 for an ace. With no `suit`, it is a whole card, in any `CardLike` form.
        suit: A `Suit`, its text, or another enum's member of that name. It is never a number.

    Attributes:
        rank: Its rank.
        suit: Its suit.
        pips: What it counts towards fifteen: 1 for an ace, and 10 for a jack, queen or king.
        index: Its place in `DECK`, which is ordered by rank and then by suit.

    Raises:
        NotationError: If text, or an enum member's name, cannot be read.
        CardsError: If no card has that number, or a card contradicts itself.

    >>> card = Card(Rank.KING, Suit.HEARTS)
    >>> str(card), card.pips, card.index
    ('KH', 10, 50)
    >>> Card("9S") is Card(9, "spades") is Card({"rank": "9", "suit": "S"})
    True
    """

    __slots__ = ("_itself", "_knobs", "_rank_key", "_text", "index", "pips", "rank", "suit")

    rank: Rank
    suit: Suit
    pips: int
    index: int
    _itself: "Card"
    _text: str
    _rank_key: int
    _knobs: "Card"  # the jack of this card's suit

    @overload
    def __new__(cls, rank: "Card | str | ForeignCard") -> "Card": ...
    @overload
    def __new__(cls, rank: SupportsIndex | str | Enum, suit: str | Enum) -> "Card": ...
    def __new__(cls, rank: object, suit: object = None) -> "Card":
        if isinstance(rank, Rank) and isinstance(suit, Suit):
            return DECK[4 * (rank.value - 1) + suit.value]
        if suit is None and isinstance(rank, Card | str):
            return rank if isinstance(rank, Card) else cls.parse(rank)
        theirs = rank if suit is None else (rank, suit)
        known: list[Card] = recall([theirs])
        if known:
            return known[0]
        import cribscore._cards.foreign as foreign  # not at the top, for start-up time

        return foreign.read_foreign(theirs, DECK)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read one card, such as "5h", "10♠" or "jack of clubs".

        Raises:
            NotationError: If the text is not one card.
        """
        if type(text) is str and text in BY_NAME:
            return BY_NAME[text]
        tokens = scan(text)
        if len(tokens) != 1:
            raise NotationError(f"{quoted(text)} is not one card", text, cure="write one, like 5H")
        return card_of(tokens[0], "give it a suit, like 5H")

    @classmethod
    def from_index(cls, index: int) -> "Card":
        """The card with this index, from 0 for the ace of clubs to 51 for the king of spades.

        Raises:
            CribError: If the index is out of that range.
        """
        return DECK[check_int("a card's index", index, 0, 51)]

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.rank, self.suit)

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return f"Card.parse({self._text!r})"


def card_of(token: Token, cure: str = ADD_SUITS) -> Card:
    """The card that a token names."""
    if token.suit is None:
        raise NotationError(f"{quoted(token.text)} has no suit", token.text, cure=cure)
    return DECK[4 * (token.rank - 1) + token.suit]


def table_cards(text: str) -> list[Card]:
    """The cards in part of a table, where a rank alone is of no use."""
    return [card_of(token, "give it a suit, like 5H") for token in scan(text)]


def _make_deck() -> tuple[Card, ...]:
    deck = tuple(object.__new__(Card) for _ in range(52))
    ranks, suits, jacks = list(Rank), list(Suit), deck[4 * (Rank.JACK.value - 1) :]
    for index, card in enumerate(deck):
        place, suit = divmod(index, 4)
        card._fill(
            rank=ranks[place],
            suit=suits[suit],
            pips=PIPS[place],
            index=index,
            _itself=card,
            _text=RANK_LETTERS[place] + SUIT_LETTERS[suit],
            _rank_key=RANK_KEYS[place],
            _knobs=jacks[suit],
        )
    return deck


DECK: tuple[Card, ...] = _make_deck()
"""The 52 cards, by index."""

# Each card under itself and its commonest spellings, so that most input skips the scanner.
BY_NAME: dict[object, Card] = {card: card for card in DECK} | {
    spell(text): card
    for card in DECK
    for text in {card._text, card._text.replace("T", "10")}
    for spell in (str.upper, str.lower, str.capitalize)
}

by_index: Callable[[Card], int] = attrgetter("index")
