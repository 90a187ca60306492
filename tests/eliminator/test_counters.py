"""Whatever play can reach loads, and counters that cannot go together are refused."""

import json
import pickle
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, CribError, Game, RecordError
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests import reference, strategies

START = EliminatorState.start()
DEALT = START.draw(*DECK)
TAKEN = DEALT.play("4000/1")  # 3D 3H 3S 4C, with 7D: six points
LAST = EliminatorState.from_rows("5C 5D / . / 5H / JS", scores=[3, 4])
CUT = LAST.play("2011")
NEXT = CUT.draw("5S")
WON = EliminatorState.from_rows("5C 5D / . / 5H / JS", scores=[120, 4]).play("2011").draw("5S")


def loaded(state, **changes):
    """The start of a saved game that begins at `state`, once some fields are changed."""
    save = json.loads(Game.manual(state).to_json())
    save["start"] |= changes
    return Game.from_json(json.dumps(save)).start


def last(player, hand):
    return {"last_turn": {"player": player, "hand": hand}}


def check_all_that_follows(state, rng, steps):
    for _ in range(steps):
        assert pickle.loads(pickle.dumps(state)) == state
        if state.is_over:
            return
        if state.cards_due:
            state = state.draw(*rng.sample(state.drawable(), min(state.cards_due, 30)))
        else:  # low scores are the ones near the limit
            moves = [rng.choice(state.legal_moves()) for _ in range(8)]
            state = min(map(state.play, moves), key=lambda after: sum(after.scores))


@given(strategies.eliminator_rules, st.integers(0, 12), st.booleans(), strategies.seeds)
@strategies.few
def test_every_state_that_play_reaches_loads(rules, taken, ahead, seed):
    rng = Random(seed)
    cards = rng.sample(DECK, 52 - 4 * taken)
    scores = [rng.randrange(rules.target) * ahead for _ in range(rules.players)]
    rows, player = [cards[row::4] for row in range(4)], rng.randrange(rules.players)
    check_all_that_follows(EliminatorState.start(rules, first=player), rng, 60)
    position = EliminatorState.from_rows(rows, scores=scores, player=player, rules=rules)
    check_all_that_follows(position, rng, 60)


@pytest.mark.parametrize("state", [START, START.draw("5H"), DEALT, TAKEN, LAST, CUT, NEXT, WON])
def test_each_phase_loads(state):
    assert loaded(state) == EliminatorState.from_dict(state.to_dict()) == state


def test_a_game_may_start_from_scores():
    start = EliminatorState.start(first=1, scores=[100, 90])
    assert (start.scores, start.cards_due, start.first) == ((100, 90), 52, 1)
    assert loaded(start) == EliminatorState.from_dict(start.to_dict()) == start


@pytest.mark.parametrize(
    ("state", "changes", "message"),
    [
        (START, {"turns": 1}, "turns, at this point of round 1, must be from 0 to 0"),
        (START, {"scores": [121, 0]}, "a score below the target"),
        (DEALT, {"round": 2}, "must be from 1 to 13, not 0"),
        (DEALT, {"round": 10**9}, "must be from"),
        (DEALT, last(0, "5C 5D 5H JS | 5S"), "a last turn after 0 turns"),
        (TAKEN, {"turns": 2}, "must be from 0 to 1, not 2"),
        (TAKEN, {"last_turn": None}, "no last turn after 1 turn"),
        (TAKEN, last(1, "3D 3H 3S 4C | 7D"), "was player 0's, not player 1's"),
        (TAKEN, last(0, "3D 3H 3S KS | 7D"), "took KS"),
        (TAKEN, last(0, "3D 3H 3S 4C | 7C"), "7C, must be one of 3C 7D TH KS"),
        (TAKEN, {"scores": [5, 0]}, "6 points cannot have brought player 0 to 5"),
        (CUT, {"turns": 13}, "must be from 0 to 12"),
        (CUT, {"turns": 1} | last(1, "2C 4C 6D 8D | KS"), "KS, must be one of 5C 5D 5H JS"),
        (NEXT, {"turns": 14}, "must be from 1 to 13"),
        (NEXT, {"first": 0}, "was player 1's"),
        (NEXT, {"round": 10**9, "turns": 13 * 10**9 - 13}, "must give at least"),
        (WON, {"turns": 0, "last_turn": None}, "must be from 1 to 13"),
        (WON, {"scores": [150, 4]}, "cannot have brought player 0 to 150"),
    ],
)
def test_counters_that_cannot_go_together_are_refused(state, changes, message):
    with pytest.raises(RecordError, match=message):
        loaded(state, **changes)


def test_a_dict_and_a_pickle_are_checked_too():
    with pytest.raises(RecordError, match="turns"):
        EliminatorState.from_dict(TAKEN.to_dict() | {"round": 3})
    *parts, _, count = TAKEN.__getstate__()
    with pytest.raises(CribError, match="turns"):
        object.__new__(EliminatorState).__setstate__((*parts, 5, count))


def test_the_highest_round_that_loads_leads_only_to_states_that_load():
    rules = EliminatorRules(target=10_000)
    state = EliminatorState.from_rows("2C 4D / . / 8H / KS", scores=[20, 20], rules=rules)
    state = state.play("2011").draw("QD")
    with pytest.raises(RecordError, match="come to 40, but 143 turns must give at least 44"):
        loaded(state, round=12, turns=143)
    check_all_that_follows(loaded(state, round=11, turns=130), Random(1), 60)


def test_each_five_in_a_hand_is_worth_at_least_a_point():
    worth = [
        reference.ranks([rank + "H" for rank in ranks]) / ranks.count("5")
        for others in combinations_with_replacement("A23456789TJQK", 4)
        if (ranks := ["5", *others]) != ["5"] * 5
    ]
    assert min(worth) == 1
