import pytest
from hypothesis import given

from cribscore import CardsError, ComboKind, Hand, NotationError, explain_play
from cribscore.arena import self_play
from cribscore.bots import random_bot
from cribscore.classic import ClassicRules, ClassicState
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


@pytest.mark.parametrize(
    "text",
    [
        "10 K 2 A go 9 Q",
        "10 K 2 A Go! go. 9 Q go",
        "K Q 2 go A go 3 9",  # one player goes on alone
        "K Q 5 6 go 6",
        "TC KD 2H AS, GO, 9C QD",
        "A 2 3 A 2 3 A go 4",  # one player has run out
        "K Q 5 go go 3 9 9 2 2 3 3 4",  # the third of three players goes on
    ],
)
@pytest.mark.parametrize("finished", [False, True])
def test_a_go_changes_no_score(text, finished):
    words = text.replace(",", "").split()
    cards = [word for word in words if not word.lower().startswith("go")]
    if words[-1] == "go" and not finished:
        words.pop()
        text = " ".join(words)
    wanted = explain_play(cards, finished=finished)
    assert explain_play(text, finished=finished) == wanted
    assert explain_play(iter(words), finished=finished) == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("go 5 5", "before the first card"),
        ("10 K go 2 A", "a go follows K, but any card could be played at a count of 20"),
        ("10 K A go 2", "at a count of 21"),
        ("10 K 2 A 9 go Q", "at a count of 9"),
        ("10 K 2 go go A 9 Q", "every player says go at a count of 22, but A could be played"),
    ],
)
def test_a_go_that_the_cards_contradict_is_refused(text, message):
    for cards in text, text.split():
        with pytest.raises(CardsError, match=message):
            explain_play(cards)


def test_goes_never_crowd_out_cards():
    with pytest.raises(CardsError, match="more than 52"):
        explain_play(["K", "Q", "9", *["go"] * 60, "9"])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_goes_of_real_games_are_accepted(players):
    start = ClassicState.start(ClassicRules(players=players))
    deals = {}
    for number, game in enumerate(self_play(start, random_bot, games=3, seed=1)):
        for event in game.events():
            if event.kind in ("play", "go") and event.round < game.state.round:
                call = "go" if event.kind == "go" else event.cards[0]
                deals.setdefault((number, event.round), []).append(call)
    assert sum(calls.count("go") for calls in deals.values()) > 10
    for calls in deals.values():
        assert explain_play(calls) == explain_play([call for call in calls if call != "go"])
