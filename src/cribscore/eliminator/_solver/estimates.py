"""The chance to win after a move that forces nothing within its round. For two players."""

from cribscore._scoring.rules import Rules
from cribscore.eliminator._solver.chances import SURE_OPENING, beginners_chances
from cribscore.eliminator._solver.positions import SLOTS, STARTERS
from cribscore.eliminator._solver.ranking import Ranking
from cribscore.eliminator._solver.solution import Finish

DOUBT = 1e-6  # an estimate stays this far from 0 and 1, so that it sorts between the proofs


class Estimates:
    """Both play out the round for their margins, and the table of chances judges what is left."""

    def __init__(self, ranking: Ranking, rules: Rules) -> None:
        self._ranking, self._chance = ranking, beginners_chances(rules)
        self._finishes: dict[int, Finish] = {}

    def after(self, points: int, position: int) -> tuple[float, bool]:
        """The mover's chance after a move with this outcome, and whether it is exact."""
        level, (need, other_need) = self._ranking.here // SLOTS, self._ranking.needs
        if level == 1:  # the move is the finish itself
            points, position = 0, self._ranking.here
        if position not in self._finishes:
            self._finishes[position] = self._ranking.solution.finish(position)
        gain, other_gain, draws = self._finishes[position]
        # `need` becomes that of the player who has turn 13. The other begins the next round.
        need, other_need = (need - points, other_need) if level % 2 else (other_need, need - points)
        # Neither can force a win, so whoever would reach the target on the way is held just short.
        need, other_need = max(need - gain, draws[0][0] + 1), max(other_need - other_gain, 1)
        losses = 0.0
        for total, starters in draws:
            if total < need:
                losses += starters * self._chance(other_need, need - total)
        chance = (STARTERS - losses if level % 2 else losses) / STARTERS
        if level <= 2 and other_need <= SURE_OPENING:  # no choice is left, and no deal matters
            return chance, True
        return min(max(chance, DOUBT), 1 - DOUBT), False
