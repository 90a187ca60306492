import itertools
import pickle

import pytest
from hypothesis import given

from cribscore import DECK, Card, CardsError, Hand, NotationError
from cribscore._draw.svg import hand_svg
from tests import strategies


@given(strategies.cards(1, 52), strategies.flags)
def test_a_hand_is_a_value_whatever_the_order(cards, has_starter):
    starter = cards.pop() if has_starter else None
    hand = Hand(cards, starter)
    assert (hand.cards, hand.starter) == (tuple(sorted(cards)), starter)
    assert list(hand) == sorted(cards)
    assert len(hand) == len(cards)
    copies = Hand(reversed(cards), starter), Hand(hand), pickle.loads(pickle.dumps(hand))
    for same in (*copies, Hand.parse(str(hand)), eval(repr(hand))):
        assert same == hand
        assert hash(same) == hash(hand)


def test_hands_differ_by_cards_and_by_starter():
    hands = [Hand("5H"), Hand("6H"), Hand("5H | 6H"), Hand("5H | 7H"), "5H"]
    assert all(a != b for a, b in itertools.combinations(hands, 2))


def test_in_covers_the_cards_but_not_the_starter():
    hand = Hand("5H 6H", "7H")
    assert "5h" in hand
    assert Card.parse("6H") in hand
    assert "7H" not in hand
    assert 18 not in hand


def test_a_hand_cannot_change():
    with pytest.raises(AttributeError):
        Hand("5H").starter = DECK[0]


@pytest.mark.parametrize("text", ["5H |", "5H | 6H | 7H", "5H | 6H 7H", "5H || 6H"])
def test_one_bar_and_one_starter(text):
    with pytest.raises(NotationError):
        Hand.parse(text)


def test_an_endless_iterable_is_refused():
    with pytest.raises(CardsError, match="twice"):
        Hand(itertools.cycle(DECK))


def test_a_hand_draws_a_starter_only_if_it_has_one():
    assert Hand("5H 6D | KS")._repr_svg_() == hand_svg(["5H", "6D"], "KS")
    assert Hand("5H 6D")._repr_svg_() == hand_svg(["5H", "6D"], None)
