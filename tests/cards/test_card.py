import copy
import pickle

import pytest

from cribscore import DECK, Card, CribError, NotationError, Rank, Suit
from tests import reference


def test_the_deck_is_numbered_by_rank_then_suit():
    assert reference.texts(DECK) == reference.DECK
    for index, card in enumerate(DECK):
        assert card.index == index == 4 * (card.rank.value - 1) + list(Suit).index(card.suit)
        assert card.pips == reference.pips(str(card))
        assert Card(card.rank, card.suit) is Card.from_index(index) is Card.parse(str(card)) is card
    assert sorted(set(DECK)) == list(DECK)
    assert DECK[0] <= DECK[0] < DECK[1]
    assert not DECK[0] < DECK[0]


def test_copies_keep_identity():
    for card in DECK:
        assert copy.copy(card) is copy.deepcopy(card) is pickle.loads(pickle.dumps(card)) is card
        assert eval(repr(card)) is card


def test_cards_cannot_change():
    with pytest.raises(AttributeError):
        DECK[0].pips = 5
    with pytest.raises(AttributeError):
        del DECK[0].rank


def test_cards_format_as_their_text():
    assert f"{DECK[18]:>4}|{DECK[18]}" == "  5H|5H"


def test_ranks_are_ordered_but_are_not_ints():
    assert [rank.value for rank in sorted(set(Rank))] == list(range(1, 14))
    assert Rank.ACE < Rank.TWO <= Rank.TWO
    assert not Rank.ACE < Rank.ACE
    assert not isinstance(Rank.ACE, int)
    with pytest.raises(TypeError):
        _ = Rank.ACE < 2


def test_ranks_and_suits_read_their_own_text_and_names():
    for kind in (Rank, Suit):
        for member in kind:
            assert kind.parse(str(member)) is kind.parse(f" {member.name} ") is member
            assert eval(repr(member)) is member


@pytest.mark.parametrize(
    ("kind", "text"), [(Rank, "5H"), (Rank, "55"), (Rank, ""), (Suit, "5"), (Card, "5H 6H")]
)
def test_parse_wants_exactly_one(kind, text):
    with pytest.raises(NotationError) as caught:
        kind.parse(text)
    assert caught.value.token == text


@pytest.mark.parametrize("index", [-1, 52, 10**5000], ids=["negative", "over", "huge"])
def test_an_index_out_of_range_is_refused(index):
    with pytest.raises(CribError, match="from 0 to 51"):
        Card.from_index(index)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Card(5.0, Suit.HEARTS),
        lambda: Card(Rank.FIVE, 2),
        lambda: Card.parse(18),
        lambda: Card.from_index(1.0),
        lambda: Card.from_index(True),
        lambda: DECK[0] < 5,
    ],
)
def test_wrong_types_are_type_errors(call):
    with pytest.raises(TypeError):
        call()
