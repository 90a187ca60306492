"""A card that has been read before changes nothing about how another is read."""

import gc
import weakref
from enum import Enum, IntEnum, StrEnum
from itertools import permutations
from types import SimpleNamespace as Thing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, Card, CardsError, CribError, Rank, score_cards, score_hand
from cribscore._cards import known
from cribscore._cards.foreign import read_foreign
from tests.cards import shapes

Spanish = StrEnum("Spanish", {"HEARTS": "C", "CLUBS": "B"})


class ByPips(Enum):
    """Its members are equal if they count alike."""

    TEN, JACK, KING = 10, 11, 13

    def __eq__(self, other):
        return isinstance(other, ByPips)

    def __hash__(self):
        return 10


class Changing:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


def outcome(read, *args):
    try:
        return read(*args)
    except (CribError, TypeError) as error:
        return type(error), str(error)


def which(card):
    """The card as `score_hand` reads it: it is the only one that it calls a repeat."""
    others = [card for card in DECK if card.rank.value == 9]
    for ours in DECK[:32] + DECK[36:]:
        said = outcome(score_hand, [card, *others[:3]], ours)
        if not isinstance(said, int):
            return ours if "twice" in said[1] else said
    return None


def by_name(holder):
    kind = holder(("rank", "suit"))
    return lambda rank, suit: kind(rank=rank, suit=suit)


REMEMBERED = [
    lambda *pair: pair,
    lambda *pair: list(pair),
    lambda rank, suit: {"rank": rank, "suit": suit, "name": "none"},
    *map(by_name, shapes.USUAL_HOLDERS),
]
FORMS = [*REMEMBERED, *map(by_name, shapes.OTHER_HOLDERS)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "cases",
    [
        [(5, "H", "5H"), (5.0, "H", None), (shapes.FromZero.SIX, "H", "6H")],
        [(1, "H", "AH"), (True, "H", None), (IntEnum("High", "TWO").TWO, "H", "2H")],
        [(5, "C", "5C"), (5, Spanish.HEARTS, "5H")],
        [(ByPips.TEN, "H", "TH"), (ByPips.KING, "H", "KH")],
    ],
    ids=["five", "one", "suit", "enum"],
)
def test_values_that_are_only_equal_are_not_confused(form, cases):
    assert cases[0][:2] == cases[1][:2]
    for order in permutations(cases):
        for rank, suit, text in order:
            card = form(rank, suit)
            if text is None:
                assert which(card)[0] is outcome(Card, card)[0] is TypeError
            else:
                assert which(card) is Card(card) is Card(text)


@pytest.mark.parametrize("make", [dict, Thing])
def test_a_card_is_read_as_it_is_now(make):
    card = make(rank=5, suit="H")
    fields = card if make is dict else vars(card)
    assert which(card) is Card("5H")
    fields["rank"] = 6
    assert which(card) is Card("6H")
    fields["owner"] = "7"
    assert which(card) is Card("6H")
    fields["label"] = fields.pop("owner")
    assert which(card)[0] is CardsError


def test_a_rank_that_can_change_is_asked_each_time():
    rank = Changing(5)
    assert which((rank, "H")) is Card("5H")
    rank.number = 6
    assert which((rank, "H")) is Card("6H")


def test_a_card_is_printed_each_time():
    class Printed(Thing):
        def __str__(self):
            return self.text

    assert which(Printed(rank=6, suit="H", text="6H")) is Card("6H")
    assert which(Printed(rank=6, suit="H", text="7H"))[0] is CardsError
    assert [which(Printed(text=text)) for text in ("6H", "7H")] == [Card("6H"), Card("7H")]


@pytest.mark.parametrize("holder", shapes.USUAL_HOLDERS[1:])
def test_each_class_is_checked_against_its_own_str(holder):
    plain = holder(("rank", "suit"))

    def printing(first):
        def text(card):
            return f"{Rank(card.rank + 1 - first)}{card.suit}"

        return type("Printing", (plain,), {"__slots__": (), "__str__": text})

    from_1, from_0 = printing(1), printing(0)
    assert Card(from_0(rank=0, suit="H")) is Card("AH")  # by its str alone
    for rank in 5, 6:
        for kind in plain, from_1:
            assert which(kind(rank=rank, suit="H")) is Card(rank, "H")
        assert which(from_0(rank=rank, suit="H"))[0] is CardsError


def test_a_pair_with_other_names_is_read_by_position_each_time():
    class Pair(tuple):
        suit = "H"

    assert [which(Pair((rank, "H"))) for rank in "56"] == [Card("5H"), Card("6H")]


@given(st.lists(st.tuples(shapes.shapes(), st.sampled_from(DECK[:8])), min_size=1, max_size=4))
def test_a_remembered_card_is_what_its_fields_say(made):
    for shape, ours in made:
        card = shape(ours)
        wanted = outcome(read_foreign, card, DECK)
        assert outcome(Card, card) == which(card) == wanted


@pytest.mark.parametrize("form", REMEMBERED)
def test_the_usual_cards_are_remembered(form):
    cards = [form(card.rank.value, str(card.suit)) for card in DECK]
    for _ in range(2):  # the trees may be started afresh once
        score_cards(cards)
    assert known.recall(cards) == list(DECK)


def test_cards_that_never_repeat_are_not_kept_for_ever(monkeypatch):
    monkeypatch.setattr(known, "_MOST_STEPS", 100)
    kind = type("Passing", (Thing,), {})
    assert which(kind(rank=5, suit="H")) is Card("5H")
    watched = weakref.ref(kind)
    del kind
    for number in range(300):
        assert Card(type("Other", (Thing,), {})(rank=5, suit="H", code=f"#{number}")) is DECK[18]
    gc.collect()
    assert watched() is None
