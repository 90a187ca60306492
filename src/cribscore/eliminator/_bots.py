"""The bots' choices in Cribb Eliminator, and the expert's opinion of every take."""

from collections.abc import Sequence
from itertools import starmap
from operator import itemgetter

from cribscore._protocol import Advice
from cribscore.eliminator._solver.estimates import DOUBT, Estimates
from cribscore.eliminator._solver.ranking import Ranking
from cribscore.eliminator._solver.solution import solve
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import Take

# An estimate that beats the best margin's loses this for each point given up. The highest of many
# estimates is too high, and points keep their worth against an opponent who errs.
_CAUTION = 0.04


def planner(state: EliminatorState) -> Take:
    """The best margin over the round, the target aside."""
    solution = solve(state)
    values = solution.margins.of_moves(*solution.outcomes(state))
    return state.legal_moves()[values.index(max(values))]


def expert(state: EliminatorState) -> Take:
    """The first move of `advise`."""
    return _opinions(state)[0][0]


def advise(state: EliminatorState) -> tuple[Advice[Take], ...]:
    """The moves by their chance, or without one wins at once first. Equals go as in `analyze`."""
    return tuple(starmap(Advice, _opinions(state)))


def _opinions(state: EliminatorState) -> Sequence[tuple[Take, float | None, float, bool]]:
    ranking = Ranking(state)
    if state.num_players != 2:
        values = sorted(ranking.values, key=lambda value: value[3] < ranking.needs[0])
        return [(move, None, margin, True) for move, margin, *_ in values]
    estimate, opinions = Estimates(ranking, state.rules.scoring).after, []
    plain: tuple[float, float] | None = None  # the chance and margin of the first undecided move
    for move, margin, forced, points, position in ranking.values:
        chance, exact = estimate(points, position) if forced is None else (forced, True)
        if plain is None and forced is None:
            plain = chance, margin
        elif plain and not exact and chance > plain[0]:
            chance = max(plain[0], chance - _CAUTION * (plain[1] - margin), DOUBT)
        opinions.append((move, chance, margin, exact))
    return sorted(opinions, key=itemgetter(1), reverse=True)
