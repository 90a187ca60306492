"""`guess(opponent="skilled")` deals what good players keep and throw, and only what is possible."""

from collections import Counter
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean

import pytest

from cribscore import CribError, Rules, score_hand
from cribscore._scoring.discards import throw_weights
from cribscore.classic import ClassicRules, ClassicState, ClassicView
from cribscore.classic._skilled import FROM_SIX
from cribscore.classic._solver.tables import FLUSH_ODDS, installed, number_of
from tests.classic.tables import random_game

TABLE = {"cards": "AS 5C TD QH 4H 6D", "thrown": "4H 6D", "starter": "2S"}


def ranks(cards):
    return tuple(card.index // 4 for card in cards)


def keep_weight(view, four):
    """The weight of the four cards that seat 1 kept."""
    weight = installed().model(view.dealer == 0).keeps[number_of(ranks(four))] ** FROM_SIX
    if len(set(ranks(four))) < 4 or not view.rules.four_card_flush:
        return weight
    odds = FLUSH_ODDS**FROM_SIX
    return weight * (odds if len({card.suit for card in four}) == 1 else 1) / (63 + odds) * 64


def assert_drawn_by_weight(seen, weights):
    """A chi-squared test, in which the rarest outcomes share a cell."""
    assert set(seen) <= set(weights)
    scale = seen.total() / sum(weights.values())
    common = [key for key, weight in weights.items() if weight * scale >= 5]
    cells = [(seen[key], weights[key] * scale) for key in common]
    rest = [seen.total() - sum(column) for column in zip(*cells, strict=True)]
    cells += [rest] if rest[1] > 1 else []
    statistic = sum((found - expected) ** 2 / expected for found, expected in cells)
    assert statistic < len(cells) + 4 * sqrt(2 * len(cells))


@pytest.mark.parametrize(
    ("own_crib", "played", "least_pips", "flushes"),
    [
        (True, "7C AS 8C", 1, True),  # two cards to find, which may make a flush
        (True, "7C AS 8C", 1, False),
        (False, "TD 7C 5C 3D", 1, True),
        (True, "KS TD 4C AS go", 7, True),  # they said go at 25
    ],
)
def test_hands_come_as_often_as_an_enumeration_says(own_crib, played, least_pips, flushes):
    rules = ClassicRules(four_card_flush=flushes)
    view = ClassicView.from_table(**TABLE, own_crib=own_crib, played=played, rules=rules)
    laid = tuple(card for seat, card in view.played if seat == 1)
    pool = [card for card in view.unseen if card.pips >= least_pips]
    weights = {held: keep_weight(view, laid + held) for held in combinations(pool, 2)}
    rng = Random(1)
    seen = Counter(view.guess(rng, opponent="skilled").hands[1] for _ in range(8000))
    assert_drawn_by_weight(seen, weights)


@pytest.mark.parametrize(
    ("own_crib", "played"), [(True, "2C AS 3C 5C 7C TD 3D"), (False, "AS 2C 5C 3C TD 7C 3D")]
)
def test_throws_come_as_often_as_an_enumeration_says(own_crib, played):
    view = ClassicView.from_table(**TABLE, own_crib=own_crib, played=played)
    weights = Counter()
    for low, high in map(ranks, combinations(view.unseen, 2)):
        weights[low, high] += throw_weights(not own_crib)[low, high] / (6 if low == high else 16)
    rng = Random(1)
    cribs = [view.guess(rng, opponent="skilled").crib for _ in range(4000)]
    assert_drawn_by_weight(Counter(ranks(sorted({*c} - {*view.thrown})) for c in cribs), weights)


@pytest.mark.parametrize(("players", "mean"), [(2, None), (3, 6.6), (4, 6.6)])
def test_a_guessed_hand_is_worth_what_the_expert_keeps(players, mean):
    rng, points = Random(1), []
    for _ in range(300):
        state = ClassicState.start(ClassicRules(players=players)).sample(rng)
        while state.phase == "throw":
            state = state.play(state.legal_moves()[0])
        view = state.sample(rng).seen_by(0)
        guesses = [view.guess(rng, opponent="skilled") for _ in range(5)]
        points += [score_hand(guess.hands[1], view.starter) for guess in guesses]
    assert fmean(points) == pytest.approx(mean or installed().hand_mean(False, Rules()), abs=0.35)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("games", [4, pytest.param(25, marks=pytest.mark.slow)])
def test_every_guess_is_a_possible_state_that_fits_the_view(players, games):
    rng = Random(1)
    for seed in range(games):
        for state in random_game(players, seed)[0]:
            view = state.seen_by(rng.randrange(players))
            guess = view.guess(rng, opponent="skilled")
            assert guess.seen_by(view.seat) == view
            assert ClassicState.from_dict(guess.to_dict()) == guess


def test_a_player_who_has_not_thrown_holds_any_six_cards():
    view = ClassicView.from_table(TABLE["cards"], own_crib=False)
    assert view.guess(Random(1), opponent="skilled") == view.guess(Random(1), opponent="random")


def test_a_bare_guess_is_a_skilled_one():
    view = ClassicView.from_table(**TABLE, own_crib=False, played="TD KS 5C")
    guesses = [view.guess(Random(1), opponent=kind) for kind in ("skilled", "random")]
    assert view.guess(Random(1)) == guesses[0] != guesses[1]


def test_the_random_guess_for_a_seed_is_that_of_earlier_releases():
    view = ClassicView.from_table(**TABLE, own_crib=False, played="TD KS 5C")
    guess = view.guess(Random(1), opponent="random")
    assert " ".join(map(str, guess.hands[1] + guess.crib)) == "8D JS QS 4H 6D 6H 7D"


def test_an_unknown_opponent_is_refused():
    view = ClassicView.from_table(TABLE["cards"], own_crib=True)
    with pytest.raises(CribError, match="'random' or 'skilled', not 'good'"):
        view.guess(Random(1), opponent="good")
    with pytest.raises(TypeError, match="opponent"):
        view.guess(Random(1), opponent=None)
