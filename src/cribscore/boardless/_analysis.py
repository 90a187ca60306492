"""`analyze`: the lead that each cell is worth."""

from cribscore._base.checks import check_type
from cribscore._base.naming import public
from cribscore._protocol.opinions import MoveValue
from cribscore.boardless._move import Cell
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.kernel import search_of
from cribscore.boardless._solver.search import Search
from cribscore.boardless._state import BoardlessState


@public("cribscore.boardless")
def analyze(state: BoardlessState) -> tuple[MoveValue[Cell], ...]:
    """Every legal cell with the mover's expected final lead, best first.

    A cell's `margin` is the mover's final points less the opponent's, on average. With four or
    more cells empty it is an estimate, it decides the order, and `win_chance` is None.

    With three or fewer empty, both figures are exact and `win_chance` decides the order. The
    margin then assumes that both go on to play for points, and the chance that both play to win.

    Args:
        state: A position with a card to lay.

    Raises:
        IllegalMoveError: If a card is due, or the game is over.

    >>> state = BoardlessState.from_grid("5H 5C 5D / KS 2C .", starter="5H", drawn="5S")
    >>> analyze(state)[0].move.row
    0
    """
    return move_values(search_of(Decision(check_type("state", state, BoardlessState))))


def move_values(search: Search) -> tuple[MoveValue[Cell], ...]:
    """What `analyze` gives."""
    values, crossings = [], search.decision.crossings
    if search.is_exact:
        for cell, crossing in crossings.items():
            wins, leads, draws = search.outcome(crossing)
            values.append(MoveValue(cell, leads / draws, wins / draws))
    else:
        estimates = search.estimates()
        values = [MoveValue(cell, estimates[at][0], None) for cell, at in crossings.items()]
    return tuple(sorted(values, key=lambda value: (-(value.win_chance or 0), -value.margin)))
