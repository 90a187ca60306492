"""A client that follows a game by marks, and players who take back their moves."""

import pickle
from random import Random

import pytest

from cribscore import Game, IllegalMoveError
from cribscore.boardless import BoardlessState, Muggins, MugginsState
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.playing import played

STARTS = [
    BoardlessState.start(),
    MugginsState.start(dealer=1),
    EliminatorState.start(EliminatorRules(target=61)),
    ClassicState.start(ClassicRules(target=21)),
    ClassicState.start(ClassicRules(players=3, target=21)),
]


class Client:
    """Keeps a log by the manual's recipe."""

    def __init__(self, seat):
        self.seat, self.log, self.restarts = seat, [], 0

    def poll(self, game):
        had = self.log.copy()
        events = game.events(self.seat, since=had[-1][0].mark if had else "")
        if events:
            self.log[events[0].index :] = heard(events)
        assert self.log == heard(game.events(self.seat))
        # It is told nothing twice, unless what it had is no longer true.
        still_true = self.log[: len(had)] == had
        assert len(events) == len(self.log) - (len(had) if still_true else 0)
        self.restarts += not still_true


def heard(events):
    return [(event, event.describe()) for event in events]


def change(game, rng):
    """The game after a random move, undo or settlement, or after it is saved and loaded."""
    state, luck = game.state, rng.random()
    if luck < 0.04:
        return Game.from_json(game.to_json())
    if luck < 0.06:
        return pickle.loads(pickle.dumps(game))
    if isinstance(state, BoardlessState) and state.is_over and not state.muggins and luck < 0.7:
        game.settle(Muggins([[0] * 5] * 2, [[0] * 4 + [rng.randrange(2)]] * 2))
    elif game.moves() and (state.is_over or luck < 0.3):
        game.undo()
    else:
        game.play(rng.choice(state.legal_moves()[:3]))  # few, so that the same may come again
    return game


@pytest.mark.parametrize("start", STARTS, ids=lambda start: type(start).__name__)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_a_client_that_polls_at_random_always_has_the_true_story(start, seed):
    game, rng = Game(start, seed), Random(seed)
    clients = [Client(seat) for seat in (0, 1, None, "all")]
    was_over = False
    for _ in range(160):
        game = change(game, rng)
        was_over |= game.state.is_over
        for client in clients:
            if rng.random() < 0.25:
                client.poll(game)
    assert was_over
    assert all(client.restarts for client in clients)


def test_a_mark_knows_of_a_change_before_its_own_event():
    game, client = Game(BoardlessState.start(), 1), Client(0)
    game.play("0,1")
    client.poll(game)
    game.undo()
    game.play("1,0")
    assert game.events()[-1] == client.log[-1][0]  # the same card is turned up again
    client.poll(game)
    assert client.restarts == 1


def test_a_mark_does_not_tell_that_a_hidden_throw_was_changed():
    game, other, thrower = Game(ClassicState.start(), 1), Client(0), Client(1)
    for throw in game.state.legal_moves()[:2]:
        game.play(throw)
        other.poll(game)
        thrower.poll(game)
        game.undo()
    assert (other.restarts, thrower.restarts) == (0, 1)


def test_a_seat_takes_back_only_its_own_move():
    game = Game(BoardlessState.start(), 1)
    with pytest.raises(IllegalMoveError, match="player 1 has no move to undo"):
        game.undo(seat=1)
    before = game.history
    game.play("0,1", seat=1)
    for seat in 0, 2:
        with pytest.raises(IllegalMoveError, match=f"was player 1's, not player {seat}'s"):
            game.undo(seat=seat)
    with pytest.raises(TypeError, match="seat"):
        game.undo(seat="1")
    game.undo(seat=1)
    assert game.history == before


def test_a_settlement_is_no_one_seats_to_take_back():
    game = played(BoardlessState.start())
    game.settle(Muggins([[0] * 5] * 2, [[0] * 5] * 2))
    for seat in 0, 1:
        with pytest.raises(IllegalMoveError, match="no move to undo"):
            game.undo(seat=seat)
