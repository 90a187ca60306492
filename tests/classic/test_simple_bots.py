"""The bots whose choices are fixed."""

from collections import Counter
from random import Random

import pytest

from cribscore import rank_discards, score_cards, score_pegging
from cribscore.bots import greedy_bot, planner_bot
from cribscore.classic import ClassicState, Lay
from tests.classic.tables import after, cut, random_game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_plays_as_it_is_defined(players):
    for seed in range(5):
        for state in random_game(players, seed)[0]:
            if state.player is None:
                continue
            hand, moves = state.hands[state.player], state.legal_moves()
            if state.phase == "throw":
                partner = (state.dealer + 2) % 4 if players == 4 else None
                own_crib = state.player in (state.dealer, partner)
                planned = Lay(rank_discards(hand, own_crib=own_crib)[0].throw)
                rules = state.rules.scoring
                points = [score_cards(set(hand) - set(lay.cards), rules=rules) for lay in moves]
            else:
                points = [score_pegging(state.pile + lay.cards) for lay in moves]
                planned = max(zip(points, moves, strict=True))[1]
            assert planner_bot(state, Random()) == planned
            assert greedy_bot(state, Random()) == moves[points.index(max(points))]


def test_of_equal_cards_the_planner_plays_the_highest_and_greedy_the_first():
    state = after(cut("2C KD KH 9S 9C 9D", "5C TD QH AS 4H 6D", starter="2S"), "5C")
    assert (planner_bot(state, Random()), greedy_bot(state, Random())) == (Lay("KH"), Lay("KD"))


def self_play(games, seed=0):
    """The planner's means against itself. Points are for deals that were counted to the end."""
    rng, sums = Random(seed), Counter()
    for _ in range(games):
        state, deal = ClassicState.start().sample(rng), Counter()
        while not state.is_over:
            before, state = state, state.play(planner_bot(state, rng)).sample(rng)
            for count in state.counts:
                who = "dealer" if count.player == before.dealer else "other"
                deal[f"{who} {count.kind}"] += count.score.total
            if state.round != before.round:
                sums.update(deal, whole=1)
                deal.clear()
        sums.update(first=state.winner == 0, deals=state.round, skunks=any(state.skunks))
    each_game = {name: sums.pop(name) / games for name in ("first", "deals", "skunks")}
    return each_game | {name: total / sums["whole"] for name, total in sums.items()}


@pytest.mark.slow
def test_the_planner_against_itself_gives_the_known_figures():
    # From 100,000 games in a separate program. Points pegged leave out the starter jack.
    means = self_play(1000)
    for name, value, margin in (
        ("first", 0.556, 0.06),
        ("deals", 8.8, 0.2),
        ("skunks", 0.132, 0.045),
        ("dealer play", 3.82, 0.12),
        ("other play", 2.28, 0.12),
        ("dealer hand", 8.01, 0.2),
        ("other hand", 8.13, 0.2),
        ("dealer crib", 4.75, 0.16),
    ):
        assert means[name] == pytest.approx(value, abs=margin), name
