from random import Random

import pytest
from hypothesis import given

from benchmarks import calibration
from cribscore import Game, IllegalMoveError
from cribscore._kernel import compiled
from cribscore.advice import advise, review
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, analyze
from cribscore.boardless._variant import BOARDLESS
from cribscore.bots import expert_bot
from tests import strategies
from tests.boardless.positions import position


def touches(state, cell):
    return any(max(abs(cell.row - at.row), abs(cell.col - at.col)) == 1 for at in state.grid)


@pytest.mark.parametrize("empty", [4, 7, 22, 24])
@given(strategies.boardless_rules, strategies.seeds)
@strategies.few
def test_every_cell_has_a_chance_and_the_expert_plays_the_first(empty, rules, seed):
    state = position(rules, seed, empty)
    advice = advise(state)
    assert sorted(each.move for each in advice) == list(state.legal_moves())
    assert {(a.move, a.margin) for a in advice} == {(v.move, v.margin) for v in analyze(state)}
    chances = [1, *(each.win_chance for each in advice), 0]
    assert chances == sorted(chances, reverse=True)
    assert not any(each.exact for each in advice)
    assert expert_bot(state, Random()) is advice[0].move


@pytest.mark.parametrize("empty", [1, 2, 3])
@given(strategies.boardless_rules, strategies.seeds)
@strategies.few
def test_with_three_cells_or_fewer_it_is_the_exact_analysis(empty, rules, seed):
    state = position(rules, seed, empty)
    wanted = [(value.move, value.win_chance, value.margin, True) for value in analyze(state)]
    assert [(a.move, a.win_chance, a.margin, a.exact) for a in advise(state)] == wanted


def test_a_blunder_costs_chances_and_the_same_each_time():
    state = BoardlessState.from_grid("5H 5C JD / 2S . .", starter="5H", drawn="5S", dealer=0)
    assert state.lines_of(state.player) == "columns"
    chances = {each.move: each.win_chance for each in advise(state)}
    assert chances[Cell(0, 3)] < max(chances.values()) - 0.1
    assert advise(BoardlessState.from_dict(state.to_dict())) == advise(state)


def test_of_equal_cells_the_expert_lays_beside_the_cards():
    for seed in range(12):
        game = Game(BoardlessState.start(), seed)
        for _ in range(4):
            state, move = game.state, expert_bot(game.state, Random())
            margins = {value.move: value.margin for value in analyze(state)}
            equal = [cell for cell in margins if abs(margins[cell] - margins[move]) < 1e-9]
            assert touches(state, move) == any(touches(state, cell) for cell in equal)
            game.play(move)


def test_cells_on_different_lines_can_be_equal_too():
    # The two fives' rows are alike, and only the lower has a cell beside the starter.
    state = BoardlessState.from_grid(
        "5C . . . . / . . . . . / . . . . . / . . . 5D . / . . . . AH", starter="AH", drawn="KH"
    )
    advice = {each.move: each for each in advise(state)}
    far, near = advice[Cell(-4, 0)], advice[Cell(-1, 0)]
    assert far.win_chance == near.win_chance
    assert list(advice).index(near.move) < list(advice).index(far.move)


def test_a_review_finds_no_fault_with_the_expert():
    game = Game(position(BoardlessRules(), 3, 7), 3)
    while not game.state.is_over:
        game.play(expert_bot(game.state, Random()))
    assert [(each.chance_lost, each.points_lost) for each in review(game)] == [(0, 0)] * 7
    with pytest.raises(IllegalMoveError, match="over"):
        advise(game.state)


@pytest.mark.slow
@pytest.mark.skipif(not compiled, reason="takes half an hour without the kernel")
def test_the_chances_come_true():
    games = (calibration.forecasts(BOARDLESS, seed) for seed in range(1000))
    assert calibration.report(move for game in games for move in game)


def test_chances_that_do_not_come_true_are_reported(capsys):
    true = [(tenths / 10, n < tenths) for tenths in (1, 3, 5, 7, 9) for n in range(10)]
    assert calibration.report(true)
    assert not calibration.report([*true, (1.0, False)])
    assert "| 80% to 100% | 11 | 90.9% | 81.8% | -9.1 |" in capsys.readouterr().out
