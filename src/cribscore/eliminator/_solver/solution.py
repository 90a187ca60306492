"""A layout solved for its round, and the few that are kept."""

from cribscore._kernel import compiled
from cribscore._scoring.totals import score_hand
from cribscore.eliminator._solver.kernel import KernelPasses
from cribscore.eliminator._solver.passes import Passes
from cribscore.eliminator._solver.positions import SLOTS, last_points, position_of
from cribscore.eliminator._solver.race import AnyPasses
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import SPLITS

_KEPT = 3  # layouts; a match replays a game's rounds with the seats changed
_STEPS = {split: position_of(split) for split in SPLITS}


class Solution:
    """The margins of a state's rows, and the passes that its race needs."""

    def __init__(self, state: EliminatorState) -> None:
        self._rows, self._rules = state.rows, state.rules.scoring
        twin = KernelPasses if compiled else Passes
        self.passes: AnyPasses = twin(self._rows, self._rules, state.num_players)
        self.margins = self.passes.margins()
        self._last: dict[int, list[int]] = {}

    def covers(self, state: EliminatorState) -> bool:
        """Whether the state's round can come from these rows."""
        rows = zip(state.rows, self._rows, strict=True)
        same_game = (self.passes.players, self._rules) == (state.num_players, state.rules.scoring)
        return same_game and all(row == whole[: len(row)] for row, whole in rows)

    def last_points(self, position: int) -> list[int]:
        """What turn 13 scores there with each starter."""
        if position not in self._last:
            self._last[position] = last_points(self._rows, position, self._rules)
        return self._last[position]

    def outcomes(self, state: EliminatorState) -> tuple[int, list[tuple[int, int]]]:
        """The state's position, and for each legal move its sure points and the position left."""
        here, rules = position_of([len(row) for row in state.rows]), self._rules
        if here // SLOTS == 1:
            return here, [(min(self.last_points(here)), 0)]
        return here, [
            (
                score_hand(*state._take(move)[1:], dealer=True, rules=rules),
                here - _STEPS[move.counts],
            )
            for move in state.legal_moves()
        ]


_recent: list[Solution] = []


def solve(state: EliminatorState) -> Solution:
    """The solution that covers a state: a recent one, if there is one."""
    recent = _recent.copy()  # another thread may change it
    solution = next((each for each in recent if each.covers(state)), None) or Solution(state)
    _recent[:] = [solution, *(each for each in recent if each is not solution)][:_KEPT]
    return solution
