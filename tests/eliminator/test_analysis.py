"""The solver beside plain minimax, which knows only the public protocol."""

import gc
import tracemalloc
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import IllegalMoveError
from cribscore.bots import expert_bot, planner_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from tests import strategies
from tests.eliminator.layouts import layouts, some
from tests.playing import played


def lead(points, seat):
    others = [each for number, each in enumerate(points) if number != seat]
    return points[seat] - (Fraction(sum(others)) / len(others) if others else 0)


@cache
def future_points(rows, player, rules):
    """Each move's points for each seat over the rest of the round."""
    state, result = EliminatorState.from_rows(rows, player=player, rules=rules), {}
    for move in state.legal_moves():
        after = state.play(move)
        if after.pending:
            ends = [after.draw(card).scores for card in after.drawable()]
            result[move] = [Fraction(sum(seat), len(ends)) for seat in zip(*ends, strict=True)]
        else:
            replies = future_points(after.rows, after.player, rules).values()
            best = max(replies, key=lambda points: lead(points, after.player))
            result[move] = [now + later for now, later in zip(after.scores, best, strict=True)]
    return result


@cache
def turns_to_win(state, seat):
    """The turns played in all when `seat` has surely won in round 1, or 99."""
    if state.is_over or state.round > 1:
        return state.turns if state.winner == seat else 99
    if state.cards_due:
        return max(turns_to_win(state.draw(card), seat) for card in state.drawable())
    choose = min if state.player == seat else max
    return choose(turns_to_win(state.play(move), seat) for move in state.legal_moves())


def check_race(state):
    values, seat = analyze(state), state.player
    order = []
    for value in values:
        after = state.play(value.move)
        win = turns_to_win(after, seat)
        lost = state.num_players == 2 and turns_to_win(after, 1 - seat) < 99
        chance = 1.0 if win < 99 else 0.0 if lost else None
        assert value.win_chance == (chance if state.num_players == 2 else None)
        order.append((win + lost, -value.margin, value.move))
    assert order == sorted(order)
    if state.num_players == 1 or values[0].win_chance is not None:
        assert expert_bot(state, Random()) is values[0].move


@pytest.mark.parametrize("turns", [3, pytest.param(5, marks=pytest.mark.slow)])
@given(data=st.data())
@some
def test_margins_equal_minimax(turns, data):
    state = data.draw(layouts(turns))
    points = future_points(state.rows, state.player, state.rules)
    margins = {move: float(lead(each, state.player)) for move, each in points.items()}
    values = analyze(state)
    assert len(values) == len(margins)
    assert {value.move: value.margin for value in values} == margins
    assert planner_bot(state, Random()) is max(margins, key=margins.get)
    if state.num_players > 2:
        assert [value.move for value in values] == sorted(margins, key=lambda move: -margins[move])
        assert {value.win_chance for value in values} == {None}
    future_points.cache_clear()


@pytest.mark.parametrize(
    ("players", "turns"),
    [(1, 3), (2, 3), *(pytest.param(n, 4, marks=pytest.mark.slow) for n in (1, 2))],
)
@given(data=st.data(), seed=strategies.seeds)
@some
def test_the_race_equals_minimax_on_this_move_and_later_ones(players, turns, data, seed):
    state, rng = data.draw(layouts(turns, players)), Random(seed)
    while state.player is not None:
        check_race(state)
        state = state.play(rng.choice(state.legal_moves()))
    turns_to_win.cache_clear()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_long_race_on_one_layout_at_many_scores(seed):
    cards = EliminatorState.start().sample(Random(seed)).rows
    rows = [cards[0], cards[1], cards[2][:2], ()]
    for scores in ([116, 115], [110, 112], [100, 110], [105, 108], [112, 100]):
        check_race(EliminatorState.from_rows(rows, scores=scores))
    turns_to_win.cache_clear()


def test_a_forced_win_on_a_full_layout_holds_against_any_defence():
    rows = EliminatorState.start().sample(Random(6)).rows
    start = EliminatorState.from_rows(rows, scores=[80, 75])
    assert analyze(start)[0].win_chance == 1.0
    for seed in range(20):
        state, rng = start, Random(seed)
        while not state.is_over:
            values = analyze(state)
            assert values[0].win_chance == 1.0 - state.player
            state = state.play(rng.choice(values[: 1 + 8 * state.player]).move).sample(rng)
        assert (state.winner, state.round) == (0, 1)


def allocated(work):
    """The bytes that `work` leaves in use, and the most that it used at once."""
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def late(seed, turns=10):
    return played(EliminatorState.start(EliminatorRules(target=999)), seed, turns).state


def test_later_moves_reuse_the_work():
    state = late(101)
    first = allocated(lambda: analyze(state))[1]
    for seed in (102, 103):  # other games in between do not spoil it
        analyze(late(seed))
    assert allocated(lambda: analyze(state.play(state.legal_moves()[0])))[1] < first / 4


def test_memory_does_not_grow_with_the_layouts_seen():
    states = [late(seed, 11) for seed in range(200, 221)]
    one = allocated(lambda: analyze(states[0]))[0]
    assert allocated(lambda: [analyze(state) for state in states[1:]])[0] < 5 * one


def test_what_was_analysed_before_changes_nothing():
    rows = late(7, 8).rows
    settings = [{}, {"players": 1}, {"players": 3}, {"knobs": False, "four_card_flush": False}]
    starts = [
        EliminatorState.from_rows(rows, rules=EliminatorRules(target=target, **each))
        for target in (15, 25)
        for each in settings
    ]
    states = [each for start in starts for each in (start.play(start.legal_moves()[0]), start)]
    afresh = []
    for state in states:
        for seed in range(4):
            analyze(late(seed, 12))
        afresh.append(analyze(state))
    assert [analyze(state) for state in reversed(states)] == afresh[::-1]


def test_with_three_players_the_expert_takes_a_win_on_offer():
    rules, differed = EliminatorRules(players=3), 0
    for seed in range(20):
        rows = played(EliminatorState.start(), seed, 8).state.rows
        state = EliminatorState.from_rows(rows, rules=rules)
        most = max(state.play(move).scores[0] for move in state.legal_moves())
        state = EliminatorState.from_rows(rows, scores=[121 - most, 0, 0], rules=rules)
        assert state.play(expert_bot(state, Random())).winner == 0
        differed += not state.play(planner_bot(state, Random())).is_over
    assert differed


def test_analysis_needs_a_player_to_move():
    with pytest.raises(IllegalMoveError, match="cards due"):
        analyze(EliminatorState.start())
    with pytest.raises(TypeError):
        analyze("5H")
