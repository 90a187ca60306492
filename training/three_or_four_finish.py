"""Learn what each side will peg with three and four players. Needs `cribscore[train]`.

    python -m training.three_or_four_finish src/cribscore/classic/_solver/three_or_four/forecast.bin

Deals are played out as in training/three_or_four.py, by the installed model of the lead, so run
that first if it is to change. After each card, and before the first, the forecast is pulled toward
what each side went on to peg. The same deals show which hands are kept from five cards.
"""

import numpy as np

from cribscore.classic._rules import SIDES
from cribscore.classic._solver.tables import HANDS, SCALE, possible_hands
from cribscore.classic._solver.three_or_four import forecast, lead
from cribscore.classic._solver.three_or_four.forecast import OUTPUTS, ROWS, TOTALS, WIDTH
from training.three_or_four import (
    CARDS,
    POINTS,
    Array,
    choose,
    compiled,
    deal,
    fits,
    mover,
    play,
    run,
    sight,
)

keep_features = compiled(forecast.keep_features)
undealt_features = compiled(forecast.undealt_features)

RATE = 0.004  # at the start; it falls to nothing
EXPLORE = 0.1  # the share of cards that are played at random, so that bad ones get a forecast too


@compiled
def learn_outcome(rows: Array, seen: list[int], sides: int, seat: int, pegged: Array, rate: float):
    """One step of descent on the log loss. `pegged` is what each seat went on to peg."""
    units, steps = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    for feature in seen:
        for unit in range(WIDTH):
            units[unit] += rows[feature, unit]
    for unit in range(WIDTH):
        units[unit] = max(units[unit], np.float32(0))
    odds = np.empty(TOTALS, np.float32)
    for side in range(sides):
        first = OUTPUTS + side * TOTALS
        for total in range(TOTALS):
            log_odds = np.float32(0)
            for unit in range(WIDTH):
                log_odds += units[unit] * rows[first + total, unit]
            odds[total] = np.exp(log_odds)
        all_odds = odds.sum()
        happened = min(pegged[(seat + side) % sides :: sides].sum(), TOTALS - 1)
        for total in range(TOTALS):
            error = np.float32(rate * ((total == happened) - odds[total] / all_odds))
            for unit in range(WIDTH):
                steps[unit] += error * rows[first + total, unit]
                rows[first + total, unit] += error * units[unit]
    for feature in seen:
        for unit in range(WIDTH):
            rows[feature, unit] += steps[unit] * (units[unit] > 0)


@compiled
def random_rank(table: Array, seat: int) -> int:
    ranks = [rank for rank in range(13) if fits(table, seat, rank)]
    return ranks[np.random.randint(len(ranks))]


@compiled
def learn_deal(rows: Array, leads: Array, table: Array, players: int, sides: int, rate: float):
    """Play a deal out, and learn from each seat's sight of it before the play and in it."""
    skilled, points = np.random.random(players) < 0.5, table[POINTS : POINTS + players]
    moments = []  # a seat, what it saw, and the points pegged until then
    for seat in range(players):
        kept = table[CARDS + 13 * seat : CARDS + 13 * (seat + 1)]
        moments.append((seat, undealt_features(seat), points.copy()))
        if skilled[seat]:
            moments.append((seat, keep_features(seat, kept), points.copy()))
    for _ in range(4 * players):
        seat = mover(table, players)
        if np.random.random() < EXPLORE:
            rank = random_rank(table, seat)
        else:
            rank = choose(leads, table, players, seat, skilled[seat])[0]
        seen = sight(table, players, seat, rank)
        play(table, players, seat, rank)
        if skilled[seat]:
            moments.append((seat, seen, points.copy()))
    mover(table, players)  # for the last card's point
    for seat, seen, before in moments:
        learn_outcome(rows, seen, sides, seat, points - before, rate)


@compiled
def learn(rows: Array, leads: Array, players: int, sides: int, deals: int, seed: int) -> Array:
    """Train the rows. Returns how often each four ranks were kept, lowest first."""
    np.random.seed(seed)
    keeps = np.zeros((13, 13, 13, 13))
    for done in range(deals):
        table = deal(players)
        for seat in range(players):
            a, b, c, d = np.repeat(
                np.arange(13), table[CARDS + 13 * seat : CARDS + 13 * (seat + 1)]
            )
            keeps[a, b, c, d] += 1
        learn_deal(rows, leads, table, players, sides, RATE * (1 - done / deals))
    return keeps


def train(players: int, deals: int, seed: int) -> Array:
    rows = np.random.default_rng(seed).normal(0, 0.1, (ROWS, WIDTH)).astype(np.float32)
    leads = np.array(lead.weights(players), np.float32) / SCALE
    keeps = learn(rows, leads, players, SIDES[players], deals, seed)
    # A hand's ways to be dealt are divided out, since the expert counts those from what it sees.
    ways = [ways for ways, _ in possible_hands((), [4] * 13)]
    rates = np.array([keeps[hand] + 1 for hand in HANDS]) / ways
    return np.concatenate([rows.ravel(), np.log(rates / rates.mean())])


if __name__ == "__main__":
    run(train, "Learn what each side will peg with three and four players.")
