"""The simple bot of Cribb Eliminator, which plays for points and ignores the target."""

from cribscore.eliminator._move import Take
from cribscore.eliminator._solver.solution import solve
from cribscore.eliminator._state import EliminatorState


def planner(state: EliminatorState) -> Take:
    """The best margin over the round, the target aside."""
    solution = solve(state)
    values = solution.margins.of_moves(*solution.outcomes(state))
    return state.legal_moves()[values.index(max(values))]
