"""The strength table. Run `python -m benchmarks.strength [GAME ...]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from cribscore import GameState
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import Bot, expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorState

SEED = 2026  # its deals are used for nothing else

_Row = tuple[str, GameState[Any], list[Bot], int]


def _ladder(name: str, start: GameState[Any], deals: int) -> list[_Row]:
    return [
        (name, start, [expert_bot, planner_bot], deals),
        (name, start, [planner_bot, greedy_bot], 500),
        (name, start, [greedy_bot, random_bot], 500),
    ]


_THREE, _FOUR = (ClassicState.start(ClassicRules(players=players)) for players in (3, 4))
MATCHES: dict[str, list[_Row]] = {
    "boardless": _ladder("Boardless", BoardlessState.start(), 3000),
    "eliminator": _ladder("Eliminator", EliminatorState.start(), 1000),
    "classic": [
        *_ladder("Classic", ClassicState.start(), 10_000),
        ("Classic for three", _THREE, [expert_bot, planner_bot, planner_bot], 1000),
        ("Classic for four", _FOUR, [expert_bot, planner_bot, expert_bot, planner_bot], 1000),
    ],
}


def main(games: list[str]) -> None:
    if not set(games) <= set(MATCHES):
        raise SystemExit(__doc__)
    print("| Game | Bot | Against | Deals | Wins | 95% interval | Margin |")
    print("| --- " * 7 + "|")
    with ProcessPoolExecutor() as pool:
        for name, start, bots, deals in [row for game in games or MATCHES for row in MATCHES[game]]:
            result = run_match(start, bots, deals=deals, seed=SEED, executor=pool)
            low, high = result.win_intervals[0]
            figures = f"{result.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
            names = " | ".join(bot.removesuffix("_bot") for bot in result.names[:2])
            row = f"{name} | {names} | {deals:,} | {figures} | {result.mean_margins[0]:+.1f}"
            print(f"| {row} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
