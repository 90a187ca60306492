"""A Boardless bot that looks one card ahead, and a match against the planner.

python examples/boardless_bot.py 200
cribscore match boardless examples/boardless_bot.py:choose planner --deals 2000 --workers 2
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean

from cribscore.advice import win_chance
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState, Cell
from cribscore.bots import planner_bot

CANDIDATES = 2  # the moves that are worth a closer look


def choose(state: BoardlessState, rng: Random) -> Cell:
    """Of the cells that look best at a glance, the one that best stands the opponent's reply."""
    me = state.player
    assert me is not None

    def at_a_glance(cell: Cell) -> float:
        return win_chance(state.play(cell), me)

    def after_a_reply(cell: Cell) -> float:
        after = state.play(cell)
        if after.is_over:
            return win_chance(after, me)
        return fmean(worst_reply(after.draw(card), me) for card in after.drawable())

    cells = sorted(state.distinct_moves(), key=at_a_glance, reverse=True)
    return max(cells[:CANDIDATES], key=after_a_reply)


def worst_reply(state: BoardlessState, me: int) -> float:
    """Our chance once the opponent has laid their card where it hurts us most."""
    return min(win_chance(state.play(cell), me) for cell in state.distinct_moves())


if __name__ == "__main__":
    rotations = int(sys.argv[1]) if sys.argv[1:] else 20
    with ProcessPoolExecutor() as pool:
        bots = [choose, planner_bot]
        print(run_match(BoardlessState.start(), bots, deals=rotations, executor=pool))
