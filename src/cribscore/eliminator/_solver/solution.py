"""A layout solved for its round, and the few that are kept."""

from collections import Counter
from typing import NamedTuple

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


class Finish(NamedTuple):
    """The rest of a round."""

    gain: int  # of the player who has turn 13, before it
    other_gain: int
    draws: list[tuple[int, int]]  # each total of turn 13, lowest first, and its number of starters


class Solution:
    """The margins of a state's rows, and the passes that its race needs."""

    def __init__(self, state: EliminatorState) -> None:
        self._rows, self._rules = state.rows, state.rules.scoring
        twin = KernelPasses if compiled else Passes
        self.passes: AnyPasses = twin(self._rows, self._rules, state.num_players)
        self.margins = self.passes.margins()
        self._draws: dict[int, list[tuple[int, int]]] = {}

    def covers(self, state: EliminatorState) -> bool:
        """Whether the state's round can come from these rows."""
        rows = zip(state.rows, self._rows, strict=True)
        same_game = (self.passes.players, self._rules) == (state.num_players, state.rules.scoring)
        return same_game and all(row == whole[: len(row)] for row, whole in rows)

    def finish(self, position: int) -> Finish:
        """How the round ends from a position, if two play for their margins."""
        gain, other_gain, end = self.margins.line(position)
        if end not in self._draws:
            self._draws[end] = sorted(Counter(last_points(self._rows, end, self._rules)).items())
        return Finish(gain, other_gain, self._draws[end])

    def outcomes(self, state: EliminatorState) -> tuple[int, list[tuple[int, int]]]:
        """The state's position, and for each legal move its sure points and the position left."""
        rows, rules = state.rows, self._rules
        here = position_of([len(row) for row in rows])
        if here // SLOTS == 1:
            return here, [(min(last_points(rows, here, rules)), 0)]
        a, b, c, d = (row[::-1] for row in rows)
        outcomes = []
        for i, j, k, m in dict.fromkeys([move.counts for move in state.legal_moves()]):
            hand, after = a[:i] + b[:j] + c[:k] + d[:m], here - _STEPS[i, j, k, m]
            for starter in a[i : i + 1] + b[j : j + 1] + c[k : k + 1] + d[m : m + 1]:
                outcomes.append((score_hand(hand, starter, dealer=True, rules=rules), after))
        return here, outcomes


_recent: list[Solution] = []


def solve(state: EliminatorState) -> Solution:
    """The solution that covers a state: a recent one, if there is one."""
    recent = _recent.copy()  # another thread may change it
    solution = next((each for each in recent if each.covers(state)), None) or Solution(state)
    _recent[:] = [solution, *(each for each in recent if each is not solution)][:_KEPT]
    return solution
