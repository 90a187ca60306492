import pickle

import pytest

from cribscore import Card, CribError
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.encoding import move_to_action, observe, rewards
from tests.playing import played

pyspiel = pytest.importorskip("pyspiel")
import cribscore.adapters.openspiel  # noqa: E402, F401

games = pytest.mark.parametrize(
    ("name", "params"),
    [
        ("boardless", {}),
        ("boardless", {"touching": True, "dealer_lines": "rows", "four_card_flush": True}),
        *(("eliminator", {"players": n, "target": 40, "starter_jack": True}) for n in (1, 2, 3, 4)),
    ],
)


@games
def test_random_simulations_with_serialisation(name, params):
    game = pyspiel.load_game(f"cribscore_{name}", params)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@games
def test_a_game_follows_the_core_step_for_step(name, params):
    boardless = name == "boardless"
    kind, rules = (
        (BoardlessState, BoardlessRules) if boardless else (EliminatorState, EliminatorRules)
    )
    ours = played(kind.start(rules(**params)), 1)
    game = pickle.loads(pickle.dumps(pyspiel.load_game(f"cribscore_{name}", params)))
    state = game.new_initial_state()
    for position, step in zip(ours.states(), ours.history, strict=False):
        assert state.position == position
        assert state.observation_tensor(0) == pytest.approx(observe(position, 0))
        if isinstance(step, Card):
            cards = position.drawable()
            assert state.chance_outcomes() == [(card.index, 1 / len(cards)) for card in cards]
        action = step.index if isinstance(step, Card) else move_to_action(step)
        assert state.action_to_string(action) == str(step)
        state = state.child(action)
    assert (state.is_terminal(), tuple(state.returns())) == (True, rewards(ours.state))
    assert pickle.loads(pickle.dumps(state)).position == ours.state


@pytest.mark.parametrize("name", ["cribscore_boardless", "cribscore_eliminator(target=50)"])
def test_openspiels_mcts_plays_to_the_end(name):
    import numpy as np
    from open_spiel.python.algorithms import evaluate_bots, mcts

    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert sorted(evaluate_bots.evaluate_bots(game.new_initial_state(), [bot, bot], rng)) == [-1, 1]


def test_a_rule_out_of_range_is_refused():
    with pytest.raises(CribError, match="players"):
        pyspiel.load_game("cribscore_eliminator", {"players": 5})
