"""Values for every cell: exact near the end, and estimated before."""

from functools import cache

from cribscore._checks import check_type
from cribscore._naming import public
from cribscore._protocol import MoveValue
from cribscore.boardless._cell import Cell
from cribscore.boardless._solver.endgame import EXACT_CELLS, Endgame
from cribscore.boardless._solver.model import Model
from cribscore.boardless._solver.table import Table
from cribscore.boardless._state import BoardlessState


@public("cribscore.boardless")
def analyze(state: BoardlessState) -> tuple[MoveValue[Cell], ...]:
    """Every legal cell with the mover's expected final lead, best first.

    With three or fewer cells empty, `margin` and `win_chance` are exact, each under the play that
    is best for it, and `win_chance` decides the order. Before that `margin` is an estimate.

    >>> state = BoardlessState.from_grid("5H 5C 5D / KS 2C .", starter="5H", drawn="5S")
    >>> analyze(state)[0].move.row
    0
    """
    return ranked(Table(check_type("state", state, BoardlessState)))


def ranked(table: Table) -> tuple[MoveValue[Cell], ...]:
    values = []
    if len(table.position.empty) <= EXACT_CELLS:
        endgame = Endgame(table)
        for cell, crossing in table.crossings.items():
            wins, leads, draws = endgame.outcome(crossing)
            values.append(MoveValue(cell, leads / draws, wins / draws))
    else:
        estimate = cache(Model(table).estimate)
        for cell, crossing in table.crossings.items():
            values.append(
                MoveValue(cell, estimate(table.position.after(crossing, table.card)).lead, None)
            )
    return tuple(sorted(values, key=lambda value: (-(value.win_chance or 0), -value.margin)))
