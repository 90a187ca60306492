"""Values for every cell: exact near the end, and estimated before."""

from cribscore._checks import check_type
from cribscore._naming import public
from cribscore._protocol import MoveValue
from cribscore.boardless._cell import Cell
from cribscore.boardless._solver.compiled import search_of
from cribscore.boardless._solver.search import Search
from cribscore.boardless._solver.table import Table
from cribscore.boardless._state import BoardlessState


@public("cribscore.boardless")
def analyze(state: BoardlessState) -> tuple[MoveValue[Cell], ...]:
    """Every legal cell with the mover's expected final lead, best first.

    With three or fewer cells empty, `margin` and `win_chance` are exact, each under the play that
    is best for it, and `win_chance` decides the order. Before that `margin` is an estimate.

    Args:
        state: A position with a card to lay.

    Raises:
        IllegalMoveError: If a card is due, or the game is over.

    >>> state = BoardlessState.from_grid("5H 5C 5D / KS 2C .", starter="5H", drawn="5S")
    >>> analyze(state)[0].move.row
    0
    """
    return move_values(search_of(Table(check_type("state", state, BoardlessState))))


def move_values(search: Search) -> tuple[MoveValue[Cell], ...]:
    """What `analyze` gives."""
    values, crossings = [], search.table.crossings
    if search.is_exact:
        for cell, crossing in crossings.items():
            wins, leads, draws = search.outcome(crossing)
            values.append(MoveValue(cell, leads / draws, wins / draws))
    else:
        estimates = search.estimates()
        values = [MoveValue(cell, estimates[at][0], None) for cell, at in crossings.items()]
    return tuple(sorted(values, key=lambda value: (-(value.win_chance or 0), -value.margin)))
