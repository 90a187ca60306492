"""What every game in the table must do. A game that only the tests know of runs here too."""

import copy
import json
import pickle
import re
from collections import Counter
from dataclasses import fields
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cribscore
from cribscore import DECK, CribError, Game, GameState, IllegalMoveError, RecordError, encoding
from cribscore._variants import VARIANTS, sides
from cribscore.advice import advise, review
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import expert_bot, greedy_bot, planner_bot, random_bot
from tests.guessing import GUESSING
from tests.playing import played

GAMES = [*VARIANTS.values(), GUESSING]
MUGGINS = VARIANTS["boardless"].muggins
COMMON = ["game", "rules", "player", "cards_due", "is_over", "scores", "winner", "legal_moves"]
BOTS = random_bot, greedy_bot, planner_bot, expert_bot


@pytest.fixture(params=[*GAMES, MUGGINS], ids=lambda variant: variant.name, scope="module")
def variant(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param is GUESSING:
            patch.setitem(VARIANTS, GUESSING.name, GUESSING)
        yield request.param


# Muggins has no encoding, and is no game of its own to the commands.
not_muggins = pytest.mark.parametrize("variant", GAMES, ids=lambda each: each.name, indirect=True)


def short_start(variant, players=2):
    """A start from which a game is soon over."""
    wanted = {"players": players, "target": 10}
    names = {field.name for field in fields(variant.rules)} & wanted.keys()
    return variant.state.start(variant.rules(**{name: wanted[name] for name in names}))


@pytest.fixture(scope="module")
def games(variant):
    """A finished game for each number of players."""
    return [played(short_start(variant, players), players) for players in variant.players]


@pytest.fixture(scope="module")
def states(games):
    """Every state that has a mover, the last of each game, and some with cards due."""
    return [
        state
        for game in games
        for at, state in enumerate(game.states())
        if not state.cards_due or at % 9 == 0
    ]


def views(states):
    return [state.seen_by(seat) for state in states for seat in range(state.num_players)]


def test_a_state_is_in_exactly_one_condition(states):
    for state in states:
        assert isinstance(state, GameState)
        assert (state.player is not None) + bool(state.cards_due) + state.is_over == 1
        assert bool(state.legal_moves()) == (state.player is not None)
        assert bool(state.drawable()) == bool(state.cards_due)
        assert (state.winner is not None) == state.is_over
        assert len(state.scores) == state.num_players
        for listed in (state.legal_moves(), state.drawable()):
            assert list(listed) == sorted(set(listed))


def test_states_and_views_are_values(states):
    for value in states + views(states[::5]):
        for same in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (same, hash(same), same.to_dict()) == (value, hash(value), value.to_dict())
        with pytest.raises(AttributeError):
            value.scores = ()


def test_a_moves_text_stands_for_it(variant, states):
    for state in states:
        for move in state.legal_moves()[::7]:
            assert variant.read_move(state, str(move)) == move
            assert state.play(str(move)) == state.play(move)


@not_muggins
def test_a_moves_number_stands_for_it(variant, states):
    for state in states:
        actions = list(map(encoding.move_to_action, state.legal_moves()))
        assert actions == sorted(set(actions))
        for move, action in list(zip(state.legal_moves(), actions, strict=True))[::7]:
            assert variant.move.parse(str(move)) == move == encoding.action_to_move(state, action)


def some_moves(variant, state):
    if variant is MUGGINS:
        return [-1, 0, 30, 31, *some_moves(VARIANTS["boardless"], BoardlessState.start())]
    actions = range(0, variant.encoding.actions, variant.encoding.actions // 20)
    return [encoding.action_to_move(state, action) for action in actions]


def test_an_illegal_move_is_carried_by_its_error(variant, states):
    for state in states[::4]:
        for move in some_moves(variant, state):
            if move not in state.legal_moves():
                with pytest.raises(IllegalMoveError) as caught:
                    state.play(str(move))
                assert pickle.loads(pickle.dumps(caught.value)).move == move


def test_classic_plays_cards_as_other_programs_have_them():
    start = VARIANTS["classic"].state.start()
    deal = [(rank, suit) for rank in range(1, 7) for suit in "HD"]
    game = Game(start.draw(*deal), seed=1)
    thrown = game.state.play("AH 2H")
    for cards in ([(1, "H"), {"rank": "2", "suit": "hearts"}], ["2H", "AH"]):
        assert game.state.play(cards) == thrown
    for move in ([(1, "H"), (2, "H")], "AD 2D", (5, "H"), cribscore.Card("5D")):
        game.play(move)
    assert [str(card) for _, card in game.state.played] == ["5H", "5D"]
    assert Game.from_json(game.to_json()).history == game.history


def test_wrong_types_are_type_errors(variant):
    start = short_start(variant)
    state = start.sample(Random(1))
    games = [game for game in GAMES if game.move is not variant.move]
    others = [played(short_start(game), moves=0).state for game in games]
    for move in (
        b"0,1",
        5.0 if variant is MUGGINS else 5,
        True,
        None,
        *[other.legal_moves()[0] for other in others[:-1]],
    ):
        with pytest.raises(TypeError):
            state.play(move)
    for call, argument in (
        (start.draw, 5), (start.sample, 5), (start.start, None), (start.from_dict, "{}"),
        (state.seen_by, "0"),
    ):  # fmt: skip
        with pytest.raises(TypeError):
            call(argument)


def test_a_draw_has_from_one_card_to_those_due(variant):
    start = short_start(variant)
    for cards in ((), [*DECK, DECK[0]][: start.cards_due + 1]):
        with pytest.raises(IllegalMoveError, match="at least one card and at most"):
            start.draw(*cards)


def test_sample_draws_as_a_seeded_game_does(variant):
    start = short_start(variant)
    assert all(start.sample(Random(seed)) == Game(start, seed).state for seed in range(5))


def test_dicts_survive_json(variant, states):
    for value in states + views(states):
        data = value.to_dict()
        assert list(data)[: len(COMMON)] == COMMON
        assert json.loads(json.dumps(data)) == data
        assert (data["game"], data["scores"]) == (variant.name, list(value.scores))
        assert data["legal_moves"] == list(map(str, value.legal_moves()))
        assert type(value).from_dict(data) == value


def test_a_dict_that_lacks_or_contradicts_a_field_is_refused(states):
    for value in (states[-2], states[-2].seen_by(0)):
        data = value.to_dict()
        damaged = [{k: v for k, v in data.items() if k != name} for name in data]
        damaged += [data | change for change in ({"seed": 1}, {"is_over": 0}, {"winner": 1})]
        for each in damaged:
            with pytest.raises(RecordError):
                type(value).from_dict(each)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 130)
    | st.sampled_from([10**30, 0.5, float("nan"), "", "5H", "5H 5D", "0,0", "play", "over"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key != "legal_moves":
            yield from places_in(value[key])


@given(rng=st.randoms(use_true_random=True), junk=JSON)
def test_any_damage_to_a_dict_is_a_record_error_or_another_position(states, rng, junk):
    state = rng.choice(states)
    value = rng.choice([state, state.seen_by(0)])
    data = value.to_dict()
    holder, key = rng.choice([rng.choice(list(places_in(data))), (data, rng.choice(list(data)))])
    holder[key] = junk
    try:
        other = type(value).from_dict(data)
    except RecordError:
        return
    assert json.dumps(other.to_dict()) == json.dumps(data)


def test_games_are_saved_pickled_and_undone(variant, games):
    for game in games:
        manual = Game.manual(game.start)
        for state, step in zip(game.states(), game.history, strict=False):
            (manual.draw if state.cards_due else manual.play)(str(step))
        for each in (game, manual):
            for same in (Game.from_json(each.to_json(), variant.state), copy.copy(each)):
                assert (same.history, same.states()) == (game.history, game.states())
        before, move = game.moves()[-1]
        again = pickle.loads(pickle.dumps(game))
        again.undo()
        assert again.state == before
        again.play(move)
        assert again.history == game.history


def test_any_state_can_start_a_saved_game(states):
    for state in states:
        assert Game.from_json(Game.manual(state).to_json()).state.to_dict() == state.to_dict()


@not_muggins
def test_observations_and_rewards(variant, states):
    sizes = set()
    for state in states[::3]:
        for seat in range(state.num_players):
            numbers = encoding.observe(state, seat)
            assert numbers == encoding.observe(state.seen_by(seat), seat)
            assert 0 <= min(numbers) <= max(numbers) <= 1
            sizes.add(len(numbers))
    assert len(sizes) == 1
    for state in states:
        won = [side == state.winner for side in sides(state)]
        assert [reward > 0 for reward in encoding.rewards(state)] == won
        assert state.num_players == 1 or sum(encoding.rewards(state)) == pytest.approx(0)


def test_bots_and_advice_need_only_the_movers_view(games):
    for game in games:
        state = game.moves()[-1][0]
        view, advice = state.seen_by(state.player), advise(state)
        for bot in BOTS:
            assert bot(state, Random(1)) == bot(view, Random(1)) in state.legal_moves()
        assert advice == advise(view)
        assert advice[0].move == expert_bot(view, Random())
        assert tuple(sorted(each.move for each in advice)) == state.legal_moves()
        chances = [each.win_chance for each in advice]
        if state.num_players == 2:
            assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)
        else:
            assert set(chances) == {None}


def test_bots_refuse_when_it_is_not_their_move(variant, games):
    game = games[-1]
    waiting = [game.start, game.state]
    if variant.hides_cards:
        state = game.moves()[0][0]
        waiting.append(state.seen_by((state.player + 1) % 2))
    for state in waiting:
        for ask in (*BOTS, lambda state, rng: advise(state)):
            with pytest.raises(IllegalMoveError):
                ask(state, Random())


def test_a_match_hands_out_views_and_a_review_spares_the_expert(variant):
    seen, games = set(), []

    def spy(view, rng):
        seen.add(type(view))
        return str(random_bot(view, rng))

    run_match(short_start(variant), [expert_bot, spy], deals=1, on_game=games.append)
    assert seen == {variant.view}
    for judgement, (state, move) in zip(review(games[0]), games[0].moves(), strict=True):
        assert (judgement.state, judgement.played.move) == (state.seen_by(state.player), move)
        assert json.loads(json.dumps(judgement.to_dict()))["played"]["move"] == str(move)
        assert judgement.chance_lost == judgement.best.win_chance - judgement.played.win_chance >= 0
        assert judgement.points_lost >= 0
        if judgement.player == 0:
            assert (judgement.played, judgement.points_lost) == (judgement.best, 0)


@not_muggins
def test_the_match_command_takes_the_game_and_its_flags(variant, cli):
    flags = ["--target", 10] if hasattr(variant.rules, "target") else []
    status, out, _ = cli("match", variant.name, "random", "greedy", "--deals", 1, *flags)
    assert (status, "2 games" in out) == (0, True)


@not_muggins
def test_pettingzoo_plays_it_to_the_end(variant):
    env = pytest.importorskip("cribscore.adapters.pettingzoo").env(short_start(variant))
    env.reset(seed=1)
    earned = Counter()
    for agent in env.agent_iter():
        observation, earned[agent], over, *_ = env.last()
        env.step(None if over else observation["action_mask"].argmax())
    assert sorted(earned.values()) == [-1, 1]


@not_muggins
def test_openspiel_plays_it_to_the_end(variant):
    pyspiel = pytest.importorskip("pyspiel")
    from cribscore.adapters import openspiel

    if f"cribscore_{variant.name}" not in pyspiel.registered_names():
        openspiel._register(variant)
    game = pyspiel.load_game(f"cribscore_{variant.name}", short_start(variant).to_dict()["rules"])
    assert ("IMPERFECT" in str(game.get_type().information)) == variant.hides_cards
    state, rng = game.new_initial_state(), Random(1)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    assert sorted(state.returns()) == [-1, 1]


def test_a_move_is_a_pydantic_field(variant):
    pydantic = pytest.importorskip("pydantic")
    move = played(short_start(variant), moves=0).state.legal_moves()[0]
    model = pydantic.create_model("Request", move=(variant.move, ...))
    assert model(move=str(move)).move == model(move=move).move == move
    assert model(move=move).model_dump() == {"move": str(move)}
    with pytest.raises(pydantic.ValidationError) as caught:
        model(move="nonsense")
    assert isinstance(caught.value.errors()[0]["ctx"]["error"], CribError)
    for mode in ("validation", "serialization"):
        assert model.model_json_schema(mode=mode)["properties"]["move"]["type"] == "string"


def test_shared_code_never_asks_which_game_it_has():
    states = "|".join(variant.state.__name__ for variant in [*GAMES, MUGGINS])
    asking = re.compile(rf"(isinstance\([^()]*|type\(\w+\) is (not )?)\b({states})\b")
    package = Path(cribscore.__file__).parent
    for path in package.rglob("*.py"):
        parts = path.relative_to(package).with_suffix("").parts
        if not {*parts} & {*VARIANTS, "count", "solve", "reading"}:
            assert not asking.search(path.read_text("utf-8")), path
