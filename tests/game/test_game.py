import copy
import pickle
import random
import subprocess
import sys

import pytest
from hypothesis import given

from cribscore import DECK, Card, CribError, Game, IllegalMoveError
from cribscore._cards.hand import spell
from cribscore.boardless import BoardlessState, Cell, Muggins
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests import reference, strategies
from tests.playing import played

LONG = EliminatorState.start(EliminatorRules(target=1000))
SILENCE = Muggins([[0] * 5] * 2, [[0] * 5] * 2)


def cards_of(game):
    return [step for step in game.history if isinstance(step, Card)]


# Saved games depend on these. They must never change.
@pytest.mark.parametrize(
    ("seed", "first_cards", "second_round"),
    [
        (0, "JS TH 6D 4C 7H 6C JD 4H 7C 8S KC 7D 3S", "3H 6H TC 9H 6S AC 4C 2C 4H 7C AD 2H AS"),
        (1, "2H QC TS 4D 7D 6S 9D JD 2C AD QD 6D TH", "JC TH QD 9H TC 4D 3S 2H 2C QS 4H 2D 5S"),
        (
            2**53 - 1,
            "2C 4C 3H 3C 2D 7S AD 7C 6C JH TS 3S KC",
            "4D 6H 5D 4S KS 6D JC AS 7S 6C TD AH 2H",
        ),
    ],
)
def test_pinned_deals(seed, first_cards, second_round):
    assert spell(cards_of(played(BoardlessState.start(), seed))[:13]) == first_cards
    assert spell(Game(LONG, seed).state.rows[0]) == first_cards
    assert spell(played(LONG, seed, 13).state.rows[3]) == second_round


@given(strategies.seeds)
def test_the_shuffle_is_the_documented_one(seed):
    rng, deck = random.Random(seed), list(reference.DECK)
    shuffled = [deck.pop(int(rng.random() * len(deck))) for _ in range(52)]
    assert reference.texts(Game(LONG, seed).history) == shuffled
    assert Game(LONG, seed).state == LONG.sample(random.Random(seed))


@pytest.mark.parametrize(("start", "moves"), [(BoardlessState.start(), 24), (LONG, 39)])
def test_deals_do_not_depend_on_the_moves(start, moves):
    other = Game(start, 7)
    for _ in range(moves):
        other.play(other.state.legal_moves()[-1])
    one, two = cards_of(played(start, 7, moves)), cards_of(other)
    del one[52::53], two[52::53]  # turn 13's starters come from discards that differ
    assert one == two


@given(strategies.starts(), strategies.seeds)
@strategies.few
def test_undo_and_every_kind_of_copy_keep_the_future(start, seed):
    whole = played(start, seed)
    moves = [step for step in whole.history if not isinstance(step, Card)]
    assert len(whole.states()) == len(whole.history) + 1
    game, later = copy.copy(whole), moves[len(moves) // 2 :]
    for _ in later:
        game.undo()
        assert game.state.player is not None
    copies = Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), copy.copy(game)
    for same in (*copies, game):
        for move in later:
            same.play(move)
        assert (same.history, same.states()) == (whole.history, whole.states())


def test_a_seed_is_chosen_without_the_global_generator():
    before = random.getstate()
    game = Game(LONG)
    assert random.getstate() == before
    assert game.seed != Game(LONG).seed
    assert Game(LONG, game.seed).state == game.state


@pytest.mark.parametrize(
    ("args", "error"),
    [((LONG, -1), CribError), ((LONG, 2**53), CribError), ((LONG, 1.0), TypeError),
     ((LONG, 1, {"a": 1}), TypeError), ((LONG, 1, ["a"]), TypeError), (("state",), TypeError),
     ((BoardlessState,), TypeError)],
)  # fmt: skip
def test_bad_arguments(args, error):
    with pytest.raises(error):
        Game(*args)


def test_a_refused_step_changes_nothing():
    seeded, manual = Game(BoardlessState.start(), 1), Game.manual(LONG)
    for game, step in (
        (seeded, lambda: seeded.play(Cell(0, 0))),
        (seeded, lambda: seeded.draw("5H")),
        (seeded, lambda: seeded.settle(SILENCE)),
        (seeded, seeded.undo),
        (manual, lambda: manual.draw("5H", "6H", "5H")),
        (manual, lambda: manual.settle(SILENCE)),
        (manual, manual.undo),
    ):
        before = game.to_json()
        with pytest.raises(IllegalMoveError):
            step()
        assert game.to_json() == before


def test_a_seat_may_play_only_its_own_turn():
    game = Game(BoardlessState.start(), 1)
    for seat in (0, 2, -1):
        with pytest.raises(IllegalMoveError, match=f"player 1's turn, not player {seat}'s") as info:
            game.play(Cell(0, 1), seat=seat)
        assert info.value.move == Cell(0, 1)
    for seat in ("0", 0.0, False):
        with pytest.raises(TypeError, match="seat"):
            game.play(Cell(0, 1), seat=seat)
    game.play("0,1", seat=1)
    game.play("1,0", seat=0)
    assert [move for _, move in game.moves()] == [Cell(0, 1), Cell(1, 0)]
    with pytest.raises(IllegalMoveError, match="game is over"):
        played(BoardlessState.start()).play("0,1", seat=0)
    with pytest.raises(IllegalMoveError, match="cards due"):
        Game.manual(LONG).play("5H", seat=0)


def test_a_manual_game_undoes_one_step():
    game = Game.manual(LONG, {"place": "home"})
    game.draw("2c", "AC")
    game.undo()
    assert (game.history, game.seed, game.tags) == ((DECK[4],), None, {"place": "home"})


def test_muggins_is_a_step_of_its_own():
    game = played(BoardlessState.start())
    finished = game.state
    game.settle(SILENCE)
    assert (game.history[-1], game.state.scores) == (SILENCE, (0, 0))
    for saved in (game, Game(game.state, 1)):
        assert Game.from_json(saved.to_json()).state == game.state
    game.undo()
    assert game.state == finished


def test_scoring_loads_neither_the_games_nor_numpy():
    code = "import sys, cribscore; cribscore.score_hand('AC 2C 3C 4C | 5C'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cribscore" in loaded
    assert not {"numpy", "cribscore.boardless", "cribscore.eliminator"} & set(loaded)
