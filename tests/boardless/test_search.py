"""The expert's search, against plain expectimax."""

from random import Random
from statistics import fmean

import pytest

from cribscore.advice import advise
from cribscore.boardless import BoardlessRules, analyze
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.kernel import search_of
from cribscore.boardless._solver.model import Model
from cribscore.bots import expert_bot
from tests.boardless.positions import position

RULES = BoardlessRules(), BoardlessRules(four_card_flush=True, knobs=False)


def expectimax(model, at, unseen, depth):
    """The chance of the player who has just moved, over every card and every reply."""
    if not depth:
        return model.estimate(at)[1]
    return 1 - fmean(
        max(expectimax(model, at.after(c, card), unseen - {card}, depth - 1) for c in at.empty)
        for card in unseen
    )


def plain_chance(decision, crossing):
    depth = 2 if decision.empty_cells <= 5 else 1
    after = decision.square.after(crossing, decision.card)
    return expectimax(Model(decision), after, set(decision.unseen), depth)


@pytest.mark.parametrize("empty", [4, 5, 6, 9, 14])
def test_the_search_is_expectimax_but_for_its_short_cuts(empty):
    searches = (search_of(Decision(position(RULES[empty % 2], seed, empty))) for seed in range(99))
    search = next(each for each in searches if 0.25 < each.options()[0].chance < 0.75)
    crossing = search.options()[0].crossing
    plain = plain_chance(search.decision, crossing)
    assert search.chance(crossing) == pytest.approx(plain, abs=0.003)


def test_of_two_close_replies_the_opponent_takes_the_better():
    search = search_of(
        Decision(position(BoardlessRules(), 8, 4))
    )  # the worse would give 0.014 more
    crossing = search.options()[0].crossing
    assert search.chance(crossing) == pytest.approx(
        plain_chance(search.decision, crossing), abs=0.001
    )


def test_the_expert_plays_the_candidate_that_expectimax_likes_best():
    overruled = 0
    for seed in range(24):
        state = position(RULES[seed % 2], seed, 6 + seed % 3)
        search = search_of(Decision(state))
        options = search.options()[:3]
        close = [each.crossing for each in options if each.chance >= options[0].chance - 0.02]
        chances = {crossing: plain_chance(search.decision, crossing) for crossing in close}
        chosen = chances[search.decision.crossings[expert_bot(state, Random())]]
        assert chosen > max(chances.values()) - 0.002
        overruled += chosen > chances[close[0]] + 0.002
    assert overruled  # or the model's first choice would pass, with no search


@pytest.mark.slow
def test_with_four_cells_empty_the_advice_is_close_to_the_truth():
    errors, regrets = [], []
    for seed in range(30):
        state, truth = position(RULES[seed % 2], seed, 4), []
        for advice in advise(state):
            after = state.play(advice.move)
            truth.append(1 - fmean(analyze(after.draw(c))[0].win_chance for c in after.drawable()))
            errors.append(abs(advice.win_chance - truth[-1]))
        regrets.append(max(truth) - truth[0])
    assert fmean(errors) < 0.015
    assert fmean(regrets) < 0.002
