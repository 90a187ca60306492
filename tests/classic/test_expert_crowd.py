"""The expert's model for three and four players."""

from importlib import import_module
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from cribscore import Game
from cribscore._scoring.pool import by_rank
from cribscore.advice import advise
from cribscore.bots import expert_bot, planner_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.classic._solver import crowd
from cribscore.classic._solver.pile import replies_to
from cribscore.classic._solver.tables import SCALE
from tests.classic.tables import after, cut


def test_the_chance_that_the_next_card_pegs_out_equals_enumeration():
    replies, unseen = replies_to((26, 3, 2)), [2, 1, 0, 2, 3, 1, 0, 0, 0, 2, 0, 0, 1]
    assert replies[:6] == [0, 3, 0, 2, 5, -1]
    pool = [rank for rank, n in enumerate(unseen) for _ in range(n)]
    first = [max(replies[rank] for rank in hand) for hand in combinations(pool, 2)]
    second = [max(replies[rank] for rank in hand) for hand in combinations(pool[3:], 3)]
    wanted = fmean(a >= 3 for a in first), fmean(a < 0 and b >= 2 for a in first for b in second)
    others = crowd.Others(held=[2, 3, 0], least=[1, 3, 10])
    assert crowd.peg_out_chances(replies, unseen, others, [3, 2, 1]) == pytest.approx([*wanted, 0])


def test_it_gives_up_points_to_keep_the_next_player_from_pegging_out():
    def advice(scores):
        hands = "2C 9D TS QC KD", "7H 8S 3C 3D 4C", "8C KH KS QH 4D"
        return advise(after(cut(*hands, starter="5S", odd="AS", scores=scores), "7H"))

    level, near = advice((0, 0, 0)), advice((118, 100, 100))
    assert (str(level[0].move), near[0].move.cards[0].pips) == ("8C", 10)
    assert near[0].margin < level[0].margin


def first_play(players, seed):
    """A game that stands at its first lead."""
    game = Game(ClassicState.start(ClassicRules(players=players)), seed)
    while game.state.phase == "throw":
        game.play(game.state.legal_moves()[0])
    return game.state


def pegging_lead(state, ours):
    """What the experts in these seats peg each, less what each planner does."""
    points, rng = [0] * state.num_players, Random()
    while state.phase == "play":
        state = state.play((expert_bot if state.player in ours else planner_bot)(state, rng))
        points[state.counts[0].player] += state.counts[0].score.total
    theirs = [each for seat, each in enumerate(points) if seat not in ours]
    return fmean(points[seat] for seat in ours) - fmean(theirs)


@pytest.mark.slow
@pytest.mark.parametrize("sides", [[(0,), (1,), (2,)], [(0, 2), (1, 3)]], ids=["three", "four"])
def test_it_pegs_more_than_the_planner(sides):
    states = [first_play(sum(map(len, sides)), seed) for seed in range(2000)]
    assert fmean(pegging_lead(state, side) for state in states for side in sides) > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_the_training_plays_by_the_rules_and_sees_what_the_expert_sees(players):
    pytest.importorskip("numba")
    training = import_module("training.crowd")
    rows = training.np.array(crowd.weights(players), "f4") / SCALE
    for seed in range(30):
        state = first_play(players, seed)
        seats, table = [*range(1, players), 0], training.deal(players)
        for place, seat in enumerate(seats):
            view, at = state.seen_by(seat), 13 * place
            table[training.CARDS + at :][:13] = by_rank(view.hand)
            table[training.UNSEEN + at :][:13] = by_rank(view.unseen)
        pegged = [0] * players
        while state.phase == "play":
            place = training.mover(table, players)
            assert (seats[place], [*table[training.POINTS :][:players]]) == (state.player, pegged)
            card = advise(state)[0].move.cards[0]
            assert training.choose(rows, table, players, place, True)[0] == card.index // 4
            training.play(table, players, place, card.index // 4)
            state = state.play(str(card))
            pegged[place] += state.counts[0].score.total
