"""Learn how the classic expert pegs with three and four players. Needs `cribscore[train]`.

    python training/three_or_four.py src/cribscore/classic/_solver/three_or_four/lead.bin

This is Q-learning. At each turn every card is tried against the real hands, up to that seat's next
turn, and the model is pulled toward the lead gained plus its own value there. In each deal a seat
plays by the model or, as often, pegs the most now and chooses at random among equals.
"""

import argparse
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from cribscore import DECK, expected_hand
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver.pile import EMPTY, LAST_CARD, RANKS, lay, replies_to
from cribscore.classic._solver.tables import SCALE
from cribscore.classic._solver.three_or_four import lead as plain
from cribscore.classic._solver.three_or_four.lead import (
    FEATURES,
    KEEPS,
    OUTPUT,
    ROWS,
    WIDTH,
    Others,
)

Array = np.ndarray[Any, Any]
compiled = njit(fastmath=True, error_model="numpy")
features = compiled(plain.features)

RATE = 0.004  # at the start; it falls to nothing
LEVEL = 0.3  # the weight of an error that all the cards of a turn share
SAMPLE = 100_000  # deals, for what each rank kept is worth

# A table is one array: the pile's number, who played last, and then by seat the points, the cards
# held, the fewest pips that goes allow, and how many of each rank it holds and has not seen.
PILE, LAST, POINTS, HELD, LEAST, CARDS, UNSEEN, SIZE = 0, 1, 2, 6, 10, 14, 66, 118


def all_piles() -> tuple[Array, Array, Array]:
    """For each pile its count, and by rank the points or -1, and the next pile. 0 is empty."""
    piles, numbers, after = [EMPTY], {EMPTY: 0}, []
    for pile in piles:
        after.append([0] * len(RANKS))
        for rank, points in enumerate(replies_to(pile)):
            if points >= 0 and (grown := lay(pile, rank)[1])[0] < LIMIT:
                after[-1][rank] = numbers.setdefault(grown, len(piles))
                piles += [grown] * (after[-1][rank] == len(piles))
    replies = np.array([replies_to(pile) for pile in piles], np.int8)
    return np.array([pile[0] for pile in piles]), replies, np.array(after, np.int32)


def all_keeps() -> tuple[Array, Array]:
    """The mean points of each four ranks, in any order, and of a crib with each rank."""
    hands = np.zeros((13,) * 4)
    for ranks in np.ndindex(hands.shape):
        cards = [DECK[4 * rank + suit] for suit, rank in enumerate(ranks)]
        first = tuple(sorted(ranks))
        hands[ranks] = expected_hand(cards) if ranks == first else hands[first]
    return hands, np.array([expected_hand([DECK[4 * rank]], crib=True) for rank in RANKS])


COUNTS, REPLIES, AFTER = all_piles()
HAND_MEANS, CRIB_MEANS = all_keeps()


@compiled
def worth(players: int, seat: int, other: int) -> float:
    """What another seat's point adds to a seat's lead."""
    if players == 4:
        return 1.0 if (seat - other) % 2 == 0 else -1.0
    return 1.0 if seat == other else -0.5


@compiled
def lead_of(table: Array, players: int, seat: int) -> float:
    lead = 0.0
    for other in range(players):
        lead += worth(players, seat, other) * table[POINTS + other]
    return lead


@compiled
def deal(players: int) -> Array:
    """A table before the first lead. The last seat deals, and all keep for the show."""
    table, deck = np.zeros(SIZE, np.int64), np.random.permutation(52) // 4
    table[LAST], table[HELD:LEAST], table[LEAST:CARDS], table[UNSEEN:] = players - 1, 4, 1, 4
    for seat in range(players):
        five, best, throw = deck[5 * seat : 5 * seat + 5], -99.0, 0
        for at in range(5):
            value = HAND_MEANS[five[at - 1], five[at - 2], five[at - 3], five[at - 4]]
            value += worth(players, seat, players - 1) * CRIB_MEANS[five[at]]
            if value > best:
                best, throw = value, five[at]
        for rank in five:
            table[CARDS + 13 * seat + rank] += 1
            table[UNSEEN + 13 * seat + rank] -= 1
        table[CARDS + 13 * seat + throw] -= 1
        table[UNSEEN + 13 * seat + deck[-1]] -= 1
    return table


@compiled
def fits(table: Array, seat: int, rank: int) -> bool:
    return table[CARDS + 13 * seat + rank] > 0 and REPLIES[table[PILE], rank] >= 0


@compiled
def mover(table: Array, players: int) -> int:
    """Who plays next, after any goes, or -1 at the end."""
    for _ in range(2):
        for step in range(1, players + 1):
            seat = (table[LAST] + step) % players
            for rank in range(13):
                if fits(table, seat, rank):
                    return seat
            table[LEAST + seat] = max(table[LEAST + seat], LIMIT + 1 - COUNTS[table[PILE]])
        table[POINTS + table[LAST]] += LAST_CARD * (table[PILE] != 0)
        table[PILE] = 0
    return -1


@compiled
def play(table: Array, players: int, seat: int, rank: int) -> None:
    table[POINTS + seat] += REPLIES[table[PILE], rank]
    table[PILE], table[LAST] = AFTER[table[PILE], rank], seat
    table[HELD + seat] -= 1
    table[CARDS + 13 * seat + rank] -= 1
    for other in range(players):
        table[UNSEEN + 13 * other + rank] -= other != seat


@compiled
def sight(table: Array, players: int, seat: int, rank: int) -> list[int]:
    """The features after a seat lays a rank."""
    pile, at = AFTER[table[PILE], rank], 13 * seat
    others = np.empty((2, players - 1), np.int64)
    for step in range(players - 1):
        other = (seat + 1 + step) % players
        others[0, step], others[1, step] = table[HELD + other], table[LEAST + other]
    kept, unseen = table[CARDS + at : CARDS + at + 13], table[UNSEEN + at : UNSEEN + at + 13]
    kept[rank] -= 1
    seen = features(COUNTS[pile], REPLIES[pile], rank, kept, unseen, Others(others[0], others[1]))
    kept[rank] += 1
    return seen


@compiled
def estimate(rows: Array, seen: list[int], units: Array) -> float:
    """The lead to come. The hidden units are left in `units`."""
    units[:], lead = 0, np.float32(0)
    for feature in seen:
        for unit in range(WIDTH):
            units[unit] += rows[feature, unit]
    for unit in range(WIDTH):
        units[unit] = max(units[unit], np.float32(0))
        lead += units[unit] * rows[OUTPUT, unit]
    return lead


@compiled
def choose(rows: Array, table: Array, players: int, seat: int, skilled: bool) -> tuple[int, float]:
    """A seat's card, and its value to that seat."""
    best, choice, units = -99.0, 0, np.empty(WIDTH, np.float32)
    for rank in range(13):
        if fits(table, seat, rank):
            value = float(REPLIES[table[PILE], rank])
            if skilled:
                value += estimate(rows, sight(table, players, seat, rank), units)
            else:
                value += np.random.random()
            if value > best:
                best, choice = value, rank
    return choice, best


@compiled
def outcome(rows: Array, table: Array, players: int, seat: int, skilled: Array) -> float:
    """A seat's gain up to its next turn, and the model's value from there."""
    before = lead_of(table, players, seat)
    now = mover(table, players)
    while now >= 0 and now != seat:
        play(table, players, now, choose(rows, table, players, now, skilled[now])[0])
        now = mover(table, players)
    later = 0.0 if now == -1 else choose(rows, table, players, seat, True)[1]
    return lead_of(table, players, seat) - before + later


@compiled
def learn_turn(
    rows: Array, table: Array, players: int, seat: int, skilled: Array, rate: float
) -> None:
    ranks = [rank for rank in range(13) if fits(table, seat, rank)]
    sights = [sight(table, players, seat, rank) for rank in ranks]
    units, errors = np.empty((len(ranks), WIDTH), np.float32), np.empty(len(ranks))
    for at, rank in enumerate(ranks):
        tried = table.copy()
        play(tried, players, seat, rank)
        errors[at] = outcome(rows, tried, players, seat, skilled)
        errors[at] -= estimate(rows, sights[at], units[at])
    errors = rate * (errors - (1 - LEVEL) * errors.mean())
    steps = np.empty(WIDTH, np.float32)
    for at, error in enumerate(errors):
        for unit in range(WIDTH):
            steps[unit] = error * rows[OUTPUT, unit] * (units[at, unit] > 0)
            rows[OUTPUT, unit] += 0.1 * error * units[at, unit]
        for feature in sights[at]:
            for unit in range(WIDTH):
                rows[feature, unit] += steps[unit]


@compiled
def learn(rows: Array, players: int, deals: int, seed: int) -> None:
    np.random.seed(seed)
    for done in range(deals):
        table, skilled = deal(players), np.random.random(players) < 0.5
        for _ in range(4 * players):
            seat = mover(table, players)
            learn_turn(rows, table, players, seat, skilled, RATE * (1 - done / deals))
            rank = choose(rows, table, players, seat, skilled[seat])[0]
            play(table, players, seat, rank)


@compiled
def self_play(rows: Array, players: int) -> tuple[Array, Array]:
    """By seat and deal: how many of each rank were kept, and the lead that they pegged."""
    kept, leads = np.zeros((players, SAMPLE, 13)), np.zeros((players, SAMPLE))
    for number in range(SAMPLE):
        table = deal(players)
        kept[:, number] = table[CARDS:UNSEEN].reshape(4, 13)[:players]
        for _ in range(4 * players):
            seat = mover(table, players)
            play(table, players, seat, choose(rows, table, players, seat, True)[0])
        mover(table, players)  # for the last card's point
        for seat in range(players):
            leads[seat, number] = lead_of(table, players, seat)
    return kept, leads


def train(players: int, deals: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    rows = np.zeros((ROWS, WIDTH), np.float32)
    rows[:FEATURES] = rng.normal(0, 0.05, (FEATURES, WIDTH))
    rows[OUTPUT] = np.resize([0.3, -0.3], WIDTH)
    learn(rows, players, deals, seed)
    for place, (kept, leads) in enumerate(zip(*self_play(rows, players), strict=True)):
        rows[KEEPS + place, :13] = np.linalg.lstsq(kept, leads)[0]
    return rows


def run(train: Callable[..., Array], description: str) -> None:
    """Train for three and for four as the command line asks, and then replace the file."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", type=Path)
    parser.add_argument("--deals", type=int, default=1_000_000, help="for each number of players")
    parser.add_argument("--seed", type=int, default=15)
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    with ProcessPoolExecutor(2) as pool:
        both = list(pool.map(partial(train, deals=args.deals, seed=args.seed), (3, 4)))
    # The file may be the installed one, so it is replaced in one step, by a whole table.
    draft = args.file.with_name(f"{args.file.name}.part")
    draft.write_bytes(zlib.compress(np.rint(SCALE * np.array(both)).astype("<i2"), 9))
    draft.replace(args.file)


if __name__ == "__main__":
    run(train, "Learn how the classic expert pegs with three and four players.")
