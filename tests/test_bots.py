from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import Game, IllegalMoveError
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.eliminator import EliminatorState
from tests import strategies
from tests.playing import played

every_bot = pytest.mark.parametrize("bot", [random_bot, greedy_bot, planner_bot, expert_bot])


@every_bot
@given(strategies.starts(), strategies.seeds)
@strategies.few
def test_every_bot_plays_legally_and_repeatably_under_any_rules(bot, start, seed):
    game = played(start, seed, 7)
    for _ in range(6):
        if not game.state.is_over:
            move = bot(game.state, Random(seed))
            assert move is bot(game.state, Random(seed))
            game.play(move)


@every_bot
@pytest.mark.parametrize("start", [BoardlessState.start(), EliminatorState.start()])
def test_bots_need_a_player_to_move(bot, start):
    with pytest.raises(IllegalMoveError):
        bot(start, Random())


@given(strategies.starts(), strategies.seeds, st.integers(0, 20))
def test_greedy_takes_the_first_move_with_the_largest_lead(start, seed, moves):
    state = played(start, seed, moves).state
    if not state.is_over:
        scores = [state.play(move).scores for move in state.legal_moves()]
        leads = [2 * each[state.player] - sum(each) for each in scores]
        assert greedy_bot(state, Random()) is state.legal_moves()[leads.index(max(leads))]


def test_random_reaches_every_move():
    state, rng = Game(BoardlessState.start(), 1).state, Random(1)
    assert set(Counter(random_bot(state, rng) for _ in range(2000))) == set(state.legal_moves())


def test_the_planner_is_far_stronger_than_greedy_in_boardless():
    result = run_match(BoardlessState.start(), [planner_bot, greedy_bot], deals=30)
    assert result.win_intervals[0][0] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "deals"), [(BoardlessState.start(), 30), (EliminatorState.start(), 10)]
)
def test_the_expert_is_far_stronger_than_greedy(start, deals):
    assert run_match(start, [expert_bot, greedy_bot], deals=deals).win_intervals[0][0] > 0.6
