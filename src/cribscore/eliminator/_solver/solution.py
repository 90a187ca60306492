"""A layout solved for its round, and a state's legal moves ranked by that solution."""

from collections import Counter
from typing import Final, NamedTuple, TypeAlias

from cribscore._protocol.state import mover
from cribscore._scoring.totals import score_hand
from cribscore.eliminator._move import SPLITS, Take, legal_takes
from cribscore.eliminator._rows import Rows
from cribscore.eliminator._rules import TURNS
from cribscore.eliminator._solver.kernel import passes_of
from cribscore.eliminator._solver.layout import SLOTS, last_points, position_of, rows_at
from cribscore.eliminator._solver.race import endings
from cribscore.eliminator._state import EliminatorState

_KEPT = 3  # layouts; a match replays a game's rounds with the seats changed
_STEPS = {split: position_of(split) for split in SPLITS}

Gain: TypeAlias = tuple[int, int]  # the points that a move is sure of, and the position left


class RestOfRound(NamedTuple):
    """The rest of a round."""

    gain: int  # of the player who has turn 13, before it
    other_gain: int
    draws: list[tuple[int, int]]  # each total of turn 13, lowest first, and its number of starters


class Solution:
    """The margins of a state's rows, and the passes that its race needs."""

    def __init__(self, state: EliminatorState) -> None:
        self._rows, self._rules = state.rows, state.rules.scoring
        self.passes = passes_of(self._rows, self._rules, state.num_players)
        self.margins = self.passes.margins()
        self._draws: dict[int, list[tuple[int, int]]] = {}
        self._most: dict[int, int] = {}

    def covers(self, state: EliminatorState) -> bool:
        """Whether the state's round can come from these rows."""
        rows = zip(state.rows, self._rows, strict=True)
        same_game = (self.passes.players, self._rules) == (state.num_players, state.rules.scoring)
        return same_game and all(row == whole[: len(row)] for row, whole in rows)

    def finish(self, position: int) -> RestOfRound:
        """How the round ends from a position, if two play for their margins."""
        gain, other_gain, end = self.margins.best_play(position)
        return RestOfRound(gain, other_gain, self.draws(end))

    def draws(self, position: int) -> list[tuple[int, int]]:
        """Each total of turn 13 from a position, lowest first, and its number of starters."""
        if position not in self._draws:
            totals = Counter(last_points(self._rows, position, self._rules))
            self._draws[position] = sorted(totals.items())
        return self._draws[position]

    def outcomes(self, state: EliminatorState) -> tuple[int, list[Gain]]:
        """The state's position, and the outcome of each legal move."""
        here = position_of([len(row) for row in state.rows])
        return here, self._outcomes(state.rows, here)

    def most(self, position: int) -> int:
        """The most that a take from a position scores."""
        if position not in self._most:
            self._most[position] = max(self._outcomes(rows_at(self._rows, position), position))[0]
        return self._most[position]

    def next_positions(self, position: int) -> list[int]:
        """The positions that the takes from a position leave."""
        moves = legal_takes(*map(len, rows_at(self._rows, position)))
        return [position - _STEPS[split] for split in dict.fromkeys([m.counts for m in moves])]

    def _outcomes(self, rows: Rows, here: int) -> list[Gain]:
        rules = self._rules
        if here // SLOTS == 1:
            return [(min(last_points(rows, here, rules)), 0)]
        a, b, c, d = (row[::-1] for row in rows)
        moves, outcomes = legal_takes(len(a), len(b), len(c), len(d)), []
        for i, j, k, m in dict.fromkeys([move.counts for move in moves]):
            hand, after = a[:i] + b[:j] + c[:k] + d[:m], here - _STEPS[i, j, k, m]
            for starter in a[i : i + 1] + b[j : j + 1] + c[k : k + 1] + d[m : m + 1]:
                outcomes.append((score_hand(hand, starter, dealer=True, rules=rules), after))
        return outcomes


_recent: list[Solution] = []


def solve(state: EliminatorState) -> Solution:
    """The solution that covers a state: a recent one, if there is one."""
    recent = _recent.copy()  # another thread may change it
    solution = next((each for each in recent if each.covers(state)), None) or Solution(state)
    _recent[:] = [solution, *(each for each in recent if each is not solution)][:_KEPT]
    return solution


# A move, its margin, the chance that the round forces (if two play), the points that the move is
# sure of, and the position that it leaves. It is a plain tuple, as each turn makes up to 140.
Value: TypeAlias = tuple[Take, float, float | None, int, int]
POINTS: Final = 3  # the place of the points in a `Value`
POSITION: Final = 4


class Ranking:
    """The legal moves of a state, in the order of `analyze`.

    Attributes:
        solution: The solved round.
        here: The state's position in it.
        needs: The points left to the target for the mover, and for the player before.
        values: A `Value` for each move, best first.
    """

    def __init__(self, state: EliminatorState) -> None:
        seat, players = mover(state), state.num_players
        self.solution = solve(state)
        self.here, outcomes = self.solution.outcomes(state)
        self.needs = [state.rules.target - state.scores[each] for each in (seat, seat - 1)]
        ends: list[int | None] = [None] * len(outcomes)
        if players <= 2:
            ends = endings(self.solution.passes, self.here, outcomes, *self.needs)
        margins = self.solution.margins.of_moves(self.here, outcomes)
        ranked = []
        for number, (margin, turns) in enumerate(zip(margins, ends, strict=True)):
            if turns is None:
                order, chance = TURNS, None
            elif turns % players:  # a forced loss goes last
                order, chance = TURNS + 1, 0.0
            else:  # forced wins go first, the quickest before the others
                order, chance = turns, 1.0
            ranked.append((order, -margin, number, chance if players == 2 else None))
        moves = state.legal_moves()
        self.values: list[Value] = [
            (moves[n], margins[n], chance, *outcomes[n]) for _, _, n, chance in sorted(ranked)
        ]
