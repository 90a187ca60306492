"""The bots' choices in Cribb Eliminator."""

from cribscore.eliminator._analysis import analyze, margins
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take


def planner(state: EliminatorState) -> Take:
    """The best margin over the round, the target aside."""
    values = margins(state)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def expert(state: EliminatorState) -> Take:
    """A forced win if there is one, and otherwise the best margin."""
    moves = [value.move for value in analyze(state)]
    # With three or four players the analysis leaves the target aside.
    return next((move for move in moves if state.play(move).is_over), moves[0])
