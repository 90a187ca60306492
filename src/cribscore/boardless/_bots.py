"""The bots' choices in Boardless Cribbage."""

from cribscore.boardless._analysis import strongest_move
from cribscore.boardless._cell import Cell
from cribscore.boardless._solver.means import mean_gains
from cribscore.boardless._state import BoardlessState


def planner(state: BoardlessState) -> Cell:
    """The largest lead, with each open line valued at its mean over the unseen cards."""
    values = mean_gains(state)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def expert(state: BoardlessState) -> Cell:
    """The best chance to win that the search finds."""
    return strongest_move(state)
