"""Why a take is good, and who is ahead before a deal."""

import pickle
import re
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore.advice import advise, explain_move, win_chance
from cribscore.bots import expert_bot, planner_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from tests.eliminator.layouts import layouts, some
from tests.playing import played


def gains(state, move):
    """Each seat's points over the round, when all play on for their margins and nobody wins."""
    end = EliminatorState.from_rows(state.rows, player=state.player, rules=state.rules).play(move)
    while end.player is not None:
        end = end.play(planner_bot(end, Random()))
    scores = [end.draw(starter).scores for starter in end.drawable()]
    return [fmean(seat) for seat in zip(*scores, strict=True)]


@given(layouts(5), st.randoms())
@some
def test_the_parts_are_the_hands_of_the_round_and_the_facts_name_the_reply(state, rng):
    move = rng.choice(state.legal_moves())
    reasons, points, after = explain_move(state, move), gains(state, move), state.play(move)
    parts, own = dict(reasons.parts), points.pop(state.player)
    assert sum(parts.values()) == pytest.approx(reasons.advice.margin)
    assert parts["hand"] + parts.get("your_later_hands", 0) == pytest.approx(own)
    assert parts.get("their_hands", 0) == pytest.approx(-fmean(points or [0]))
    assert 1 <= len(reasons.facts) <= 3
    assert all(str(card) in reasons.facts[0] for card in state.hand_for(move).cards)
    if after.player is not None:
        reply = after.hand_for(expert_bot(after, rng))
        assert all(str(card) in reasons.facts[1] for card in reply.cards)


def test_the_facts_in_words():
    state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H")
    assert explain_move(state).facts == (
        "It takes 5C 5D 5H JS with 5S, for 29.",
        "It leaves the next player the last four cards, 2C 5S 9H KD, which average 4.1.",
        "Nobody can force a win in this round, so the start of the next round decides the chance: "
        "you begin it, needing about 92 to your opponent's 117.",
    )
    last = EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[117, 120])
    assert explain_move(last).facts[1] == "It wins the game with 44 of the 48 starters."
    assert explain_move(last).facts[2] == (
        "Unless the starter of turn 13 ends the game, the start of the next round decides the "
        "chance: your opponent begins it, needing about 1 to your 2."
    )


@given(layouts(5), st.randoms())
@some
def test_takes_are_named_by_cards_and_the_next_round_just_when_this_one_forces_nothing(state, rng):
    value = rng.choice(analyze(state))
    reasons = explain_move(state, value.move)
    text = str(reasons)
    assert state.play(text.partition(":")[0]) == state.play(value.move)
    assert not re.search(r"\b\d{4}\b", text)
    assert ("next round" in text) == (state.num_players == 2 and value.win_chance is None)
    assert str(pickle.loads(pickle.dumps(reasons))) == text
    assert list(reasons.to_dict()) == ["advice", "parts", "facts", "best", "best_margin"]


@pytest.mark.parametrize("moves", [0, 5, 11, 12])
def test_the_start_of_the_next_round_is_where_play_for_the_margin_leads(moves):
    state = played(EliminatorState.start(EliminatorRules(target=200)), 1, moves).state
    seat, move = state.player, advise(state)[0].move
    needs = [200 - state.scores[each] - gain for each, gain in enumerate(gains(state, move))]
    who = "you begin" if seat == 1 else "your opponent begins"
    start = rf"{who} it, needing about {needs[1]:.0f} to your( opponent's)? {needs[0]:.0f}\.$"
    assert re.search(start, explain_move(state).facts[-1])


@pytest.mark.parametrize("scores", [(0, 0), (70, 85), (119, 120), (30, 110)])
def test_the_chance_before_a_deal_follows_the_seats(scores):
    chance = win_chance(EliminatorState.start(scores=scores))
    assert win_chance(EliminatorState.start(scores=scores), 1) == pytest.approx(1 - chance)
    assert win_chance(EliminatorState.start(scores=scores[::-1], first=1), 1) == chance
    assert (chance == 1) == (scores[0] == 119)


def test_the_chance_of_turn_13_is_the_mean_of_those_between_the_rounds():
    state = EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[60, 62])
    cut = state.play("1111")
    chances = [win_chance(cut.draw(starter)) for starter in cut.drawable()]
    assert fmean(chances) == pytest.approx(advise(state)[0].win_chance)
    assert win_chance(cut) == pytest.approx(win_chance(state)) == advise(state)[0].win_chance
    assert win_chance(EliminatorState.start().draw("5S")) == win_chance(EliminatorState.start())


def test_a_cut_that_may_win_is_worth_its_winning_starters():
    cut = EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[117, 120]).play("1111")
    assert (win_chance(cut, 0), win_chance(cut, 1)) == (44 / 48, 4 / 48)
