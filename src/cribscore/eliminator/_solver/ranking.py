"""The legal moves of a state, in the solver's order."""

from typing import TypeAlias

from cribscore._steps import mover
from cribscore.eliminator._rules import TURNS
from cribscore.eliminator._solver.race import endings
from cribscore.eliminator._solver.solution import solve
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take

# A move; its margin; the chance that the round forces, if two play; the points that the move is
# sure of; and the position that it leaves.
Value: TypeAlias = tuple[Take, float, float | None, int, int]


class Ranking:
    """`values` has a `Value` for each move, best first. `needs` has the mover's first."""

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
            else:
                order, chance = (TURNS + 1, 0.0) if turns % players else (turns, 1.0)
            ranked.append((order, -margin, number, chance if players == 2 else None))
        moves = state.legal_moves()
        self.values: list[Value] = [
            (moves[n], margins[n], chance, *outcomes[n]) for _, _, n, chance in sorted(ranked)
        ]
