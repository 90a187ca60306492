from fractions import Fraction
from importlib.resources import files
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import IllegalMoveError, Rules, expected_cards, expected_hand
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, analyze
from cribscore.bots import expert_bot, planner_bot
from tests import strategies
from tests.boardless.positions import position
from tests.playing import played


def expectimax(state, seat):
    """The lead and the chance to win for `seat`, each under the play that is best for it."""
    if state.is_over:
        return state.scores[seat] - state.scores[1 - seat], int(state.winner == seat)
    if state.cards_due:
        values = [expectimax(state.draw(card), seat) for card in state.drawable()]
        return [Fraction(sum(each), len(values)) for each in zip(*values, strict=True)]
    values = [expectimax(state.play(move), seat) for move in state.legal_moves()]
    return list(map(max if state.player == seat else min, zip(*values, strict=True)))


@pytest.mark.parametrize("empty", [1, 2, 3])
@given(strategies.boardless_rules, strategies.seeds)
@strategies.few
def test_the_last_three_cells_are_exact(empty, rules, seed):
    state = position(rules, seed, empty)
    exact = {move: expectimax(state.play(move), state.player) for move in state.legal_moves()}
    best_first = sorted(exact, key=lambda move: (-exact[move][1], -exact[move][0]))
    wanted = [(move, *map(float, exact[move])) for move in best_first]
    assert [(value.move, value.margin, value.win_chance) for value in analyze(state)] == wanted
    assert expert_bot(state, Random()) is best_first[0]


def test_the_last_card_decides_ties_for_the_dealer():
    states = (position(BoardlessRules(), seed, 1) for seed in range(200))
    (tie,) = analyze(next(state for state in states if analyze(state)[0].margin == 0))
    assert tie.win_chance == 1.0


@given(strategies.boardless_rules, strategies.seeds, st.integers(4, 24))
def test_earlier_every_legal_move_has_an_estimate(rules, seed, empty):
    state = position(rules, seed, empty)
    values = analyze(state)
    assert sorted(value.move for value in values) == list(state.legal_moves())
    assert list(values) == sorted(values, key=lambda value: (-value.margin, value.move))
    assert {value.win_chance for value in values} == {None}


@pytest.mark.parametrize(
    "rules",
    [BoardlessRules(), BoardlessRules(four_card_flush=True, knobs=False, starter_jack=False)],
)
@pytest.mark.parametrize("games", [2, pytest.param(8, marks=pytest.mark.slow)])
def test_estimates_with_four_cells_empty_are_close_to_the_truth(rules, games):
    errors = []
    for seed in range(games):
        state = position(rules, seed, 4)
        for value in analyze(state)[::3]:
            after = state.play(value.move)
            truth = -fmean(max(v.margin for v in analyze(after.draw(c))) for c in after.drawable())
            errors.append(abs(value.margin - truth))
    assert fmean(errors) < 0.25


def test_the_expert_plays_by_the_rules_in_force():
    def choice(text, drawn, **rules):
        rules = BoardlessRules(**rules)
        state = BoardlessState.from_grid(text, starter="KS", drawn=drawn, rules=rules)
        return expert_bot(state, Random()), {value.move: value.margin for value in analyze(state)}

    hearts, spot = "KS 2H 4H 8H / AC . . .", Cell(0, 4)
    plain, flush = choice(hearts, "QH")[1], choice(hearts, "QH", four_card_flush=True)
    assert flush[0] in (Cell(0, -1), spot)
    assert flush[1][spot] - plain[spot] == pytest.approx(4, abs=0.1)
    knobs = choice(hearts, "JS")[1][spot] - choice(hearts, "JS", knobs=False)[1][spot]
    assert knobs == pytest.approx(1, abs=0.1)


def mean_lead(state, seat):
    """The planner's definition, from the public odds."""
    totals = []
    for player in (seat, 1 - seat):
        lines = [list(line.cards) for line in state.lines(player)]
        total = 0
        for cards in lines + [[]] * (5 - len(lines)):
            if state.starter in cards:
                cards.remove(state.starter)
                total += expected_hand(
                    cards, state.starter, unseen=state.unseen, rules=state.rules.scoring
                )
            else:
                total += expected_cards(
                    cards, unseen=state.unseen, rules=Rules(four_card_flush=False)
                )
        totals.append(total)
    return totals[0] - totals[1]


@pytest.mark.parametrize("empty", [2, 5, 10, 16, 21, 24])
@given(strategies.boardless_rules, strategies.seeds)
@strategies.few
def test_the_planner_takes_the_first_cell_with_the_best_mean_lead(empty, rules, seed):
    state = position(rules, seed, empty)
    leads = {move: mean_lead(state.play(move), state.player) for move in state.legal_moves()}
    best = next(move for move in leads if leads[move] > max(leads.values()) - 1e-9)
    assert planner_bot(state, Random()) is best


def test_equal_cells_have_equal_values():
    state = position(BoardlessRules(), 1, 24)
    for one, other in combinations(analyze(state), 2):
        alike = [(value.move.row == 0, value.move.col == 0) for value in (one, other)]
        assert (one.margin == other.margin) == (alike[0] == alike[1])
    assert expert_bot(state, Random()) in (Cell(-1, -1), Cell(-1, 0), Cell(0, -1))


def test_the_weights_stay_under_500_kb():
    assert len(files("cribscore.boardless._solver").joinpath("weights.bin").read_bytes()) < 500_000


def test_analysis_needs_a_player_to_move():
    with pytest.raises(IllegalMoveError, match="over"):
        analyze(played(BoardlessState.start()).state)
    with pytest.raises(TypeError):
        analyze(None)
