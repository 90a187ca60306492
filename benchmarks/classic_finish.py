"""Do the classic expert's chances come true near the end? `python -m benchmarks.classic_finish`

The expert plays itself from ten scores. Each seat's mean chance at its first throw is set beside
the share of the games that it won, and so is the dealer's chance before the deal.
"""

import argparse
from statistics import fmean

from cribscore import Game
from cribscore.advice import advise, win_chance
from cribscore.classic import ClassicState

# The dealer's score, and then the other's.
SCORES = [
    (106, 106),
    (108, 113),
    (110, 110),
    (113, 108),
    (113, 116),
    (115, 115),
    (116, 119),
    (117, 112),
    (118, 118),
    (119, 116),
]
DEALER, OTHER = 0, 1
TOLERANCE = 0.03


def play(start: ClassicState, seed: int) -> tuple[float, float, bool]:
    """The dealer's chance and the other's at their first throws, and whether the dealer won."""
    game, first_chances = Game(start, seed), {}
    while not game.state.is_over:
        best = advise(game.state)[0]
        first_chances.setdefault(game.state.player, best.win_chance)
        game.play(best.move)
    return first_chances[DEALER], first_chances[OTHER], game.state.winner == DEALER


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("?")[0])
    parser.add_argument("games", type=int, nargs="?", default=5000, help="from each score")
    parser.add_argument("--seed", type=int, default=8_420_000, help="of the first game")
    args = parser.parse_args()
    print("| Dealer, other | Before the deal | Dealer says | Dealer won | Other says | Other won |")
    print("| --- " * 6 + "|")
    gaps = []
    for number, scores in enumerate(SCORES):
        start = ClassicState.start(dealer=DEALER, scores=scores)
        first = args.seed + number * args.games
        games = [play(start, seed) for seed in range(first, first + args.games)]
        dealer, other, won = map(fmean, zip(*games, strict=True))
        gaps += [abs(dealer - won), abs(other - (1 - won))]
        row = win_chance(start, DEALER), dealer, won, other, 1 - won
        shares = " | ".join(f"{share:.1%}" for share in row)
        print(f"| {scores[DEALER]}, {scores[OTHER]} | {shares} |", flush=True)
    mean, worst = 100 * fmean(gaps), 100 * max(gaps)
    print(f"\nThe gaps are {mean:.1f} percentage points on average, and {worst:.1f} at most.")
    return int(max(gaps) > TOLERANCE)


if __name__ == "__main__":
    raise SystemExit(main())
