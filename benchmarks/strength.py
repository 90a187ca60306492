"""The strength of the built-in bots and of the levels, with a row for each match.

python -m benchmarks.strength                           every row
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
from cribscore.eliminator import EliminatorRules, EliminatorState

SEED = 84_617  # only for measuring: a bot tuned on these cards would look better than it is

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
    rotations: int


def _for_two(game: str, start: GameState[Any], expert_rotations: int) -> list[_Row]:
    steps = [[f"level{level}", f"level{level - 1}"] for level in (5, 4, 3, 2)]
    return [
        _Row(game, start, ["expert", "planner"], expert_rotations),
        _Row(game, start, ["planner", "greedy"], 500),
        _Row(game, start, ["greedy", "random"], 500),
        *[_Row(game, start, bots, 500) for bots in steps],
        _Row(game, start, ["level1", "greedy"], 500),
    ]


def _eliminator_for(players: int) -> _Row:
    start = EliminatorState.start(EliminatorRules(players=players))
    bots = ["expert", *["planner"] * (players - 1)]
    return _Row(f"Eliminator for {players}", start, bots, 1200 // players)


def _classic_for(players: int) -> _Row:
    """With four, two experts are partners."""
    start = ClassicState.start(ClassicRules(players=players))
    bots = ["expert", "planner", "planner"] if players == 3 else ["expert", "planner"] * 2
    return _Row(f"Classic for {players}", start, bots, 1000)


MATCHES: dict[str, list[_Row]] = {
    "boardless": _for_two("Boardless", BoardlessState.start(), 3000),
    "eliminator": _for_two("Eliminator", EliminatorState.start(), 1000),
    "classic": _for_two("Classic", ClassicState.start(), 10_000),
    "eliminator3": [_eliminator_for(3)],
    "eliminator4": [_eliminator_for(4)],
    "classic3": [_classic_for(3)],
    "classic4": [_classic_for(4)],
}


def _measure(row: _Row, rotations: int, executor: Executor) -> str:
    bots = [_BOTS[name] for name in row.bots]
    result = run_match(row.start, bots, deals=rotations, seed=SEED, executor=executor)
    low, high = result.win_intervals[0]
    cells = [
        row.game,
        *row.bots[:2],
        f"{result.games:,}",
        f"{result.win_rates[0]:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{result.mean_margins[0]:+z.1f}",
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
    parser.add_argument("--deals", type=int, help="rotations, instead of each row's own number")
    parser.add_argument("--workers", type=int, help="processes to play in (one for each core)")
    args = parser.parse_args()
    if not set(args.games) <= set(MATCHES):
        parser.error(f"the games are {', '.join(MATCHES)}")
    rows = [row for game in args.games or MATCHES for row in MATCHES[game]]
    rows = [row for row in rows if args.bot is None or row.bots[0] in args.bot]
    if not rows:
        parser.error("the table has no such row")
    print("| Game | Bot | Against | Games | Wins | 95% interval | Margin |")
    print("| --- " * 7 + "|")
    with ProcessPoolExecutor(args.workers) as pool:
        for row in rows:
            print(_measure(row, args.deals or row.rotations, pool), flush=True)


if __name__ == "__main__":
    main()
