import json
import pickle
from itertools import pairwise
from random import Random

import pytest

from cribscore import Card, CribError
from cribscore._variants import VARIANTS
from cribscore.classic import Lay
from cribscore.encoding import move_to_action, observe, rewards
from tests.playing import played
from tests.published import DATA

pyspiel = pytest.importorskip("pyspiel")
import cribscore.adapters.openspiel  # noqa: E402, F401

games = pytest.mark.parametrize(
    ("name", "params"),
    [
        ("boardless", {}),
        ("boardless", {"touching": True, "dealer_lines": "rows", "four_card_flush": True}),
        *(("eliminator", {"players": n, "target": 40, "starter_jack": True}) for n in (1, 2, 3, 4)),
        *(("classic", {"players": n, "target": 12, "knobs": False}) for n in (2, 3, 4)),
    ],
)


@games
def test_random_simulations_with_serialisation(name, params):
    game = pyspiel.load_game(f"cribscore_{name}", params)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_the_games_and_states_that_the_first_release_pickled_open():
    saved = pickle.loads((DATA / "saved" / "openspiel-0.1.0.pickle").read_bytes())
    assert [len(state.history()) for _, state in saved] == [20, 56]
    for game, state in saved:
        again = game.new_initial_state()
        for action in state.history():
            again.apply_action(action)
        assert (again.position, again.legal_actions()) == (state.position, state.legal_actions())


@games
def test_a_game_follows_the_core_step_for_step(name, params):
    ours = played(VARIANTS[name].state.start(VARIANTS[name].rules(**params)), 1)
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


def test_the_compiled_mcts_works_through_mcts_search_and_evaluate_bots():
    game = pyspiel.load_game("cribscore_eliminator(target=10)")
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bots = [pyspiel.MCTSBot(game, evaluator, 2, 3, 10, False, seed, False) for seed in (1, 2)]
    state = next(state for state in walk(game, 1) if not state.is_chance_node())
    assert bots[0].mcts_search(state).best_child().action in state.legal_actions()
    assert sorted(pyspiel.evaluate_bots(game.new_initial_state(), bots, 1)) == [-1, 1]


def walk(game, seed):
    """Every state of a random game."""
    state, rng = game.new_initial_state(), Random(seed)
    yield state
    while not state.is_terminal():
        yield (state := state.child(rng.choice(state.legal_actions())))


def reached(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


@pytest.mark.parametrize("name", VARIANTS)
def test_the_observer_takes_its_type_by_name(name):
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(f"cribscore_{name}")
    state = reached(game, [0, 1])
    for recall, text in ((False, state.observation_string), (True, state.information_state_string)):
        kind = pyspiel.IIGObservationType(perfect_recall=recall)
        for observer in (game.make_py_observer(iig_obs_type=kind), make_observation(game, kind)):
            assert observer.string_from(state, 1) == text(1) != ""
    with pytest.raises(CribError, match="no parameters"):
        game.make_py_observer(params={"a": 1})


def test_only_classic_has_imperfect_information():
    knows = {
        name: pyspiel.load_game(f"cribscore_{name}").get_type().information for name in VARIANTS
    }
    imperfect = pyspiel.GameType.Information.IMPERFECT_INFORMATION
    assert [name for name in knows if knows[name] == imperfect] == ["classic"]


def classic_observer(game, public, whose, recall=False):
    whose = getattr(pyspiel.PrivateInfoType, whose)
    kind = pyspiel.IIGObservationType(public_info=public, perfect_recall=recall, private_info=whose)
    return game.make_py_observer(kind)


def test_a_players_cards_are_not_passed_off_as_public():
    game = pyspiel.load_game("cribscore_classic(players=3,target=10)")
    public = classic_observer(game, True, "NONE")
    private = classic_observer(game, False, "SINGLE_PLAYER")
    assert public.tensor is private.tensor is None
    for state in walk(game, 1):
        (text,) = {public.string_from(state, seat) for seat in range(3)}
        own = json.loads(private.string_from(state, 1))
        assert own.keys() == {"seat", "hand", "thrown", "legal_moves"}
        assert json.loads(text) | own == state.position.seen_by(1).to_dict()


@pytest.mark.parametrize(
    "kind", [(True, "ALL_PLAYERS"), (True, "NONE", True), (False, "SINGLE_PLAYER", True)]
)
def test_observers_that_classic_lacks_are_refused(kind):
    with pytest.raises(CribError, match="one player sees"):
        classic_observer(pyspiel.load_game("cribscore_classic"), *kind)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("boardless", marks=pytest.mark.slow),
        "eliminator(target=10)",
        "classic(target=5)",
    ],
)
def test_openspiel_writes_a_playthrough(name):
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    text = playthrough(f"cribscore_{name}", None, seed=1)
    assert "IsTerminal() = True" in text
    assert ("PublicObservationString()" in text) == name.startswith("classic")


def told(state, seat):
    texts = state.information_state_string(seat), state.observation_string(seat)
    return *texts, state.observation_tensor(seat)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_resampled_state_is_a_real_game_that_looks_the_same(players):
    game = pyspiel.load_game("cribscore_classic", {"players": players, "target": 20})
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    for at, state in enumerate([*walk(game, 1)][8::5]):
        seat = at % players
        other = state.resample_from_infostate(seat, sampler)
        assert told(other, seat) == told(state, seat)
        assert other.position == reached(game, other.history()).position
        if at == 0:
            assert told(other, 1) != told(state, 1)


def test_resampling_a_game_that_hides_nothing_copies_it():
    state = reached(pyspiel.load_game("cribscore_boardless"), [0, 1])
    other = state.resample_from_infostate(0, Random(1).random)
    assert (other.position, other.history()) == (state.position, [0, 1])
    assert other is not state


def test_recall_is_perfect():
    game = pyspiel.load_game("cribscore_classic(target=30)")
    states = list(walk(game, 2))
    for seat in (0, 1):
        known = [state.information_state_string(seat) for state in states]
        assert all(new.startswith(f"{old}\n") for old, new in pairwise(known))
    # A throw is known only to the one who made it.
    deal = [*range(0, 48, 4)]
    ends = [reached(game, [*deal, move_to_action(Lay(throw))]) for throw in ("AC 3C", "AC 5C")]
    assert told(ends[0], 0) == told(ends[1], 0)
    assert '"move":"AC 3C"' in ends[0].information_state_string(1)
    assert states[-1].position.round > 1


@pytest.mark.parametrize(
    "rules",
    [
        "target=5",
        *(pytest.param(f"players={n}", marks=pytest.mark.slow) for n in (2, 3, 4)),
    ],
)
def test_openspiels_ismcts_plays_to_the_end(rules):
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    game, rng = pyspiel.load_game(f"cribscore_classic({rules})"), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 3, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert (max(state.returns()), sum(state.returns())) == (1, 0)


def test_classics_losers_pay_the_winners_equally():
    games = [pyspiel.load_game("cribscore_classic", {"players": n}) for n in (2, 3, 4)]
    assert [game.min_utility() for game in games] == [-1, -0.5, -1]
