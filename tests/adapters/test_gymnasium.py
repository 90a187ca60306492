"""One learner against a bot, in Gymnasium."""

import warnings
from random import Random

import pytest

from cribscore import CribError
from cribscore.arena import BotError
from cribscore.boardless import BoardlessState, MugginsState
from cribscore.bots import planner_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState, ClassicView
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.encoding import move_to_action, observe, rewards

gymnasium = pytest.importorskip("gymnasium")
import numpy as np  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from cribscore.adapters.gymnasium import env  # noqa: E402

BOARDLESS, CLASSIC = BoardlessState.start(), ClassicState.start(ClassicRules(target=20))
starts = pytest.mark.parametrize(
    "start",
    [
        BOARDLESS,
        CLASSIC,
        *(EliminatorState.start(EliminatorRules(players=n, target=70)) for n in (1, 2, 3)),
        ClassicState.start(ClassicRules(players=4, target=20)),
    ],
)


def episode(game, seed=None):
    """Each position that the learner meets in random play, and the last reward."""
    rng, (observation, info) = Random(1), game.reset(seed=seed)
    positions, reward, is_over = [], 0.0, False
    while True:
        position, seat = game.position, game.seat
        positions.append(position)
        assert np.array_equal(observation, np.array(observe(position, seat), np.float32))
        legal = list(map(move_to_action, position.legal_moves()))
        assert np.flatnonzero(info["action_mask"]).tolist() == legal
        assert np.flatnonzero(game.action_masks()).tolist() == legal
        assert (is_over, reward) == (position.is_over, rewards(position)[seat])
        if is_over:
            return positions
        assert position.player == seat
        observation, reward, is_over, is_cut_short, info = game.step(rng.choice(legal))
        assert is_cut_short is False


@pytest.mark.parametrize("start", [BOARDLESS, EliminatorState.start(), ClassicState.start()])
def test_gymnasiums_own_checks_pass_without_a_warning(start):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env(start, random_bot))


@starts
def test_an_episode_is_a_game_as_the_encoding_gives_it(start):
    game = env(start, random_bot)
    first, second = episode(game, seed=3), episode(game)
    assert first != second
    assert [episode(game, seed=3), episode(game)] == [first, second]
    assert episode(env(start, random_bot)) != episode(env(start, random_bot))


def test_the_opponent_is_the_planner_unless_another_is_given():
    game = env(BOARDLESS, seat=0)
    game.reset(seed=1)
    (cell,) = [cell for cell in game.position.grid if (cell.row, cell.col) != (0, 0)]
    before = BOARDLESS.draw(game.position.starter).draw(game.position.grid[cell])
    assert cell is planner_bot(before, Random())


def test_the_seat_is_fixed_or_drawn_for_each_episode():
    def seats(game):
        return {(game.reset(seed=seed), game.seat)[1] for seed in range(30)}

    three = ClassicState.start(ClassicRules(players=3))
    assert (seats(env(three, random_bot)), seats(env(three, random_bot, seat=2))) == (
        {0, 1, 2},
        {2},
    )


def test_an_opponent_sees_only_its_view_and_its_generator_decides_no_card():
    made = []

    class Hungry:
        def __init__(self):
            made.append(self)

        def __call__(self, view, rng):
            assert type(view) is ClassicView
            rng.getrandbits(999)
            return view.legal_moves()[0]

    plain = env(CLASSIC, lambda view, rng: view.legal_moves()[0])
    game = env(CLASSIC, Hungry)
    assert [episode(game, 1), episode(game)] == [episode(plain, 1), episode(plain)]
    assert len(made) == 2


@starts
def test_an_illegal_action_loses_the_episode(start):
    game = env(start, random_bot)
    before, _ = game.reset(seed=1)
    while game.action_masks().all():  # as all 140 are in a full layout of Eliminator
        before, *_ = game.step(0)
    observation, *outcome, info = game.step(np.argmin(game.action_masks()))
    assert (outcome, info["action_mask"].any()) == ([-1, True, False], False)
    assert np.array_equal(observation, before)
    with pytest.raises(CribError, match="call reset first"):
        game.step(0)


def test_a_game_that_ends_before_the_learners_turn_is_dealt_again():
    game = env(EliminatorState.start(EliminatorRules(target=3)), random_bot, seat=1)
    assert all(len(episode(game, seed)) > 1 for seed in range(5))
    always = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H", scores=[120, 0])
    with pytest.raises(CribError, match="before the learner moved"):
        env(always, lambda *_: "1111/0", seat=1).reset()


def test_it_can_be_stepped_in_gymnasiums_vector_env():
    games = gymnasium.vector.SyncVectorEnv([lambda: env(CLASSIC, random_bot)] * 3)
    _, info = games.reset(seed=1)
    ended = 0
    for _ in range(40):
        _, earned, is_over, _, info = games.step(info["action_mask"].argmax(axis=1))
        assert np.array_equal(abs(earned), is_over)
        ended += is_over.sum()
    assert ended > 3


def begun(**options):
    game = env(BOARDLESS, **options)
    game.reset(seed=1)
    return game


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: env(BOARDLESS, seat=2), CribError, "seat must be from 0 to 1"),
        (lambda: env(BOARDLESS, "planner"), TypeError, "opponent must be a function"),
        (lambda: env(MugginsState.start()), TypeError, "no encoding"),
        (lambda: env(BOARDLESS).step(0), CribError, "call reset first"),
        (lambda: begun().step(81), CribError, "action must be from 0 to 80"),
        (lambda: begun().step(1.0), TypeError, "a whole number"),
        (lambda: begun(opponent=lambda *_: "0,0", seat=0), BotError, "opponent in seat 1 played"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
