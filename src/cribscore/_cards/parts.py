"""A rank or a suit as another program has it: text, a number, or a member of its own enum."""

from enum import Enum
from functools import lru_cache
from operator import index
from typing import Any

from cribscore._base.checks import is_whole_number
from cribscore._cards.notation import RANKS, SUITS, names_suit, scan_rank, scan_suit
from cribscore._errors import AS_TEXT, CardsError, NotationError, quoted, wrong_type

ACE, HIGH_ACE = 1, 14
_WORDS = {"rank": RANKS, "suit": SUITS}


def card_index(rank: object, suit: object) -> int:
    """The `Card.index` of the card with this rank and this suit."""
    if is_suit(rank) and not is_suit(suit):
        raise TypeError(f"{quoted((rank, suit))} has its suit first; {AS_TEXT}")
    return 4 * (rank_number(rank) - 1) + suit_number(suit)


def rank_number(rank: Any) -> int:
    """A rank from 1 to 13, given its text, an enum member, or the number on the card."""
    if isinstance(rank, Enum):  # first, since many members are also numbers or text
        return _member_number("rank", rank)
    if isinstance(rank, str):
        return scan_rank(rank)
    if not is_whole_number(rank) or getattr(rank, "shape", None):
        raise wrong_type("a rank", "text, a whole number or an enum member", rank)
    number = index(rank)
    if not ACE <= number <= HIGH_ACE:
        raise CardsError(
            f"no card has the rank {quoted(number)}",
            cure="convert every rank, not just this one, to the number on the card: 2 to 10, "
            "11 to 13 for J, Q and K, 1 or 14 for A",
        )
    return ACE if number == HIGH_ACE else number


def suit_number(suit: object) -> int:
    """A suit from 0 to 3, given its text or an enum member."""
    if isinstance(suit, Enum):
        return _member_number("suit", suit)
    if isinstance(suit, str):
        return scan_suit(suit)
    if hasattr(suit, "__index__"):
        raise TypeError(
            f"the suit {quoted(suit)} is a number, and libraries number suits differently; "
            + AS_TEXT
        )
    raise wrong_type("a suit", "text like 'H', or an enum member", suit)


def is_suit(value: object) -> bool:
    """Whether a value is text for a suit, or a member that is named for one."""
    if isinstance(value, Enum) and meanings("suit", value):
        return True
    return isinstance(value, str) and names_suit(value)


def meanings(part: str, member: Enum) -> tuple[int, ...]:
    """The ranks or suits that a member's names mean, its aliases included."""
    return _meanings(part, type(member), member.name)


def check_one_meaning(part: str, member: Enum) -> None:
    """With TEN = 10 and KING = 10, Python makes one member, and its name is TEN."""
    if (count := len(meanings(part, member))) > 1:
        raise CardsError(
            f"{quoted(member)} stands for {count} {part}s, which share its value",
            cure="give each member of the enum a value of its own",
        )


def _member_number(part: str, member: Enum) -> int:
    """The rank or suit that an enum member is named for. Its value could be anything."""
    check_one_meaning(part, member)
    if named := meanings(part, member):
        return named[0]
    if isinstance(member, str):
        # R5 = "5" is still text for a five. But JOKER = "J" is no jack, if there is a JACK too.
        number = scan_rank(member) if part == "rank" else scan_suit(member)
        if not any(number in meanings(part, other) for other in type(member)):
            return number
    example = "FIVE or KING" if part == "rank" else "HEART or HEARTS"
    raise NotationError(
        f"{quoted(member)} is not named for a {part}",
        str(member.name),
        cure=f"name it like {example}, or {AS_TEXT}",
    )


@lru_cache(maxsize=256)
def _meanings(part: str, enum: type[Enum], name: str) -> tuple[int, ...]:
    members, words = enum.__members__, _WORDS[part]
    names = [each.strip("_").lower() for each in members if members[each] is members.get(name)]
    return tuple({words[each] for each in names if each in words})
