"""Cards in the shapes that other programs give them. Each carries its true rank in some field."""

from collections import OrderedDict, namedtuple
from dataclasses import make_dataclass
from enum import Enum, IntEnum
from functools import cache
from types import SimpleNamespace

from hypothesis import strategies as st

from cribscore import Rank, Suit

NAMES = [rank.name for rank in Rank]
FromZero = IntEnum("FromZero", NAMES, start=0)
Pips = Enum("Pips", {name: min(number, 10) for number, name in enumerate(NAMES, 1)})
Backwards = IntEnum("Backwards", [suit.name for suit in reversed(Suit)])

# Ways to give a rank that say which it is, and ways that mislead or say too little.
TRUE_RANKS = [
    lambda card: str(card.rank),
    lambda card: card.rank.name.title(),
    lambda card: FromZero[card.rank.name],
]
NUMBERS = [
    lambda card: card.rank.value,
    lambda card: card.rank.value - 1,
    lambda card: (card.rank.value - 2) % 13,
    lambda card: card.pips,
]
FALSE_RANKS = [
    *NUMBERS,
    lambda card: str(card.pips),
    lambda card: str(card.rank.value - 1),
    lambda card: float(card.rank.value),
    lambda card: Pips[card.rank.name],
]
SUITS = [
    lambda card: str(card.suit),
    lambda card: "♣♦♥♠"[card.suit.value],
    lambda card: Backwards[card.suit.name],
    lambda card: 3 - card.suit.value,
]
WHOLE_CARDS = [
    str,
    lambda card: f"{card.rank.name.title()} of {card.suit.name.title()}",
    lambda card: f"{card.rank.name.title()}Of{card.suit.name.title()}",
    lambda card: f"[{card.rank}{'♣♦♥♠'[card.suit.value]}]",
]
SECOND_NAMES = ["name", "label", "face", "symbol", "code", "Name", "rankLabel", "display_rank"]


def _plain(names):
    return type("Plain", (SimpleNamespace,), {})


def _with_properties(names):
    def start(self, **fields):
        self.hidden = fields

    members = {name: property(lambda self, name=name: self.hidden[name]) for name in names}
    return type("WithProperties", (), {"__init__": start, **members})


def _proxy(names):
    def start(self, **fields):
        self.inner = SimpleNamespace(**fields)

    members = {
        "__init__": start,
        "__getattr__": lambda self, name: getattr(self.inner, name),
        "__dir__": lambda self: dir(self.inner),
    }
    return type("Proxy", (), members)


USUAL_HOLDERS = [
    lambda names: dict,
    lambda names: namedtuple("Named", names),
    lambda names: make_dataclass("Data", names),
    lambda names: make_dataclass("Slotted", names, slots=True, frozen=True),
    _plain,
    _with_properties,
]
OTHER_HOLDERS = [lambda names: OrderedDict, _proxy]
HOLDERS = USUAL_HOLDERS + OTHER_HOLDERS


@cache
def _class(holder, names, prints):
    kind = holder(names)
    if not prints:
        return kind
    get = kind.__getitem__ if issubclass(kind, dict) else getattr
    return type("Printed", (kind,), {"__slots__": (), "__str__": lambda self: get(self, "text")})


def shape(holder, fields):
    """A function from our card to theirs. `fields` has a function for each, and "text" prints."""
    kind = _class(holder, tuple(fields), "text" in fields)
    return lambda card: kind(**{name: make(card) for name, make in fields.items()})


@st.composite
def shapes(draw):
    def one_of(choices):
        return draw(st.sampled_from(choices))

    first = one_of(TRUE_RANKS + FALSE_RANKS)
    fields = {one_of(["rank", "rank", "Rank", "value"]): first, "suit": one_of(SUITS)}
    if first not in TRUE_RANKS or draw(st.booleans()):
        second = one_of([*SECOND_NAMES, "value", "text", "text"])
        if second == "text" or second in fields:
            fields["text"] = one_of(WHOLE_CARDS)
        else:
            fields[second] = one_of(TRUE_RANKS + WHOLE_CARDS)
    if draw(st.booleans()):
        fields[one_of(["points", "rank_index"])] = one_of(NUMBERS)
    return shape(one_of(HOLDERS), dict(draw(st.permutations(list(fields.items())))))
