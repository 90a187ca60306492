"""An Eliminator bot that searches a few turns with alpha-beta, and a match against the greedy bot.

python examples/eliminator_bot.py 50
cribscore match eliminator examples/eliminator_bot.py:choose greedy --deals 200 --workers 2
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from math import inf
from random import Random

from cribscore.arena import run_match
from cribscore.bots import greedy_bot
from cribscore.eliminator import EliminatorState, Take

TURNS = 3  # ours, theirs, and ours again
WIN = 1000  # more than any lead


def choose(state: EliminatorState, rng: Random) -> Take:
    """The take that leaves us furthest ahead after the next few turns, in a game for two."""
    assert state.player is not None
    _, take = search(state, state.player, TURNS, -inf, inf)
    assert take is not None
    return take


def search(
    state: EliminatorState, seat: int, turns: int, alpha: float, beta: float
) -> tuple[float, Take | None]:
    """The lead that `seat` can make sure of, if it is between `alpha` and `beta`, and its take."""
    if state.is_over:
        return (WIN if state.winner == seat else -WIN), None
    if turns == 0 or state.cards_due:  # the search stops at turn 13's cut
        return state.scores[seat] - state.scores[1 - seat], None

    results = [(state.play(take), take) for take in state.distinct_moves()]
    results.sort(key=lambda result: -result[0].scores[seat])  # good takes first prune the most
    best = None
    for after, take in results:
        their_lead, _ = search(after, 1 - seat, turns - 1, -beta, -alpha)
        if -their_lead > alpha:
            alpha, best = -their_lead, take
        if alpha >= beta:
            break
    return alpha, best


if __name__ == "__main__":
    rotations = int(sys.argv[1]) if sys.argv[1:] else 10
    with ProcessPoolExecutor() as pool:
        bots = [choose, greedy_bot]
        print(run_match(EliminatorState.start(), bots, deals=rotations, executor=pool))
