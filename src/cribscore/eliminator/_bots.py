"""The bots' choices in Cribb Eliminator, and the expert's opinion of every take."""

from cribscore._protocol import Advice
from cribscore._scoring.rules import Rules
from cribscore.eliminator._solver.chances import SCALE, SURE_OPENING, beginners_chance
from cribscore.eliminator._solver.positions import SLOTS, STARTERS
from cribscore.eliminator._solver.ranking import Ranking
from cribscore.eliminator._solver.solution import solve
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take

_DOUBT = 1 / SCALE  # an estimate stays this far from 0 and 1, so that it sorts between the proofs


def planner(state: EliminatorState) -> Take:
    """The best margin over the round, the target aside."""
    solution = solve(state)
    values = solution.margins.of_moves(*solution.outcomes(state))
    return state.legal_moves()[values.index(max(values))]


def expert(state: EliminatorState) -> Take:
    """The first move of `advise`."""
    return advise(state)[0].move


def advise(state: EliminatorState) -> tuple[Advice[Take], ...]:
    """The moves by their chance, or without one wins at once first. Equals go as in `analyze`."""
    ranking, rules = Ranking(state), state.rules.scoring
    if state.num_players != 2:
        values = sorted(ranking.values, key=lambda value: value[3][0] < ranking.needs[0])
        return tuple(Advice(move, None, margin, True) for move, margin, _, _ in values)
    estimates: dict[tuple[int, int], tuple[float, bool]] = {}
    opinions = []
    for move, margin, forced, outcome in ranking.values:
        if forced is None and outcome not in estimates:
            estimates[outcome] = _estimate(ranking, *outcome, rules)
        chance, exact = estimates[outcome] if forced is None else (forced, True)
        opinions.append(Advice(move, chance, margin, exact))
    return tuple(sorted(opinions, key=lambda opinion: -(opinion.win_chance or 0)))


def _estimate(ranking: Ranking, points: int, position: int, rules: Rules) -> tuple[float, bool]:
    """The chance after a move that forces nothing, and whether it is exact."""
    level, solution = ranking.here // SLOTS, ranking.solution
    need, other_need = ranking.needs
    if level == 1:
        position = ranking.here
    else:
        need -= points
    # From here on, `need` is that of the player who has turn 13. The other begins the next round.
    if level % 2 == 0:
        need, other_need = other_need, need
    gain, other_gain, end = solution.margins.line(position)
    draws = solution.last_points(end)
    # Neither can force a win, so whoever would reach the target on this line is held just short.
    need, other_need = max(need - gain, min(draws) + 1), max(other_need - other_gain, 1)
    losses = sum(
        draws.count(drawn) * beginners_chance(other_need, need - drawn, rules)
        for drawn in sorted(set(draws))
        if drawn < need
    )
    chance = (STARTERS - losses if level % 2 else losses) / STARTERS
    if level <= 2 and other_need <= SURE_OPENING:  # no choice is left, and no later round matters
        return chance, True
    return min(max(chance, _DOUBT), 1 - _DOUBT), False
