"""The strength table. Run `python -m benchmarks.strength [boardless | eliminator | mcts] ...`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from random import Random
from typing import Any

from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import Bot, expert_bot, greedy_bot, planner_bot, random_bot
from cribscore.eliminator import EliminatorState
from cribscore.encoding import action_to_move

SEED = 2026  # its deals are used for nothing else
SIMULATIONS = 200
STARTS = {"boardless": BoardlessState.start(), "eliminator": EliminatorState.start()}


def mcts_bot(state: Any, rng: Random) -> Any:
    """OpenSpiel's MCTSBot, with one random rollout for each simulation."""
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import mcts

    import cribscore.adapters.openspiel  # noqa: F401

    name = "boardless" if isinstance(state, BoardlessState) else "eliminator"
    game = pyspiel.load_game(f"cribscore_{name}", asdict(state.rules))
    root, numbers = game.new_initial_state(), np.random.RandomState(rng.getrandbits(32))
    root.position = state
    rollouts = mcts.RandomRolloutEvaluator(1, numbers)
    searcher = mcts.MCTSBot(game, 1, SIMULATIONS, rollouts, random_state=numbers)
    return action_to_move(state, searcher.step(root))


MATCHES: dict[str, list[tuple[str, Bot, Bot, int]]] = {
    "boardless": [
        ("boardless", expert_bot, planner_bot, 3000),
        ("boardless", planner_bot, greedy_bot, 500),
        ("boardless", greedy_bot, random_bot, 500),
    ],
    "eliminator": [
        ("eliminator", expert_bot, planner_bot, 150),
        ("eliminator", planner_bot, greedy_bot, 100),
        ("eliminator", greedy_bot, random_bot, 100),
    ],
    "mcts": [
        ("boardless", mcts_bot, random_bot, 10),
        ("boardless", mcts_bot, greedy_bot, 10),
        ("boardless", mcts_bot, expert_bot, 10),
        ("eliminator", mcts_bot, random_bot, 5),
        ("eliminator", mcts_bot, greedy_bot, 5),
    ],
}


def main(groups: list[str]) -> None:
    if not set(groups) <= set(MATCHES):
        raise SystemExit(__doc__)
    print("| Game | Bot | Against | Deals | Wins | 95% interval | Margin |")
    print("| --- " * 7 + "|")
    with ProcessPoolExecutor() as pool:
        for game, *bots, deals in [
            match for group in groups or MATCHES for match in MATCHES[group]
        ]:
            result = run_match(STARTS[game], bots, deals=deals, seed=SEED, executor=pool)
            low, high = result.win_intervals[0]
            figures = f"{result.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
            names = " | ".join(name.removesuffix("_bot") for name in result.names)
            row = f"{game.capitalize()} | {names} | {deals:,} | {figures}"
            print(f"| {row} | {result.mean_margins[0]:+.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
