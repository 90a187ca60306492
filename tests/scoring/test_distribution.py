import json
import pickle
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, CardsError, Hand, Rules, expected_hand, hand_distribution
from tests import published, strategies
from tests.scoring.test_odds import hands

SVG = "{http://www.w3.org/2000/svg}"


def ways(distribution):
    return {points: count for points, count in enumerate(distribution.counts) if count}


@given(strategies.cards(5, 11), st.integers(0, 4), strategies.flags, strategies.options)
def test_equals_enumeration(cards, size, has_starter, options):
    held, unseen = cards[:size], cards[size:]
    starter = unseen.pop() if has_starter else None
    found = hand_distribution(held, starter, unseen=unseen, **options)
    assert ways(found) == Counter(hands(held, starter, unseen, **options))
    assert found.mean == expected_hand(held, starter, unseen=unseen, **options)
    assert hand_distribution(Hand(held, starter), unseen=cards, **options) == found


@pytest.mark.parametrize("held", ["2H 9H JH", "5C 5D 5H 5S", "2H 9H JH KH", "JC JD JH JS"])
def test_the_default_is_the_rest_of_the_deck(held):
    cards = Hand(held).cards
    unseen = [card for card in DECK if card not in cards]
    assert ways(hand_distribution(held)) == Counter(hands(cards, None, unseen))


@pytest.mark.parametrize("column", ["hand", "crib"])
def test_no_cards_give_the_published_table(column):
    counts = hand_distribution("", crib=column == "crib").counts
    assert counts == tuple(published.distribution(column))


def test_counts_reach_30_only_with_the_starter_jack():
    assert hand_distribution("5C 5D 5H 5S", dealer=True).counts[28:] == (12, 0, 4)
    assert hand_distribution("5C 5D 5H", dealer=True).counts[30] == 4
    for options in ({"crib": True}, {"rules": Rules(starter_jack=False)}):
        assert len(hand_distribution("5C 5D 5H 5S", dealer=True, **options).counts) == 30


@pytest.mark.parametrize(
    ("points", "count"), [(-3, 48), (0, 48), (14, 48), (15, 24), (29, 1), (30, 0), (121, 0)]
)
def test_at_least_is_a_chance(points, count):
    assert hand_distribution("5H 5D 5C JS").at_least(points) == count / 48


def test_a_hand_that_may_score_nothing_is_sure_of_no_points():
    found = hand_distribution("2H 4D 8C QS")
    assert found.at_least(-1) == found.at_least(0) == 1 > found.at_least(1)


def test_it_is_a_value():
    found = hand_distribution("2H 4H 8H QH", "KS")
    assert {found} == {pickle.loads(pickle.dumps(found))}
    assert repr(found) == "<Distribution from 4 to 4, mean 4.00 over 1 way>"
    assert json.loads(json.dumps(found.to_dict())) == {"counts": list(found.counts), "mean": 4}
    with pytest.raises(AttributeError):
        found.counts = ()


def test_the_text_chart_rounds_no_chance_to_a_certainty():
    lines = str(hand_distribution("")).splitlines()
    assert lines[1].split() == ["0", "1,009,008", "7.8%", "100.0%", "#" * 11]
    assert lines[-2].split() == ["29", "4", "<0.1%", "<0.1%"]
    assert lines[-1] == "mean 4.77 over 12,994,800 ways"
    assert ">99.9%" in str(type(hand_distribution("5H 5D 5C JS"))((1, 9999)))


def test_the_picture_has_a_bar_for_each_score_in_proportion():
    picture = ElementTree.fromstring(hand_distribution("5H 5D 5C JS")._repr_svg_())
    _, *bars = picture.iter(f"{SVG}rect")
    heights = [int(bar.get("height")) for bar in bars]
    assert [round(24 * height / heights[0]) for height in heights] == [24, 8, 9, 3, 3, 1]
    assert len({int(bar.get("y")) + int(bar.get("height")) for bar in bars}) == 1
    texts = [text.text for text in picture.iter(f"{SVG}text")]
    assert [text for text in texts if text.isdigit()] == [str(n) for n in range(14, 30)]
    assert texts[1] == "50.0%"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: hand_distribution(DECK[:5]), CardsError, "at most 4"),
        (lambda: hand_distribution(DECK[:4], unseen=""), CardsError, "1 card must be drawn"),
        (lambda: hand_distribution("5H", "5H"), CardsError, "twice"),
        (lambda: hand_distribution("5H", dealer="no"), TypeError, "dealer"),
        (lambda: hand_distribution(DECK[:4]).at_least(2.5), TypeError, "points"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
