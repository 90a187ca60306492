"""Hands, and turning what callers pass for cards into checked cards."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set, Sized
from itertools import islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Protocol, SupportsFloat, TypeAlias, TypeVar

from cribscore._base.frozen import Written
from cribscore._base.naming import public
from cribscore._cards.card import BY_NAME, Card, by_index, card_of
from cribscore._cards.known import recall
from cribscore._cards.notation import MAX_TEXT, check_text, scan
from cribscore._errors import CardsError, NotationError, quoted, wrong_type

if TYPE_CHECKING:
    from cribscore._cards.foreign import ForeignCard

    CardLike: TypeAlias = Card | str | ForeignCard
    """A card, its text, a `(rank, suit)` pair, or a mapping or object with a rank and a suit."""

    class _IndexedCards(Protocol):
        """Cards with a length and indexes but no `__iter__`, such as pydealer's Stack."""

        def __len__(self) -> int: ...
        def __getitem__(self, index: int, /) -> CardLike | list[Any]: ...  # a list for a slice

    CardsLike: TypeAlias = str | Iterable[CardLike] | _IndexedCards
    """Cards as one text, or as anything in which a `for` loop finds each as a `CardLike`."""
else:
    # `isinstance` and pydantic can use this much of each type, and would refuse the protocols.
    CardLike = Card | str
    CardsLike = str | Iterable[CardLike]

T = TypeVar("T")

HAND_SIZE = 4
_PLACES = "first", "last"
_USUAL_TYPES = Card, str

_WITH = r"(?i)(?<![a-z])with(?![a-z])"
_NO_BRACKETS = r"[^()\[\]{}]*+"
_LAST_IN_BRACKETS = rf"({_NO_BRACKETS})(?:\[({_NO_BRACKETS})\]|\(({_NO_BRACKETS})\))\s*+"


@public("cribscore")
class Hand(Written):
    """Some cards, in no particular order, with or without a starter.

    Args:
        cards: Text, another `Hand`, or any iterable of cards. Text may end with its starter,
            written "| 5S", "with 5S" or "[5S]".
        starter: The starter, unless `cards` has one. "first" or "last" takes it from `cards`.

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
        """Read cards, and the starter if they end with "| 5S", "with 5S" or "[5S]".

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
        return holds(self.cards, card)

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
def parse_cards(text: CardsLike) -> tuple[Card, ...]:
    """Read cards in the order given: as one text, or as any iterable of cards.

    Raises:
        NotationError: If the text cannot be read, or a card has no suit.
        CardsError: For a card twice.

    >>> [str(card) for card in parse_cards("10♠, five of hearts, 7H8C")]
    ['TS', '5H', '7H', '8C']
    """
    usual = look_up(text.split()) if type(text) is str and len(text) <= MAX_TEXT else ()
    if usual:
        return usual
    return distinct(tuple(map(card_of, scan(text)))) if isinstance(text, str) else read_cards(text)


def look_up(items: Sequence[object]) -> tuple[Card, ...]:
    """The cards, if all are distinct and usual, and otherwise none.

    The usual cards are our own, their commonest spellings, and others' that have been read before.
    """
    size = len(items)
    if not 0 < size < 53:
        return ()
    cards: tuple[Card, ...]
    try:
        cards = itemgetter(*items)(BY_NAME) if size > 1 else (BY_NAME[items[0]],)
    except Exception:  # another program's card may raise anything when it is hashed or compared
        cards = () if type(items[0]) is str else tuple(recall(items))
    return cards if len({*cards}) == size else ()


def spell(cards: Iterable[object]) -> str:
    """Cards or ranks as text, with spaces between."""
    return " ".join(map(str, cards))


def distinct(cards: tuple[Card, ...], where: str = "") -> tuple[Card, ...]:
    """Pass cards through, unless one is there twice."""
    if len(set(cards)) != len(cards):
        twice = next(card for at, card in enumerate(cards) if card in cards[:at])
        raise CardsError(f"{twice} appears twice{where}", cure="a deck has one of each card")
    return cards


def read_card(card: Any) -> Card:
    """A card, from any `CardLike`."""
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return BY_NAME.get(card) or Card.parse(card)
    return Card(card)


def is_one_card(value: object) -> bool:
    """Whether a value is meant as one card, and not as several. Text may be either, so is not."""
    if isinstance(value, str | Hand):
        return False
    import cribscore._cards.foreign as foreign  # not at the top, for start-up time

    return foreign.is_one_card(value)


def holds(cards: tuple[Card, ...], card: object) -> bool:
    """Whether a value is one of these cards, in any form."""
    return (isinstance(card, Card | str) or is_one_card(card)) and read_card(card) in cards


def has_no_order(cards: object) -> bool:
    """Whether cards come in a form where none is first or last."""
    return isinstance(cards, Hand | Set | Mapping)


def read_items(items: Any, name: str, wanted: str) -> tuple[object, ...]:
    """The items of an iterable. It stops one past a whole deck, so an endless one fails fast."""
    # A `for` loop also takes what only has a length and indexes, such as pydealer's Stack.
    iterable = isinstance(items, Iterable) or (
        hasattr(type(items), "__len__") and hasattr(type(items), "__getitem__")
    )
    if not iterable or isinstance(items, bytes | bytearray):
        raise wrong_type(name, wanted, items)
    return tuple(islice(items, 53))


def read_each(cards: object, read: Callable[[object], T]) -> tuple[T, ...]:
    """Apply `read` to each of several cards, and say so if they turn out to be one card."""
    try:
        return tuple(map(read, read_items(cards, "cards", "text or an iterable of cards")))
    except (NotationError, TypeError):
        if is_one_card(cards):
            raise TypeError(
                f"{quoted(cards)} is one card, where cards are expected; put it in a list"
            ) from None
        raise


def read_cards(cards: object) -> tuple[Card, ...]:
    """Distinct cards with no starter, in the order given."""
    if (type(cards) is list or type(cards) is tuple) and (usual := look_up(cards)):
        return usual
    if isinstance(cards, str):
        return parse_cards(cards)
    if isinstance(cards, Hand) and cards.starter is not None:
        raise CardsError(
            f"the hand {cards} has a starter, and there is none here",
            cure="use score_hand, or pass hand.cards",
        )
    if isinstance(cards, Mapping) and not is_one_card(cards):
        _check_no_counts(cards)
    return distinct(read_each(cards, read_card))


def _check_no_counts(cards: Mapping[object, object]) -> None:
    """The keys of a mapping may be cards, unless it says that some are absent or there twice."""
    for card, count in cards.items():
        is_number = isinstance(count, SupportsFloat) and not isinstance(count, Sized)
        if is_number and count != 1:
            raise CardsError(
                f"{quoted(card)} stands with {quoted(count)}, which may say how many there are",
                cure="pass a list of the cards that are there",
            )


def read_card_or_cards(cards: object) -> tuple[Card, ...]:
    """As `read_cards`, where one card by itself will also do."""
    if isinstance(cards, Card):
        return (cards,)
    return (read_card(cards),) if is_one_card(cards) else read_cards(cards)


def read_hand(hand: object, starter: object) -> tuple[tuple[Card, ...], Card | None]:
    """Distinct cards and the starter, which may come from the argument, a Hand or the text."""
    own: Card | None = None
    if isinstance(hand, str):
        held, turned = split_starter(hand)
        cards = parse_cards(held)
        if turned is not None:
            own = BY_NAME.get(turned) or _marked_starter(turned)
    elif isinstance(hand, Hand):
        cards, own = hand.cards, hand.starter
    else:
        cards = read_cards(hand)
    if starter is not None:
        given = BY_NAME.get(starter) if type(starter) in _USUAL_TYPES else None
        if given is None:
            if isinstance(starter, str) and (place := starter.strip().lower()) in _PLACES:
                return _starter_at(place, hand, cards, own)
            given = read_card(starter)
        if own is not None:
            if not _only_brackets_a_fourth_card(hand, cards):
                raise _two_starters(own, str(given))
            cards = distinct((*cards, own))
        own = given
    if own in {*cards}:
        extra = len(cards) == HAND_SIZE + 1
        raise CardsError(
            f"{own} appears twice, in the hand and as the starter",
            cure="leave it out of the hand" if extra else "a deck has one of each card",
        )
    return cards, own


def _marked_starter(text: str) -> Card:
    if len(scan(text)) > 1:
        raise NotationError(
            f"{quoted(text)} is not one card",
            text,
            cure="write the hand first, and one starter last: 5H 5D 5C JS | 5S",
        )
    return Card.parse(text)


def _starter_at(
    place: str, hand: object, cards: tuple[Card, ...], own: Card | None
) -> tuple[tuple[Card, ...], Card]:
    """The other cards, and the starter that is "first" or "last" among those of `hand`."""
    if own is not None:
        if place == "last" and isinstance(hand, str):  # the text says the same
            distinct((*cards, own))
            return cards, own
        raise _two_starters(own, repr(place))
    if has_no_order(hand):
        raise TypeError(
            f"a {type(hand).__name__} has no order, so no card in it is {place}; "
            "pass text, a list or a tuple"
        )
    if not cards:
        raise CardsError(f"there are no cards, so none is {place}")
    held, starter = (cards[1:], cards[0]) if place == "first" else (cards[:-1], cards[-1])
    if isinstance(hand, str) and ("(" in hand or "[" in hand or "{" in hand):
        for card in _set_apart(hand):
            if card is not starter:
                raise CardsError(
                    f"brackets set {card} apart, but the {place} card is {starter}",
                    cure="write the starter last, after a '|', and leave out the brackets",
                )
    return held, starter


def _set_apart(text: str) -> list[Card]:
    """The cards that brackets part from the rest, as 5S in "[5S] 5H 5D" or "5S (5H 5D)"."""
    try:
        groups = [tokens for part in re.split(r"[()\[\]{}]", text) if (tokens := scan(part))]
        alone = [card_of(tokens[0]) for tokens in groups if len(tokens) == 1]
    except NotationError:  # the brackets are within cards, as in "('5', 'H')" or "5(H)"
        return []
    return alone if len(alone) < len(groups) else []


def _only_brackets_a_fourth_card(hand: object, cards: tuple[Card, ...]) -> bool:
    """Whether this is text like "5H 5D 5C [JS]": a whole hand, if it has another starter."""
    if not isinstance(hand, str) or "|" in hand or re.search(_WITH, hand):
        return False
    return len(cards) == HAND_SIZE - 1


def _two_starters(own: Card, given: str) -> CardsError:
    return CardsError(
        f"the starter is given twice, as {own} in the hand and as {given}", cure="give it once"
    )


def split_starter(text: str) -> tuple[str, str | None]:
    """The text of a hand's cards, and that of its starter if it marks one.

    "5H 5D | 5S", "5H 5D with 5S" and "5H 5D [5S]" all give "5H 5D " and "5S".
    """
    if "|" in text and (parts := _split_at_bar(check_text(text))):
        mark = "|"
    elif "with" in text.lower() and re.search(_WITH, check_text(text)):
        mark, parts = "with", re.split(_WITH, text)
    elif "]" in text or ")" in text:
        return _split_at_brackets(check_text(text))
    else:
        return text, None
    if len(parts) != 2 or not parts[1].strip():
        raise NotationError(
            f"write one {mark!r}, with the starter after it: 5H 5D 5C JS {mark} 5S", mark
        )
    return parts[0], parts[1].strip()


def _split_at_bar(text: str) -> list[str]:
    """The text on either side of the starter's "|". Nothing, if bars only part card from card."""
    parts = text.split("|")
    if len(parts) < HAND_SIZE or not all(len(scan(part)) == 1 for part in parts[:-1]):
        return parts
    spaced = text.split(" | ")  # as in "7H|8D|8C|KS | 2S"
    return spaced if len(spaced) == 2 else []


def _split_at_brackets(text: str) -> tuple[str, str | None]:
    """Brackets mark the starter if they are the only ones, and hold the last of several cards.

    Others are punctuation, as in a pasted list. A bare rank must be the fifth, because after any
    other number of cards it is as likely to be a count or a score.
    """
    if found := re.fullmatch(_LAST_IN_BRACKETS, text):
        before, inside = found[1], found[2] or found[3] or ""
        try:
            tokens, last = scan(re.sub("[/|]", " ", text)), scan(inside)
        except NotationError:  # whoever reads the cards will report it
            return text, None
        if len(last) == 1 < len(tokens) and (
            last[0].suit is not None or len(tokens) == HAND_SIZE + 1
        ):
            return before, inside.strip()
    return text, None
