"""Do the expert's chances come true? `python -m benchmarks.calibration GAME [GAMES]`

The expert plays itself. Each move's `win_chance` is set beside whether its player went on to win.
Each row is a band of chances, and its gap is the share won less the mean chance. The moves of one
game share its result, so a small gap can be luck. Few games of Eliminator are close, so its middle
rows rest on few games.
"""

import argparse
from collections.abc import Iterable, Iterator
from statistics import fmean

from cribscore import Game
from cribscore._protocol.variant import Variant
from cribscore._variants import VARIANTS
from cribscore.advice import advise

FIFTHS = 5
TOLERANCE = 0.05


def forecasts(variant: Variant, seed: int) -> Iterator[tuple[float, bool]]:
    """For each move of one game, the chance given to its player and whether that player won."""
    game, given = Game(variant.state.start(), seed), []
    while not game.state.is_over:
        best = advise(game.state)[0]
        assert best.win_chance is not None  # two play
        given.append((best.win_chance, game.state.player))
        game.play(best.move)
    return ((chance, player == game.state.winner) for chance, player in given)


def report(moves: Iterable[tuple[float, bool]]) -> bool:
    """Print a Markdown table. True if each fifth of the range is within the tolerance."""
    fifths: list[list[tuple[float, bool]]] = [[] for _ in range(FIFTHS)]
    for chance, won in moves:
        fifths[min(int(chance * FIFTHS), FIFTHS - 1)].append((chance, won))
    print("| Chance given | Moves | Mean chance | Won | Gap, in percentage points |")
    print("| --- | --- | --- | --- | --- |")
    gaps = []
    for number, fifth in enumerate(fifths):
        if fifth:
            said, true = map(fmean, zip(*fifth, strict=True))
            gaps.append(true - said)
            span = f"{number / FIFTHS:.0%} to {(number + 1) / FIFTHS:.0%}"
            print(f"| {span} | {len(fifth):,} | {said:.1%} | {true:.1%} | {100 * gaps[-1]:+.1f} |")
    return len(gaps) == FIFTHS and max(map(abs, gaps)) <= TOLERANCE


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the expert's chances with its results.")
    parser.add_argument("game", choices=list(VARIANTS))
    parser.add_argument("games", type=int, nargs="?", default=2000, help="2,000 by default")
    parser.add_argument("--seed", type=int, default=7_310_000, help="of the first game")
    args = parser.parse_args()
    variant, seeds = VARIANTS[args.game], range(args.seed, args.seed + args.games)
    return int(not report(move for seed in seeds for move in forecasts(variant, seed)))


if __name__ == "__main__":
    raise SystemExit(main())
