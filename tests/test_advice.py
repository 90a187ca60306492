"""`explain_move`, `win_chance` and the review of pairs, as all games share them."""

import json
import pickle
from dataclasses import replace
from itertools import product

import pytest

from cribscore import CribError, Game, IllegalMoveError, NotationError
from cribscore.advice import Advice, Reasons, advise, explain_move, review, win_chance
from cribscore.boardless import BoardlessState, Cell, MugginsState
from cribscore.classic import ClassicRules, ClassicState, ClassicView
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.playing import played

FOR_TWO = [BoardlessState.start(), EliminatorState.start(), ClassicState.start()]
FOR_THREE = [
    EliminatorState.start(EliminatorRules(players=3)),
    ClassicState.start(ClassicRules(players=3)),
]


@pytest.mark.parametrize("start", FOR_TWO + FOR_THREE)
@pytest.mark.parametrize("moves", [0, 7])
def test_reasons_are_for_the_move_asked_and_add_up(start, moves):
    state = played(start, 1, moves).state
    ranked, view = advise(state), state.seen_by(state.player)
    assert explain_move(state).advice == ranked[0]
    reasons = explain_move(state, ranked[-1].move)
    assert reasons == explain_move(view, str(ranked[-1].move))
    assert (reasons.advice, reasons.best) == (ranked[-1], ranked[0])
    assert reasons.best_margin.margin == max(advice.margin for advice in ranked)
    assert sum(points for _, points in reasons.parts) == pytest.approx(reasons.advice.margin)
    assert json.loads(json.dumps(reasons.to_dict())) == reasons.to_dict()
    assert {pickle.loads(pickle.dumps(reasons))} == {reasons}


SAFE, GREEDY = Advice("2C", 0.99995, -0.04, False), Advice("5H", 0.5, 2.0, False)
PARTS = ("pegs", 1.0), ("their_reply", -1.04)


def test_reasons_in_words():
    assert str(Reasons(SAFE, PARTS, ("A fact.",), SAFE, replace(GREEDY, margin=0.0))) == (
        "2C: >99.9% to win, margin +0.0.\nThe margin: pegs +1.0, their reply -1.0.\nA fact."
    )
    assert str(Reasons(GREEDY, PARTS, (), SAFE, GREEDY)).splitlines()[2:] == [
        "The expert prefers 2C: >99.9% to win, margin +0.0.",
        "The best chance is not the best margin: 2C gives up 2.0 against 5H, to play for the win.",
    ]
    assert "prefers" not in str(Reasons(replace(GREEDY, move="5S"), PARTS, (), GREEDY, GREEDY))
    for chance, words in (1.0, "100.0% to win, margin"), (None, "margin"):
        sure = Advice("2C", chance, 1.0, True)
        assert str(Reasons(sure, PARTS, (), sure, sure)).startswith(f"2C: {words} +1.0.")


def test_an_illegal_move_gets_the_referees_reason():
    view = ClassicView.from_table("5H 5D 6S 7C JS KC", own_crib=True)
    for judge in explain_move, lambda position, move: review([(position, move)]):
        with pytest.raises(IllegalMoveError, match="does not hold AS"):
            judge(view, "AS 5H")
        with pytest.raises(IllegalMoveError, match="2 cards to the crib, not 1"):
            judge(view, "5H")
        with pytest.raises(IllegalMoveError, match="already holds"):
            judge(Game(BoardlessState.start(), 1).state, "0,0")
        with pytest.raises(IllegalMoveError, match="nobody moves"):
            judge(ClassicState.start(), "5H")
        with pytest.raises(NotationError):
            judge(view, "?")
        with pytest.raises(TypeError, match="move must be a Lay"):
            judge(view, Cell(0, 1))


def test_pairs_are_reviewed_as_a_game_is():
    game = played(ClassicState.start(), 2, moves=6)
    assert review(game) == ()  # its first deal is in progress
    whole = review(game.moves())
    assert [each.played.move for each in whole] == [move for _, move in game.moves()]
    as_seen = ((state.seen_by(1), str(move)) for state, move in game.moves() if state.player == 1)
    assert review(as_seen) == tuple(each for each in whole if each.player == 1)
    assert review([]) == ()


@pytest.mark.parametrize("wrong", ["5H", 5, None, ClassicState.start(), [1], [(1, 2)], [(1, 2, 3)]])
def test_review_refuses_what_is_not_pairs(wrong):
    with pytest.raises(TypeError, match="must be"):
        review(wrong)


@pytest.mark.parametrize("start", FOR_TWO)
def test_the_chances_before_a_deal_add_up(start):
    assert 0 < win_chance(start) < 1
    assert win_chance(start) + win_chance(start, seat=1) == pytest.approx(1)
    end = played(start).state
    assert [win_chance(end, seat) for seat in (end.winner, 1 - end.winner)] == [1, 0]
    with pytest.raises(CribError, match="seat must be from 0 to 1"):
        win_chance(start, 2)


@pytest.mark.parametrize("start", [*FOR_TWO, MugginsState.start()])
@pytest.mark.parametrize("moves", [0, 1, 7, 12, 21, 23, 27])
def test_with_a_player_to_move_the_chance_is_that_of_the_advice(start, moves):
    state, _ = played(start, 2, moves + 1).moves()[-1]
    seat, chance = state.player, advise(state)[0].win_chance
    view = state.seen_by(seat)
    assert win_chance(state, seat) == win_chance(view, seat) == chance
    assert win_chance(view, 1 - seat) == 1 - chance


def test_a_classic_chance_tells_no_seat_of_the_others_hand():
    state = played(ClassicState.start(), 1, 3).state
    waiting = 1 - state.player
    for position, seat in product([state, state.seen_by(waiting)], [0, 1]):
        if (position, seat) != (state, state.player):
            with pytest.raises(CribError, match=f"known only to player {state.player}, who is"):
                win_chance(position, seat)


@pytest.mark.parametrize("kind", [EliminatorState, ClassicState])
def test_a_lead_is_a_better_chance(kind):
    chances = [win_chance(kind.start(scores=(ours, 90))) for ours in (40, 70, 90, 110)]
    assert chances == sorted(set(chances))


def test_a_view_between_deals_has_the_states_chance():
    start = ClassicState.start(dealer=1, scores=(100, 95))
    assert win_chance(start.seen_by(1)) == win_chance(start)


@pytest.mark.parametrize("start", FOR_THREE)
def test_there_is_no_chance_for_three(start):
    with pytest.raises(CribError, match="only for two players, not 3"):
        win_chance(start)
