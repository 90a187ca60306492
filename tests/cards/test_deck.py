import copy
import pickle
import random
from collections import Counter
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, CardsError, CribError, Deck, expected_hand, score_hand
from tests import strategies
from tests.reference import texts


def test_a_seed_gives_the_same_order_in_every_release():
    assert " ".join(texts(Deck(seed=1).deal(52))) == (
        "2H QC TS 4D 7D 6S 9D JD 2C AD QD 6D TH AC 6H TC 4C KH QS AS AH 8C KD 5S 4H 7C "
        "2D 4S 7S 8H 5C 3S 5D 8S 6C 2S QH 9S TD 3H KS JS 3D 7H JC 9H KC 8D JH 9C 3C 5H"
    )


@given(strategies.seeds)
def test_each_card_is_picked_from_those_left(seed):
    left, rng = list(DECK), random.Random(seed)
    assert list(Deck(seed)) == [left.pop(floor(rng.random() * len(left))) for _ in DECK]


@given(strategies.seeds, st.lists(st.integers(0, 13), max_size=4))
def test_deals_of_any_size_follow_one_order(seed, sizes):
    deck = Deck(seed)
    deals = [deck.deal(size) for size in sizes]
    assert [len(deal) for deal in deals] == sizes
    assert len(deck) == 52 - sum(sizes)
    assert sum(deals, ()) + tuple(deck) == Deck(seed).deal(52)


def test_every_card_is_as_likely_to_come_first_or_last():
    for place in 0, -1:
        counts = Counter(tuple(Deck(seed))[place] for seed in range(2600))
        # Chi-squared with 51 degrees of freedom is above 88 once in a thousand.
        assert sum((counts[card] - 50) ** 2 / 50 for card in DECK) < 88


def test_with_no_seed_each_deck_differs_and_the_global_generator_is_left_alone():
    before = random.getstate()
    assert tuple(Deck()) != tuple(Deck())
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("n", "error"), [(3, CardsError), (99, CardsError), (-1, CribError), ("1", TypeError)]
)
def test_a_refused_deal_loses_no_card(n, error):
    deck = Deck(1)
    deck.deal(50)
    with pytest.raises(error):
        deck.deal(n)
    assert deck.deal() + deck.deal() == Deck(1).deal(52)[50:]


@pytest.mark.parametrize(("seed", "error"), [(-1, CribError), (2**53, CribError), ("1", TypeError)])
def test_a_bad_seed_is_refused(seed, error):
    with pytest.raises(error, match="seed"):
        Deck(seed)


def test_a_deck_is_the_cards_that_are_left():
    deck = Deck(1)
    hand = deck.deal(4)
    assert (str(hand[0]) in deck, "5H" in deck, (5, "H") in deck) == (False, True, True)
    assert expected_hand(hand, unseen=deck) == sum(score_hand(hand, card) for card in deck) / 48
    assert repr(deck) == "<Deck of 48 cards>"


@pytest.mark.parametrize("clone", [copy.copy, lambda deck: pickle.loads(pickle.dumps(deck))])
def test_a_copy_deals_the_same_cards_by_itself(clone):
    deck = Deck()
    deck.deal(5)
    assert clone(deck).deal(47) == deck.deal(47)
