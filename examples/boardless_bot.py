"""A Boardless bot that values the two lines through each cell, taken through two matches.

python examples/boardless_bot.py
cribscore match boardless expert examples.boardless_bot:choose --deals 500 --workers 2
"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random

from cribscore import Card, Rules, expected_cards
from cribscore.arena import run_match
from cribscore.boardless import BoardlessState, Cell
from cribscore.bots import expert_bot, greedy_bot

FIVE_CARD_FLUSH = Rules(four_card_flush=False)


def choose(state: BoardlessState, rng: Random) -> Cell:
    """Lay the card where it helps our line most and theirs least. Knobs is left out."""
    card, grid = state.drawn, state.grid
    assert card is not None

    @cache
    def gain(*line: Card) -> float:
        before = expected_cards(line, unseen=state.unseen, rules=FIVE_CARD_FLUSH)
        return expected_cards([*line, card], unseen=state.unseen, rules=FIVE_CARD_FLUSH) - before

    def lead(cell: Cell) -> float:
        row = gain(*(laid for place, laid in grid.items() if place.row == cell.row))
        column = gain(*(laid for place, laid in grid.items() if place.col == cell.col))
        owns_rows = (state.player == state.dealer) == (state.rules.dealer_lines == "rows")
        return row - column if owns_rows else column - row

    return max(state.legal_moves(), key=lead)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for rival in (greedy_bot, expert_bot):
            print(run_match(BoardlessState.start(), [choose, rival], deals=10, executor=pool), "\n")
