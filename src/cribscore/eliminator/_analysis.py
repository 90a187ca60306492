"""Exact values for every take."""

from cribscore._checks import check_type
from cribscore._naming import public
from cribscore._protocol import MoveValue
from cribscore._steps import mover
from cribscore.eliminator._solver.ranking import Ranking
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take


@public("cribscore.eliminator")
def analyze(state: EliminatorState) -> tuple[MoveValue[Take], ...]:
    """Every legal take with its exact value for the rest of the round, best first.

    With two players, forced wins come first, the quickest first, and forced losses last. Alone,
    the take that surely reaches the target soonest comes first. Otherwise `margin` decides: the
    mover's points less the mean of the others' over the rest of the round, the target aside.
    `win_chance` is 1.0 or 0.0 where two play and the round forces it, and otherwise None.

    Args:
        state: A position with a player to move.

    Raises:
        IllegalMoveError: If nobody is to move.

    >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H", scores=[95, 120])
    >>> best = analyze(state)[0]
    >>> print(state.hand_for(best.move), best.win_chance)
    5C 5D 5H JS | 5S 1.0
    """
    mover(check_type("state", state, EliminatorState))
    values = Ranking(state).values
    return tuple([MoveValue(move, margin, chance) for move, margin, chance, _, _ in values])
