"""The expert's race with three or four players, against brute force."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from cribscore.advice import advise, explain_move
from cribscore.bots import expert_bot, planner_bot
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from cribscore.eliminator._solver.crowd import Crowd
from tests.playing import played


def closing(players, seed, turns_left):
    """A position in which the others need about a hand, and the mover a little more."""
    rng, start = Random(seed), EliminatorState.start(EliminatorRules(target=999))
    rules = replace(start.rules, players=players, starter_jack=rng.random() < 0.5)
    needs = [rng.randint(9, 24), *[rng.randint(6, 14) for _ in range(players - 1)]]
    player = rng.randrange(players)
    return EliminatorState.from_rows(
        played(start, seed, 13 - turns_left).state.rows,
        scores=[999 - need for need in needs[-player:] + needs[:-player]],
        player=player,
        rules=rules,
    )


def best_starters(state):
    """The state after each take, with the starter that scores most."""
    best = {}
    for move in state.legal_moves():
        after = state.play(move)
        if sum(after.scores) > best.get(move.counts, (-1,))[0]:
            best[move.counts] = sum(after.scores), after
    return [after for _, after in best.values()]


def is_won(state):
    """Whether the take just made wins, whatever starter is drawn."""
    return state.is_over or bool(
        state.pending and all(map(is_won, map(state.draw, state.drawable())))
    )


def next_player_wins(after):
    return after.player is not None and any(map(is_won, best_starters(after)))


def check_blocking(players, seeds):
    """How often the best margin leaves a win that the expert blocks."""
    blocked = 0
    for seed in seeds:
        state = closing(players, seed, 2 + seed % 11)
        move, takes = expert_bot(state, Random()), best_starters(state)
        assert move is advise(state)[0].move
        assert state.play(move).is_over == any(after.is_over for after in takes)
        if next_player_wins(state.play(move)):
            assert all(map(next_player_wins, takes))
        elif not state.play(move).is_over and next_player_wins(
            state.play(planner_bot(state, None))
        ):
            assert "the next player can win" in explain_move(state).facts[-1]
            blocked += 1
    return blocked


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("count", [11, pytest.param(100, marks=pytest.mark.slow)])
def test_it_never_leaves_the_next_player_a_win_that_it_could_prevent(players, count):
    assert check_blocking(players, range(count))


@cache
def shares(state, turns):
    """Each seat's share of the win, and how long the game lasts, with each seat for itself."""
    players = state.num_players
    if state.is_over:
        return tuple(float(seat == state.winner) for seat in range(players)), -turns
    if state.pending:
        ends = [shares(state.draw(card), turns) for card in state.drawable()]
        by_seat = zip(*[end for end, _ in ends], strict=True)
        return tuple(round(sum(each) / 48, 9) for each in by_seat), min(end[1] for end in ends)
    if state.player is None or not turns:
        return (round(1 / players, 9),) * players, 1
    ends = [shares(after, turns - 1) for after in best_starters(state)]
    return max(ends, key=lambda end: (round(end[0][state.player], 6), end[1]))


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("turns", "count"), [(3, 8), pytest.param(5, 6, marks=pytest.mark.slow)])
def test_the_search_equals_brute_force(players, turns, count):
    found = set()
    for seed in range(count):
        state = closing(players, seed, turns)
        crowd = Crowd(state)
        for value in crowd.ranking.values[:6]:
            wanted = shares(state.play(value[0]), players)[0][state.player]
            assert crowd.prospect(value).share == pytest.approx(wanted, abs=1e-6)
            found.add(round(wanted, 6))
    shares.cache_clear()
    assert len(found) > 2


@pytest.mark.parametrize("players", [3, 4])
def test_far_from_the_target_it_goes_by_the_margin(players):
    state = played(EliminatorState.start(EliminatorRules(players=players, target=999)), 1, 7).state
    assert [each.move for each in advise(state)] == [each.move for each in analyze(state)]
    assert len(explain_move(state).facts) == 2


@pytest.mark.parametrize("players", [3, 4])
def test_a_take_that_gives_up_margin_says_what_the_best_margin_would_lead_to(players):
    gave_up = 0
    for seed in range(15):
        state = closing(players, seed, 6)
        reasons, richest = explain_move(state), analyze(state)[0].move
        if reasons.advice.move is not richest and not state.play(reasons.advice.move).is_over:
            cards = str(state.hand_for(richest)).replace("|", "with")
            assert f"after {cards}, the take with the best margin" in reasons.facts[-1]
            gave_up += 1
    assert gave_up
