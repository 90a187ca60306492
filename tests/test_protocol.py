"""One state machine for the two open games, beside their plain models."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cribscore import DECK, Card, Game, GameState, IllegalMoveError
from cribscore.boardless import BoardlessState, Cell
from cribscore.eliminator import EliminatorState, Take
from tests import models, strategies
from tests.reference import texts

KINDS = {BoardlessState: (models.Boardless, Cell), EliminatorState: (models.Eliminator, Take)}
both_games = pytest.mark.parametrize("start", [BoardlessState.start(), EliminatorState.start()])


def future(state, seed):
    rng, states = Random(seed), []
    for _ in range(15):
        state = state.sample(rng)
        if not state.is_over:
            state = state.play(rng.choice(state.legal_moves()))
        states.append((state, state.scores, str(state)))
    return states


class Table(RuleBasedStateMachine):
    @initialize(start=strategies.starts(), seed=strategies.seeds)
    def begin(self, start, seed):
        self.game, self.rng = Game.manual(start), Random(seed)
        self.make_model, self.move = KINDS[type(start)]
        self.model = self.make_model(start)

    def tell_model(self, step):
        (self.model.draw if isinstance(step, Card) else self.model.play)(str(step))

    def step(self):
        state = self.game.state
        if state.cards_due:
            count = self.rng.choice([state.cards_due, self.rng.randint(1, state.cards_due)])
            steps = self.rng.sample(state.drawable(), count)
            self.game.draw(*steps)
            assert self.game.state == state.draw(*steps)
        else:
            steps = [self.rng.choice(state.legal_moves())]
            self.game.play(*steps)
        for step in steps:
            self.tell_model(step)

    @rule(steps=st.integers(1, 15))
    def go_on(self, steps):
        for _ in range(steps):
            if not self.game.state.is_over:
                self.step()
                self.agrees_with_the_model()

    @rule()
    def exactly_the_listed_steps_are_accepted(self):
        state = self.game.state
        for step, candidates, listed in (
            (state.play, map(self.move.parse, self.model.ALL_MOVES), state.legal_moves()),
            (state.draw, DECK, state.drawable()),
        ):
            for candidate in candidates:
                if candidate in listed:
                    assert step(candidate) != state
                else:
                    with pytest.raises(IllegalMoveError):
                        step(candidate)

    @precondition(lambda self: self.game.history)
    @rule()
    def undo(self):
        before = self.game.states()[-2]
        self.game.undo()
        assert self.game.state == before
        self.model = self.make_model(self.game.start)
        for step in self.game.history:
            self.tell_model(step)

    @rule(seed=strategies.seeds)
    def copies_have_the_same_future(self, seed):
        state = self.game.state
        loaded = Game.from_json(self.game.to_json())
        assert loaded.history == self.game.history
        as_start = Game.from_json(Game.manual(state).to_json()).state
        for same in (pickle.loads(pickle.dumps(state)), loaded.state, as_start):
            assert (same, hash(same), repr(same)) == (state, hash(state), repr(state))
            assert future(same, seed) == future(state, seed)
            self.model.check(same)
        self.game = loaded

    @invariant()
    def agrees_with_the_model(self):
        state, model = self.game.state, self.model
        assert (state.player, state.cards_due) == (model.player(), model.due())
        assert (state.scores, state.winner) == (model.scores(), model.winner())
        assert state.is_over == (model.winner() is not None)
        assert state.num_players == len(model.scores())
        assert texts(state.legal_moves()) == model.moves()
        assert list(state.legal_moves()) == sorted(set(state.legal_moves()))
        assert texts(state.drawable()) == model.drawable()
        model.check(state)

    def teardown(self):
        if hasattr(self, "game"):
            for _ in range(1000):
                if not self.game.state.is_over:
                    self.step()
            assert self.game.state.is_over
            self.agrees_with_the_model()


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=15)


@both_games
def test_states_are_immutable_values(start):
    state = start.sample(Random(1))
    assert isinstance(state, GameState)
    assert copy.copy(state) is copy.deepcopy(state) is state
    assert state != start != "a state"
    for name in ("player", "scores", "rules", "anything"):
        with pytest.raises(AttributeError):
            setattr(state, name, 0)
    with pytest.raises(TypeError, match="start"):
        type(state)()


@both_games
def test_sampling_is_uniform(start):
    rng, counts = Random(1), dict.fromkeys(DECK, 0)
    for _ in range(5200):
        state = start.sample(rng)
        counts[state.drawn if isinstance(state, BoardlessState) else state.rows[2][5]] += 1
    chi_squared = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert chi_squared < 88  # the 99.9th percentile with 51 degrees of freedom
