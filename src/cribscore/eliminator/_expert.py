"""The expert at Cribb Eliminator: its move, its advice, and who is ahead."""

from collections.abc import Sequence
from itertools import starmap
from math import fsum
from operator import itemgetter

from cribscore._protocol.opinions import Advice
from cribscore.eliminator._move import Take
from cribscore.eliminator._snapshot import CUT, TAKE
from cribscore.eliminator._solver.chances import DOUBT, Estimates, beginners_chances
from cribscore.eliminator._solver.crowd import Crowd
from cribscore.eliminator._solver.solution import Ranking
from cribscore.eliminator._state import EliminatorState

# Say the take with the best margin has an estimated chance of 0.50, and a take that gives up two
# points has 0.60. The second is marked down by this much a point, to 0.52, but never below the
# first. The highest of many estimates is too high, and points keep their worth against an opponent
# who errs.
_CAUTION = 0.04


def expert(state: EliminatorState) -> Take:
    """The first move of `advise`."""
    if state.num_players > 2:
        return Crowd(state).best()[0]
    return _opinions(state)[0][0]


def advise(state: EliminatorState) -> tuple[Advice[Take], ...]:
    """Every take, with the best chance to win first. Equal takes keep the order of `analyze`.

    Unless two play there is no chance to give. Three or four go by the search of `Crowd`.
    """
    return tuple(starmap(Advice, _opinions(state)))


def win_chance(state: EliminatorState, seat: int) -> float:
    """A seat's chance in a game for two that is not over.

    While a round is being dealt, it goes by the scores alone.
    """
    if state.phase == TAKE:
        chance = _opinions(state)[0][1] or 0.0
        return chance if seat == state.player else 1 - chance
    if state.phase == CUT:
        ends = [state.draw(starter) for starter in state.drawable()]
        chances = [end.winner == seat if end.is_over else win_chance(end, seat) for end in ends]
        return fsum(chances) / len(ends)
    first, target = state.first, state.rules.target
    needs = target - state.scores[first], target - state.scores[1 - first]
    chance = beginners_chances(state.rules.scoring)(*needs)
    return chance if seat == first else 1 - chance


def _opinions(state: EliminatorState) -> Sequence[tuple[Take, float | None, float, bool]]:
    """The fields of each `Advice`, best first. The expert needs one, so they stay plain tuples."""
    if state.num_players != 2:
        values = Ranking(state).values if state.num_players == 1 else Crowd(state).ranked()
        return [(move, None, margin, True) for move, margin, *_ in values]
    ranking = Ranking(state)
    estimate, opinions = Estimates(ranking, state.rules.scoring).after, []
    # The chance and margin of the first take that forces nothing. No other such has more margin.
    baseline: tuple[float, float] | None = None
    for move, margin, forced, points, position in ranking.values:
        chance, exact = estimate(points, position) if forced is None else (forced, True)
        if baseline is None and forced is None:
            baseline = chance, margin
        elif baseline and not exact and chance > baseline[0]:
            base_chance, base_margin = baseline
            chance = max(base_chance, chance - _CAUTION * (base_margin - margin), DOUBT)
        opinions.append((move, chance, margin, exact))
    return sorted(opinions, key=itemgetter(1), reverse=True)
