"""The simple bots of Boardless Cribbage, which value a cell by what it does to its two lines."""

from collections.abc import Callable, Iterable
from operator import sub

from cribscore._cards.card import DECK
from cribscore._protocol.state import mover
from cribscore.boardless._means import line_sums
from cribscore.boardless._move import WIDTH, Cell
from cribscore.boardless._rules import SIDE
from cribscore.boardless._square import all_lines
from cribscore.boardless._state import (
    BoardlessState,
    cells_of,
    free_slots,
    gain_in,
    owns_rows,
    packed_cards,
)


def greedy(state: BoardlessState) -> Cell:
    """The largest lead right now. This is faster than making a state for each cell."""
    _, drawn, _ = packed_cards(state)
    card = DECK[drawn[0]]
    return _best_cell(state, lambda lines: [gain_in(state, line + drawn, card) for line in lines])


def planner(state: BoardlessState) -> Cell:
    """The largest lead, with each open line valued at its mean over the unseen cards."""
    starter = state.starter
    assert starter is not None  # there is a mover
    _, drawn, unseen = packed_cards(state)

    def gains(lines: list[bytes]) -> Iterable[int]:
        grown = [line + drawn for line in lines]
        sums = line_sums((*grown, *lines), unseen, starter, state.rules.scoring)
        return map(sub, sums, sums[len(lines) :])

    return _best_cell(state, gains)


def _best_cell(state: BoardlessState, gains: Callable[[list[bytes]], Iterable[int]]) -> Cell:
    """The first cell whose own line gains most over the other player's.

    `gains` says what the drawn card would add to each of some lines.
    """
    rows, columns = all_lines(cells_of(state))
    with_room = [line for line in {*rows, *columns} if len(line) < SIDE]
    gain = dict(zip(with_room, gains(with_room), strict=True))
    for_rows = [
        gain[rows[slot // WIDTH]] - gain[columns[slot % WIDTH]] for slot in free_slots(state)
    ]
    best = max(for_rows) if owns_rows(state, mover(state)) else min(for_rows)
    return state.legal_moves()[for_rows.index(best)]
