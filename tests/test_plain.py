"""Plain data for apps: dicts, and errors with fields."""

import pickle
import subprocess
import sys

import pytest

from cribscore import Card, CardsError, CribError, Game, MoveValue, Rank, RecordError
from cribscore import score_hand as score
from cribscore._errors import quoted
from cribscore.advice import advise, review
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, Muggins
from cribscore.bots import expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.eliminator import EliminatorState
from tests.playing import played

FIFTEEN = {"total": 2, "combos": [{"kind": "fifteen", "cards": ["5H", "TC"], "points": 2}]}
NOTHING = {"total": 0, "combos": []}


def test_a_boardless_dict():
    rules = BoardlessRules(centered=True, touching=True)
    state = BoardlessState.from_grid("5H TC", starter="5H", rules=rules)
    assert state.to_dict() == {
        "game": "boardless",
        "rules": {
            "four_card_flush": False, "knobs": True, "starter_jack": True,
            "dealer_lines": "columns", "touching": True, "centered": True,
        },
        "player": None, "cards_due": 1, "is_over": False, "scores": [0, 2], "winner": None,
        "legal_moves": [], "dealer": 0, "grid": {"0,0": "5H", "0,1": "TC"}, "starter": "5H",
        "drawn": None, "muggins": None, "lines_of": ["columns", "rows"],
        "lines": [
            [
                {"index": 0, "cells": ["0,0"], "cards": ["5H"], "score": NOTHING},
                {"index": 1, "cells": ["0,1"], "cards": ["TC"], "score": NOTHING},
            ],
            [{"index": 0, "cells": ["0,0", "0,1"], "cards": ["5H", "TC"], "score": FIFTEEN}],
        ],
    }  # fmt: skip


def test_an_eliminator_dict():
    state = EliminatorState.from_rows("5H TC / 2C AS / 8D 8H / QS 4D").play("1111/0")
    data, turn = state.to_dict(), state.last_turn
    assert len(data.pop("discards")) == 48
    assert data == {
        "game": "eliminator",
        "rules": {
            "players": 2, "target": 121, "four_card_flush": True, "knobs": True,
            "starter_jack": False,
        },
        "player": 1, "cards_due": 0, "is_over": False, "scores": [4, 0], "winner": None,
        "legal_moves": ["1111"], "phase": "take", "rows": [["5H"], ["2C"], ["8D"], ["QS"]],
        "pending": [], "first": 1, "round": 1, "turns": 1,
        "last_turn": {"player": 0, "hand": "AS 4D 8H TC | 5H", "score": turn.score.to_dict()},
    }  # fmt: skip


def test_a_settled_game_keeps_its_muggins():
    muggins = Muggins([[1] * 5, [2] * 5], [[0] * 5] * 2)
    game = played(BoardlessState.start())
    assert game.state.muggins is None
    game.settle(muggins)
    assert BoardlessState.from_dict(game.state.to_dict()).muggins == muggins
    assert len(game.moves()) == 24


def test_another_games_dict_is_named():
    with pytest.raises(RecordError, match="'eliminator', not 'boardless'"):
        BoardlessState.from_dict(EliminatorState.start().to_dict())


def test_a_move_value_has_its_move_as_text():
    wanted = {"move": "-1,2", "margin": 1.5, "win_chance": None}
    assert MoveValue(Cell(-1, 2), 1.5, None).to_dict() == wanted


def test_text_will_do_for_a_rank_or_a_suit():
    assert Card("9", "spades") is Card(Rank.NINE, "♠") is Card.parse("9S")
    with pytest.raises(TypeError):
        Card("9", 3)


def test_importing_loads_no_game_and_no_optional_package():
    code = "import sys, cribscore; cribscore.score_hand('5H 5D 5C JS | 5S'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    for name in ("pydantic", "numpy", "boardless", "eliminator", "classic"):
        assert name not in loaded


def test_an_error_carries_its_cure_through_a_pickle_and_a_saved_game():
    with pytest.raises(CardsError) as caught:
        score("5H 5D 5C | 5S")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.cure, str(error)) == ("any_size=True allows 1 to 51", str(caught.value))
    assert CribError("plain").cure == ""
    saved = played(BoardlessState.start(), moves=1).to_json()
    game = Game.from_json(saved)
    with pytest.raises(RecordError) as caught:
        Game.from_json(saved.replace(f'"{game.moves()[0][1]}"', '"0,0"'))
    assert caught.value.cure == "a card goes on an empty cell"


def test_showing_a_value_never_raises():
    class Unshowable:
        def __repr__(self):
            raise RuntimeError

    assert (quoted(Unshowable()), quoted([10**5000])) == ("<Unshowable>", "<list>")


@pytest.mark.parametrize("value", [None, "5H", 5, BoardlessState, Game(BoardlessState.start())])
def test_what_is_no_state_is_a_type_error(value):
    for bot in (random_bot, greedy_bot, planner_bot, expert_bot):
        with pytest.raises(TypeError, match="state must be"):
            bot(value, None)
    with pytest.raises(TypeError):
        advise(value)
    with pytest.raises(TypeError):
        review(getattr(value, "state", value))
