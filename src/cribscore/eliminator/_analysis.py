"""`analyze`: the exact worth of each take for the rest of the round."""

from cribscore._base.checks import check_type
from cribscore._base.naming import public
from cribscore._protocol.opinions import MoveValue
from cribscore._protocol.state import mover
from cribscore.eliminator._move import Take
from cribscore.eliminator._solver.solution import Ranking
from cribscore.eliminator._state import EliminatorState


@public("cribscore.eliminator")
def analyze(state: EliminatorState) -> tuple[MoveValue[Take], ...]:
    """Every legal take with its exact value for the rest of the round, best first.

    A take's `margin` is the mover's points over the rest of the round, less the mean of the other
    players' points, when all play for their margins and ignore the target.

    With two players, `win_chance` is 1.0 if the take forces a win in this round, and 0.0 if it lets
    the opponent force one. Forced wins come first, the quickest first, and forced losses last. In
    all other cases `win_chance` is None. Alone, the take that is sure to reach the target soonest
    comes first. Otherwise the margin decides the order.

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
