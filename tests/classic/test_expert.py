"""The classic expert as a player meets it."""

import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest

from cribscore import Game, compiled, parse_cards
from cribscore.advice import advise, review
from cribscore.arena import run_match
from cribscore.bots import expert_bot, planner_bot
from cribscore.classic import ClassicRules, ClassicState, ClassicView, Lay
from cribscore.classic._solver.three_or_four import pegging_lead
from tests.classic.tables import after, cut, dealt, random_game

table = ClassicView.from_table
needs_kernel = pytest.mark.skipif(not compiled, reason="too slow without the kernel")


def by_move(view):
    return {str(advice.move): advice for advice in advise(view)}


def best(view):
    return str(advise(view)[0].move)


def test_the_non_dealer_who_counts_out_first_cannot_lose():
    # Twelve in hand and eight to go. The dealer's hand and crib come too late.
    cards = {"thrown": "AC 2D", "starter": "KS", "played": "5H 9C 5D 8D JC 7S"}
    (advice,) = advise(table("AC 2D 5H 5D JC QH", own_crib=False, scores=(113, 112), **cards))
    assert (advice.win_chance, advice.exact) == (1, True)


def test_the_dealer_who_counts_second_loses_to_a_hand_already_shown():
    cards = {"thrown": "AC 2D", "starter": "5S", "played": "JC 9H QD 9D KH 9S TC"}
    (advice,) = advise(table("AC 2D 9H 9D 9S 6C", own_crib=True, scores=(112, 112), **cards))
    assert (advice.win_chance, advice.exact) == (0, True)


def test_the_dealer_who_must_peg_out_takes_the_pair_that_is_otherwise_too_risky():
    cards = {"thrown": "QC KD", "starter": "2S", "played": "4C"}
    ranked = advise(table("4H 6D 9S TC QC KD", own_crib=True, scores=(119, 118), **cards))
    assert (str(ranked[0].move), ranked[0].win_chance, ranked[0].exact) == ("4H", 1, True)
    assert all(advice.win_chance < 0.9 and not advice.exact for advice in ranked[1:])


def test_the_dealer_who_must_peg_out_keeps_low_cards_instead_of_a_hand():
    cards = "AC 3D 4H QS QH QD"
    assert best(table(cards, own_crib=True)) == "AC 4H"
    assert best(table(cards, own_crib=True, scores=(117, 117))) == "QD QH"


def test_the_non_dealer_who_will_count_out_refuses_a_pair_that_could_be_answered():
    def choice(*scores):
        cards = {"thrown": "AC 2D", "starter": "5S", "played": "KH 3C"}
        return best(table("AC 2D 3H JD KH QS", own_crib=False, scores=scores, **cards))

    assert choice(0, 0) == choice(119, 115) == "3H" != choice(115, 115)


def test_the_non_dealer_who_needs_a_hand_throws_anything_to_the_crib():
    cards = "5H 5D 2S 2C 3C 4D"
    assert best(table(cards, own_crib=False)) == "2C 2S"
    assert best(table(cards, own_crib=False, scores=(109, 112))) == "5D 5H"


def test_a_card_that_wins_at_once_comes_before_one_that_wins_later():
    cards = {"thrown": "AC 2D", "starter": "5S", "played": "KH 9C"}
    ranked = advise(table("AC 2D 5H 9H KH QS", own_crib=False, scores=(119, 0), **cards))
    assert {(advice.win_chance, advice.exact) for advice in ranked} == {(1, True)}
    assert str(ranked[0].move) == "9H"


def test_a_proved_win_comes_before_one_that_only_an_unlikely_hand_could_spoil():
    # After the 6, a dealer with 5 4 2 can peg out.
    cards = {"thrown": "2D JS", "starter": "TH", "played": "9D 3C", "scores": (116, 111)}
    *proved, risky = advise(table("2D 6H 9D 9S JS KD", own_crib=False, **cards))
    assert {(str(each.move), each.win_chance, each.exact) for each in proved} == {
        ("9S", 1, True),
        ("KD", 1, True),
    }
    assert 0.99 < risky.win_chance < 1
    assert not risky.exact


def test_a_chance_is_under_1_if_any_hand_could_peg_out():
    # A dealer with 7 7 or 8 8 does.
    cards = {"thrown": "AC 2H", "starter": "9H", "played": "6C JC 9D 6S JH", "scores": (111, 118)}
    for advice in advise(table("AC 2H 4S 6C 6S 9D", own_crib=False, **cards)):
        assert advice.win_chance < 1 - 1e-6
        assert not advice.exact


def test_a_throw_is_a_proved_loss_only_if_we_cannot_peg_out_before_the_dealer_pegs():
    def chances(score):
        ranked = advise(table("AC 2D 5H 5D JC QH", own_crib=False, scores=(score, 120)))
        return {(advice.win_chance == 0, advice.exact) for advice in ranked}

    assert chances(60) == {(True, True)}
    assert chances(100) == {(False, False)}


def test_a_lead_is_exact_only_if_the_dealer_is_out_of_reach():
    def leads(dealer):
        cards = {"thrown": "AC 2D", "starter": "KS", "scores": (113, dealer)}
        ranked = advise(table("AC 2D 5H 5D JC QH", own_crib=False, **cards))
        return {(advice.win_chance == 1, advice.exact) for advice in ranked}

    assert leads(dealer=60) == {(True, True)}
    assert leads(dealer=117) == {(False, False)}


@needs_kernel
@pytest.mark.parametrize("need", [10, 16])
def test_a_lead_is_no_sure_win_if_the_dealer_could_peg_out(need):
    # We hold 20 and count first. But with the other threes and fours, the dealer pegs 29.
    state = cut(
        "3C 3D 4C 4D QC KD", "3H 3S 4H 4S 9C 9D", starter="5S", dealer=1, scores=(101, 121 - need)
    )
    assert not by_move(state)["3C"].exact
    for card in parse_cards("3C 3H 3D 3S 4C 4H 4D 4S"):
        state = state if state.is_over else state.play(Lay(card))
    assert state.winner == 1


@needs_kernel
@pytest.mark.parametrize("need", [22, 29])
def test_a_lead_is_a_sure_win_if_we_can_keep_the_dealer_from_pegging_out(need):
    # The same cards. The dealer pegs that much only if we go on pairing, and we need not.
    def winners(state):
        if state.is_over:
            return {state.winner}
        moves = state.legal_moves() if state.player else [expert_bot(state, Random())]
        return set().union(*[winners(state.play(move)) for move in moves])

    state = cut(
        "3C 3D 4C 4D QC KD", "3H 3S 4H 4S 9C 9D", starter="5S", dealer=1, scores=(101, 121 - need)
    )
    assert by_move(state)["3C"].exact
    assert winners(state.play("3C")) == {0}


@needs_kernel
@pytest.mark.parametrize("need", [12, 16])
def test_a_throw_is_no_sure_win_if_the_dealer_could_peg_out(need):
    # We keep 8 whatever is cut. But a jack and the other threes give the dealer 16 before that.
    state = dealt("3C 3D 6C 6D QC KD", "3H 3S 4H 4S 9C 9D", dealer=1, scores=(113, 121 - need))
    assert not by_move(state)["QC KD"].exact
    assert after(state.play("QC KD").play("9C 9D").draw("JS"), "3C 3H 3D 3S").winner == 1


def test_a_go_rules_out_the_cards_that_would_have_fitted():
    # After our 3, a 2 and a 4 would peg them 6. But they said go at 28, so 4 is their most.
    def advice(theirs):
        cards = {"thrown": "QC KD", "starter": "6S", "played": "9H TC 9D 3S KS"}
        return advise(table("9H 9D 3S 3H QC KD", own_crib=False, scores=(115, theirs), **cards))[0]

    assert (advice(116).win_chance, advice(116).exact) == (1, True)
    assert advice(117).win_chance < 1


def test_a_throw_is_exact_only_if_no_cut_and_no_play_can_change_the_result():
    far, near = (
        by_move(table("5H 5D 5S JC 2C 9D", own_crib=False, scores=(110, n))) for n in (0, 110)
    )
    assert (far["2C 9D"].win_chance, far["2C 9D"].exact) == (1, True)
    assert not far["5D 5H"].exact
    assert not any(advice.exact for advice in near.values())


def test_each_scoring_rule_moves_the_margin_by_what_it_is_worth():
    def margin(**rules):
        view = table("2H 4H 8H JH 9C KD", own_crib=True, rules=ClassicRules(**rules))
        return by_move(view)["9C KD"].margin

    usual = margin()
    # Their flushes and knobs go too, and are worth a little.
    assert usual - margin(four_card_flush=False) == pytest.approx(4 * 37 / 46 - 0.15, abs=0.1)
    assert usual - margin(starter_jack=False) == pytest.approx(2 * 3 / 46)
    assert usual - margin(knobs=False) == pytest.approx(9 / 46 - 0.06, abs=0.05)


def test_a_flush_is_kept_only_if_it_counts():
    cards = "2H 4H 8H QH QS KD"
    assert best(table(cards, own_crib=False)) == "QS KD"
    assert best(table(cards, own_crib=False, rules=ClassicRules(four_card_flush=False))) != "QS KD"


def test_their_flush_and_knobs_count_once_they_are_played():
    def margin(played):
        cards = {"thrown": "AC 2D", "starter": "3H", "played": played}
        return advise(table("AC 2D KC KD QC QD", own_crib=True, **cards))[0].margin

    plain = margin("JS KC TH KD 9H QC 7H")
    assert plain - margin("JH KC TH KD 9H QC 7H") == pytest.approx(6, abs=0.1)


@pytest.mark.parametrize("shift", [-60, 1000, 9879])
def test_only_the_points_still_needed_matter(shift):
    cards, rules = "3H 4D 6S 7C JS KC", ClassicRules(target=121 + shift)
    moved = table(cards, own_crib=True, scores=(90 + shift, 100 + shift), rules=rules)
    assert advise(moved) == advise(table(cards, own_crib=True, scores=(90, 100)))


@pytest.mark.parametrize("scores", [(0, 0), (9000, 0), (0, 9000), (0, 9999)])
def test_far_from_a_far_target_it_plays_for_points(scores):
    rules = ClassicRules(target=10_000)
    ranked = advise(table("5H 5D 5S JC 2C 9D", own_crib=True, scores=scores, rules=rules))
    assert str(ranked[0].move) == "2C 9D"
    assert ranked[0].win_chance == pytest.approx(
        0.5 + (scores[0] > 0) / 2 - (scores[1] > 0) / 2, abs=0.05
    )


def check_game(players, seed):
    states, _ = random_game(players, seed)
    for state in states:
        if state.player is not None:
            ranked = advise(state)
            assert sorted(advice.move for advice in ranked) == list(state.legal_moves())
            assert expert_bot(state, Random()) is ranked[0].move
            chances = [advice.win_chance for advice in ranked]
            if players > 2:
                assert set(chances) == {None}
            else:
                assert all(1 >= a >= b >= 0 for a, b in pairwise([1, *chances, 0]))
                assert all((advice.win_chance in (0, 1)) == advice.exact for advice in ranked)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_advice_covers_every_move_and_the_expert_plays_the_first(players):
    for seed in range(2 if compiled else 1):
        check_game(players, seed)


@pytest.mark.slow
@needs_kernel
@pytest.mark.parametrize("players", [2, 3, 4])
def test_advice_is_sound_in_many_odd_games(players):
    for seed in range(6, 300):
        check_game(players, seed)


@needs_kernel
@pytest.mark.parametrize("games", [10, pytest.param(500, marks=pytest.mark.slow)])
def test_an_exact_chance_comes_true_whatever_the_opponent_holds_and_does(games):
    rng, checked = Random(1), 0
    for seed in range(games):
        for state in random_game(2, seed)[0]:
            me = state.player
            for advice in advise(state) if me is not None else ():
                if advice.exact:
                    end = (
                        state.seen_by(me)
                        .guess(rng, opponent="random")
                        .play(advice.move)
                        .sample(rng)
                    )
                    while not end.is_over:
                        well = end.player == me and advice.win_chance
                        move = expert_bot(end, rng) if well else rng.choice(end.legal_moves())
                        end = end.play(move).sample(rng)
                    assert (end.winner == me) == advice.win_chance
                    checked += 1
    assert checked > games


@pytest.mark.parametrize(
    ("fourth", "options"),
    [([], {"odd": "KS", "scores": (0, 0, 119)}), (["AC AD AH AS 4H"], {"scores": (119, 0) * 2})],
)
def test_with_three_or_four_it_pegs_out_at_once(fourth, options):
    hands = ["2C 9D TS QC KD", "9H 8S 3C 3D 4C", "6C 6D JC JD 4D", *fourth]
    state = after(cut(*hands, starter="5S", **options), "9H")
    assert expert_bot(state, Random()) == Lay("6C")


def test_a_partner_feeds_the_crib_that_an_opponent_would_balk():
    hands = ["AC AD AH AS 3C", "5H 9D TS JC QC", "2C 2D 2H 2S 3D", "4C 4D 4H 4S 3H"]

    def gain(dealer):
        state = dealt(*hands, dealer=dealer)
        while state.player != 1:
            state = state.play(state.legal_moves()[0])
        advice, place = by_move(state), -dealer % 4
        pegging = pegging_lead(4, place, [8]) - pegging_lead(4, place, [4])  # it varies by place
        return advice["5H"].margin - advice["9D"].margin - pegging

    assert gain(dealer=3) == pytest.approx(gain(dealer=1))
    assert gain(dealer=1) > gain(dealer=0) + 3


@needs_kernel
def test_a_review_finds_no_fault_with_the_expert():
    game = Game(ClassicState.start(ClassicRules(target=31)), 1)
    while not game.state.is_over:
        game.play(expert_bot(game.state, Random()))
    assert {(each.chance_lost, each.points_lost) for each in review(game)} == {(0, 0)}


@pytest.mark.slow
@needs_kernel
@pytest.mark.parametrize(
    ("rules", "floor"),
    [
        ({}, 0.58),
        ({"target": 61, "knobs": False, "four_card_flush": False, "starter_jack": False}, 0.54),
        ({"players": 4}, 0.53),
    ],
)
def test_it_beats_the_planner(rules, floor):
    rules = ClassicRules(**rules)
    bots = [expert_bot, planner_bot] * (rules.players // 2)
    result = run_match(ClassicState.start(rules), bots, deals=150, seed=1)
    assert result.win_rates[0] > floor


@pytest.mark.slow
def test_it_beats_two_planners_by_more_than_luck():
    start = ClassicState.start(ClassicRules(players=3))
    result = run_match(start, [expert_bot, planner_bot, planner_bot], deals=600, seed=1)
    assert result.win_intervals[0][0] > 1 / 3
    assert result.wins[0] > max(result.wins[1:])


def test_the_tables_load_on_first_use():
    code = """if True:
        from cribscore.classic import ClassicState
        from cribscore.classic._solver import tables
        assert not tables.installed.cache_info().currsize
    """
    subprocess.run([sys.executable, "-c", code], check=True, timeout=100)
