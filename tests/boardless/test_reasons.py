"""Why a cell is good, and who is ahead before the starter."""

from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, Card, Game
from cribscore._kernel import compiled
from cribscore.advice import advise, explain_move, win_chance
from cribscore.boardless import BoardlessRules, BoardlessState
from tests import strategies
from tests.boardless.positions import position


@given(strategies.boardless_rules, strategies.seeds, st.integers(1, 24), st.randoms())
@settings(max_examples=settings().max_examples // (5 if compiled else 25))
def test_the_parts_add_up_and_are_the_points_on_the_table(rules, seed, empty, rng):
    state = position(rules, seed, empty)
    cell, me = rng.choice(state.legal_moves()), state.player
    reasons, before, after = explain_move(state, cell), state.scores, state.play(cell).scores
    ours, theirs = (state.lines_of(seat)[:-1] for seat in (me, 1 - me))
    parts = dict(reasons.parts)
    assert sum(parts.values()) == pytest.approx(reasons.advice.margin)
    assert parts["lead_so_far"] == before[me] - before[1 - me]
    assert parts[f"your_{ours}"] == after[me] - before[me]
    assert parts[f"their_{theirs}"] == before[1 - me] - after[1 - me]
    places = {"row": cell.row, "column": cell.col}
    assert f"your {ours} {places[ours]}," in reasons.facts[0]
    assert f"their {theirs} {places[theirs]}," in reasons.facts[1]


@pytest.mark.parametrize(
    ("row", "drawn", "words"),
    [
        ("5H 5C TD", "5S", "5S makes two fifteens and three of a kind for 8 more in"),
        ("8C 7S 9C", "6D", "6D makes a fifteen and a run of four for 3 more in"),
        ("2H 4C 8D", "JH", "JH makes knobs for 1 in"),
        ("2H 4C 8D", "QS", "QS makes no points in"),
    ],
)
def test_a_fact_names_what_the_card_makes(row, drawn, words):
    state = BoardlessState.from_grid(row, starter=row[:2], drawn=drawn)
    assert explain_move(state, "0,3").facts[0].startswith(words)


def test_a_closed_line_is_compared_with_the_cards_that_might_have_closed_it():
    state = BoardlessState.from_grid("4H 5C 5D 6S", starter="4H", drawn="KS")
    others = [
        BoardlessState.from_grid(f"4H 5C 5D 6S {card}", starter="4H") for card in state.unseen
    ]
    mean = fmean(other.lines(1)[0].score.total for other in others)
    closes = f"closes it at 16, where another card would average {mean:.1f}."
    assert explain_move(state, "0,4").facts[1].endswith(closes)


def test_a_best_cell_that_only_does_harm_is_said_to_do_the_least():
    seen = set()
    first_card = Game(BoardlessState.start(), 4).state  # whose cells tie, as it has no neighbours
    for state in first_card, *(position(BoardlessRules(), seed, 3) for seed in range(40)):
        ranked = advise(state)
        for advice in ranked[:3]:
            own, other, *last = explain_move(state, advice.move).facts
            helps = "raises" in own or "lowers" in other
            hurts = "lowers" in own or "raises" in other
            is_best = (advice.win_chance, advice.margin) == (ranked[0].win_chance, ranked[0].margin)
            if helps or not is_best:
                assert last == []
            elif hurts and "closes" not in own + other:
                assert last
            if last:
                more = "more" if ranked[1].win_chance < advice.win_chance else "as much or more"
                assert f"only does harm, but the others do {more} to your chance" in last[0]
                seen.add(more)
    assert seen == {"more", "as much or more"}


def test_the_chance_before_the_starter_follows_the_dealer_and_the_rules():
    chance = win_chance(BoardlessState.start())
    assert win_chance(BoardlessState.start(), 1) == pytest.approx(1 - chance)
    assert win_chance(BoardlessState.start(dealer=1), 1) == chance
    assert win_chance(BoardlessState.start(BoardlessRules(starter_jack=False))) < chance
    with_starters = [win_chance(BoardlessState.start().draw(starter)) for starter in DECK]
    assert fmean(with_starters) == pytest.approx(chance)
    assert max(with_starters) == with_starters[DECK.index(Card("JC"))]  # the dealer's 2 points


@pytest.mark.slow
@pytest.mark.skipif(not compiled, reason="too slow without the kernel")
def test_the_chance_before_the_starter_is_near_the_mean_advice_on_the_first_card():
    tables = [BoardlessState.start().draw(starter) for starter in DECK[1::4]]
    chances = [advise(table.draw(card))[0].win_chance for table in tables for card in table.unseen]
    assert fmean(chances) == pytest.approx(win_chance(BoardlessState.start(), 1), abs=0.005)
