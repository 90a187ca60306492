"""Cards that give their rank twice, or that can be read only as they print."""

from collections import namedtuple
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, IntEnum
from types import SimpleNamespace as Thing

import pytest
from hypothesis import given

from cribscore import (
    DECK,
    Card,
    CardsError,
    CribError,
    Hand,
    expected_hand,
    explain_cards,
    explain_hand,
    explain_pegging,
    explain_play,
    hand_distribution,
    parse_cards,
    rank_discards,
    score_cards,
    score_hand,
    score_pegging,
)
from cribscore.boardless import BoardlessState
from cribscore.classic import Lay
from tests import reference, strategies
from tests.cards import shapes

SIX = parse_cards("7H 8D 8C KS 2S")


class Printed(Thing):
    def __str__(self):
        return self.text


class Shown(Thing):
    def __repr__(self):
        return self.text


def entry_points(ours, theirs):
    """Each way to hand over six cards, and what it should give."""
    *held, starter = five = reference.texts(ours[:5])
    total, peg = reference.hand(held, starter), reference.pegging(five[:3])
    hand, turned = theirs[:4], theirs[4]
    yield lambda: score_hand(hand, turned), total
    yield lambda: score_hand(iter(theirs[:5]), "last"), total
    yield lambda: score_hand(" ".join(held), turned), total
    yield lambda: score_hand(tuple(hand), starter), total
    yield lambda: score_hand(Hand(hand, turned)), total
    yield lambda: explain_hand(hand, turned).total, total
    yield lambda: expected_hand(hand, unseen=[turned]), total
    yield lambda: hand_distribution(hand, turned).mean, total
    yield lambda: score_cards(theirs[:5]), reference.plain(five)
    yield lambda: explain_cards(theirs[:5]).total, reference.plain(five)
    yield lambda: score_pegging(theirs[:3]), peg
    yield lambda: explain_pegging(theirs[:3]).total, peg
    yield lambda: explain_play(theirs[:3], finished=False)[-1].total, peg
    yield lambda: parse_cards(theirs), tuple(ours)
    yield lambda: Lay(turned), Lay(starter)
    yield lambda: BoardlessState.start().draw(turned).starter, ours[4]
    with suppress(ImportError):
        from cribscore.batch import score_hands, score_lines

        yield lambda: score_hands([hand], [turned]).tolist(), [total]
        yield lambda: score_lines([theirs[:5]]).tolist(), [reference.plain(five)]


@given(strategies.cards(6), shapes.shapes())
def test_every_entry_point_gives_the_reference_total_or_our_error(cards, shape):
    """All but the first find the cards among those that have been read before."""
    for call, wanted in entry_points(cards, list(map(shape, cards))):
        with suppress(CribError, TypeError):
            assert call() == wanted


@given(shapes.shapes())
def test_no_card_of_the_deck_is_misread(shape):
    for card in DECK * 2:
        with suppress(CribError, TypeError):
            assert Card(shape(card)) is card


READABLE = {
    "a true label": {"rank": shapes.NUMBERS[0], "suit": shapes.SUITS[1], "label": str},
    "pips as text": {
        "rank": shapes.TRUE_RANKS[0],
        "suit": shapes.SUITS[0],
        "value": lambda c: str(c.pips),
    },
    "a value from 0": {
        "value": shapes.NUMBERS[1],
        "suit": shapes.SUITS[0],
        "text": shapes.WHOLE_CARDS[1],
    },
    "a numeric suit": {"rank": shapes.NUMBERS[0], "suit": shapes.SUITS[3], "text": str},
    "numbers from 0": {"rank": shapes.NUMBERS[2], "suit": shapes.SUITS[3], "text": str},
    "no fields": {"text": shapes.WHOLE_CARDS[3]},
}


@pytest.mark.parametrize("holder", shapes.HOLDERS)
@pytest.mark.parametrize("fields", READABLE.values(), ids=READABLE)
def test_what_is_clear_is_never_refused(holder, fields):
    shape = shapes.shape(holder, fields)
    assert parse_cards(list(map(shape, DECK))) == DECK
    six = [*SIX, DECK[0]]
    for call, wanted in entry_points(six, list(map(shape, six))):
        assert call() == wanted


def test_discards_of_cards_that_only_print():
    six = "5H 5D 6C 7S JH KD"
    theirs = [Printed(text=text) for text in six.split()]
    assert rank_discards(theirs, own_crib=True) == rank_discards(six, own_crib=True)


@dataclass
class Labelled:
    rank: int
    suit: str

    @property
    def rank_name(self):
        return "A23456789TJQK"[self.rank]


class Seven:
    rank, suit, label = 6, "H", "7"


class Named(Enum):
    SEVEN_OF_HEARTS = 6, "H"

    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ({"rank": 6, "rankLabel": "7", "suit": "♥"}, "reads as 6H, but its 'rankLabel' is '7'"),
        ({"name": "Jack", "value": "10", "suit": "S"}, "reads as TS, but its 'name' is 'Jack'"),
        ({"rank": 10, "suit": "H", "value": "K"}, "its 'value' is 'K'"),
        ({"rank": 9, "suit": "H", "value": "10"}, "its 'value' is '10'"),
        ({"rank": 13, "suit": "H", "face": "10"}, "its 'face' is '10'"),
        ({"rank": 7, "suit": "H", "code": "7S"}, "its 'code' is '7S'"),
        ({"rank": 6, "suit": "H", "face": shapes.FromZero.SEVEN}, "its 'face' is"),
        ({"rank": 6, "Rank": "7", "suit": "H"}, "its 'Rank' is '7'"),
        (Labelled(6, "H"), "its 'rank_name' is '7'"),
        (Seven(), "its 'label' is '7'"),
        (Named.SEVEN_OF_HEARTS, "its 'name' is 'SEVEN_OF_HEARTS'"),
        (Printed(rank=6, suit="H", text="7♥"), "it prints as '7♥'"),
        (Printed(rank=6, suit="H", text="Seven"), "it prints as 'Seven'"),
        (Shown(rank=6, suit="H", text="7♥"), "it prints as '7♥'"),
        (Printed(rank="8", suit=2, text="7♥"), "reads as 7H, but its 'rank' is '8'"),
        (Printed(rank=13, suit=2, text="10♥"), "reads as TH, but its 'rank' is 13"),
        (Printed(rank=0, suit="H", text="0H"), "reads as TH, but its 'rank' is 0"),
        (Printed(value=10, name="King", suit=2, text="10♥"), "its 'name' is 'King'"),
        (Printed(value=7, suit="S", text="7♥"), "its 'suit' is 'S'"),
        (Printed(rank=shapes.Pips.KING, suit="H", text="TEN of Hearts"), "stands for 4 ranks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_card_that_contradicts_itself_is_refused(card, message):
    with pytest.raises(CardsError, match=message):
        score_hand("2C 3C 4C 9D", card)


class WithConstants(Thing):
    LOWEST_RANK = "2"
    ranks = ("A", "K")

    def rank_name(self):
        return "A"

    @property
    def next_rank(self):
        raise IndexError

    def __str__(self):
        raise NotImplementedError


class Index(int):
    rank, suit = 13, "H"


@pytest.mark.parametrize(
    "card",
    [
        {"rank": 13, "suit": "H", "value": "10"},
        {"rank": 13, "suit": "H", "value": 7, "rank_index": 12, "name": None, "code": ["7H"]},
        {"rank": 13, "suit": "H", "symbol": "♥", "face": "up", "label": "", "name": "x" * 20_000},
        {"rank": 13, "suit": "H", "owner": "Jack", "id": "7", 7: "7"},
        Printed(rank=13, suit="H", text="face down"),
        Printed(rank=13, suit="H", text="13 of Hearts"),
        Printed(value="10", suit=2, text="K♥"),
        Shown(rank=12, suit=2, text="K♥"),
        WithConstants(rank=13, suit="H"),
        Index(7),
    ],
    ids=lambda card: type(card).__name__,
)
def test_what_names_no_rank_is_ignored(card):
    assert Card(card) is Card(card) is Card("KH")


class Pile(list):
    def __str__(self):
        return " ".join(self)


@pytest.mark.parametrize(
    "card",
    [Printed(text="7"), Printed(text="7H 8H"), Printed(text=""), Shown(text="7H"), Pile(["7H"]),
     Hand("7H"), b"7H", namedtuple("One", "text")("7H")],
    ids=lambda card: type(card).__name__,
)  # fmt: skip
def test_only_a_str_that_is_one_card_is_read(card):
    with pytest.raises(TypeError):
        Card(card)


def test_an_enum_of_52_numbers_is_read_by_its_names():
    theirs = IntEnum("Theirs", [f"{c.rank.name}_OF_{c.suit.name}" for c in reversed(DECK)])
    assert parse_cards(list(theirs)) == DECK[::-1]
    assert score_pegging([theirs.SEVEN_OF_HEARTS, theirs.EIGHT_OF_CLUBS]) == 2


@pytest.mark.parametrize(
    "card",
    [Thing(value=6, suit="H"), Thing(rank=6, suit=2), (6, 2), ("H", 6), 32, Thing(number=6),
     {"rank": 6, "suit": "H", "label": "7"}, (6, Enum("Suit", "RED").RED)],
    ids=repr,
)  # fmt: skip
def test_no_cure_invites_a_rank_that_counts_from_0(card):
    with pytest.raises((CribError, TypeError)) as caught:
        Card(card)
    assert "text like '5H' or 'KS'" in str(caught.value)
    assert "(rank, suit)" not in str(caught.value)
    assert "(5, 'H')" not in str(caught.value)
