"""Make the Eliminator expert's table of chances. Needs NumPy, and the kernel to be quick.

    python training/eliminator.py src/cribscore/eliminator/_solver/chances.bin

It solves seeded layouts under each rule setting. For a pair of needs a layout is worth 1 or 0 if
either player can force a win on it. Otherwise it is worth the table's own chance for the needs
that a good opening take and then best play leave, as in `advise`. The table is the mean over the
layouts, so it is found by repeating that step until nothing changes.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from cribscore._scoring.rules import GAME_SWITCHES, SETTINGS, Rules
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.eliminator._solver.chances import KNOTS, SCALE
from cribscore.eliminator._solver.layout import STARTERS
from cribscore.eliminator._solver.solution import Solution

Array = np.ndarray[Any, Any]
NEEDS = np.array(KNOTS)
OPENINGS = 3  # the takes of best margin, of which the beginner picks by chance
LEAST = 1e-4  # no sample shows that a chance is smaller
# Multiplying by this gives a row for every need from 0, between the rows of the knots.
SPREAD = np.array([np.interp(range(KNOTS[-1] + 1), KNOTS, row) for row in np.eye(len(KNOTS))]).T


class Opening(NamedTuple):
    """What an opening take and then best play leave."""

    left: Array  # the beginner's need, by knot and total of turn 13; 0 if that wins
    other_left: Array
    shares: Array  # of the starters, by total


class SolvedRound(NamedTuple):
    """One layout, by the needs of its beginner (rows) and of the other player (columns)."""

    won: Array
    lost: Array
    openings: list[Opening]


def edge(wins: Callable[[int, int], bool]) -> Array:
    """`wins(need, other_need)` at all knots. A lower need or a higher other need wins too."""
    heights, height = [], 0
    for other_need in KNOTS:
        while height < len(KNOTS) and wins(KNOTS[height], other_need):
            height += 1
        heights.append(height)
    return np.arange(len(KNOTS))[:, None] < np.array(heights)


def solve_round(state: EliminatorState) -> SolvedRound:
    solution = Solution(state)
    here, outcomes = solution.outcomes(state)
    gains = {at: points for points, at in sorted(outcomes)}  # each take with its best starter
    # One player moves at the odd levels, the last of them turn 13, and the other at the even ones.
    beginner_wins = solution.passes.wins(here, 1, KNOTS[-1], KNOTS[-1])
    other_wins = solution.passes.wins(here, 2, KNOTS[-1], KNOTS[-1])

    def some_take_wins(need: int, other_need: int) -> bool:
        return any(
            need <= points or beginner_wins(at, need - points, other_need)
            for at, points in gains.items()
        )

    def every_take_loses(other_need: int, need: int) -> bool:
        return all(
            need > points and other_wins(at, other_need, need - points)
            for at, points in gains.items()
        )

    won, lost = edge(some_take_wins), edge(every_take_loses).T
    takes = list(gains.items())
    margins = solution.margins.of_moves(here, [(points, at) for at, points in takes])
    best = np.argsort(np.negative(margins), kind="stable")[:OPENINGS]
    return SolvedRound(won, lost, [follow_opening(solution, *takes[number]) for number in best])


def follow_opening(solution: Solution, position: int, points: int) -> Opening:
    gain, other_gain, draws = solution.finish(position)
    totals, starters = np.array(draws).T
    before = np.maximum(NEEDS - points - gain, totals[0] + 1)
    left = np.maximum(before[:, None] - totals, 0)
    return Opening(left, np.maximum(NEEDS - other_gain, 1), starters / STARTERS)


def log_odds(table: Array) -> Array:
    chances = np.clip(table, LEAST, 1 - LEAST)
    return np.log(chances / (1 - chances))


def improve(table: Array, rounds: list[SolvedRound]) -> Array:
    """The mean worth of the rounds, if `table` holds for the round after."""
    follows = 1 / (1 + np.exp(SPREAD @ log_odds(table) @ SPREAD.T)).T
    follows[0] = 1
    total = np.zeros_like(table)
    for won, lost, openings in rounds:
        estimate = np.max([shares @ follows[:, other][left] for left, other, shares in openings], 0)
        total += np.where(won, 1, np.where(lost, 0, estimate))
    return total / len(rounds)


def train(rules: Rules, layouts: int, seed: int) -> Array:
    """One rule setting's table, as the file holds it."""
    switches = {name: getattr(rules, name) for name in GAME_SWITCHES}
    start, rng = EliminatorState.start(EliminatorRules(**switches)), Random(seed)
    rounds = [solve_round(start.sample(rng)) for _ in range(layouts)]
    table, change = np.full((len(KNOTS), len(KNOTS)), 0.5), 1.0
    while change > LEAST:
        table, before = improve(table, rounds), table
        change = np.abs(table - before).max()
    # More points never hurt.
    table = np.minimum.accumulate(np.maximum.accumulate(table, axis=1), axis=0)
    return np.rint(log_odds(table) * SCALE).astype("<i2")


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the Eliminator expert's table of chances.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--layouts", type=int, default=1000, help="for each rule setting")
    parser.add_argument("--seed", type=int, default=13)
    options = parser.parse_args()
    if options.layouts < 1:
        parser.error("--layouts must be at least 1")
    tables = [train(rules, options.layouts, options.seed) for rules in SETTINGS]
    # The file may be the installed one, so it is replaced in one step, by a whole table.
    draft = options.file.with_name(f"{options.file.name}.part")
    draft.write_bytes(np.array(tables).tobytes())
    draft.replace(options.file)


if __name__ == "__main__":
    main()
