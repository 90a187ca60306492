"""The lead that best play gives over the rest of a round, the target aside."""

from itertools import repeat
from operator import add, mul

from cribscore._cards.card import DECK
from cribscore._cards.hand import HAND_SIZE
from cribscore.eliminator._rules import TURNS
from cribscore.eliminator._solver.layout import POSITIONS, Layout

_STARTERS = len(DECK) - HAND_SIZE


class Margins:
    """Each seat's lead from each position, with every player choosing for their own.

    Seats count from the one that began the round. Leads are kept as whole numbers of `unit`ths
    of a point: with three or four players, a tie broken by rounding would change the others'.
    """

    def __init__(self, layout: Layout, players: int) -> None:
        self._players = players
        self._unit = unit = _STARTERS * max(players - 1, 1)
        self._leads = [[0] * POSITIONS for _ in range(players)]
        for level, nodes in enumerate(layout.levels):
            mine = self._movers(level)
            shares = [(lead, unit if lead is mine else -_STARTERS) for lead in self._leads]
            for at, nexts, points in nodes:
                if level == 1:
                    for lead, share in shares:
                        lead[at] = share * layout.last_sums[at] // _STARTERS
                    continue
                values = list(map(add, nexts(mine), map(mul, points, repeat(unit))))
                best = values.index(max(values))
                for lead, share in shares:
                    lead[at] = share * points[best] + nexts(lead)[best]

    def margin(self, level: int, points: int, position: int) -> float:
        """For the mover at `level`: `points`, then their lead from `position` on."""
        return (self._unit * points + self._movers(level)[position]) / self._unit

    def _movers(self, level: int) -> list[int]:
        return self._leads[(TURNS - level) % self._players]
