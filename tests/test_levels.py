"""The levels of difficulty: what they are, how they err, and that each is a step up."""

import pickle
import random
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import CribError, Game, IllegalMoveError
from cribscore.advice import advise
from cribscore.arena import run_match, self_play
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot, greedy_bot, level_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorState
from tests import strategies
from tests.playing import played
from tests.test_arena import Toss

every_game = pytest.mark.parametrize(
    "start",
    [BoardlessState.start(), EliminatorState.start(), ClassicState.start()],
    ids=["boardless", "eliminator", "classic"],
)
classic_starts = st.builds(
    ClassicRules,
    players=st.integers(2, 4),
    target=st.sampled_from([121, 61, 5, 1]),
    four_card_flush=st.booleans(),
    knobs=st.booleans(),
    starter_jack=st.booleans(),
).map(ClassicState.start)


def test_the_top_level_is_the_expert():
    assert level_bot(5) is expert_bot


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_level_is_a_value_with_a_name(level):
    bot = level_bot(level)
    assert pickle.loads(pickle.dumps(bot)) == bot != level_bot(level % 4 + 1)
    assert b"_LevelBot" not in pickle.dumps(bot)
    assert (repr(bot), bot.__name__) == (f"level_bot({level})", f"level{level}")


def test_bad_arguments():
    for level in (0, 6, -1, 10**400):
        with pytest.raises(CribError, match="level must be from 1 to 5"):
            level_bot(level)
    for level in ("1", 1.5, None, True, [1]):
        with pytest.raises(TypeError, match="level must be"):
            level_bot(level)
    with pytest.raises(TypeError, match="rng must be"):
        level_bot(1)(Game(BoardlessState.start(), 1).state, None)
    with pytest.raises(TypeError, match="state must be one of"):
        level_bot(1)(Toss(), Random())
    with pytest.raises(IllegalMoveError):
        level_bot(1)(BoardlessState.start(), Random())


@given(strategies.starts() | classic_starts, strategies.seeds, st.integers(1, 4))
@strategies.few
def test_levels_play_legally_and_by_their_rng_alone_under_any_rules(start, seed, level):
    game, bot, shared = played(start, seed, seed % 9), level_bot(level), random.getstate()
    for _ in range(4):
        if not game.state.is_over:
            move = bot(game.state, Random(seed))
            assert move == bot(game.state, Random(seed))
            game.play(move)
    assert random.getstate() == shared


@pytest.mark.parametrize("players", [3, 4])
def test_a_level_sees_no_more_than_its_seat(players):
    start = ClassicState.start(ClassicRules(players=players, target=15))
    for state, _ in next(self_play(start, level_bot(2), games=1, seed=0)).moves():
        view = state.seen_by(state.player)
        assert level_bot(1)(state, Random(1)) == level_bot(1)(view, Random(1))


def test_a_good_player_does_not_throw_away_a_win_for_points():
    traps, rng = 0, Random(1)
    for game in self_play(EliminatorState.start(scores=(100, 100)), random_bot, games=7, seed=0):
        for state, _ in game.moves():
            best, *others = advise(state)
            losing = [each for each in others if each.win_chance < best.win_chance - 0.5]
            if any(each.margin > best.margin - 1 for each in losing):
                traps += 1
                chosen = {level_bot(4)(state, rng) for _ in range(10)}
                assert not chosen & {each.move for each in losing}
    assert traps >= 2


@cache
def errors(start, level):
    """For each move of some games, the points that it lost and the most that a move could."""
    found = []
    for game in self_play(start, level_bot(level), games=10, seed=0):
        for state, move in game.moves():
            ranked = advise(state)
            losses = {each.move: ranked[0].margin - each.margin for each in ranked}
            found.append((losses[move], max(losses.values())))
    return found


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_an_error_is_more_often_a_near_miss_than_a_blunder(start, level):
    kinds = Counter(
        "near miss" if lost <= 2 else "blunder" if lost >= 6 else "mistake"
        for lost, _ in errors(start, level)
        if lost > 0
    )
    assert kinds["near miss"] > max(1.5 * kinds["blunder"], 10)
    # The same, with the size of an error judged by how much there was to lose.
    shares = [lost / worst for lost, worst in errors(start, level) if lost > 0 and worst >= 4]
    assert sum(share < 1 / 3 for share in shares) > sum(share > 2 / 3 for share in shares)


@pytest.mark.slow
@every_game
def test_each_level_loses_fewer_points_than_the_one_below(start):
    means = [fmean(lost for lost, _ in errors(start, level)) for level in (1, 2, 3, 4)]
    assert all(below > above > 0 for below, above in pairwise(means))


@pytest.mark.slow
@every_game
def test_a_beginner_loses_to_greedy(start):
    assert run_match(start, [level_bot(1), greedy_bot], deals=60).win_rates[0] < 0.5
