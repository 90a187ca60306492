"""The bots' choices in Boardless Cribbage, and the expert's advice."""

from functools import partial

from cribscore._protocol import Advice
from cribscore.boardless._analysis import move_values
from cribscore.boardless._cell import Cell
from cribscore.boardless._solver.compiled import search_of
from cribscore.boardless._solver.means import mean_gains
from cribscore.boardless._solver.table import Table
from cribscore.boardless._state import BoardlessState


def planner(state: BoardlessState) -> Cell:
    """The largest lead, with each open line valued at its mean over the unseen cards."""
    values = mean_gains(state)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def expert(state: BoardlessState) -> Cell:
    """The best chance to win that the search finds, and of equal cells the nearest to a card."""
    search = search_of(Table(state))
    if search.is_exact:  # so few cells are left that each touches a card
        return move_values(search)[0].move
    cells = search.best(search.options()).cells
    return cells[0] if len(cells) == 1 else min(cells, key=partial(_distance, search.table))


def advise(state: BoardlessState) -> tuple[Advice[Cell], ...]:
    """Every cell, searched as deeply as the expert searches its few candidates.

    A cell that the expert passed over may then come out a little ahead. It is held to the chance
    of the expert's own, so that the advice is what the expert would do.
    """
    search = search_of(Table(state))
    values = move_values(search)
    if search.is_exact:
        return tuple([Advice(each.move, each.win_chance, each.margin, True) for each in values])
    options, margins = search.options(), {each.move: each.margin for each in values}
    best = search.best(options)
    options.remove(best)
    most = search.chance(best.crossing)
    others = [(min(search.chance(option.crossing), most), option) for option in options]
    return tuple(
        Advice(cell, chance, margins[cell], False)
        for chance, option in [(most, best), *sorted(others, key=lambda pair: -pair[0])]
        for cell in sorted(option.cells, key=partial(_distance, search.table))
    )


def _distance(table: Table, cell: Cell) -> int:
    """The square of the distance to the nearest card."""
    return min([(cell.row - laid.row) ** 2 + (cell.col - laid.col) ** 2 for laid in table.laid])
