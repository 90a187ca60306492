import pytest
from hypothesis import given

from cribscore import CardsError, ComboKind, Hand, NotationError, explain_play
from tests import reference, strategies


def totals(cards, **options):
    return [score.total for score in explain_play(cards, **options)]


@given(strategies.cards(0, 16), strategies.flags)
def test_equals_the_plain_rule(cards, finished):
    piles = []
    for card in reference.texts(cards):
        if not piles or sum(map(reference.pips, [*piles[-1], card])) > 31:
            piles.append([])
        piles[-1].append(card)
    wanted = [
        reference.pegging(pile[:end], end == len(pile) and (finished or pile is not piles[-1]))
        for pile in piles
        for end in range(1, len(pile) + 1)
    ]
    assert totals(cards, finished=finished) == wanted
    assert totals(iter([card.rank for card in cards]), finished=finished) == wanted


def test_31_is_not_also_a_go_and_nothing_carries_over_it():
    assert totals("KC QD 5H 6S 6D") == [0, 0, 0, 2, 1]
    assert totals("KC QD 5H 6S") == [0, 0, 0, 2]


def test_a_go_scores_for_the_card_before_even_in_an_unfinished_play():
    scores = explain_play("K Q 9 9", finished=False)
    assert [score.subtotal(ComboKind.LAST_CARD) for score in scores] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("cards", "options", "error", "message"),
    [
        ("KC QD JH KC", {}, CardsError, "KC appears twice"),
        ("K K K K K", {}, CardsError, "appears 5 times"),
        ("KC QD JH 5", {}, NotationError, "no suit"),
        ({"5H", "6H"}, {}, TypeError, "order of play"),
        (Hand("5H 6H"), {}, TypeError, "order of play"),
        ("5H", {"finished": "no"}, TypeError, "finished"),
    ],
)
def test_refusals(cards, options, error, message):
    with pytest.raises(error, match=message):
        explain_play(cards, **options)
