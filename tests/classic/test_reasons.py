"""The classic expert's reasons, and its chance before a deal."""

import re
from random import Random

import pytest

from cribscore import CribError, compiled, rank_discards
from cribscore.advice import advise
from cribscore.classic import ClassicRules, ClassicState, ClassicView
from cribscore.classic._expert import win_chance
from cribscore.classic._reasons import explain
from tests.classic.tables import random_game

table = ClassicView.from_table


def reasons(view, move):
    parts, facts = explain(view, next(each for each in advise(view) if str(each.move) == move))
    return dict(parts), facts


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_parts_add_up_and_the_facts_name_no_suit(players):
    for seed in range(4 if compiled else 1):
        for state in random_game(players, seed)[0]:
            if state.player is not None:
                view = state.seen_by(state.player)
                advice = Random(seed).choice(advise(view))
                parts, facts = explain(view, advice)
                assert sum(points for _, points in parts) == pytest.approx(advice.margin)
                assert 1 <= len(facts) <= 3
                assert not re.search(r"\b[2-9ATJQK][CDHS]\b", " ".join(facts))


def test_a_throw_has_the_hand_that_the_odds_give():
    cards = "2H 4H 8H JH 9C KD"
    parts, facts = reasons(table(cards, own_crib=False), "9C KD")
    odds = rank_discards(cards, own_crib=False)[0]  # which also throws 9C KD
    assert list(parts) == ["hand", "crib", "pegging", "their_hand"]
    assert parts["hand"] == pytest.approx(odds.hand_mean)
    assert parts["crib"] < 0
    assert facts[0].startswith("Keeping 2-4-8-J with its flush scores")
    assert len(facts) == 2


def test_near_home_a_throw_gives_the_chance_to_count_out():
    _, facts = reasons(table("5H 5D 5S JC 2C 9D", own_crib=False, scores=(110, 60)), "2C 9D")
    assert facts[2] == "You need 11 and go out in this deal >99% of the time."


def test_a_card_names_the_replies_that_peg():
    view = table("AC 2D 5H 6D JC QH", own_crib=False, thrown="AC 2D", starter="KS")
    _, facts = reasons(view, "5H")
    assert facts[0] == "The 5 makes 5 and pegs nothing."
    assert re.fullmatch(r"In reply, a 5 or a ten-card pegs 2 \([5-8]\d%\)\.", facts[1])


def test_the_last_card_leaves_no_pegging_over():
    cards = {"thrown": "AC 2D", "starter": "5S", "played": "JC 9H QD 9D KH 9S TC"}
    parts, facts = reasons(table("AC 2D 9H 9D 9S 6C", own_crib=True, **cards), "6C")
    assert parts["later_pegging"] == pytest.approx(0)
    assert (parts["this_card"], parts["hand"]) == (1, 12)
    assert facts == ("The 6 makes 16 and pegs 1.",)


@pytest.mark.parametrize("target", [61, 121, 10_000])
def test_the_chances_before_a_deal_add_up_and_are_never_sure(target):
    for scores in (0, 0), (target - 1, 0), (0, target - 1), (40, 50):
        start = ClassicState.start(ClassicRules(target=target), scores=scores)
        assert 0 < win_chance(start, 0) < 1
        assert win_chance(start, 0) + win_chance(start, 1) == pytest.approx(1)


def test_the_first_dealer_is_the_favourite():
    assert 0.54 < win_chance(ClassicState.start(dealer=1), 1) < 0.58


def test_a_deal_under_way_has_no_chance_from_the_table():
    start = ClassicState.start()
    for state in start.draw("5H"), start.sample(Random(1)):
        with pytest.raises(CribError, match="under way"):
            win_chance(state, 0)


def test_a_last_card_pegs_only_if_it_fits():
    cards = {"thrown": "JC QH", "starter": "AC", "played": "3H 3S AH 2H 4D 5D"}
    _, facts = reasons(table("3H AH 4D 9S JC QH", own_crib=False, **cards), "9S")
    assert "any other card that fits pegs 1 for last; they must say go" in facts[1]


def test_the_facts_of_a_throw_account_for_its_pegging():
    parts, facts = reasons(table("AS 4D 7D 8C 9C QC", own_crib=True), "9C QC")
    ours, theirs, jack = map(float, re.findall(r"\d\.\d", facts[1]))
    assert jack == 0.2
    assert parts["pegging"] == pytest.approx(ours - theirs + jack, abs=0.15)
