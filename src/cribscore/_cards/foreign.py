"""Reading cards as other programs have them, into plain rank and suit numbers.

A card may be a pair such as `(5, "H")`, or a mapping or an object with a rank and a suit. Nothing
here guesses: a value that programs use in different ways, such as a numeric suit, is refused.
Cards and text never need this module, so it is imported on first use.
"""

from collections.abc import Mapping, Sized
from enum import Enum
from functools import lru_cache
from operator import index
from typing import Any, Protocol, SupportsIndex, TypeAlias

from cribscore._cards.notation import RANKS, SUITS, names_suit, scan_rank, scan_suit
from cribscore._errors import CardsError, NotationError, quoted, wrong_type

_ACE, _HIGH_ACE = 1, 14
_WORDS = {"rank": RANKS, "suit": SUITS}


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


def is_one_card(value: Any) -> bool:
    """Whether a value is meant as one card. ("5", "H") is, and ("5H", "6D") is two."""
    if _field(value, "suit") is not None:
        return True
    return _is_pair(value) and _is_suit(value[1])


def rank_and_suit(card: Any) -> tuple[object, object]:
    """A card's rank and its suit, as the card has them."""
    rank, suit, value = _field(card, "rank"), _field(card, "suit"), _field(card, "value")
    if rank is not None:
        return rank, suit
    if suit is not None and value is not None:
        if isinstance(value, str | Enum):
            return value, suit
        raise TypeError(
            f"{quoted(card)} has no rank, and its value {quoted(value)} could be pips, where a "
            "king is 10; pass (rank, suit), like ('K', 'H')"
        )
    # A named tuple may call its first field anything, and a number there may be pips too.
    if _is_pair(card) and (suit is None or isinstance(card[0], str | Enum)):
        return card[0], card[1]
    if suit is None and isinstance(value, str):  # pydealer's joker has no suit
        scan_rank(value)
    if hasattr(card, "__index__") and not hasattr(card, "__len__"):
        raise TypeError(
            f"{quoted(card)} is a number, not a card: libraries number cards differently; "
            "write it like '5H' or (5, 'H'), or if it is a Card.index use Card.from_index"
        )
    if isinstance(card, Sized) and not isinstance(card, Mapping) and len(card) == 1:
        raise TypeError(f"{quoted(card)} is a collection, not a card; pass its one item, with [0]")
    raise wrong_type("a card", "text like '5H', (5, 'H'), or have a rank and a suit", card)


def card_index(rank: object, suit: object) -> int:
    """The `Card.index` of the card with this rank and this suit."""
    if _is_suit(rank) and not _is_suit(suit):
        raise TypeError(
            f"{quoted((rank, suit))} has its suit first; pass (rank, suit), like (5, 'H')"
        )
    return 4 * (rank_number(rank) - 1) + _suit_number(suit)


def rank_number(rank: Any) -> int:
    """A rank from 1 to 13, given its text, an enum member, or the number on the card."""
    if isinstance(rank, Enum):  # first, since many members are also numbers or text
        return _member_number("rank", rank)
    if isinstance(rank, str):
        return scan_rank(rank)
    if isinstance(rank, bool) or not hasattr(rank, "__index__"):
        raise wrong_type("a rank", "text, a whole number or an enum member", rank)
    number = index(rank)
    if not _ACE <= number <= _HIGH_ACE:
        raise CardsError(
            f"no card has the rank {quoted(number)}",
            cure="give the number on the card: 2 to 10, 11 to 13 for J, Q and K, 1 or 14 for A",
        )
    return _ACE if number == _HIGH_ACE else number


def _suit_number(suit: object) -> int:
    """A suit from 0 to 3, given its text or an enum member."""
    if isinstance(suit, Enum):
        return _member_number("suit", suit)
    if isinstance(suit, str):
        return scan_suit(suit)
    if hasattr(suit, "__index__"):
        raise TypeError(
            f"the suit {quoted(suit)} is a number, and libraries number suits differently; "
            "write C, D, H or S"
        )
    raise wrong_type("a suit", "text like 'H', or an enum member", suit)


def _field(card: Any, name: str) -> object:
    """A mapping's item or an object's attribute, called "rank" or "Rank" and so on, or None.

    As for `dict`, a mapping is whatever has `keys`, such as a row from pandas or from SQLite.
    """
    is_mapping = callable(getattr(card, "keys", None)) and not isinstance(card, type)
    for key in name, name.title():
        if is_mapping:
            found = card[key] if key in card.keys() else None  # noqa: SIM118  # a row is no dict
        else:
            found = getattr(card, key, None)
        if found is not None and not isinstance(found, type):  # a nested `class Rank` is no field
            return found
    return None


def _is_pair(value: object) -> bool:
    if isinstance(value, tuple | list):
        return len(value) == 2
    return hasattr(value, "__array_interface__") and getattr(value, "shape", None) == (2,)


def _is_suit(value: object) -> bool:
    if isinstance(value, Enum) and _meanings("suit", type(value), value.name):
        return True
    return isinstance(value, str) and names_suit(value)


def _member_number(part: str, member: Enum) -> int:
    """The rank or suit that an enum member is named for. Its value could be anything."""
    enum = type(member)
    meanings = _meanings(part, enum, member.name)
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        # With TEN = 10 and KING = 10, Python makes one member, and its name is TEN.
        raise CardsError(
            f"{quoted(member)} stands for {len(meanings)} {part}s, which share its value",
            cure="give each member of the enum a value of its own",
        )
    if isinstance(member, str):
        # R5 = "5" is still text for a five. But JOKER = "J" is no jack, if there is a JACK too.
        number = scan_rank(member) if part == "rank" else scan_suit(member)
        if not any(number in _meanings(part, enum, name) for name in enum.__members__):
            return number
    example = "FIVE or KING" if part == "rank" else "HEART or HEARTS"
    raise NotationError(
        f"{quoted(member)} is not named for a {part}",
        str(member.name),
        cure=f"name it like {example}, or pass the {part} as text",
    )


@lru_cache(maxsize=256)
def _meanings(part: str, enum: type[Enum], name: str) -> tuple[int, ...]:
    """The ranks or suits that a member's names mean, its aliases included."""
    members, words = enum.__members__, _WORDS[part]
    names = [each.strip("_").lower() for each in members if members[each] is members.get(name)]
    return tuple({words[each] for each in names if each in words})
