"""The strength table, or some of its rows.

python -m benchmarks.strength                           all of it
python -m benchmarks.strength boardless eliminator      the rows of some games
python -m benchmarks.strength classic --bot expert      one row
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Any, NamedTuple

from cribscore import GameState
from cribscore.arena import MatchResult, run_match
from cribscore.boardless import BoardlessState
from cribscore.bots import Bot, expert_bot, greedy_bot, level_bot, planner_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorState

SEED = 2026  # its deals are used for nothing else

_BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "planner": planner_bot,
    "expert": expert_bot,
    **{f"level{level}": level_bot(level) for level in range(1, 6)},
}


class _Row(NamedTuple):
    game: str
    start: GameState[Any]
    bots: list[str]  # by seat; the figures are those of the first
    deals: int


def _for_two(game: str, start: GameState[Any], expert_deals: int, level_deals: int) -> list[_Row]:
    steps = [[f"level{level}", f"level{level - 1}"] for level in (5, 4, 3, 2)]
    return [
        _Row(game, start, ["expert", "planner"], expert_deals),
        _Row(game, start, ["planner", "greedy"], 500),
        _Row(game, start, ["greedy", "random"], 500),
        *[_Row(game, start, bots, level_deals) for bots in steps],
        _Row(game, start, ["level1", "greedy"], level_deals),
    ]


_THREE, _FOUR = (ClassicState.start(ClassicRules(players=players)) for players in (3, 4))
MATCHES: dict[str, list[_Row]] = {
    "boardless": _for_two("Boardless", BoardlessState.start(), 3000, 500),
    "eliminator": _for_two("Eliminator", EliminatorState.start(), 1000, 500),
    "classic": _for_two("Classic", ClassicState.start(), 10_000, 300),
    "classic3": [_Row("Classic for three", _THREE, ["expert", "planner", "planner"], 1000)],
    "classic4": [_Row("Classic for four", _FOUR, ["expert", "planner"] * 2, 1000)],
}


def _measure(row: _Row, deals: int, executor: Executor) -> str:
    bots = [_BOTS[name] for name in row.bots]
    result = run_match(row.start, bots, deals=deals, seed=SEED, executor=executor)
    low, high = result.win_intervals[0]
    cells = [
        row.game,
        *row.bots[:2],
        f"{deals:,}",
        f"{result.win_rates[0]:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{result.mean_margins[0]:+.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def experts_result(result: MatchResult) -> str:
    """A sentence on how the first bot of a match, the expert, did."""
    low, high = result.win_intervals[0]
    return (
        f"The expert won {result.win_rates[0]:.1%} of {result.games:,} games "
        f"({low:.1%} to {high:.1%}), with a mean margin of {result.mean_margins[0]:+.1f}."
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(MATCHES))
    parser.add_argument("--bot", nargs="+", choices=list(_BOTS), help="only these bots' rows")
    parser.add_argument("--deals", type=int, help="instead of each row's own number")
    parser.add_argument("--workers", type=int, help="processes to play in (one for each core)")
    args = parser.parse_args()
    if not set(args.games) <= set(MATCHES):
        parser.error(f"the games are {', '.join(MATCHES)}")
    rows = [row for game in args.games or MATCHES for row in MATCHES[game]]
    rows = [row for row in rows if args.bot is None or row.bots[0] in args.bot]
    if not rows:
        parser.error("the table has no such row")
    print("| Game | Bot | Against | Deals | Wins | 95% interval | Margin |")
    print("| --- " * 7 + "|")
    with ProcessPoolExecutor(args.workers) as pool:
        for row in rows:
            print(_measure(row, args.deals or row.deals, pool), flush=True)


if __name__ == "__main__":
    main()
