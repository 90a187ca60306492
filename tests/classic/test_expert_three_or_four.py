"""The expert's model for three and four players."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import combinations, product
from math import prod
from random import Random
from statistics import fmean

import pytest

from cribscore import DECK, Game, rank_discards, score_ranks
from cribscore._scoring.pool import by_rank
from cribscore.advice import advise, explain_move
from cribscore.bots import expert_bot, planner_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.classic._solver.pile import replies_to
from cribscore.classic._solver.tables import SCALE
from cribscore.classic._solver.three_or_four import choice, forecast, lead, race
from tests.classic.tables import after, cut, dealt, random_game


def test_the_chance_that_the_next_card_pegs_out_equals_enumeration():
    replies, unseen = replies_to((26, 3, 2)), [2, 1, 0, 2, 3, 1, 0, 0, 0, 2, 0, 0, 1]
    assert replies[:6] == [0, 3, 0, 2, 5, -1]
    pool = [rank for rank, n in enumerate(unseen) for _ in range(n)]
    first = [max(replies[rank] for rank in hand) for hand in combinations(pool, 2)]
    second = [max(replies[rank] for rank in hand) for hand in combinations(pool[3:], 3)]
    wanted = fmean(a >= 3 for a in first), fmean(a < 0 and b >= 2 for a in first for b in second)
    others = lead.Others(held=[2, 3, 0], least=[1, 3, 10])
    assert choice.peg_out_chances(replies, unseen, others, [3, 2, 1]) == pytest.approx([*wanted, 0])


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
    training = import_module("training.three_or_four")
    rows = training.np.array(lead.weights(players), "f4") / SCALE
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


# What a point in the crib is worth to seat 0, by the number of players and the dealer.
cribs = pytest.mark.parametrize(
    ("players", "dealer", "worth"),
    [(3, 0, 1), (3, 1, -0.5), (3, 2, -0.5), (4, 0, 1), (4, 1, -1), (4, 2, 1), (4, 3, -1)],
)
OTHER_HANDS = "AC AD 3C 3D 6C", "AH AS 3H 3S 6D", "7C 7D 7H 7S 6H"


def until_our_turn(state):
    while state.player != 0:
        state = state.play(state.legal_moves()[0])
    return state


@cribs
def test_a_throw_counts_the_crib_for_the_side_that_has_it(players, dealer, worth):
    hand, odd = "2C 5H 8S QD KC", "6S" * (players == 3)
    state = until_our_turn(dealt(hand, *OTHER_HANDS[: players - 1], dealer=dealer, odd=odd))
    margins = {advice.move.cards: advice.margin for advice in advise(state)}
    place, rest = (-1 - dealer) % players, []
    for discard in rank_discards(hand, own_crib=True):
        pegs = lead.pegging_lead(players, place, [c.index // 4 for c in discard.keep])
        expected = discard.hand_mean + worth * discard.crib_mean + pegs
        rest.append(margins[tuple(discard.throw)] - expected)
    assert rest == pytest.approx([rest[0]] * 5)  # the others' hands, the same for every throw


@cribs
def test_in_the_play_a_thrown_five_counts_for_the_side_with_the_crib(players, dealer, worth):
    def margin(thrown):
        hands = f"2C 4D 8S 9D {thrown}", *OTHER_HANDS[: players - 1]
        state = cut(*hands, starter="TS", dealer=dealer, odd="6S" * (players == 3))
        return fmean(advice.margin for advice in advise(until_our_turn(state)))

    # With a ten cut, a five makes a crib about four points better than a king does.
    assert 2 < (margin("5H") - margin("KH")) / worth < 6


def throw_of_the_dealer(hand, scores):
    state = dealt(hand, *OTHER_HANDS[1:], scores=scores, odd="6S" * (len(scores) == 3))
    return until_our_turn(state)


def test_a_dealer_who_must_peg_out_keeps_low_cards_and_says_why():
    level, near = (
        explain_move(throw_of_the_dealer("AD 2C 4S KD KS", scores))
        for scores in [(0, 0, 0), (118, 116, 116)]
    )
    assert level.advice.move.cards[0].pips < 10 == near.advice.move.cards[0].pips
    assert (len(level.facts), near.advice.win_chance) == (2, None)
    assert near.facts[2].startswith("Needing 3, you should go out first in this deal")
    assert "; throwing the " in near.facts[2]


def test_with_the_first_count_it_keeps_the_hand_that_is_sure_to_go_out():
    def throw(scores):
        hands = "AC AD 3C 3D 6C", "4D 4H 5D 5H QC", "7C 7D 7H 7S 8H"
        return explain_move(dealt(*hands, scores=scores, odd="KS")).advice.move.cards

    discards = {each.throw: each for each in rank_discards("4D 4H 5D 5H QC", own_crib=False)}
    most = max(each.hand_min for each in discards.values())
    assert discards[throw((110, 121 - most, 110))].hand_min == most
    assert discards[throw((0, 0, 0))].hand_min < most


@pytest.mark.parametrize("games", [1, pytest.param(4, marks=pytest.mark.slow)])
def test_moves_have_reasons_and_one_that_gives_up_points_names_the_score(games):
    gave_up = 0
    for players, seed in product([3, 4], range(games)):
        for state in random_game(players, seed, target=60)[0]:
            ranked = advise(state) if state.player is not None else ()
            for advice in ranked[:2]:
                reasons = explain_move(state, advice.move)
                assert sum(points for _, points in reasons.parts) == pytest.approx(advice.margin)
                assert 1 <= len(reasons.facts) <= 3
                assert not any(str(card) in " ".join(reasons.facts) for card in DECK)
                if state.phase == "throw":
                    assert [*dict(reasons.parts)] == ["hand", "crib", "pegging", "their_hand"]
                if advice is ranked[0] and advice.margin < reasons.best_margin.margin:
                    assert "wins the game" in reasons.facts[-1] or " gives " in reasons.facts[-1]
                    gave_up += 1
            if ranked:
                assert expert_bot(state, Random()) == ranked[0].move
    assert gave_up


@pytest.mark.parametrize("players", [3, 4])
def test_the_chance_to_count_out_first_equals_enumeration(players):
    rng, sides = Random(players), 3 if players == 3 else 2
    for dealer in range(players):
        # The hands by seat, and last the crib. Each scores 0, 2 or 4.
        counts = [
            forecast.scaled([rng.random(), 0, rng.random(), 0, 1]) for _ in range(players + 1)
        ]
        needs, wanted = [rng.randint(2, 5) for _ in range(sides)], 0
        for points in product([0, 2, 4], repeat=players + 1):
            left = needs.copy()
            for at in *[(dealer + step) % players for step in range(1, players + 1)], players:
                side = (dealer if at == players else at) % sides
                left[side] -= points[at]
                if left[side] <= 0:
                    wanted += (side == 0) * prod(map(list.__getitem__, counts, points))
                    break
        deal = race.RestOfDeal(dealer, [0] * sides, [[1.0]] * sides, counts[:-1], counts[-1])
        assert race.outlook(deal, needs).wins_this_deal == pytest.approx(wanted)


@pytest.mark.parametrize("needs", [(5, 20, 9), (30, 30, 30), (2, 3, 10_000), (40, 33), (1, 1)])
def test_the_sides_chances_add_up_to_one(needs):
    players, total = 3 if len(needs) == 3 else 4, 0
    hands, crib = [race.hand_chances(players, (), None)] * players, race.crib_chances((), None)
    for seat in range(len(needs)):
        pegging = forecast.pegging_chances(players, forecast.undealt_features(seat))
        deal = race.RestOfDeal(players - 1 - seat, [0] * len(needs), pegging, hands, crib)
        total += race.outlook(deal, needs[seat:] + needs[:seat]).wins
    assert total == pytest.approx(1, abs=0.02)


def test_a_cribs_chances_equal_enumeration():
    rest = [card.rank for card in DECK if str(card) not in ("5C", "5D", "6C", "7C")]
    points = [score_ranks([rank, "5", "5", "6", "7"]) for rank in rest]
    wanted = [points.count(total) / len(points) for total in range(29)]
    assert race.crib_chances((4, 4, 5), 6) == pytest.approx(wanted)


def test_a_forecast_is_tilted_to_the_lead_that_it_is_given():
    sides = forecast.pegging_chances(3, forecast.undealt_features(0))
    ours, *theirs = map(forecast.mean, sides)
    for wanted in [ours - fmean(theirs) + change for change in (-0.5, 0.5)]:
        ours, *theirs = map(forecast.mean, forecast.with_lead(sides, wanted))
        assert ours - fmean(theirs) == pytest.approx(wanted, abs=0.1)


@pytest.mark.slow
def test_a_short_training_forecasts_much_as_the_installed_one():
    pytest.importorskip("numba")
    training = import_module("training.three_or_four_finish")
    numbers, np = training.train(3, deals=20_000, seed=1), training.np
    rows = numbers[: forecast.ROWS * forecast.WIDTH].reshape(forecast.ROWS, -1)
    seen = forecast.undealt_features(2)
    odds = np.exp(rows[forecast.OUTPUTS :] @ rows[seen].sum(0).clip(0)).reshape(3, -1)
    installed = [forecast.mean(side) for side in forecast.pegging_chances(3, seen)]
    assert odds @ range(forecast.TOTALS) / odds.sum(1) == pytest.approx(installed, abs=0.2)


@pytest.mark.slow
def test_a_training_that_stops_while_writing_leaves_the_old_table(tmp_path, monkeypatch):
    pytest.importorskip("numba")
    training, file = import_module("training.three_or_four"), tmp_path / "lead.bin"
    file.write_bytes(b"the old table")
    monkeypatch.setattr(sys, "argv", ["three_or_four.py", str(file)])
    monkeypatch.setattr(training, "ProcessPoolExecutor", ThreadPoolExecutor)

    def write_nothing(path, data):
        path.open("wb").close()
        raise KeyboardInterrupt

    monkeypatch.setattr(type(file), "write_bytes", write_nothing)
    with pytest.raises(KeyboardInterrupt):
        training.run(lambda players, deals, seed: [players], "")
    assert file.read_bytes() == b"the old table"
