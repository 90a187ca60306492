"""Learn the weights of the Boardless expert by self-play. Needs `cribscore[train]`.

    python training/boardless.py src/cribscore/boardless/_solver/weights.bin

This is fitted value iteration. After each move the model's value is pulled toward the mean,
over the next card, of its own value for the best reply. Moves are noisy, so that it also learns
what poor moves are worth. It plays under the default rules, and never meets another bot.

The model here mirrors src/cribscore/boardless/_solver/model.py, compiled by Numba.
tests/boardless/test_training.py holds the two together.
"""

import argparse
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from cribscore._scoring.ranks import counts_of, small_points
from cribscore.boardless._solver import weights as shipped
from cribscore.boardless._solver.weights import (
    BIAS,
    BY_FEATURE,
    BY_SHAPE,
    FEATURES,
    POINTS_BY_FEATURE,
    ROWS,
    SCALE,
    SUMS,
    TO_CERTAINTY,
    TO_LEAD,
    UNITS,
    WIDTH,
)

Array = np.ndarray[Any, Any]
f32 = np.float32
compiled = njit(fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", inline="always")

OPEN = len(shipped.SHAPES)
_GROWN = [shipped.shape_grown(key) for key in shipped.SHAPES]
_KEYS = list(dict.fromkeys([*shipped.SHAPES, *(key for keys in _GROWN for key in keys)]))
_NUMBERS = {key: number for number, key in enumerate(_KEYS)}
NEXT = np.array([[_NUMBERS[key] for key in keys] for keys in _GROWN])
SIZE = np.array([sum(counts_of(key)) for key in _KEYS])
POINTS = np.array([small_points(key) for key in _KEYS], f32)
MEAN = np.array([shipped.shape_mean(key) for key in _KEYS], f32)
GAIN, UPSIDE = (
    np.array([shipped.shape_gains(k)[at] for k in shipped.SHAPES], f32) for at in (0, 1)
)

# A position is one array of integers. Lines 0 to 4 are the rows, which move first, and 5 to 9
# the columns. Cell 0 holds the starter. It starts with each line's shape; then come:
SUIT, LAID, KNOBS, FILLED, BONUS, RANKS, SUITS, UNSEEN = 10, 20, 21, 22, 23, 24, 37, 41
NO_SUIT, MIXED = 4, 5
NO_MOVE = -999.0


@inlined
def joined_suit(suit: int, card: int) -> int:
    return card % 4 if suit in (NO_SUIT, card % 4) else MIXED


@inlined
def turn_up(at: Array, card: int, step: int) -> None:
    """Take a card out of the unseen with a step of -1, or put it back with 1."""
    at[RANKS + card // 4] += step
    at[SUITS + card % 4] += step
    at[UNSEEN] ^= 1 << card


@compiled
def lay(at: Array, cell: int, card: int) -> None:
    for line in (cell // 5, 5 + cell % 5):
        at[line] = NEXT[at[line], card // 4]
        at[SUIT + line] = joined_suit(at[SUIT + line], card)
        if cell and line % 5 == 0 and card == at[KNOBS]:
            at[BONUS] += 1 if line == 0 else -1
    at[FILLED] |= 1 << cell
    at[LAID] += 1


@compiled
def begin(starter: int) -> Array:
    at = np.zeros(UNSEEN + 1, np.int64)
    at[SUIT:LAID], at[RANKS:SUITS], at[SUITS:UNSEEN] = NO_SUIT, 4, 13
    at[UNSEEN], at[KNOBS] = (1 << 52) - 1, 40 + starter % 4
    at[BONUS] = -2 if starter == at[KNOBS] else 0
    turn_up(at, starter, -1)
    lay(at, 0, starter)
    return at


@inlined
def side_of(line: int, stage: int) -> int:
    return 0 if (line < 5) == (stage % 2 == 0) else 1


@inlined
def embed(
    w: Array,
    at: Array,
    stage: int,
    line: int,
    shape: int,
    suit: int,
    slot: int,
    x: Array,
    lines: Array,
) -> None:
    """Put a line's features in x[slot], and its units and points in lines[slot]."""
    side, size, unseen = side_of(line, stage), SIZE[shape], 52 - stage
    if size == 5:
        lines[slot, UNITS] = (1 - 2 * side) * (POINTS[shape] + 5 * (suit < NO_SUIT))
    else:
        gain, upside, flush = f32(0), f32(0), 0.0
        for rank in range(13):
            gain += f32(at[RANKS + rank]) * GAIN[shape, rank]
            upside += f32(at[RANKS + rank]) * UPSIDE[shape, rank]
        if suit < NO_SUIT:
            flush = 5.0
            for drawn in range(5 - size):
                flush *= max(at[SUITS + suit] - drawn, 0) / (unseen - drawn)
        x[slot, 0], x[slot, 1] = 1, (MEAN[shape] - POINTS[shape] - (5 - size)) / 2
        x[slot, 2], x[slot, 3], x[slot, 4] = 2 * gain / unseen, 2 * upside / unseen, flush
        x[slot, 5] = line % 5 == 0 and at[UNSEEN] >> at[KNOBS] & 1 == 1
        own, first = BY_SHAPE + side * OPEN + shape, BY_FEATURE + (side * 5 + size) * FEATURES
        for unit in range(UNITS):
            total = w[own, unit]
            for feature in range(FEATURES):
                total += x[slot, feature] * w[first + feature, unit]
            lines[slot, unit] = total
        points = w[own, UNITS] + (1 - 2 * side) * MEAN[shape]
        for feature in range(FEATURES):
            points += (
                x[slot, feature] * w[POINTS_BY_FEATURE + (stage * 2 + side) * 5 + size, feature]
            )
        lines[slot, UNITS] = points


@inlined
def peak_share(at: Array, stage: int, unit: int) -> float:
    """A rank's peaks count by its share of the unseen cards."""
    return 3 * at[RANKS + (unit - SUMS) % 13] / (52 - stage) if unit < SUMS + 26 else 0.25


@inlined
def pool(
    w: Array, stage: int, filled: int, row: int, column: int, lines: Array, units: Array
) -> None:
    """Gather the units over the empty cells. `row` and `column` have their slots 10 further on."""
    units[:SUMS], units[SUMS:] = 0, -99
    for cell in range(25):
        if not filled >> cell & 1:
            a, b = cell // 5, 5 + cell % 5
            a, b = a + 10 * (a == row), b + 10 * (b == column)
            for unit in range(SUMS):
                units[unit] += max(lines[a, unit] + lines[b, unit] + w[BIAS + stage, unit], f32(0))
            for unit in range(SUMS, UNITS):
                units[unit] = max(units[unit], lines[a, unit] + lines[b, unit])


@inlined
def judge(
    w: Array, at: Array, stage: int, points: float, units: Array, shares: Array
) -> tuple[float, float]:
    """The lead of the player who has just moved, and the log odds of their winning."""
    lead, certainty = f32(0), f32(0)
    for unit in range(UNITS):
        lead += units[unit] * shares[unit] * w[TO_LEAD + stage, unit]
        certainty += units[unit] * shares[unit] * w[TO_CERTAINTY + stage, unit]
    deals = 1 if stage % 2 else -1
    total = points + lead + w[TO_LEAD + stage, UNITS] - deals * at[BONUS]
    return total, (total + deals / 2) * np.exp(w[TO_CERTAINTY + stage, UNITS] + certainty / 10)


@compiled
def workspace(at: Array, stage: int) -> tuple[Array, Array, Array, Array]:
    shares = np.ones(UNITS, f32)
    for unit in range(SUMS, UNITS):
        shares[unit] = peak_share(at, stage, unit)
    return np.empty((20, FEATURES), f32), np.empty((20, WIDTH), f32), np.empty(UNITS, f32), shares


@compiled
def options(w: Array, at: Array, card: int) -> Array:
    """The lead, and the log odds of winning, after laying a card on each cell."""
    stage, points = at[LAID] + 1, 0.0
    x, lines, units, shares = workspace(at, stage)
    for line in range(10):
        embed(w, at, stage, line, at[line], at[SUIT + line], line, x, lines)
        points += lines[line, UNITS]
        if SIZE[at[line]] < 5:
            shape, suit = NEXT[at[line], card // 4], joined_suit(at[SUIT + line], card)
            embed(w, at, stage, line, shape, suit, 10 + line, x, lines)
            lines[10 + line, UNITS] -= lines[line, UNITS]
            if line % 5 == 0 and card == at[KNOBS]:
                lines[10 + line, UNITS] += 1 - 2 * side_of(line, stage)
    values = np.full((2, 25), NO_MOVE)
    for cell in range(25):
        row, column = cell // 5, 5 + cell % 5
        repeat = (row and not at[row - 1]) or (column > 5 and not at[column - 1])
        if at[FILLED] >> cell & 1 or repeat:  # empty lines are alike, so only the first is tried
            continue
        total = points + lines[10 + row, UNITS] + lines[10 + column, UNITS]
        if stage == 25:
            lead = total - at[BONUS]
            values[0, cell], values[1, cell] = lead, 30 if lead > -0.5 else -30
        else:
            pool(w, stage, at[FILLED] | 1 << cell, row, column, lines, units)
            values[0, cell], values[1, cell] = judge(w, at, stage, total, units, shares)
    return values


@compiled
def look_ahead(w: Array, at: Array) -> tuple[float, float]:
    """The lead and the chance to win after the best reply, over all ranks, in a random suit."""
    lead = chance = 0.0
    for rank in range(13):
        if at[RANKS + rank]:
            card = 4 * rank + np.random.randint(4)
            while not at[UNSEEN] >> card & 1:
                card = 4 * rank + np.random.randint(4)
            share = at[RANKS + rank] / (52 - at[LAID])
            turn_up(at, card, -1)
            values = options(w, at, card)
            turn_up(at, card, 1)
            lead -= share * values[0].max()
            chance += share / (1 + np.exp(values[1].max()))
    return lead, chance


@compiled
def descend(w: Array, squares: Array, row: int, slopes: Array, rate: float) -> None:
    """A step of AdaGrad that slowly forgets, so that rare shapes learn as fast as common ones."""
    for at in range(len(slopes)):
        squares[row, at] += slopes[at] * slopes[at] - f32(1e-4) * squares[row, at]
        w[row, at] -= f32(rate) * slopes[at] / np.sqrt(squares[row, at] + f32(1e-3))


@compiled
def learn(w: Array, squares: Array, at: Array, rate: float) -> float:
    """Move one position's value toward its look-ahead. Returns the squared error of the lead."""
    stage, (true_lead, true_chance) = at[LAID], look_ahead(w, at)
    x, lines, units, shares = workspace(at, stage)
    for line in range(10):
        embed(w, at, stage, line, at[line], at[SUIT + line], line, x, lines)
    pool(w, stage, at[FILLED], -1, -1, lines, units)
    lead, odds = judge(w, at, stage, lines[:10, UNITS].sum(), units, shares)
    lead_error = f32(lead - true_lead)
    odds_error = f32(20 * (1 / (1 + np.exp(-odds)) - true_chance) * odds)

    by_unit = lead_error * w[TO_LEAD + stage] + odds_error / f32(10) * w[TO_CERTAINTY + stage]
    by_line, by_bias = np.zeros((10, WIDTH), f32), np.zeros(SUMS, f32)
    for cell in range(25):
        if not at[FILLED] >> cell & 1:
            a, b = cell // 5, 5 + cell % 5
            for unit in range(UNITS):
                value = lines[a, unit] + lines[b, unit]
                if value + w[BIAS + stage, unit] > 0 if unit < SUMS else value == units[unit]:
                    by_line[a, unit] += by_unit[unit] * shares[unit]
                    by_line[b, unit] += by_unit[unit] * shares[unit]
                    if unit < SUMS:
                        by_bias[unit] += by_unit[unit]

    inputs = np.ones(WIDTH, f32)
    inputs[:UNITS] = units * shares
    descend(w, squares, TO_LEAD + stage, lead_error * inputs, rate / 10)
    descend(w, squares, TO_CERTAINTY + stage, odds_error * inputs, rate / 10)
    descend(w, squares, BIAS + stage, by_bias, rate / 3)
    for line in range(10):
        side, size = side_of(line, stage), SIZE[at[line]]
        if size < 5:
            by_line[line, UNITS] = lead_error
            descend(w, squares, BY_SHAPE + side * OPEN + at[line], by_line[line], rate)
            row = POINTS_BY_FEATURE + (stage * 2 + side) * 5 + size
            descend(w, squares, row, lead_error * x[line], rate / 3)
            for feature in range(FEATURES):
                if x[line, feature]:
                    row = BY_FEATURE + (side * 5 + size) * FEATURES + feature
                    descend(w, squares, row, x[line, feature] * by_line[line, :UNITS], rate / 3)
    return lead_error * lead_error


@compiled
def self_play(w: Array, squares: Array, games: int, rate: float, seed: int) -> float:
    """Learn from some games. Returns the root mean square error of the lead."""
    np.random.seed(seed)
    error = 0.0
    for _ in range(games):
        deck = np.random.permutation(52)
        at = begin(deck[0])
        for card in deck[1:24]:
            turn_up(at, card, -1)
            noise = (0.25 if np.random.random() < 0.9 else 2.0) * np.random.gumbel(0, 1, 25)
            lay(at, np.argmax(options(w, at, card)[0] + noise), card)
            error += learn(w, squares, at, rate)
    return np.sqrt(error / (23 * games))


def first_weights(seed: int) -> Array:
    """The peaks begin as each player's best gain from each rank, and the rest at random."""
    rng, w = np.random.default_rng(seed), np.zeros((ROWS, WIDTH), f32)
    mix = rng.normal(0, 0.15, (13, UNITS))
    mix[:, SUMS : SUMS + 26] = np.hstack([-np.eye(13), np.eye(13)])
    w[BY_SHAPE:BY_FEATURE, :UNITS] = np.vstack([GAIN @ mix, -GAIN @ mix])
    w[TO_LEAD:TO_CERTAINTY, :UNITS] = rng.normal(0, 0.03, UNITS)
    w[TO_LEAD:TO_CERTAINTY, SUMS : SUMS + 26] = np.repeat([-0.2, 0.1], 13)
    w[TO_CERTAINTY:, UNITS] = -2
    return w


def pack(w: Array) -> bytes:
    """The weights file. The rows for shapes are rounded further, so that they compress."""
    whole = np.round(w * SCALE)
    whole[:BY_FEATURE] = np.round(whole[:BY_FEATURE] / 16) * 16
    if not np.all(np.abs(whole) < 2**15):  # this refuses NaN too
        raise SystemExit("a weight is too large for the file; lower --rate")
    return zlib.compress(whole.astype("<i2").tobytes(), 9)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the Boardless expert's weights.")
    parser.add_argument("out", type=Path)
    parser.add_argument("--rounds", type=int, default=60, help="of 10,000 games each")
    parser.add_argument("--rate", type=float, default=0.15)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    # The file may be the installed one, so the weights so far go beside it until the end.
    draft = args.out.with_name(f"{args.out.name}.part")
    w = first_weights(args.seed)
    squares = np.ones_like(w)
    for done in range(args.rounds):
        rate = args.rate * (1 - done / args.rounds + 0.01)
        error = self_play(w, squares, 10_000, rate, args.seed * args.rounds + done)
        print(f"round {done + 1} of {args.rounds}: error {error:.3f} points", flush=True)
        draft.write_bytes(pack(w))
    draft.replace(args.out)


if __name__ == "__main__":
    main()
