"""What to keep and throw, and what that pegs and scores, while both sides are far from home."""

import numpy as np

from cribscore import Rules
from cribscore._scoring.discards import RANK_PAIRS
from cribscore.classic._solver.kernel import weigh_plays
from cribscore.classic._solver.play import THEIRS, Knowledge
from cribscore.classic._solver.race import race
from cribscore.classic._solver.tables import (
    HANDS,
    PEGS,
    SCALE,
    SHOWS,
    Model,
    Tables,
    possible_hands,
)
from training.classic_deals import Array, Deals, total

HELD = np.array([[hand.count(rank) for rank in range(13)] for hand in HANDS])
WAYS = np.array([ways for ways, _ in possible_hands((), [4] * 13)])
# For smoothing: which two ranks a hand has, and how many of each rank.
PAIRS = [[(a in hand and hand.count(b) > (a == b)) for a, b in RANK_PAIRS] for hand in HANDS]
FEATURES = np.column_stack([PAIRS, HELD]).astype(float)
# The fields of `Knowledge` that are 0 in a search of a whole play's pegging, and nothing else.
PEGGING_ONLY = {
    "our_pegged": 0,
    "their_pegged": 0,
    "our_show": 0,
    "crib_knobs": 0,
    "their_knobs": 0,
    "knobs_chance": 0,
    "their_flush": 0,
    "their_flush_chance": 0,
    "crib_flush": 0,
    "crib_flush_chance": 0,
}


def keep_odds(deals: Deals, seat: int) -> Array:
    """How often four cards of each hand's ranks are kept, against any four. It is never 0."""
    expected = len(deals.keeps) * WAYS / WAYS.sum()
    kept = np.bincount(deals.keeps[:, seat], minlength=len(HANDS))
    return (kept + 0.2) / (expected + 0.2) + 0.02


def peg_chances(deals: Deals, seat: int) -> Array:
    """By hand, the chances of our pegging points and of theirs, as a ridge regression has them."""
    features, fitted = FEATURES[deals.keeps[:, seat]], []
    for who in seat, 1 - seat:
        seen = np.eye(PEGS)[total(deals, who, "play", Rules()).clip(max=PEGS - 1)]
        mean = seen.mean(axis=0)
        gram = features.T @ features + 100 * np.eye(features.shape[1])
        slopes = np.linalg.solve(gram, features.T @ (seen - mean))
        fitted.append(np.maximum(mean + FEATURES @ slopes, mean / 5))
    return np.stack(fitted, axis=1)


def searched_leads(tables: Tables, deals: Deals, seat: int, light: float, every: int) -> Array:
    """Each hand's pegging lead by the search, which has none of the noise of a sample.

    If `every` is more than 1, a hand that is not searched takes the lead of the last that was.
    """
    dealer, rules = bool(seat), Rules()
    known = tables.model(dealer)
    pegging = Model(
        known.keeps, tables.throws(not dealer), known.rule, known.packed_pegs, known.outs
    )
    pegging.shows = bytes(len(known.shows))
    level, leads = race(tables, dealer, 1000, 1000, rules), np.zeros(len(HANDS))
    for number in range(0, len(HANDS), every):
        firsts = np.bincount(deals.leads, minlength=13) * (4 - HELD[number]) if dealer else [1]
        for first in np.flatnonzero(firsts):
            played = bytes([THEIRS + first] * dealer)
            unseen = 4 - HELD[number] - dealer * (np.arange(13) == first)
            thrown = bytes(np.argsort(-unseen, kind="stable")[:2].tolist())
            knowledge = Knowledge(
                kept=bytes(HANDS[number]),
                thrown=thrown,
                starter=0,
                played=played,
                unseen=bytes(unseen.tolist()),
                light=light,
                **PEGGING_ONLY,
            )
            best = max(lead for _, lead in weigh_plays(pegging, level, knowledge))
            leads[number : number + every] += best * firsts[first] / sum(firsts)
    pegged = total(deals, seat, "play", rules) - total(deals, 1 - seat, "play", rules)
    return leads + pegged.mean() - leads[deals.keeps[:, seat]].mean()


def tilted(chances: Array, leads: Array) -> Array:
    """The nearest chances that have these leads, in whole 1,024ths that add up."""
    points = np.array([[1], [-1]]) * np.arange(PEGS)
    for _ in range(20):  # Newton's method, on the rate of an exponential tilt
        chances = chances / chances.sum(axis=2, keepdims=True)
        means = (chances * points).sum(axis=2)
        variance = ((chances * points**2).sum(axis=2) - means**2).sum(axis=1)
        rate = ((leads - means.sum(axis=1)) / variance).clip(-0.1, 0.1)
        chances = chances * np.exp(rate[:, None, None] * points)
    below = np.rint(SCALE * chances.cumsum(axis=2) / chances.sum(axis=2, keepdims=True))
    return np.diff(below, axis=2, prepend=0) / SCALE


def hand_logs(deals: Deals, seat: int, rules: Rules) -> Array:
    counts = np.bincount(total(deals, seat, "hand", rules), minlength=SHOWS) + 0.01
    return np.log(counts / counts.sum())


def throw_counts(deals: Deals, first: Deals, seat: int) -> Array:
    """Half from `deals`, and half from the first round, whose players threw for the show alone.

    Good players differ in how far they keep cards for the pegging, and few go as far as the expert.
    The mixture gives mean cribs nearer to Michael Schell's tables than the expert's throws alone.
    It is there for that reason too, so agreement with those tables is no independent check.
    """
    late, early = (
        np.bincount(each.throws[:, seat], minlength=len(RANK_PAIRS)) for each in (deals, first)
    )
    return late + early * len(deals.throws) // len(first.throws) + 1


def peg_table(tables: Tables, deals: Deals, seat: int, light: float, every: int) -> Array:
    """A seat's part of the block "pegs": the chances in the deals, with the search's means."""
    return tilted(peg_chances(deals, seat), searched_leads(tables, deals, seat, light, every))
