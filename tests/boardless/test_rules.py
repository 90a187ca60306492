"""A test for each sentence of the rules."""

import pickle
from itertools import product
from random import Random

import pytest

from cribscore import CardsError, ComboKind, CribError, Game, IllegalMoveError, NotationError
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, Muggins
from tests.playing import played
from tests.reference import texts

FULL = "AC 2C 3C 4C 5C / 6D 7D 8D 9D TD / JH QH KH AH 2H / 3S 4S 5S 6S 7S / 8C 9C TC JC QS"
NONE = [[0] * 5] * 2


def table(text, starter, drawn=None, dealer=0, **rules):
    rules = BoardlessRules(**rules)
    return BoardlessState.from_grid(text, starter=starter, drawn=drawn, dealer=dealer, rules=rules)


def points(state, kind):
    return [sum(line.score.subtotal(kind) for line in state.lines(seat)) for seat in (0, 1)]


def counts(state):
    return [[line.score.total for line in state.lines(seat)] for seat in (0, 1)]


def tied_game(dealer):
    games = (played(BoardlessState.start(dealer=dealer), seed).state for seed in range(500))
    return next(state for state in games if state.scores[0] == state.scores[1])


@pytest.mark.parametrize("dealer", [0, 1])
def test_two_players_alternate_from_the_non_dealer_and_lay_12_cards_each(dealer):
    states = played(BoardlessState.start(dealer=dealer)).states()
    assert [s.player for s in states if s.player is not None] == [1 - dealer, dealer] * 12


def test_the_starter_is_turned_up_first():
    start = BoardlessState.start()
    assert (start.cards_due, start.starter, start.scores, start.lines(0)) == (1, None, (0, 0), ())
    assert {cell: str(card) for cell, card in start.draw("5H").grid.items()} == {Cell(0, 0): "5H"}


def test_nobody_sees_a_card_before_it_is_turned_up():
    state = table("5H", "5H", "6H").play(Cell(0, 1))
    assert (state.drawn, state.player, len(state.drawable())) == (None, None, 50)
    with pytest.raises(IllegalMoveError, match="cards due"):
        state.play(Cell(0, 2))


def test_a_card_goes_on_an_empty_cell():
    with pytest.raises(IllegalMoveError, match="already holds 5H"):
        table("5H", "5H", "6H").play(Cell(0, 0))


@pytest.mark.parametrize(("top", "left"), list(product(range(-4, 1), repeat=2)))
def test_the_square_floats_so_the_starter_may_end_in_a_corner_or_anywhere(top, left):
    rng, state = Random(1), BoardlessState.start()
    for row, col in product(range(top, top + 5), range(left, left + 5)):
        if row or col:
            state = state.sample(rng).play(Cell(row, col))
    assert state.is_over
    assert [line.index for line in state.lines(1)] == list(range(top, top + 5))
    assert [line.index for line in state.lines(0)] == list(range(left, left + 5))


def test_all_cards_must_still_fit_in_five_by_five():
    state = table("5H . . 6H", "5H", "7H")
    assert {cell.col for cell in state.legal_moves()} == set(range(-1, 5))
    with pytest.raises(IllegalMoveError, match="5x5"):
        state.play(Cell(0, -2))


@pytest.mark.parametrize(
    ("rules", "cells"),
    [({}, 80), ({"touching": True}, 8), ({"centered": True}, 24)],
    ids=["need not touch", "touching", "centered"],
)
def test_the_first_move(rules, cells):
    assert len(table("5H", "5H", "6H", **rules).legal_moves()) == cells


@pytest.mark.parametrize("rule", ["touching", "centered"])
def test_an_illegal_cell_names_its_option(rule):
    with pytest.raises(IllegalMoveError, match=rule):
        table("5H", "5H", "6H", **{rule: True}).play(Cell(3, 0))


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_dealer_owns_the_columns_or_by_agreement_the_rows(dealer):
    assert table("7H / 7S", "7H", dealer=dealer).scores[dealer] == 2
    assert table("7H / 7S", "7H", dealer=dealer, dealer_lines="rows").scores[1 - dealer] == 2


def test_each_line_counts_fifteens_pairs_runs_and_a_five_card_flush():
    state = table(FULL, "KH")
    assert counts(state) == [[2, 2, 4, 4, 4], [12, 14, 9, 14, 5]]
    assert points(state, ComboKind.FLUSH) == [0, 20]


def test_four_card_flush_is_off_by_default():
    assert table("KS 2H 4H 8H QH", "KS").scores == (0, 0)


def test_four_card_flush_scores_in_the_starters_row_and_column():
    assert table("KS 2H 4H 8H QH", "KS", four_card_flush=True).scores == (0, 4)
    assert table("KS / 2H / 4H / 8H / QH", "KS", four_card_flush=True).scores == (4, 0)


@pytest.mark.parametrize("line", ["2H 4H 8H QH KC", "2H 4H 8H QH ."])
def test_four_of_a_suit_in_a_line_without_the_starter_score_nothing(line):
    assert table(f"6S . . . . / {line}", "6S", four_card_flush=True).scores == (0, 0)


@pytest.mark.parametrize("line", ["2H 4H 8H QH KC", "2H 4H 8H QH"])
def test_the_starter_and_three_of_its_suit_are_no_flush(line):
    assert table(line, "2H", four_card_flush=True).scores == (0, 0)


def test_knobs_goes_to_the_owner_of_the_line_whoever_laid_it():
    state = table("2H", "2H", "JH")
    assert state.play(Cell(0, 3)).scores == (0, 1)
    assert state.play(Cell(3, 0)).scores == (1, 0)
    assert table("2H JH", "2H", knobs=False).scores == (0, 0)


def test_the_right_jack_outside_the_starters_lines_scores_nothing():
    assert table("2H . / . JH", "2H").scores == table("2H JS", "2H").scores == (0, 0)


def test_a_starter_jack_gives_the_dealer_two_once_and_is_not_knobs():
    state = table(FULL, "JH", dealer=1)
    assert points(state, ComboKind.STARTER_JACK) == [0, 2]
    assert points(state, ComboKind.KNOBS) == [0, 0]
    assert table("JH", "JH").scores == (2, 0)
    assert table("JH", "JH", starter_jack=False).scores == (0, 0)


def test_the_higher_total_wins():
    assert (table(FULL, "KH").winner, table(FULL, "KH", dealer=1).winner) == (1, 0)


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_dealer_wins_a_tie_and_the_other_player_deals_next(dealer):
    state = tied_game(dealer)
    assert (state.winner, state.next_game().dealer) == (dealer, 1 - dealer)
    assert "wins the tie as dealer" in str(state)


def test_the_deal_passes_after_every_other_result():
    rules = BoardlessRules(knobs=False)
    assert table(FULL, "KH", knobs=False).next_game() == BoardlessState.start(rules, dealer=1)


@pytest.mark.parametrize(
    ("claim", "call", "owner", "opponent"),
    [(12, 0, 12, 0), (8, 0, 8, 0), (8, 4, 8, 4), (8, 1, 8, 1), (8, 5, 8, 0), (12, 1, 12, 0),
     (15, 0, 12, 3), (15, 1, 12, 3)],
    ids=["right", "keeps the claim", "called", "called in part", "call too high",
         "nothing to call", "claim cut", "claim cut and called"],
)  # fmt: skip
def test_muggins_on_a_line_of_12(claim, call, owner, opponent):
    state = table(FULL, "KH")
    claims = counts(state)
    claims[1][0] = claim
    settled = state.settle(Muggins(claims, [[call, 0, 0, 0, 0], [0] * 5]))
    assert settled.scores == (16 + opponent, 42 + owner)
    assert settled != state
    assert pickle.loads(pickle.dumps(settled)) == settled


def test_muggins_is_settled_line_by_line():
    state = table(FULL, "KH")
    claims = [[0, 2, 4, 4, 4], counts(state)[1]]
    assert state.settle(Muggins(claims, [[0] * 5, [0, 2, 0, 0, 0]])).scores == (14, 54)


def test_a_tie_made_by_muggins_goes_to_the_dealer():
    state = table(FULL, "KH")
    settled = state.settle(Muggins([counts(state)[0], [12, 4, 0, 0, 0]], NONE))
    assert (state.winner, settled.scores, settled.winner) == (1, (16, 16), 0)


def test_the_starter_jack_is_counted_with_the_dealers_starter_line():
    state = table(FULL, "JH")
    assert counts(state)[0][0] == counts(table(FULL, "KH"))[0][0] + 2
    assert state.settle(Muggins(NONE, [[0] * 5, [4, 0, 0, 0, 0]])).scores == (0, 4)


def test_muggins_is_settled_once_at_the_end():
    muggins = Muggins(NONE, NONE)
    for state in (table("5H", "5H"), table(FULL, "KH").settle(muggins)):
        with pytest.raises(IllegalMoveError, match="muggins"):
            state.settle(muggins)
    with pytest.raises(TypeError):
        table(FULL, "KH").settle(NONE)


@pytest.mark.parametrize(
    ("claims", "error"),
    [([[0] * 5], CribError), ([[0] * 5, [0] * 6], CribError), ([[0] * 5, [-1] * 5], CribError),
     ([[0] * 5, [1000] * 5], CribError),
     ([[0] * 5, [0.5] * 5], TypeError), ([[0] * 5, "00000"], TypeError), (5, TypeError)],
)  # fmt: skip
def test_muggins_is_five_numbers_each(claims, error):
    with pytest.raises(error, match="claims"):
        Muggins(claims, NONE)
    with pytest.raises(error, match="calls"):
        Muggins(NONE, claims)


def test_lines_pair_cells_with_cards():
    first, second = table("7H . 8C / . . 5S", "8C").lines(1)
    assert (first.index, first.cells) == (0, (Cell(0, -2), Cell(0, 0)))
    assert (texts(first.cards), first.score.total, second.index) == (["7H", "8C"], 2, 1)


def test_different_paths_to_a_position_give_equal_states():
    start = BoardlessState.start().draw("5H")
    one = start.draw("2C").play(Cell(1, 1)).draw("3C").play(Cell(-2, 0))
    other = start.draw("3C").play(Cell(-2, 0)).draw("2C").play(Cell(1, 1))
    assert len({one, other, table("3C . / . . / 5H . / . 2C", "5H")}) == 1
    assert (
        len({table("5H", "5H", **change) for change in ({}, {"dealer": 1}, {"knobs": False})}) == 3
    )


def test_the_grid_is_read_only():
    with pytest.raises(TypeError):
        table("5H", "5H").grid[Cell(0, 1)] = None


@pytest.mark.parametrize(
    "text",
    [
        "5H . 6H\n. . .\n. 10C .",
        "\r\n\t5h . 6h /\r\n\r\n . . . /\r\n . Tc .\r\n\t",
        "5♥.6♥/\u2026/.10♣.",
        "5H,,6H\n,,\n,TC,",
        '"5H";"";"6H"\n;.;\n;TC;',
        "5H\t\t6H\n\t\t\n\tTC\t",
        "........./...5H.6H.../........./....TC..../........./.........",
    ],
)
def test_grids_as_people_type_them(text):
    assert table(text, "5H") == table("5H . 6H / . . . / . TC .", "5H")


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        ("6H", {}, CardsError, "not in the grid"),
        ("", {}, CardsError, "not in the grid"),
        ("5H / 5H", {}, CardsError, "twice"),
        ("5H", {"drawn": "5H"}, CardsError, "twice"),
        ("5H . . . . 6H", {}, CardsError, "6 columns"),
        ("2H / . / 5H / . / . / 6H", {}, CardsError, "6 rows"),
        ("5H . 6H 7H", {"touching": True}, CardsError, "touching"),
        ("5H . . 6H", {"centered": True}, CardsError, "centered"),
        (FULL.replace("5S", "5H"), {"drawn": "KS"}, CardsError, "full"),
        ("5H 6H / 7H", {}, NotationError, "row 2 .* has 1 cell"),
        ("5H", {"dealer": 2}, CribError, "dealer"),
        ("5H", {"dealer_lines": "diagonals"}, CribError, "'columns' or 'rows'"),
        ("5H", {"touching": "yes"}, TypeError, "touching"),
    ],
)
def test_impossible_positions_are_refused(text, options, error, message):
    with pytest.raises(error, match=message):
        table(text, "5H", **options)


def test_cells():
    for text in ("-1,2", " -1 2", "(-1, 2)", "\u22121;+2"):
        assert Cell.parse(text) is Cell(-1, 2) is pickle.loads(pickle.dumps(Cell(-1, 2)))
    assert Cell(-1, 4) < Cell(0, -4) <= Cell(0, -4)
    assert not Cell(1, 1) < Cell(1, 1)
    assert repr(Cell(-1, 2)) == "Cell(-1, 2)"
    for text in ("5,0", "0,-5", "1", "1,2,3", "a,b", "1" * 5000 + ",1"):
        with pytest.raises(CribError):
            Cell.parse(text)
    with pytest.raises(TypeError):
        Cell(1.0, 2)


def test_seat_0_deals_by_default_and_there_is_no_seat_2():
    state = BoardlessState.from_grid("5H", starter="5H")
    assert state.dealer == BoardlessState.start().dealer == 0
    with pytest.raises(CribError, match="player"):
        state.lines(2)


def test_sampling_a_finished_game_draws_nothing():
    assert table(FULL, "KH").sample(Random(1)) == table(FULL, "KH")


@pytest.mark.parametrize("text", ["5H 6H, 7H / 8H, 9H TH", "5H,6H,7H, / 8H,9H,TH"])
def test_commas_that_make_no_table_only_separate_cards(text):
    assert table(text, "5H") == table("5H 6H 7H / 8H 9H TH", "5H")


def test_a_table_of_two_columns_may_have_empty_fields():
    assert table("5H,\n,6H", "5H") == table("5H . / . 6H", "5H")


@pytest.mark.parametrize("dealer", [0, 1])
def test_right_counts_settle_to_the_true_scores(dealer):
    state = table(FULL, "KH", dealer=dealer)
    assert state.settle(Muggins(counts(state), NONE)).scores == state.scores


def test_a_row_and_a_column_will_do_for_a_cell():
    state = BoardlessState.from_grid("5H", starter="5H", drawn="TC")
    for pair in (-1, 2), [-1, 2]:
        game = Game(state, 1)
        game.play(pair)
        assert (game.history[0], state.play(pair)) == (Cell(-1, 2), state.play(Cell(-1, 2)))
    for wrong in (0, 1, 2), (0.0, 1), ("0", "1"), {0, 1}, b"\0\1":
        with pytest.raises(TypeError):
            state.play(wrong)
    with pytest.raises(CribError, match="row must be from -4 to 4"):
        state.play((5, 0))
