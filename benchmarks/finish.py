"""How the experts do in the race to the target.

python -m benchmarks.finish classic       three and four players, from scores near the end
python -m benchmarks.finish first         how often the first player wins between two experts
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from math import sqrt
from random import Random
from typing import Any

from cribscore import Game, GameState, advice
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import Bot, expert_bot, planner_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState

SEED = 3026  # only for measuring: a bot tuned on these cards would look better than it is


def _print_match(name: str, start: GameState[Any], bots: list[Bot], rotations: int) -> None:
    result = run_match(start, bots, deals=rotations, seed=SEED)
    low, high = result.win_intervals[0]
    row = f"{name} | {result.games:,} | {result.win_rates[0]:.1%} | {low:.1%} to {high:.1%}"
    print(f"| {row} |", flush=True)


def classic() -> None:
    """An expert against two planners, and two experts as partners against two planners."""
    tables: list[list[Bot]] = [
        [expert_bot, planner_bot, planner_bot],
        [expert_bot, planner_bot] * 2,
    ]
    print("| Start | Games | The expert wins | 95% interval |")
    print("| --- " * 4 + "|")
    for bots, rotations in zip(tables, (1500, 750), strict=True):
        for score in 108, 116:
            players = len(bots)
            start = ClassicState.start(ClassicRules(players=players), scores=[score] * players)
            _print_match(f"{players} players, from {score} all", start, bots, rotations)


def first(games: int = 1000) -> None:
    """The chance that the expert gives seat 0, which moves first, beside how often it won."""
    starts: dict[str, GameState[Any]] = {
        "Eliminator to 121": EliminatorState.start(),
        "Eliminator to 61": EliminatorState.start(EliminatorRules(target=61)),
        "Boardless": BoardlessState.start(dealer=1),
    }
    for name, start in starts.items():
        rate = sum(_winner(Game(start, SEED + number)) == 0 for number in range(games)) / games
        error = 1.96 * sqrt(rate * (1 - rate) / games)  # for a 95% interval
        won = f"{rate:.1%} of {games:,} | {rate - error:.1%} to {rate + error:.1%}"
        print(f"| {name} | {advice.win_chance(start):.1%} | {won} |", flush=True)


def _winner(game: Game[Any]) -> int | None:
    rng = Random(0)  # the expert makes no use of it
    while not game.state.is_over:
        game.play(expert_bot(game.state, rng))
    winner: int | None = game.state.winner
    return winner


def main() -> None:
    tables = {"classic": classic, "first": first}
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=list(tables))
    tables[parser.parse_args().table]()


if __name__ == "__main__":
    main()
