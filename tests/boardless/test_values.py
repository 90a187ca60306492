"""What a search asks of a position: `expected_scores`, and `win_chance` after a move."""

from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, Rules, expected_cards, expected_hand
from cribscore.advice import advise, win_chance
from cribscore.boardless import BoardlessRules, BoardlessState, Muggins
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.kernel import search_of
from cribscore.bots import planner_bot
from tests import reference, strategies
from tests.boardless.positions import position, suited
from tests.playing import played

makers = st.sampled_from([suited, position])


def five_lines(state, seat):
    lines = [line.cards for line in state.lines(seat)]
    return lines + [()] * (5 - len(lines))


def enumerated(state, seat):
    """The mean total over every way to fill each line, by the reference scorer."""
    starter, unseen = str(state.starter), reference.texts(state.unseen)
    rules = {
        name: getattr(state.rules, name) for name in ("four_card_flush", "knobs", "starter_jack")
    }

    def points(cards):
        if starter not in cards:
            return reference.ranks(cards) + 5 * (len({card[1] for card in cards}) == 1)
        hand = [card for card in cards if card != starter]
        return reference.hand(hand, starter, dealer=seat == state.dealer, **rules)

    total = 0
    for line in five_lines(state, seat):
        filled = [[*reference.texts(line), *more] for more in combinations(unseen, 5 - len(line))]
        total += Fraction(sum(map(points, filled)), len(filled))
    return float(total)


@pytest.mark.parametrize("empty", [1, 2, 4, pytest.param(8, marks=pytest.mark.slow)])
@given(strategies.boardless_rules, strategies.seeds, makers)
@strategies.few
def test_expected_scores_are_the_means_of_every_filling(empty, rules, seed, make):
    state = make(rules, seed, empty)
    state = state.play(state.legal_moves()[0]) if seed % 2 else state
    assert state.expected_scores() == (enumerated(state, 0), enumerated(state, 1))


@pytest.mark.slow
def test_so_they_are_with_lines_that_are_empty():
    rows = "JH 5H 6H 7H 8H / 5S 5D JS JD QD / AC 2C 3C 4C . / KS 9S TD . ."
    state = BoardlessState.from_grid(rows, starter="5H", rules=BoardlessRules(four_card_flush=True))
    assert () in five_lines(state, 1)
    assert state.expected_scores() == (enumerated(state, 0), enumerated(state, 1))


@given(strategies.boardless_rules, strategies.seeds, makers, st.integers(1, 24))
def test_at_any_stage_they_are_the_sums_of_the_odds_of_each_line(rules, seed, make, empty):
    state = make(rules, seed, empty)
    starter, unseen = state.starter, state.unseen

    def mean(line, seat):
        if starter not in line:
            return expected_cards(line, unseen=unseen, rules=Rules(four_card_flush=False))
        hand, dealer = [card for card in line if card is not starter], seat == state.dealer
        return expected_hand(hand, starter, unseen=unseen, dealer=dealer, rules=rules.scoring)

    wanted = [sum(mean(line, seat) for line in five_lines(state, seat)) for seat in (0, 1)]
    assert state.expected_scores() == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize("dealer", [0, 1])
def test_before_a_card_they_are_the_mean_over_that_card(dealer):
    start = BoardlessState.start(BoardlessRules(four_card_flush=True), dealer=dealer)
    after = [start.draw(card).expected_scores() for card in DECK]
    assert start.expected_scores() == pytest.approx(tuple(map(fmean, zip(*after, strict=True))))
    assert start.expected_scores()[dealer] - start.expected_scores()[1 - dealer] == pytest.approx(
        2 / 13
    )


def test_at_the_end_they_are_the_scores_even_after_muggins():
    end = played(BoardlessState.start(), 3).state
    settled = end.settle(Muggins([[1] * 5] * 2, [[0] * 5] * 2))
    assert end.expected_scores() == end.scores != settled.scores == settled.expected_scores()


@given(strategies.boardless_rules, strategies.seeds, makers, st.integers(1, 24))
@strategies.few
def test_the_planner_takes_the_first_cell_with_the_best_expected_lead(rules, seed, make, empty):
    state = make(rules, seed, empty)
    means = [state.play(cell).expected_scores() for cell in state.legal_moves()]
    leads = [round(each[state.player] - each[1 - state.player], 10) for each in means]
    assert planner_bot(state, Random()) is state.legal_moves()[leads.index(max(leads))]


@pytest.mark.parametrize("empty", [4, 5, 12, 24])
@given(strategies.boardless_rules, strategies.seeds, makers)
@strategies.few
def test_after_a_move_the_chance_is_the_models_for_that_move(empty, rules, seed, make):
    state = make(rules, seed, empty)
    search = search_of(Decision(state))
    estimates = search.estimates()
    for cell in state.distinct_moves()[:4]:
        after, (_, chance) = state.play(cell), estimates[search.decision.crossings[cell]]
        assert win_chance(after, state.player) == pytest.approx(chance, abs=1e-12)
        assert win_chance(after, 1 - state.player) == pytest.approx(1 - chance, abs=1e-12)


@pytest.mark.parametrize("empty", [1, 2, 3])
@given(strategies.boardless_rules, strategies.seeds, makers)
@strategies.few
def test_in_the_last_cells_it_is_exact(empty, rules, seed, make):
    state = make(rules, seed, empty)
    for advice in advise(state):
        assert win_chance(state.play(advice.move), state.player) == advice.win_chance


@pytest.mark.parametrize("starter", ["JH", "5S"])
def test_before_the_first_card_it_is_the_mean_over_all_51(starter):
    table = BoardlessState.start(BoardlessRules(four_card_flush=True), dealer=0).draw(starter)
    best = [search_of(Decision(table.draw(card))).options()[0].chance for card in table.unseen]
    assert len(best) == 51
    assert win_chance(table, seat=1) == pytest.approx(fmean(best), abs=1e-9)
