"""The short cut through the discards gives exactly what its twin in Python gives."""

import pickle
from inspect import unwrap
from random import Random

import pytest

from cribscore import DECK, Discard, Rules, compiled, rank_discards
from cribscore._scoring.discards import RANK_PAIRS, rank_checked, skilled_weights
from cribscore._scoring.rules import SETTINGS
from tests.kernel import odd
from tests.kernel.memory import largest_change

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

# Drawing from few ranks or few suits makes ties, fours of a kind, flushes and knobs common.
DECKS = [DECK, DECK[16:20] + DECK[36:], DECK[::2], DECK[:1] + DECK[3::4]]
USUAL = [DECK[:6], DECK[6:], True, Rules(), None]


def random_problem(rng):
    deck = rng.choice(DECKS)
    cards = rng.sample(deck, rng.choice([9, rng.randint(9, len(deck)), len(deck)]))
    own_crib = rng.random() < 0.5
    # Weights of every size try both ways of dividing, and quotients that end or go on.
    largest = 1 << rng.randrange(41)
    any_weights = tuple(rng.randint(1, largest) for _ in RANK_PAIRS)
    even_weights = (largest,) * len(RANK_PAIRS)
    weights = rng.choice([None, skilled_weights(not own_crib), any_weights, even_weights])
    return sorted(cards[:6]), tuple(cards[6:]), own_crib, rng.choice(SETTINGS), weights


@pytest.mark.parametrize("problems", [120, pytest.param(3000, marks=pytest.mark.slow)])
def test_the_twins_agree_to_the_last_bit_and_in_order(problems):
    rng = Random(problems)
    for _ in range(problems):
        problem = random_problem(rng)
        # Unlike ==, the text tells -0.0 from 0.0, and 2.0 from 2.
        assert repr(rank_checked(*problem)) == repr(unwrap(rank_checked)(*problem))


def test_a_discard_from_the_kernel_is_like_any_other():
    ours, twins = rank_checked(*USUAL)[0], unwrap(rank_checked)(*USUAL)[0]
    assert type(ours) is Discard
    assert list(vars(ours).items()) == list(vars(twins).items())
    assert hash(ours) == hash(twins)
    assert pickle.loads(pickle.dumps(ours)) == twins


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (0, DECK[:5]),
        (0, [DECK[0], *DECK[:5]]),
        (1, DECK[6:8]),
        (1, DECK[5:20]),
        (1, [*DECK[6:20], None]),
        (3, odd.OwnRules()),
        (4, ()),
        *[(4, (weight,) * len(RANK_PAIRS)) for weight in (0, -1, 1.0, 2**51, 2**62, 2**100)],
    ],
)
def test_anything_unusual_is_left_to_the_twin(place, value):
    problem = [*USUAL[:place], value, *USUAL[place + 1 :]]
    assert odd.outcome(rank_checked, *problem) == odd.outcome(unwrap(rank_checked), *problem)


@pytest.mark.parametrize("opponent", ["random", "skilled"])
def test_six_cards_are_ranked_by_the_kernel(opponent, monkeypatch):
    monkeypatch.delattr("cribscore._scoring.discards.starter_scores")
    assert len(rank_discards("5H 5D 6C 7S JH KD", own_crib=True, opponent=opponent)) == 15


def test_calls_leak_nothing():
    def run(times):
        for _ in range(times):
            rank_checked(*USUAL)

    assert largest_change(run, [Discard, (), *USUAL, *DECK], warm_up=500, times=500) < 150
