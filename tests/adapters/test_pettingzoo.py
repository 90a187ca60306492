import re
from functools import partial
from random import Random

import pytest

from cribscore import CribError, Game, IllegalMoveError
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.encoding import move_to_action, observe, rewards
from tests.classic.tables import dealt
from tests.playing import played

pytest.importorskip("pettingzoo")
from pettingzoo import test as suite

from cribscore.adapters.pettingzoo import env

# PettingZoo gives these two hints for every game with an action mask that is not one of its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)
starts = pytest.mark.parametrize(
    "start",
    [
        BoardlessState.start(),
        BoardlessState.start(BoardlessRules(touching=True, dealer_lines="rows"), dealer=1),
        *(EliminatorState.start(EliminatorRules(players=n, target=61)) for n in (1, 2, 3, 4)),
        *(ClassicState.start(ClassicRules(players=n, target=15)) for n in (2, 3, 4)),
    ],
)


@starts
def test_pettingzoos_own_suites(start):
    suite.api_test(env(start), num_cycles=100)
    suite.seed_test(partial(env, start), num_cycles=100)
    suite.render_test(partial(env, start))


@starts
def test_a_seeded_episode_is_the_seeded_game(start):
    table, game, rng, paid = env(start, "ansi"), Game(start, 5), Random(1), {}
    table.reset(seed=4)
    table.reset(seed=5)
    for agent in table.agent_iter():
        seen, paid[agent], done, _, _ = table.last()
        state = game.state
        assert (table.unwrapped.position, done) == (state, state.is_over)
        hides_cards = isinstance(state, ClassicState) and not done
        assert (table.render() == str(state)) is not hides_cards
        assert seen["observation"].tolist() == pytest.approx(observe(state, int(agent[-1])))
        assert list(seen["action_mask"].nonzero()[0]) == list(
            map(move_to_action, state.legal_moves())
        )
        move = None if done else rng.choice(state.legal_moves())
        table.step(move and move_to_action(move))
        if move:
            assert agent == f"player_{state.player}"
            game.play(move)
    assert tuple(paid[agent] for agent in table.possible_agents) == rewards(game.state)


def test_an_illegal_action_changes_nothing():
    table = env(BoardlessState.start())
    table.reset(seed=1)
    before = table.unwrapped.position
    with pytest.raises(IllegalMoveError):
        table.step(40)
    assert table.unwrapped.position is before
    assert not table.observe("player_0")["action_mask"].any()


def test_an_agent_observes_nothing_of_the_other_hand():
    seen = []
    for other in ("5C TD QH AS 4H 6D", "2C 2D 3H 3S JH JD"):
        table = env(dealt("7C 7D 8H KS 9C 9D", other))
        table.reset(seed=1)
        seen.append([{k: v.tolist() for k, v in table.observe(a).items()} for a in table.agents])
    assert [one == other for one, other in zip(*seen, strict=True)] == [True, False]


def test_a_function_chooses_each_episodes_start():
    def start(rng):
        return ClassicState.start(scores=[rng.randrange(100), 0])

    table, scores = env(start), []
    for seed in (1, None, 1):
        table.reset(seed=seed)
        scores.append(table.unwrapped.position.scores[0])
    assert scores[0] == scores[2] == Random(1).randrange(100) != scores[1]
    suite.api_test(table, num_cycles=20)


def test_a_function_must_keep_to_one_game():
    kinds = iter([ClassicState, BoardlessState])
    with pytest.raises(CribError, match="keep to one game"):
        env(lambda rng: next(kinds).start()).reset()


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("mode", ["ansi", "human"])
def test_a_render_shows_only_the_cards_that_every_seat_has_seen(players, mode, capsys):
    table, rng = env(ClassicState.start(ClassicRules(players=players, target=40)), mode), Random(1)
    table.reset(seed=1)
    while not (state := table.unwrapped.position).is_over:
        text = table.render() or capsys.readouterr().out
        face_up = {
            str(card) for card in [state.starter, *(card for _, card in state.played)] if card
        }
        assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text)) == face_up
        assert text.strip().endswith(str(state).splitlines()[-1])  # whose turn it is
        table.step(move_to_action(rng.choice(state.legal_moves())))
    assert state.round > 1


def test_the_order_of_calls_is_enforced():
    table = env(BoardlessState.start())
    for early in (table.last, lambda: table.agents, lambda: table.agent_selection):
        with pytest.raises(AttributeError, match="before reset"):
            early()
    assert str(table) == "cribscore_boardless_v0"


def test_refusals():
    with pytest.raises(CribError, match="render_mode"):
        env(BoardlessState.start(), "rgb_array")
    with pytest.raises(CribError, match="finished"):
        env(played(BoardlessState.start()).state)
