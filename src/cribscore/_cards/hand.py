"""Hands, and turning what callers pass for cards into checked cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import TypeAlias

from cribscore._cards.card import BY_NAME, Card, by_index, card_of
from cribscore._cards.notation import MAX_TEXT, check_text, scan
from cribscore._errors import CardsError, NotationError, show, wrong_type
from cribscore._frozen import Written
from cribscore._naming import public

CardLike: TypeAlias = Card | str
"""A card, or its text."""

CardsLike: TypeAlias = str | Iterable[Card | str]
"""Cards as one text, or as any iterable of cards or their texts."""

HAND_SIZE = 4


@public("cribscore")
class Hand(Written):
    """Some cards, in no particular order, with or without a starter.

    Args:
        cards: Text, another `Hand`, or any iterable of cards or their texts.
        starter: The starter, unless `cards` has one, as text may after a "|".

    Attributes:
        cards: The cards besides the starter, sorted. `len`, `in` and iteration see only these.
        starter: The starter, or None.

    Raises:
        NotationError: If text cannot be read.
        CardsError: For a card twice, or two starters.

    >>> hand = Hand.parse("5h js 5d 5c | 5s")
    >>> print(hand)
    5C 5D 5H JS | 5S
    >>> len(hand), "JS" in hand
    (4, True)
    """

    __slots__ = ("cards", "starter")

    cards: tuple[Card, ...]
    starter: Card | None

    def __init__(self, cards: CardsLike, starter: CardLike | None = None) -> None:
        held, turned = read_hand(cards, starter)
        self._fill(cards=tuple(sorted(held, key=by_index)), starter=turned)

    @classmethod
    def parse(cls, text: str) -> "Hand":
        """Read cards, and the starter after a "|" if there is one.

        Raises:
            NotationError: If the text cannot be read.
            CardsError: For a card twice.
        """
        return cls(check_text(text))

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and read_card(card) in self.cards

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self.cards == other.cards and self.starter is other.starter

    def __hash__(self) -> int:
        return hash((self.cards, self.starter))

    def __reduce__(self) -> tuple[object, ...]:
        return Hand, (self.cards, self.starter)

    def __str__(self) -> str:
        held = spell(self.cards)
        return held if self.starter is None else f"{held} | {self.starter}".lstrip()

    def _repr_svg_(self) -> str:
        from cribscore._draw.svg import hand_svg  # only notebooks need it

        return hand_svg(
            list(map(str, self.cards)), None if self.starter is None else str(self.starter)
        )

    def __repr__(self) -> str:
        return f"Hand.parse({str(self)!r})"


@public("cribscore")
def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards in the order written.

    Raises:
        NotationError: If the text cannot be read, or a card has no suit.
        CardsError: For a card twice.

    >>> [str(card) for card in parse_cards("10♠, five of hearts, 7H8C")]
    ['TS', '5H', '7H', '8C']
    """
    usual = _look_up(text.split()) if type(text) is str and len(text) <= MAX_TEXT else ()
    return usual or distinct(tuple(map(card_of, scan(text))))


def _look_up(items: Sequence[object]) -> tuple[Card, ...]:
    """The cards, if all are distinct and in the usual spelling, and otherwise none."""
    try:
        cards: tuple[Card, ...] = itemgetter(*items)(BY_NAME) if 1 < len(items) < 53 else ()
        return cards if len({*cards}) == len(items) else ()
    except (KeyError, TypeError):
        return ()


def spell(cards: Iterable[object]) -> str:
    """Cards or ranks as text, with spaces between."""
    return " ".join(map(str, cards))


def distinct(cards: tuple[Card, ...], where: str = "") -> tuple[Card, ...]:
    """Pass cards through, unless one is there twice."""
    if len(set(cards)) != len(cards):
        twice = next(card for at, card in enumerate(cards) if card in cards[:at])
        raise CardsError(f"{twice} appears twice{where}", cure="a deck has one of each card")
    return cards


def read_card(card: object) -> Card:
    """A card, from itself or its text."""
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return BY_NAME.get(card) or Card.parse(card)
    if hasattr(card, "__index__"):
        raise TypeError(
            f"{show(card)} is a number, not a card: libraries number cards differently; "
            "write it like '5H', or use Card.from_index"
        )
    raise wrong_type("a card", "a Card or text like '5H'", card)


def read_items(items: object, name: str, wanted: str) -> tuple[object, ...]:
    """The items of an iterable. It stops one past a whole deck, so an endless one fails fast."""
    if not isinstance(items, Iterable) or isinstance(items, bytes | bytearray):
        raise wrong_type(name, wanted, items)
    return tuple(islice(items, 53))


def read_cards(cards: object) -> tuple[Card, ...]:
    """Distinct cards with no starter, in the order given."""
    if (type(cards) is list or type(cards) is tuple) and (usual := _look_up(cards)):
        return usual
    if isinstance(cards, str):
        return parse_cards(cards)
    if isinstance(cards, Hand) and cards.starter is not None:
        raise CardsError(
            f"the hand {cards} has a starter, and there is none here",
            cure="use score_hand, or pass hand.cards",
        )
    items = read_items(cards, "cards", "text or an iterable of cards")
    return distinct(tuple(map(read_card, items)))


def read_hand(hand: object, starter: object) -> tuple[tuple[Card, ...], Card | None]:
    """Distinct cards and the starter, which may come from the argument, a Hand or a "|"."""
    own: Card | None = None
    if isinstance(hand, str):
        held, turned = split_starter(hand) if "|" in hand else (hand, None)
        cards, own = parse_cards(held), None if turned is None else Card.parse(turned)
    elif isinstance(hand, Hand):
        cards, own = hand.cards, hand.starter
    else:
        cards = read_cards(hand)
    if starter is not None:
        given = starter if type(starter) is Card else read_card(starter)
        if own is not None:
            raise CardsError(
                f"the starter is given twice, as {own} in the hand and as {given}",
                cure="give it once",
            )
        own = given
    if own in {*cards}:
        raise CardsError(
            f"{own} appears twice, in the hand and as the starter",
            cure="a deck has one of each card",
        )
    return cards, own


def split_starter(text: str) -> tuple[str, str | None]:
    """The text before a "|", and the starter's text after it if there is one."""
    held, bar, turned = check_text(text).partition("|")
    if bar and ("|" in turned or not turned.strip()):
        raise NotationError("write one '|', with the starter after it: 5H 5D 5C JS | 5S", "|")
    return held, turned.strip() if bar else None
