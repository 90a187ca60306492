from fractions import Fraction
from itertools import combinations
from statistics import fmean, mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import (
    DECK,
    CardsError,
    CribError,
    Hand,
    expected_cards,
    expected_hand,
    rank_discards,
    score_cards,
    score_hand,
)
from tests import published, strategies


def hands(held, starter, unseen, **options):
    return [
        score_hand([*held, *more], turned, **options)
        for more in combinations(unseen, 4 - len(held))
        for turned in ([starter] if starter else [card for card in unseen if card not in more])
    ]


@given(strategies.cards(5, 13), st.integers(0, 4), strategies.flags, strategies.options)
def test_expected_hand_equals_enumeration(cards, size, has_starter, options):
    held, unseen = cards[:size], cards[size:]
    starter = unseen.pop() if has_starter else None
    mean = fmean(hands(held, starter, unseen, **options))
    assert expected_hand(held, starter, unseen=unseen, **options) == mean
    assert expected_hand(Hand(held, starter), unseen=cards, **options) == mean


@given(strategies.cards(5, 16), st.integers(0, 5), st.integers(0, 5), strategies.rules)
def test_expected_cards_equals_enumeration(cards, one, other, rules):
    given_size, size = sorted((one, other))
    held, unseen = cards[:given_size], cards[given_size:]
    completions = combinations(unseen, size - given_size)
    mean = fmean(score_cards([*held, *more], rules=rules) for more in completions)
    assert expected_cards(held, size=size, unseen=cards, rules=rules) == mean


@given(strategies.cards(2, 4), strategies.options)
@strategies.few
def test_the_default_is_the_rest_of_the_deck(held, options):
    unseen = [card for card in DECK if card not in held]
    assert expected_hand(held, **options) == fmean(hands(held, None, unseen, **options))


@pytest.mark.parametrize(("column", "mean"), [("hand", 4.769152), ("crib", 4.734819)])
def test_the_mean_of_a_random_hand(column, mean):
    exact = fmean(range(30), published.distribution(column))
    assert expected_hand("", crib=column == "crib") == exact == pytest.approx(mean, abs=5e-7)


def test_by_default_a_hand_is_no_crib_and_not_the_dealers():
    assert expected_hand("2H 4H 8H QH", unseen="JS") == 4


def test_the_mean_of_a_crib_with_two_fives():
    assert expected_hand("5H 5D", crib=True) == pytest.approx(8.9927, abs=5e-5)


@given(strategies.cards(6), strategies.flags, strategies.rules, st.integers(0, 14))
@strategies.few
def test_discards_equal_enumeration(cards, own_crib, rules, checked):
    discards = rank_discards(cards, own_crib=own_crib, rules=rules)
    unseen = [card for card in DECK if card not in cards]
    assert sorted(d.throw for d in discards) == list(combinations(sorted(cards), 2))
    order = [(-discard.net, discard.throw) for discard in discards]
    assert order == sorted(order)
    for d in discards:
        assert sorted(d.keep + d.throw) == sorted(cards)
        scores = hands(d.keep, None, unseen, rules=rules)
        assert (d.hand_mean, d.hand_min, d.hand_max) == (fmean(scores), min(scores), max(scores))
        assert d.net == pytest.approx(d.hand_mean + (d.crib_mean if own_crib else -d.crib_mean))
    d = discards[checked]
    assert d.crib_mean == fmean(hands(d.throw, None, unseen, crib=True, rules=rules))


@given(strategies.cards(10, 12), st.integers(5, 6), strategies.flags, strategies.rules)
@strategies.few
def test_discards_draw_only_from_unseen(cards, size, own_crib, rules):
    dealt, unseen = cards[:size], cards[size:]
    discards = rank_discards(dealt, own_crib=own_crib, rules=rules, unseen=cards)
    assert sorted(d.throw for d in discards) == list(combinations(sorted(dealt), size - 4))
    wanted = {}
    for d in discards:
        assert d.keep == tuple(sorted(set(dealt) - set(d.throw)))
        scores = hands(d.keep, None, unseen, rules=rules)
        cribs = hands(d.throw, None, unseen, crib=True, rules=rules)
        assert (d.hand_mean, d.hand_min, d.hand_max) == (fmean(scores), min(scores), max(scores))
        assert d.crib_mean == fmean(cribs)
        wanted[d] = mean(map(Fraction, scores)) + (2 * own_crib - 1) * mean(map(Fraction, cribs))
        assert d.net == float(wanted[d])
    assert list(discards) == sorted(discards, key=lambda d: (-wanted[d], d.throw))


@pytest.mark.parametrize(("dealt", "unseen"), [(DECK[:6], DECK[6:9]), (DECK[:5], DECK[5:9])])
def test_discards_need_just_a_crib_and_a_starter(dealt, unseen):
    best = rank_discards(dealt, own_crib=True, unseen=unseen)[0]
    assert best.crib_mean == fmean(hands(best.throw, None, unseen, crib=True))
    with pytest.raises(CardsError, match=f"{len(unseen)} cards must be drawn"):
        rank_discards(dealt, own_crib=True, unseen=unseen[1:])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: expected_hand(DECK[:5]), CardsError, "at most 4"),
        (lambda: expected_hand("5H", unseen="5H 6H 7H 8H"), CardsError, "4 cards must be drawn"),
        (lambda: expected_hand("5H", unseen="6H 6H"), CardsError, "twice"),
        (lambda: expected_hand("5H", crib="no"), TypeError, "crib"),
        (lambda: expected_cards("5H", unseen=[]), CardsError, "unseen has 0"),
        (lambda: expected_cards("5H", size=6), CribError, "size"),
        (lambda: expected_cards("5H 6H", size=1), CardsError, "size of 1"),
        (lambda: expected_cards(Hand("5H | 6H")), CardsError, "has a starter"),
        (lambda: expected_cards("5H", rules=None), TypeError, "rules"),
        (lambda: rank_discards(DECK[:4], own_crib=True), CardsError, "5 or 6 cards, not 4"),
        (lambda: rank_discards(DECK[:7], own_crib=True), CardsError, "5 or 6 cards, not 7"),
        (lambda: rank_discards(DECK[:6], own_crib=True, rules=None), TypeError, "rules"),
        (lambda: rank_discards(DECK[:6], own_crib="no"), TypeError, "own_crib"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
