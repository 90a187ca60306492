"""The arrays must be the numbers of `encoding`, and the games those of the states."""

import json
import pickle
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from itertools import count, repeat
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import CribError, IllegalMoveError
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.encoding import action_to_move, move_to_action, observe, rewards
from tests.classic.tables import dealt
from tests.game.test_interruptions import interrupted
from tests.playing import played
from tests.published import DATA

np = pytest.importorskip("numpy")
from cribscore import vector  # noqa: E402
from cribscore.vector import VectorEnv, legal_masks, observe_many  # noqa: E402

starts = pytest.mark.parametrize(
    "start",
    [
        BoardlessState.start(),
        BoardlessState.start(BoardlessRules(touching=True, dealer_lines="rows"), dealer=1),
        *(EliminatorState.start(EliminatorRules(players=n, target=35)) for n in (1, 3)),
        *(ClassicState.start(ClassicRules(players=n, target=15)) for n in (2, 3, 4)),
    ],
)
CLASSIC = ClassicState.start()


def random_actions(step, rng):
    return [rng.choice(mask.nonzero()[0]) for mask in step.masks]


def plain_rows(states):
    """From copies, which hold nothing that the states have remembered along the way."""
    copies = pickle.loads(pickle.dumps(states))
    return np.array([observe(state, state.player) for state in copies], np.float32)


def legal_actions(masks):
    return [mask.nonzero()[0].tolist() for mask in masks]


@starts
def test_a_batch_has_the_numbers_of_observe(start):
    states = list(played(start, 1).states())
    movers = [state for state in states if state.player is not None]
    views, rows = [state.seen_by(state.player) for state in movers], plain_rows(movers)
    assert observe_many(movers).dtype == np.float32
    assert np.array_equal(observe_many(iter(views)), rows)
    assert np.array_equal(observe_many(movers * 30), np.tile(rows, (30, 1)))  # several blocks
    for positions in (states, [state.seen_by(0) for state in states]):
        wanted = [list(map(move_to_action, each.legal_moves())) for each in positions]
        assert legal_actions(legal_masks(positions)) == wanted


@starts
def test_the_games_are_played_by_the_states(start):
    env, rng, chance, ended = VectorEnv(start, 3, seed=7), Random(1), Random(7), 0
    step, states = env.reset(), [start.sample(chance) for _ in range(3)]
    while ended < 4:
        actions = random_actions(step, rng)
        step = env.step(np.array(actions))
        moved = [s.play(action_to_move(s, a)) for s, a in zip(states, actions, strict=True)]
        moved = [state.sample(chance) for state in moved]
        states = [start.sample(chance) if state.is_over else state for state in moved]
        assert env.states == tuple(states)
        assert step.done.tolist() == [state.is_over for state in moved]
        assert np.array_equal(step.rewards, np.array(list(map(rewards, moved)), np.float32))
        assert step.ended == tuple(state if state.is_over else None for state in moved)
        assert step.players.tolist() == [state.player for state in states]
        assert np.array_equal(step.observations, observe_many(states))
        assert np.array_equal(step.masks, legal_masks(states))
        ended += step.done.sum()


@pytest.mark.parametrize("starter", ["5H", "JH"])
@pytest.mark.parametrize("dealer", [0, 1])
@pytest.mark.parametrize("options", [{}, {"four_card_flush": True, "dealer_lines": "rows"}])
def test_boardless_scores_kept_card_by_card_are_the_whole_count(starter, dealer, options):
    for seed in range(3):
        rng, start = Random(seed), BoardlessState.start(BoardlessRules(**options), dealer=dealer)
        assert start.scores == (0, 0)
        state = start.draw(starter)
        while not state.is_over:
            # Hearts come first, and lie together, to make flushes and knobs.
            cards = [card for card in state.drawable() if str(card.suit) == "H"]
            state = state.draw(rng.choice(cards or state.drawable()))
            nearest = sorted(state.legal_moves(), key=lambda cell: abs(cell.row * cell.col))
            state = state.play(rng.choice(nearest[: 1 + 4 * seed]))
            lines = state.lines(0), state.lines(1)
            assert state.scores == tuple(sum(line.score.total for line in own) for own in lines)


def test_no_row_tells_of_the_other_hand():
    others = "5C TD QH AS 4H 6D", "2C 2D 3H 3S JH JD"
    one, two = observe_many(dealt(other, "7C 7D 8H KS 9C 9D") for other in others)
    three, four = observe_many(dealt("7C 7D 8H KS 9C 9D", other) for other in others)
    assert [np.array_equal(one, two), np.array_equal(three, four)] == [True, False]


def test_a_steps_arrays_are_the_callers_own():
    env = VectorEnv(CLASSIC, 2, seed=0)
    first = env.reset()
    kept = json.dumps(first.to_dict())
    second = env.step(first.masks.argmax(axis=1))
    for array in second.observations, second.masks, second.players, second.rewards, second.done:
        array[...] = 1
    assert json.dumps(first.to_dict()) == kept
    assert np.array_equal(env.step(legal_masks(env.states).argmax(axis=1)).done, [False, False])
    assert (repr(env), repr(first)) == (
        "<VectorEnv: 2 games of classic>",
        "<VectorStep: 2 games, 0 done>",
    )


@pytest.mark.parametrize("wrong", [40, 81, -1, 2**70])
def test_an_illegal_action_names_its_game_and_changes_nothing(wrong):
    env, twin = (VectorEnv(BoardlessState.start(), 3, seed=1) for _ in range(2))
    env.reset(), twin.reset()
    for actions in ([0, 0, wrong], np.array([0, 0, wrong])):
        with pytest.raises(IllegalMoveError, match=r"^game 2\b") as caught:
            env.step(actions)
        assert wrong != 40 or str(caught.value.move) == "0,0"
    assert env.states == twin.states
    assert env.step([1, 2, 3]).to_dict() == twin.step([1, 2, 3]).to_dict()


def test_a_pickled_env_goes_on_in_the_same_way():
    env = VectorEnv(EliminatorState.start(), 2, seed=0)
    actions = env.reset().masks.argmax(axis=1)
    copy = pickle.loads(pickle.dumps(env))
    assert copy.step(actions).to_dict() == env.step(actions).to_dict()
    assert copy.reset().to_dict() == env.reset().to_dict()


def stepped_env():
    """An environment and its step, just as a game has ended. Each release pickled the two."""
    env = VectorEnv(BoardlessState.start(), 2, seed=7)
    step = env.reset()
    while not step.done.any():
        step = env.step(step.masks.argmax(axis=1))
    return env, step


@pytest.mark.parametrize("release", ["0.3.0", "0.4.0"])
def test_a_release_s_pickled_env_and_step_open_whole(release):
    env, step = pickle.loads((DATA / "saved" / f"vector-{release}.pickle").read_bytes())
    fresh_env, fresh_step = stepped_env()
    if release == "0.3.0":  # its steps kept no states
        fresh_step = replace(fresh_step, ended=(None, None))
    assert step.to_dict() == fresh_step.to_dict()
    actions = step.masks.argmax(axis=1)
    assert env.step(actions).to_dict() == fresh_env.step(actions).to_dict()


def test_no_seed_gives_new_cards_and_reset_takes_one():
    env, other = VectorEnv(CLASSIC, 4), VectorEnv(CLASSIC, 4)
    assert env.reset().to_dict() != other.reset().to_dict()
    seeded = VectorEnv(CLASSIC, 4, seed=0)
    assert env.reset(0).to_dict() == other.reset(seed=0).to_dict() == seeded.reset().to_dict()
    assert env.reset().to_dict() == seeded.reset().to_dict() != other.reset(0).to_dict()
    with pytest.raises(CribError, match="seed must be from 0"):
        env.reset(-1)


@pytest.mark.parametrize("change", ["step", "reset"])
def test_a_retry_after_ctrl_c_goes_on_as_if_there_had_been_none(change):
    def call(env):
        return env.step(actions) if change == "step" else env.reset()

    last_cards = [played(BoardlessState.start(), seed, 22 + seed).state for seed in (0, 1)]
    begun = VectorEnv(lambda rng: rng.choice(last_cards), 2, seed=4)
    actions = begun.reset().masks.argmax(axis=1)
    assert deepcopy(begun).step(actions).done.tolist() in ([True, False], [False, True])
    calm = deepcopy(begun)
    call(calm)
    wanted, retries = (calm.states, calm.reset().to_dict()), 0
    for at in count(step=7):
        env = deepcopy(begun)
        if not interrupted(call, env, at, vector.__file__):
            break
        if env.states == begun.states:  # or else it came as the finished call returned
            retries += 1
            call(env)
        assert (env.states, env.reset().to_dict()) == wanted
    assert retries >= at // 7 - 1 > 20


@starts
def test_given_seats_any_position_can_be_observed(start):
    states = played(start, 1).states()[-40:]
    seats = [at % start.num_players for at in range(len(states))]
    rows = np.array(list(map(observe, states, seats)), np.float32)
    views = [state.seen_by(seat) for state, seat in zip(states, seats, strict=True)]
    assert np.array_equal(observe_many(states, seats=seats), rows)
    assert np.array_equal(observe_many(views, seats=np.array(seats)), rows)
    for seat in 0, np.int64(start.num_players - 1):
        wanted = np.array([observe(state, seat) for state in states], np.float32)
        assert np.array_equal(observe_many(states, seats=seat), wanted)


def test_a_function_is_called_once_for_each_game():
    numbers = count(1)
    env = VectorEnv(
        lambda rng: EliminatorState.start(EliminatorRules(target=next(numbers))), 3, seed=0
    )
    step = env.reset()
    assert [state.rules.target for state in env.states] == [1, 2, 3]
    while not step.done.any():
        step = env.step(step.masks.argmax(axis=1))
    assert next(numbers) == 4 + step.done.sum()


def test_no_game_moves_if_the_function_fails():
    given = [ClassicState.start(ClassicRules(target=1))] * 2
    env = VectorEnv(lambda rng: given.pop() if given else BoardlessState.start(), 2, seed=0)
    step = env.reset()
    with pytest.raises(CribError, match="keep to one game"):  # noqa: PT012
        while True:
            before = env.states
            step = env.step(step.masks.argmax(axis=1))
    assert env.states == before


def test_a_game_that_ends_before_its_first_move_is_dealt_again():
    state = ClassicState.start(scores=[119, 0]).sample(Random(1))
    for _ in range(2):
        state = state.play(state.legal_moves()[0])
    assert not VectorEnv(state, 100, seed=0).reset().done.any()  # one cut in 13 wins
    last = EliminatorState.from_rows("5H / 5D / 5C / 5S", scores=[120, 0]).play("1111")
    with pytest.raises(CribError, match="before anyone moved"):
        VectorEnv(last, 1).reset()


@pytest.mark.parametrize("function", [observe_many, legal_masks])
def test_out_is_filled_whatever_its_strides(function):
    states = [CLASSIC.sample(Random(seed)) for seed in range(3)]
    wanted = function(states)
    buffer = np.ones((3, 2, wanted.shape[1]), wanted.dtype)
    for out in (np.ones_like(wanted), np.ones_like(wanted, order="F"), buffer[:, 1]):
        assert function(states, out=out) is out
        assert np.array_equal(out, wanted)
    assert buffer[:, 0].all()
    assert function([]).shape == (0, 0)
    assert function([], out=wanted[:0]).shape == (0, wanted.shape[1])


MOVER = CLASSIC.sample(Random(1))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: observe_many([MOVER, CLASSIC]), IllegalMoveError, "position 1: nobody moves"),
        (lambda: observe_many([MOVER.seen_by(0)]), IllegalMoveError, "another seat's view"),
        (lambda: observe_many([MOVER.seen_by(0)], seats=1), CribError, "0: player 0's view"),
        (lambda: observe_many([MOVER] * 2, seats=[0, 2]), CribError, "1: a seat must be from"),
        (lambda: observe_many([MOVER] * 2, seats=[0]), CribError, "1 seat for 2 positions"),
        (lambda: observe_many([MOVER], seats="0"), TypeError, "a seat must be a whole number"),
        (lambda: observe_many([MOVER], seats=np.zeros(1)), TypeError, "a whole number"),
        (lambda: observe_many(MOVER), TypeError, "a list of states"),
        (lambda: observe_many(repeat(MOVER)), CribError, "more than 1,000,000"),
        (lambda: legal_masks([MOVER, None]), TypeError, "position 1 must be"),
        (lambda: legal_masks([MOVER, BoardlessState.start()]), CribError, "1 is of boardless"),
        (lambda: observe_many([MOVER], out=np.zeros((1, 636))), TypeError, "hold float32"),
        (lambda: legal_masks([MOVER], out=np.zeros(1378, bool)), CribError, r"\(1, 1378\)"),
        (lambda: legal_masks([MOVER], out=np.broadcast_to(True, (1, 1378))), CribError, "read-"),
        (lambda: VectorEnv(CLASSIC, 0), CribError, "from 1 to 100,000"),
        (lambda: VectorEnv(CLASSIC, 100_001), CribError, "from 1 to 100,000"),
        (lambda: VectorEnv(CLASSIC, 1, seed=-1), CribError, "seed"),
        (lambda: VectorEnv(ClassicState, 1), TypeError, "start must be"),
        (lambda: VectorEnv(MOVER.seen_by(1), 1), TypeError, "start must be"),
        (lambda: VectorEnv(lambda rng: None, 1).reset(), TypeError, "what start returns"),
        (lambda: VectorEnv(played(BoardlessState.start()).state, 1), CribError, "finished"),
        (lambda: VectorEnv(CLASSIC, 1).step([0]), CribError, "call reset first"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2)
ARRAYS = st.builds(
    lambda shape, dtype, value: np.full(shape, value).astype(dtype),
    st.sampled_from([(), (0,), (2,), (2,), (2, 1), (2, 81), (2, 1457)]),
    st.sampled_from(["i1", "u8", ">i4", "f4", ">f4", "?", "O", "U2", "c8", "m8[ns]", "V8"]),
    st.integers(-1, 82),
)
JUNK = (
    SCALARS
    | ARRAYS
    | st.lists(SCALARS | ARRAYS, max_size=3)
    | st.sampled_from([b"\0\0", {0: 1, 1: 2}, {1, 2}, range(10**30), np.ndarray, print, np.int8(1)])
)


@given(junk=JUNK)
def test_junk_is_refused_cleanly(junk):
    start = BoardlessState.start()
    env = VectorEnv(start, 2, seed=0)
    env.reset()
    for call in (
        lambda: observe_many(junk),
        lambda: observe_many(env.states, out=junk),
        lambda: legal_masks(env.states, out=junk),
        lambda: legal_masks([], out=junk),
        lambda: VectorEnv(lambda rng: junk, 1).reset(),
        lambda: VectorEnv(start, junk, seed=junk),
        lambda: env.step(junk),
    ):
        before = env.states
        try:
            call()
        except (CribError, TypeError):
            assert env.states == before


@pytest.mark.slow
def test_the_example_trains_and_plays():
    script = Path(__file__).parent.parent / "examples" / "train_policy.py"
    command = [sys.executable, script, "--updates", "2", "--deals", "2"]
    assert b"4 games" in subprocess.check_output(command)
