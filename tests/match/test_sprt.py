"""The sequential test: its arguments, its arithmetic, how often it errs and how soon it stops."""

import json
import pickle
from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import cycle, product, repeat
from math import exp, inf, log, nan
from random import Random
from statistics import fmean

import pytest

from cribscore import CribError
from cribscore._match.sprt import Evidence
from cribscore.arena import Sprt

WON, SPLIT, LOST = 1.0, 0.5, 0.0


def decide(test, shares, most=100_000):
    """The verdict, and the deals that it took."""
    evidence = Evidence.begin(test)
    for deals, share in zip(range(1, most + 1), shares, strict=False):
        evidence = evidence.after(share)
        if evidence.verdict:
            return evidence.verdict, deals
    return None, most


def deals_at(rate, decisive, rng):
    """Endless deals, of which the share `decisive` are not split."""
    won = decisive / 2 + rate - 0.5
    assert -1e-9 < won < decisive + 1e-9
    for luck in iter(rng.random, None):
        yield WON if luck < won else LOST if luck < decisive else SPLIT


def with_draws(rate, drawn, paired, rng):
    """Endless deals of two games, of which the share `drawn` are draws.

    Paired games share their luck half the time, and then go to the same seat, or are both drawn.
    """
    won = rate - drawn / 2

    def credit(luck):
        return 1 if luck < won else 0.5 if luck < won + drawn else 0

    for luck in iter(rng.random, None):
        other = 1 - luck if paired and rng.random() < 0.5 else rng.random()
        yield (credit(luck) + credit(other)) / 2


def test_it_is_a_value():
    test = Sprt(0.5, Fraction(3, 5))
    assert repr(test) == "Sprt(low=0.5, high=0.6, alpha=0.05, beta=0.05)"
    assert test == Sprt(**json.loads(json.dumps(test.to_dict())))
    assert {test} == {pickle.loads(pickle.dumps(test))}
    assert Sprt.__module__ == "cribscore.arena"
    with pytest.raises(FrozenInstanceError):
        test.low = 0.4


@pytest.mark.parametrize("name", ["low", "high", "alpha", "beta"])
def test_each_argument_is_a_number_between_0_and_1(name):
    tiny = Fraction(1, 10**400)
    for value in (0, 1, -0.1, 52, nan, inf, 10**400, -(10**400), tiny, 1 - tiny):
        with pytest.raises(CribError, match=f"^{name} must be between 0 and 1.*write 52% as 0.52"):
            Sprt(**{"low": 0.4, "high": 0.6, name: value})
    for value in ("0.5", None, True, 0.5j, [0.5]):
        with pytest.raises(TypeError, match=f"^{name} must be a number"):
            Sprt(**{"low": 0.4, "high": 0.6, name: value})


def test_the_arguments_must_fit_together():
    for low in (0.5, 0.6):
        with pytest.raises(CribError, match=f"less than high, but they are {low} and 0.5$"):
            Sprt(low, 0.5)
    for beta in (0.25, 0.5):
        message = f"add up to less than 1, but they are 0.75 and {beta}; they are chances of error"
        with pytest.raises(CribError, match=message):
            Sprt(0.4, 0.6, 0.75, beta)
    assert Sprt(0.4, 0.6, 0.75, 0.24).beta == Sprt(0.4, 0.6, 0.24, 0.75).alpha == 0.24


def test_two_deals_worked_by_hand():
    evidence = Evidence.begin(Sprt(0.5, 0.6, alpha=0.01, beta=0.2)).after(WON).after(SPLIT)
    # Each stake is gap / (mean square + gap * rate), and the second deal is a split.
    high = 1 + 0.5 * 0.1 / (0.125 + 0.05)
    low = (1 - 0.4 * 0.1 / (0.125 + 0.04)) * (1 + 0.1 * 0.1 / ((0.125 + 0.16) / 2 + 0.04))
    assert evidence.leaning == ("high", pytest.approx(log(high) / log(100)))
    assert evidence.low.progress == pytest.approx(log(low) / log(5))
    assert evidence.verdict is None


def test_a_verdict_comes_exactly_when_a_purse_reaches_its_goal():
    begun = Evidence.begin(Sprt(0.5, 0.6, alpha=0.01, beta=0.2))
    for verdict, goal in ("high", -log(0.01)), ("low", -log(0.2)):
        for purse, wanted in (goal, verdict), (goal * 0.999, None):
            bet = getattr(begun, verdict)._replace(purse=purse)
            assert begun._replace(**{verdict: bet}).verdict == wanted


@pytest.mark.parametrize("test", [Sprt(0.5, 0.52), Sprt(0.1, 0.95)], ids=str)
def test_each_bet_is_fair_at_its_own_rate(test):
    """The mean purse over every run of four deals is 1. The bound on errors rests on that."""
    for verdict, rate in ("high", test.low), ("low", test.high):
        split = min(rate, 1 - rate)
        chances = {WON: rate - split / 2, SPLIT: split, LOST: 1 - rate - split / 2}
        mean = 0
        for shares in product(chances, repeat=4):
            evidence, chance = Evidence.begin(test), 1
            for share in shares:
                evidence, chance = evidence.after(share), chance * chances[share]
            mean += chance * exp(getattr(evidence, verdict).purse)
        assert mean == pytest.approx(1)


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.5, 0.52, "low"), (0.48, 0.5, "high"), (0.5, 0.505, "low"), (0.5, 0.7, "low")],
)
def test_when_every_deal_is_split_it_stops_but_not_too_soon(low, high, verdict):
    # A bot at the other rate could split all but this share of deals. No sound test can stop
    # before a run of splits has become as unlikely as 5% for that bot.
    fewest = log(0.05) / log(1 - 2 * (high - low))
    found, deals = decide(Sprt(low, high), repeat(SPLIT))
    assert found == verdict
    assert fewest < deals < 2.5 * fewest


def test_a_dead_heat_is_no_proof_of_an_improvement():
    assert decide(Sprt(0.25, 0.75), repeat(SPLIT))[0] == "low"


def test_it_stops_halfway_between_the_rates():
    halfway = [WON, LOST, WON, *[SPLIT] * 47]
    assert decide(Sprt(0.5, 0.52), cycle(halfway), most=2000)[0] is not None


@pytest.mark.parametrize("low", [1e-300, 0.5, 1 - 2**-52])
def test_extreme_arguments_give_finite_evidence(low):
    for high, share in product([1 - 2**-53, low * (1 + 2**-52)], [WON, SPLIT, LOST]):
        if low < high < 1:
            evidence = Evidence.begin(Sprt(low, high, 5e-324, 5e-324))
            for _ in range(100):
                evidence = evidence.after(share)
            assert -inf < evidence.leaning[1] < inf


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "decisive", "runs", "most_deals"),
    [
        (Sprt(0.5, 0.52), 33 / 400, 400, 400),
        (Sprt(0.5, 0.52), 0.04, 400, 260),
        (Sprt(0.5, 0.55), 0.5, 400, 330),
        (Sprt(0.5, 0.6, alpha=0.01, beta=0.2), 0.5, 1000, 130),
        (Sprt(0.3, 0.7), 1, 2000, 15),
    ],
    ids=str,
)
def test_it_errs_no_more_than_alpha_and_beta(test, decisive, runs, most_deals):
    rng = Random(1)
    for rate, wrong, allowed in (test.low, "high", test.alpha), (test.high, "low", test.beta):
        ends = [decide(test, deals_at(rate, decisive, rng)) for _ in range(runs)]
        noise = 2 * (allowed / runs) ** 0.5
        assert fmean(verdict == wrong for verdict, _ in ends) <= allowed + noise
        assert fmean(deals for _, deals in ends) < most_deals


@pytest.mark.slow
@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("drawn", [0, 0.25, 0.8])
def test_it_errs_no_more_with_draws_and_unpaired(drawn, paired):
    test, rng, runs = Sprt(0.5, 0.55), Random(1), 1000
    for rate, wrong in (test.low, "high"), (test.high, "low"):
        verdicts = [decide(test, with_draws(rate, drawn, paired, rng))[0] for _ in range(runs)]
        assert None not in verdicts
        assert verdicts.count(wrong) / runs <= 0.05 + 2 * (0.05 / runs) ** 0.5
