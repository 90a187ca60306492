"""Reading a card as another program has it.

It may be a pair such as `(5, "H")`, a mapping or an object with a rank and a suit, or an object
that prints as a card. Nothing here guesses: a value that programs use in different ways, such as a
numeric suit, is not read, and a card that contradicts itself is refused. Cards and text never need
this module, so it is imported on first use.
"""

from collections.abc import Mapping, Sequence, Sized
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeAlias, TypeVar

from cribscore._cards.fields import (
    PRINTED,
    Fields,
    defines_str,
    field,
    fields_of,
    is_mapping,
    is_proxy,
    stores_only,
)
from cribscore._cards.known import READERS, recall, remember, remember_pair
from cribscore._cards.notation import RANK_LETTERS, SUIT_LETTERS, scan, scan_rank
from cribscore._cards.parts import (
    ACE,
    HIGH_ACE,
    card_index,
    check_one_meaning,
    is_suit,
    meanings,
    suit_number,
)
from cribscore._errors import AS_TEXT, CardsError, CribError, NotationError, quoted, wrong_type

T = TypeVar("T")

_TEN = 10
_LONGEST_NAME = 100  # of text that might be a card


class HasRankAndSuit(Protocol):
    """A card such as PokerKit's."""

    @property
    def rank(self) -> SupportsIndex | str | Enum: ...
    @property
    def suit(self) -> str | Enum: ...


class HasValueAndSuit(Protocol):
    """A card such as pydealer's."""

    @property
    def value(self) -> str | Enum: ...
    @property
    def suit(self) -> str | Enum: ...


ForeignCard: TypeAlias = (
    tuple[SupportsIndex | str | Enum, str | Enum]
    | list[int | str]
    | Mapping[str, object]
    | HasRankAndSuit
    | HasValueAndSuit
)


class _Claim(NamedTuple):
    """What a field says of its card: the ranks that it may have, and perhaps its suit."""

    ranks: tuple[int, ...]
    suit: int | None = None


def is_one_card(value: Any) -> bool:
    """Whether a value is meant as one card. ("5", "H") is, and ("5H", "6D") is two."""
    if _is_pair(value) and is_suit(value[1]):
        return True
    if type(value) in (tuple, list):
        return False
    if type(value) in READERS and recall([value]):
        return True
    fields = fields_of(value)
    return field(fields, "suit") is not None or _shown_index(value, fields) is not None


def read_foreign(card: Any, deck: Sequence[T]) -> T:
    """Which of our deck a card is. `recall` then knows it, if its fields alone decided that."""
    if type(card) in (tuple, list) and len(card) == 2:
        values = list(card)
        ours = deck[card_index(*values)]
        remember_pair(card, values, ours)
        return ours

    fields = fields_of(card)
    if type(card) is not dict and is_mapping(card) and "rank" in fields and PRINTED not in fields:
        card = fields  # such as a row of a database: it is read, and remembered, as a dict
        if known := recall([card]):
            recalled: T = known[0]
            return recalled
    try:
        index = card_index(*_rank_and_suit(card, fields))
    except (CribError, TypeError):
        if (shown := _shown_index(card, fields)) is None:
            raise
        _check_unread_fields(fields, shown)
        index = shown
    _check_agreement(card, fields, index)

    if _has_only_these_fields(card, fields):
        printed = fields.pop(PRINTED, None)
        if printed is not None and stores_only(card, fields):
            printed = None
        remember(card, fields, printed, deck[index])
    return deck[index]


def _rank_and_suit(card: Any, fields: Fields) -> tuple[object, object]:
    """A card's rank and its suit, as the card has them."""
    rank, suit, value = (field(fields, name) for name in ("rank", "suit", "value"))
    if rank is not None:
        return rank, suit
    if isinstance(value, str | Enum):
        if suit is not None:
            return value, suit
    elif value is not None and (suit is not None or _is_pair(card)):
        raise TypeError(
            f"{quoted(card)} has no rank, and its value {quoted(value)} could be pips, where a "
            f"king is 10, or could count from 0; {AS_TEXT}"
        )
    # A named tuple may call its first field anything, and a number there may be pips too.
    if _is_pair(card) and (suit is None or isinstance(card[0], str | Enum)):
        return card[0], card[1]
    if suit is None and isinstance(value, str):  # pydealer's joker has no suit
        scan_rank(value)
    if hasattr(card, "__index__") and not hasattr(card, "__len__"):
        raise TypeError(
            f"{quoted(card)} is a number, not a card: libraries number cards differently; "
            f"{AS_TEXT}, or if it came from our own Card.index use Card.from_index"
        )
    if isinstance(card, Sized) and not isinstance(card, Mapping) and len(card) == 1:
        raise TypeError(f"{quoted(card)} is a collection, not a card; pass its one item, with [0]")
    raise wrong_type("a card", "text like '5H' or 'KS', or have a rank and a suit", card)


def _shown_index(card: object, fields: Fields) -> int | None:
    """The card that an object prints as, or that an enum member is named for."""
    # With only a `__repr__`, it takes a suit to show that an object is meant as a card.
    prints = defines_str(card) or field(fields, "suit") is not None
    texts = [fields.get(PRINTED)] if prints else []
    if isinstance(card, Enum):
        texts.append(card.name)
    for claim in map(_claim, texts):
        if claim and claim.suit is not None:
            return 4 * (claim.ranks[0] - 1) + claim.suit
    return None


def _check_unread_fields(fields: Fields, index: int) -> None:
    """Refuse a card that was read as it prints, if its fields show that it prints wrongly."""
    for value in fields.values():
        if isinstance(value, Enum):
            check_one_meaning("rank", value)  # or a king would print as a ten
    rank, suit = field(fields, "rank"), field(fields, "suit")
    if is_suit(suit) and suit_number(suit) != index % 4:
        raise _contradiction(index, "suit", suit)
    if isinstance(rank, SupportsIndex) and not isinstance(rank, Enum):
        # Programs give a seven the number 7, 6 or 5, and an ace one at either end.
        shown = index // 4 + 1
        usual = (0, ACE, 12, 13, HIGH_ACE) if shown == ACE else (shown, shown - 1, shown - 2)
        if rank in range(HIGH_ACE + 1) and rank not in usual:
            raise _contradiction(index, "rank", rank)


def _check_agreement(card: object, fields: Fields, index: int) -> None:
    """Refuse a card if any field names another rank, or another card."""
    rank, suit = index // 4 + 1, index % 4
    for name, value in fields.items():
        claim = _claim(value)
        if claim is None or name.lower() == "suit":
            continue
        if name.lower() == "value" and rank > _TEN and _is_ten_pips(value, claim):
            continue
        if name == "name" and isinstance(card, Enum) and claim.suit is None:
            continue  # only a whole card can be the name of a member that is a card
        if rank not in claim.ranks or claim.suit not in (None, suit):
            raise _contradiction(index, name, value)


def _is_ten_pips(value: object, claim: _Claim) -> bool:
    return claim == _Claim((_TEN,)) and (isinstance(value, Enum) or str(value).strip() == "10")


def _claim(value: object) -> _Claim | None:
    """What text or an enum member says. A number says nothing, as it may be an index or points."""
    if isinstance(value, Enum):
        if ranks := meanings("rank", value):
            return _Claim(ranks)
        value = value if isinstance(value, str) else value.name
    if isinstance(value, str) and len(value) <= _LONGEST_NAME:
        return _claim_in_text(str.__str__(value))  # plain text, whatever its class
    return None


@lru_cache(maxsize=1024)
def _claim_in_text(text: str) -> _Claim | None:
    try:
        tokens = scan(text)
    except NotationError:
        return None
    return _Claim((tokens[0].rank,), tokens[0].suit) if len(tokens) == 1 else None


def _contradiction(index: int, name: str, value: object) -> CardsError:
    read = RANK_LETTERS[index // 4] + SUIT_LETTERS[index % 4]
    other = "it prints as" if name == PRINTED else f"its {quoted(name)} is"
    return CardsError(
        f"a card contradicts itself: it reads as {read}, but {other} {quoted(value)}", cure=AS_TEXT
    )


def _has_only_these_fields(card: Any, fields: Fields) -> bool:
    """Whether every card of the same class and keys has these fields, and is decided by them."""
    if type(card) is dict:
        return True
    if is_mapping(card) or is_proxy(card):
        return False
    # A pair that has no rank by name was read by position.
    return field(fields, "rank") is not None or not _is_pair(card) or _is_named_pair(card, fields)


def _is_named_pair(card: object, fields: Fields) -> bool:
    return all(name in fields for name in getattr(card, "_fields", [None]))


def _is_pair(value: object) -> bool:
    if isinstance(value, tuple | list):
        return len(value) == 2
    return hasattr(value, "__array_interface__") and getattr(value, "shape", None) == (2,)
