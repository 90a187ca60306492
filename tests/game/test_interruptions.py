"""Each change to a game happens whole or not at all, wherever an exception lands."""

import copy
import sys
from itertools import count
from pathlib import Path

import pytest

from cribscore import Game
from cribscore._game import dealer
from cribscore.boardless import BoardlessState, Muggins
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState
from tests.playing import played

GAME_FOLDER = str(Path(dealer.__file__).parent)


def interrupted(change, game, at, folder):
    """Raise Ctrl-C before the bytecode numbered `at` of those in `folder`. False if none was."""
    bytecodes = count()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(folder):
            return None
        frame.f_trace_opcodes = True
        if event == "opcode" and next(bytecodes) == at:
            raise KeyboardInterrupt
        return trace

    earlier = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 wants this before tracing begins
    sys.settrace(trace)
    try:
        change(game)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


def play(game):
    game.play(game.state.legal_moves()[-1])


def undone(game):
    game.undo()
    return game


def before_a_deal(start):
    """A game whose next move brings several cards."""
    game = Game(start, 1)
    while True:
        steps = len(game.history)
        play(game)
        if len(game.history) > steps + 5:
            game.undo()
            return copy.copy(game)


def now(game):
    return game.state, game.history, game.states(), game.moves(), game.to_json(), repr(game)


def future(game):
    for _ in range(3):
        if game.state.player is not None:
            play(game)
        elif game.state.cards_due:
            game.draw(game.state.drawable()[0])
    return now(game)


CHANGES = {
    "play": (lambda: played(BoardlessState.start(), moves=2), play),
    "play after undo": (lambda: undone(played(BoardlessState.start(), moves=2)), play),
    "draw": (lambda: Game.manual(EliminatorState.start()), lambda game: game.draw("5H", "JS")),
    "settle": (
        lambda: Game(played(BoardlessState.start()).state, 1),
        lambda game: game.settle(Muggins([[0] * 5] * 2, [[0] * 5] * 2)),
    ),
    "undo": (lambda: played(BoardlessState.start(), moves=2), Game.undo),
}


def check_every_bytecode(make, change, folder):
    first = make()
    changed = copy.copy(first)
    change(changed)
    before, after = now(first), now(changed)
    expected, outcomes = future(changed), set()
    for at in count():
        # Lists are copied as they are, with any undone steps in them.
        game = Game.__new__(Game)
        vars(game).update({name: copy.copy(value) for name, value in vars(first).items()})
        if not interrupted(change, game, at, folder):
            break
        outcome = now(game)
        assert outcome in (before, after), at
        outcomes.add(outcome == after)
        if outcome == before:
            change(game)
        assert future(game) == expected, at
    assert outcomes == {False, True}


@pytest.mark.parametrize("name", CHANGES)
def test_ctrl_c_at_each_bytecode_of_the_game(name):
    check_every_bytecode(*CHANGES[name], GAME_FOLDER)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["play", "draw"])
def test_ctrl_c_at_each_bytecode_of_the_states_too(name):
    check_every_bytecode(*CHANGES[name], str(Path(GAME_FOLDER).parent))


@pytest.mark.slow
def test_ctrl_c_at_each_bytecode_of_a_new_deal():
    check_every_bytecode(lambda: before_a_deal(ClassicState.start()), play, GAME_FOLDER)
