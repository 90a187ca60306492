"""The table of the dealer's chance as a deal begins."""

from itertools import product

import numpy as np

from cribscore import Rules
from cribscore.classic._solver.tables import NEEDS, Tables
from training.classic_deals import Array, Deals, scored

BLUR = 0.2  # needs whose logarithms differ by about this much learn from each other


def win_odds(deals: Deals, rules: Rules, shifts: Array) -> Array:
    """The dealer's log odds by both needs, if every deal is like one of these, counted in order.

    These deals were played far from home. `shifts` is what playing to the score adds to the odds.
    """
    points, dealers = scored(deals, rules), deals.counts[..., 0]
    ours, theirs = (points * dealers).cumsum(axis=1), (points * (1 - dealers)).cumsum(axis=1)
    # A count wins for every need that it passes, against every need that they have not reached.
    edges, totals = np.zeros((2, NEEDS + 1, NEEDS + 1))
    np.add.at(edges, (ours - points * dealers, theirs), 1)
    np.add.at(edges, (ours, theirs), -1)
    np.add.at(totals, (ours[:, -1], theirs[:, -1]), 1)
    wins = edges.cumsum(axis=0).cumsum(axis=1)[:NEEDS, :NEEDS] / len(points)
    # The dealer always pegs, so a deal leads only to scores whose needs add up to less.
    for a, b in sorted(product(range(NEEDS), repeat=2), key=sum):
        later = 1 - wins[b::-1, a::-1].T
        chance = wins[a, b] + (totals[: a + 1, : b + 1] * later).sum() / len(points)
        wins[a, b] = chance + shifts[a, b] * chance * (1 - chance)
    wins = wins.clip(1e-7, 1 - 1e-7)
    return np.log(wins / (1 - wins))


def never_a_drawback(odds: Array) -> Array:
    """The table without the small dips by which noise would make a point seem to do harm."""
    rising = odds[::-1]  # now along both axes
    high = np.maximum.accumulate(np.maximum.accumulate(rising, axis=0), axis=1)
    low = np.minimum.accumulate(np.minimum.accumulate(rising[::-1, ::-1], axis=0), axis=1)
    return ((high + low[::-1, ::-1]) / 2)[::-1]


def dealer_chances(tables: Tables) -> Array:
    """By the dealer's need and then the other's, each from 1, under the default rules."""
    return np.frombuffer(tables.win_chances(True, Rules())).reshape(NEEDS, NEEDS)


def results(counts: Array, needs: Array, chances: Array) -> Array:
    """The dealer's result in each deal, had it begun with these needs: 1, 0, or else a chance."""
    seats, points = counts[..., 0], counts[..., 2]
    left = [needs[:, [seat]] - (points * (seats == seat)).cumsum(axis=1) for seat in (0, 1)]
    other_lasts, dealer_lasts = ((each > 0).sum(axis=1) for each in left)
    other, dealer = (each[:, -1].clip(min=1) for each in left)
    unfinished = 1 - chances[other - 1, dealer - 1]
    return np.where(dealer_lasts == other_lasts, unfinished, dealer_lasts < other_lasts)


def score_shifts(tables: Tables, closing: Deals, open_counts: Array, doubt: float) -> Array:
    """By both needs, how much the dealer's log odds gain when both sides play to the score.

    Each closing deal is set beside `open_counts`, the counts that the same cards gave when
    played far from home, so that the luck of the cards cancels. A shift is halved where its
    evidence, in deals times their variance, is only `doubt`.
    """
    chances = dealer_chances(tables)
    gains = results(closing.counts, closing.needs, chances)
    gains -= results(open_counts, closing.needs, chances)
    at = closing.needs[:, 1] - 1, closing.needs[:, 0] - 1
    gained, evidence = np.zeros((2, NEEDS, NEEDS))
    np.add.at(gained, at, gains)
    np.add.at(evidence, at, chances[at] * (1 - chances[at]))
    logs = np.log(np.arange(1, NEEDS + 1))
    blur = np.exp(-(((logs[:, None] - logs) / BLUR) ** 2) / 2)
    return (blur @ gained @ blur / (blur @ evidence @ blur + doubt)).clip(-1, 1)
