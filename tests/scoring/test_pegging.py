import pytest
from hypothesis import given

from cribscore import CardsError, ComboKind, Hand, NotationError, explain_pegging, score_pegging
from cribscore._scoring.pegging import peg_points
from tests import reference, strategies
from tests.reference import texts


@given(strategies.cards(13), strategies.flags)
def test_each_card_of_a_play_agrees_with_the_reference(cards, last_card):
    for end in range(1, 14):
        played = cards[:end]
        if sum(card.pips for card in played) > 31:
            with pytest.raises(CardsError, match="past 31"):
                score_pegging(played)
            return
        points = reference.pegging(texts(played), last_card)
        for form in (played, texts(played), [c.rank for c in played], [str(c)[0] for c in played]):
            assert score_pegging(form, last_card=last_card) == points
        assert sum(c.points for c in explain_pegging(played, last_card=last_card).combos) == points


@pytest.mark.parametrize(
    ("cards", "points"),
    [("6D 5S 6C 5C", 0), ("4C 3D 2H 4S", 3), ("4C 6D 5H", 5), ("KC 6D 8H 7S", 5), ("7777", 12)],
)
def test_known_plays(cards, points):
    assert score_pegging(cards) == explain_pegging(cards).total == points


def test_the_last_card_scores_unless_it_makes_31():
    assert score_pegging("K Q 9", last_card=True) == 1
    assert score_pegging("K Q 9 2", last_card=True) == 2


def test_combinations_hold_the_cards_in_the_order_played():
    combos = explain_pegging("2C 6D 4H 5S", last_card=True).combos
    assert [(combo.kind, texts(combo.cards)) for combo in combos] == [
        (ComboKind.RUN, ["6D", "4H", "5S"]),
        (ComboKind.LAST_CARD, ["5S"]),
    ]


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        ("KC QD 5H KS", CardsError), ("K Q J 2", CardsError), ("", CardsError),
        ("5H 5H", CardsError), ("AAAAA", CardsError), ("5H 5", NotationError),
        (["5H 6H"], NotationError), (Hand("5H"), TypeError), ({"5H"}, TypeError), ([5], TypeError),
    ],
)  # fmt: skip
def test_refusals(cards, error):
    with pytest.raises(error):
        score_pegging(cards)


def test_last_card_is_a_flag():
    with pytest.raises(TypeError):
        score_pegging("5H", last_card="no")


@given(strategies.cards(1, 13), strategies.flags)
def test_the_referees_points_agree_with_the_reference(cards, last_card):
    while (count := sum(card.pips for card in cards)) > 31:
        cards.pop()
    wanted = reference.pegging(reference.texts(cards), last_card)
    assert peg_points(cards, count, last_card) == wanted
