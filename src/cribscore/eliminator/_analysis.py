"""Exact values for every take."""

from cribscore._checks import check_type
from cribscore._naming import public
from cribscore._protocol import MoveValue
from cribscore._scoring.totals import score_hand
from cribscore._steps import mover
from cribscore.eliminator._rows import turns_left
from cribscore.eliminator._solver.layout import Layout, position_of
from cribscore.eliminator._solver.margins import Margins
from cribscore.eliminator._solver.race import Race
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take

_KEPT = 3  # layouts; a match replays a game's rounds with the seats changed


class _Solution:
    def __init__(self, state: EliminatorState) -> None:
        self.players = state.num_players
        self.layout = Layout(state.rows, state.rules.scoring)
        self.margins = Margins(self.layout, self.players)
        self.race = Race(self.layout, self.players)

    def covers(self, state: EliminatorState) -> bool:
        rows = zip(state.rows, self.layout.rows, strict=True)
        same_game = (self.players, self.layout.rules) == (state.num_players, state.rules.scoring)
        return same_game and all(row == whole[: len(row)] for row, whole in rows)


_recent: list[_Solution] = []


@public("cribscore.eliminator")
def analyze(state: EliminatorState) -> tuple[MoveValue[Take], ...]:
    """Every legal take with its exact value for the rest of the round, best first.

    With two players, forced wins come first, the quickest first, and forced losses last. Alone,
    the take that surely reaches the target soonest comes first. Otherwise `margin` decides.

    >>> state = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H", scores=[95, 120])
    >>> best = analyze(state)[0]
    >>> print(state.hand_for(best.move), best.win_chance)
    5C 5D 5H JS | 5S 1.0
    """
    seat = mover(check_type("state", state, EliminatorState))
    solution, level = _solve(state), turns_left(state.rows)
    outcomes = _outcomes(state, solution)
    endings: list[int | None] = [None] * len(outcomes)
    if state.num_players <= 2:
        needs = [state.rules.target - score for score in state.scores]
        endings = solution.race.endings(level, outcomes, needs[seat], needs[seat - 1])
    ranked = []
    margins = _margins(state, solution, outcomes)
    for move, margin, turns in zip(state.legal_moves(), margins, endings, strict=True):
        if turns is None:
            order, chance = level, None
        else:
            order, chance = (level + 1, 0.0) if turns % state.num_players else (turns, 1.0)
        ranked.append((order, MoveValue(move, margin, chance if state.num_players == 2 else None)))
    ranked.sort(key=lambda pair: (pair[0], -pair[1].margin))
    return tuple(value for _, value in ranked)


def margins(state: EliminatorState) -> list[float]:
    """Each legal move's margin, without the work of the race."""
    solution = _solve(state)
    return _margins(state, solution, _outcomes(state, solution))


def _solve(state: EliminatorState) -> _Solution:
    recent = _recent.copy()  # another thread may change it
    solution = next((each for each in recent if each.covers(state)), None) or _Solution(state)
    _recent[:] = [solution, *(each for each in recent if each is not solution)][:_KEPT]
    return solution


def _outcomes(state: EliminatorState, solution: _Solution) -> list[tuple[int, int]]:
    """The points that each legal move is sure of, and the position that it leaves."""
    here, rules = position_of(map(len, state.rows)), state.rules.scoring
    if turns_left(state.rows) == 1:
        return [(points[0], 0) for at, _, points in solution.layout.levels[1] if at == here]
    return [
        (
            score_hand(*state._take(move)[1:], dealer=True, rules=rules),
            here - position_of(move.counts),
        )
        for move in state.legal_moves()
    ]


def _margins(
    state: EliminatorState, solution: _Solution, outcomes: list[tuple[int, int]]
) -> list[float]:
    level = turns_left(state.rows)
    if level == 1:  # its mean, not the points that are sure
        outcomes = [(0, position_of(map(len, state.rows)))]
    return [solution.margins.margin(level, points, position) for points, position in outcomes]
