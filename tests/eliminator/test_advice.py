"""The expert's opinion in Eliminator, and the table of chances behind it."""

import subprocess
import sys
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import Game, score_ranks
from cribscore._kernel import compiled
from cribscore._scoring.rules import GAME_SWITCHES, SETTINGS
from cribscore.advice import advise, review
from cribscore.arena import run_match
from cribscore.bots import expert_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from cribscore.eliminator._solver import chances
from cribscore.eliminator._solver.chances import KNOTS, SURE_OPENING, beginners_chances
from tests.eliminator.layouts import layouts, some
from tests.playing import played

needs_kernel = pytest.mark.skipif(not compiled, reason="too slow without the kernel")


def check_advice(state):
    opinions, values = advise(state), {value.move: value for value in analyze(state)}
    assert sorted(opinion.move for opinion in opinions) == list(state.legal_moves())
    assert all(opinion.margin == values[opinion.move].margin for opinion in opinions)
    assert expert_bot(state, Random()) is opinions[0].move
    if state.num_players != 2:
        assert {(opinion.win_chance, opinion.exact) for opinion in opinions} == {(None, True)}
    if state.num_players > 2:  # test_crowd.py checks their order
        return
    if state.num_players == 1:
        order = sorted(values, key=lambda move: not state.play(move).is_over)
    else:
        for opinion in opinions:
            if values[opinion.move].win_chance is not None:
                assert (opinion.win_chance, opinion.exact) == (
                    values[opinion.move].win_chance,
                    True,
                )
            assert opinion.exact or 0 < opinion.win_chance < 1
        chance = {opinion.move: opinion.win_chance for opinion in opinions}
        order = sorted(values, key=lambda move: -chance[move])
    assert [opinion.move for opinion in opinions] == order


@given(layouts(6))
@some
def test_advice_agrees_with_the_analysis(state):
    check_advice(state)


@pytest.mark.parametrize("target", [1, 2, 3, 30, 121, 190, 500, 10_000])
def test_any_target_any_scores_and_any_rules(target):
    rng, rows = Random(target), played(EliminatorState.start(), target, 9).state.rows
    for scoring in SETTINGS:
        switches = {name: getattr(scoring, name) for name in GAME_SWITCHES}
        rules = EliminatorRules(target=target, **switches)
        scores = [rng.choice([0, rng.randrange(target), target - 1]) for _ in range(2)]
        check_advice(EliminatorState.from_rows(rows, scores=scores, player=target % 2, rules=rules))


@cache
def bounds(state, seat):
    """The least and the most that the seat's chance can be, whatever later rounds bring."""
    if state.is_over:
        return (float(state.winner == seat),) * 2
    if state.round > 1:
        sure = state.rules.target - state.scores[state.first] <= SURE_OPENING
        return (float(state.first == seat),) * 2 if sure else (0, 1)
    if state.cards_due:
        ends = [bounds(state.draw(card), seat) for card in state.drawable()]
        return tuple(sum(side) / len(ends) for side in zip(*ends, strict=True))
    ends = [bounds(state.play(move), seat) for move in state.legal_moves()]
    return tuple(map(max if state.player == seat else min, zip(*ends, strict=True)))


@given(st.integers(1, 3).flatmap(lambda turns: layouts(turns, 2)))
@some
def test_what_is_called_exact_is_so(state):
    for opinion in advise(state):
        if opinion.exact:
            assert bounds(state.play(opinion.move), state.player) == (opinion.win_chance,) * 2
    bounds.cache_clear()


def test_turn_13_has_its_true_odds():
    def opinion(*scores):
        (only,) = advise(EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=scores))
        return only.win_chance, only.exact

    assert opinion(117, 120) == opinion(117, 119) == (44 / 48, True)
    assert opinion(119, 120) == (1, True)
    assert opinion(0, 120) == (0, True)
    chance, exact = opinion(117, 105)  # a miss may still win in the next round
    assert (44 / 48 < chance < 1, exact) == (True, False)


def test_turn_12_has_its_true_odds_if_the_next_opening_decides():
    state = EliminatorState.from_rows("5S 5C 9D 2H / KC QD / 3S / 7H", scores=[119, 117])
    opinions = [each for each in advise(state) if not state.play(each.move).is_over]
    assert any(0 < each.win_chance < 1 for each in opinions)
    for each in opinions:
        assert (each.exact, bounds(state.play(each.move), 0)) == (True, (each.win_chance,) * 2)


def chance_after_best_play(state, move):
    """Seat 0's chance by the table, once the round is played out for margins."""
    table, end = beginners_chances(state.rules.scoring), state.play(move)
    while end.player is not None:
        end = end.play(analyze(end)[0].move)
    deals = [end.draw(card) for card in end.drawable()]
    first = deals[0].first
    begins = sum(table(121 - d.scores[first], 121 - d.scores[1 - first]) for d in deals) / 48
    return 1 - begins if first else begins


def test_an_estimate_is_the_tables_chance_with_a_charge_for_points_given_up():
    charged = 0
    for seed, turns in product(range(12), (9, 10)):
        rows = played(EliminatorState.start(), seed, turns).state.rows
        state = EliminatorState.from_rows(rows, scores=[80, 80])
        values, given = analyze(state)[:5], {a.move: a.win_chance for a in advise(state)}
        raw = [chance_after_best_play(state, value.move) for value in values]
        for value, chance in zip(values, raw, strict=True):
            expected = min(chance, max(raw[0], chance - 0.04 * (values[0].margin - value.margin)))
            assert given[value.move] == pytest.approx(expected, abs=2e-6)
            charged += expected < chance - 1e-4
    assert charged


@pytest.mark.slow
def test_no_layout_lacks_a_sure_opening():
    """Lay ranks from the rows' ends inward so that no take scores. Five a row never fit."""
    splits = [split for split in product(range(6), repeat=4) if sum(split) <= 5]
    points = cache(score_ranks)

    def scores(rows, row):
        fits = (
            s
            for s in splits
            if s[row] == len(rows[row]) and all(map(int.__le__, s, map(len, rows)))
        )
        hands = ("".join(each[:n] for each, n in zip(rows, split, strict=True)) for split in fits)
        return any(points(" ".join(sorted(hand))) >= SURE_OPENING for hand in hands)

    def fits(rows, laid):
        row = laid % 4
        for rank in "A23456789TJQK":
            if laid in (1, 2, 3) and rank < rows[row - 1]:  # the rows' order makes no difference
                continue
            more = [*rows[:row], rows[row] + rank, *rows[row + 1 :]]
            if not scores(more, row) and (laid == 19 or fits(more, laid + 1)):
                return True
        return False

    assert not fits([""] * 4, 0)


@pytest.mark.parametrize("rules", SETTINGS)
def test_more_points_never_hurt(rules):
    chance, needs = beginners_chances(rules), [*range(1, 12, 2), *range(13, 180, 7)]
    grid = [[chance(need, other) for other in needs] for need in needs]
    assert all(a <= b + 1e-12 for row in grid for a, b in pairwise(row))
    assert all(a + 1e-12 >= b for column in zip(*grid, strict=True) for a, b in pairwise(column))


def test_far_from_the_target_leads_and_beginning_count_for_less():
    chance = beginners_chances(EliminatorRules().scoring)
    assert chance(179, 183) == pytest.approx(chance(178, 182), abs=0.01)  # where scaling starts
    assert chance(10_000, 10_000) == pytest.approx(0.5, abs=0.02)
    assert 0.5 < chance(9990, 10_000) < chance(990, 1000) < chance(190, 200) < 1
    assert chance(10_000, 3) < 0.001 < 0.999 < chance(3, 10_000)


def test_a_review_finds_no_fault_with_the_expert():
    rows = played(EliminatorState.start(), 5, 7).state.rows
    game = Game(EliminatorState.from_rows(rows, scores=[60, 62]), 1)
    for _ in range(6):
        game.play(expert_bot(game.state, Random()))
    assert [(each.chance_lost, each.points_lost) for each in review(game)] == [(0, 0)] * 6


def by_margin(state, rng):
    return analyze(state)[0].move


@pytest.mark.slow
@needs_kernel
def test_playing_for_the_chance_beats_playing_for_the_margin():
    start = EliminatorState.start(EliminatorRules(target=100))
    assert run_match(start, [expert_bot, by_margin], deals=250, seed=1).win_rates[0] > 0.5


@pytest.mark.slow
@needs_kernel
def test_the_script_makes_a_table_like_the_shipped_one(tmp_path):
    np = pytest.importorskip("numpy")
    script = Path(__file__).parents[2] / "training" / "eliminator.py"
    subprocess.run([sys.executable, script, tmp_path / "new", "--layouts", "60"], check=True)
    files = tmp_path / "new", Path(chances.__file__).with_suffix(".bin")
    new, shipped = (
        np.fromfile(f, "<i2").reshape(8, len(KNOTS) ** 2) / chances.SCALE for f in files
    )
    gaps = np.abs(1 / (1 + np.exp(new)) - 1 / (1 + np.exp(shipped)))
    assert gaps.mean() < 0.005
    assert gaps.max() < 0.2
