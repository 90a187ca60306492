"""Arguments for the scoring functions, usual and odd, and a way to compare what calls come to."""

from collections import UserList, UserString, deque
from types import SimpleNamespace

from hypothesis import strategies as st

from cribscore import Card, Hand, Rank, Rules
from tests import strategies


class Text(str):
    """Text that does not split as its characters would."""

    def split(self, *_):
        return ["AC", "2C", "3C", "4C"]


class Backwards(list):
    def __iter__(self):
        return reversed(self)


class Short(tuple):
    def __iter__(self):
        return iter(self[1:])


class OwnHand(Hand):
    pass


class OwnRules(Rules):
    def __getattribute__(self, name):
        return False if name == "knobs" else super().__getattribute__(name)


class Emptying(str):
    """Text that empties the list that holds it, as soon as anyone looks it up."""

    def __hash__(self):
        self.home.clear()
        return super().__hash__()


def changing(items):
    """A list that changes while it is read."""
    home = [Emptying(item) for item in items]
    for item in home:
        item.home = home
    return home


def bent_rules():
    rules = Rules()
    object.__setattr__(rules, "four_card_flush", 0)
    return rules


SPELLINGS = [
    lambda card: card,
    str,
    lambda card: str(card).lower(),
    lambda card: str(card).replace("T", "10"),
    lambda card: f" {card},",
    lambda card: str(card)[::-1],
    lambda card: card.rank,
    lambda card: str(card.rank),
    Text,
    UserString,
    lambda card: (card.rank.value, str(card.suit)),
    lambda card: [card.rank, card.suit],
    lambda card: {"suit": card.suit, "rank": str(card.rank), "name": str(card)},
    lambda card: SimpleNamespace(rank=card.rank.value, suit=str(card.suit), label="7"),
]
GAPS = [" ", "", ",", ", ", "  ", "\t", "-", "|", " | ", "\0", "\xa0", " " * 40, " " * 4000]
HOLDERS = [list, tuple, iter, deque, dict.fromkeys, UserList, Backwards, Short, changing]
_BLANK_CARD, _BLANK_HAND = object.__new__(Card), object.__new__(Hand)
STRANGE = [
    None, ..., True, 0, 1, 19, 2**100, 1.0, b"5H", "", "|", "1", "1H", "10", "5H 5D", "5♥",
    "\ud800", "5H" * 10**5, (), object(), Card, Rank.ACE, Rules, Hand(""), Hand("", "5H"),
    _BLANK_CARD, _BLANK_HAND, object.__new__(Rules), OwnRules(), bent_rules(),
    (5.0, "H"), (True, "H"), ([], "H"), (5, "H", 5), {}, {"rank": 5}, {None: 5, 5: None},
]  # fmt: skip


def mostly(usual, odd):
    return st.integers(0, 7).flatmap(lambda die: odd if die == 7 else usual)


strange = st.integers(0, len(STRANGE) - 1).map(STRANGE.__getitem__)
flags = mostly(st.booleans(), strange)
rules = mostly(strategies.rules, strange)
_spellings = mostly(st.sampled_from(SPELLINGS[:4]), st.sampled_from(SPELLINGS))


@st.composite
def written(draw, cards):
    """A function that gives these cards, or nearly, afresh and in some form."""
    spell = draw(_spellings)
    items = [draw(mostly(st.just(spell), _spellings))(card) for card in cards]
    if items and draw(mostly(st.just(False), st.just(True))):
        items[draw(st.integers(0, len(items) - 1))] = draw(strange | st.just(cards[0]))
    form = draw(mostly(st.sampled_from(["holder", "text", "hand"]), st.just("other")))
    if form == "holder":
        holder = draw(mostly(st.sampled_from(HOLDERS[:2]), st.sampled_from(HOLDERS)))
        items = list(map(str, cards)) if holder in (changing, dict.fromkeys) else items
        return lambda: holder(items)
    if form == "text":
        gap = draw(mostly(st.sampled_from(GAPS[:5]), st.sampled_from(GAPS)))
        words = [str(item) for item in items if item is not _BLANK_CARD and item is not _BLANK_HAND]
        value = draw(mostly(st.just(str), st.just(Text)))(gap.join(words))
    elif form == "hand":
        value = draw(mostly(st.just(Hand), st.just(OwnHand)))(cards)
    else:
        value = draw(strange | strategies.any_text)
    return lambda: value


@st.composite
def hands(draw):
    """A function that gives a hand and a starter, as arguments."""
    starter, *held = draw(mostly(strategies.cards(5), strategies.cards(1, 7)))
    hand, turned = draw(written(held)), draw(_spellings)(starter)
    wrong = draw(strange | st.sampled_from([starter, *held]))
    whole = draw(st.sampled_from([Hand(held, starter), str(Hand(held, starter))]))
    usual = [lambda: (hand(), turned)] * 3 + [lambda: (whole,), lambda: (whole, None)]
    odd = [
        lambda: (hand(), wrong),
        lambda: (whole, wrong),
        lambda: (hand(),),
        lambda: (hand(), turned, True),
        lambda: (f"{starter} | {Hand(held)}",),
        lambda: (f"{whole} |",),
        tuple,
    ]
    return draw(mostly(st.sampled_from(usual), st.sampled_from(odd)))


def outcome(function, *args, **options):
    """What a call returns, or the error that it raises."""
    try:
        result = function(*args, **options)
    except Exception as error:
        return type(error), str(error)
    return type(result), result
