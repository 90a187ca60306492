"""The bots' choices in Boardless Cribbage, and the expert's advice."""

from functools import cache

from cribscore._protocol import Advice
from cribscore.boardless._analysis import ranked
from cribscore.boardless._cell import Cell
from cribscore.boardless._solver.endgame import EXACT_CELLS
from cribscore.boardless._solver.means import mean_gains
from cribscore.boardless._solver.search import Search
from cribscore.boardless._solver.table import Table
from cribscore.boardless._state import BoardlessState


def planner(state: BoardlessState) -> Cell:
    """The largest lead, with each open line valued at its mean over the unseen cards."""
    values = mean_gains(state)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def expert(state: BoardlessState) -> Cell:
    """The best chance to win that the search finds."""
    table = Table(state)
    if len(table.position.empty) <= EXACT_CELLS:
        return ranked(table)[0].move
    cells = _nearest_first(state)
    best = Search(table).best(dict.fromkeys(map(table.crossings.__getitem__, cells)))
    return next(cell for cell in cells if table.crossings[cell] == best)


def advise(state: BoardlessState) -> tuple[Advice[Cell], ...]:
    """Every cell, searched as deeply as the expert searches its few best."""
    table = Table(state)
    values = ranked(table)
    if len(table.position.empty) <= EXACT_CELLS:
        return tuple(Advice(each.move, each.win_chance, each.margin, True) for each in values)
    margins, best = {each.move: each.margin for each in values}, expert(state)
    searched = cache(Search(table).chance)
    most = searched(table.crossings[best])
    chances = {cell: min(searched(table.crossings[cell]), most) for cell in _nearest_first(state)}
    cells = sorted(chances, key=lambda cell: (cell is not best, -chances[cell], -margins[cell]))
    return tuple(Advice(cell, chances[cell], margins[cell], False) for cell in cells)


def _nearest_first(state: BoardlessState) -> list[Cell]:
    laid = list(state.grid)
    return sorted(
        state.legal_moves(),
        key=lambda cell: min([(cell.row - c.row) ** 2 + (cell.col - c.col) ** 2 for c in laid]),
    )
