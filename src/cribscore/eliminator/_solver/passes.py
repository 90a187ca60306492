"""The solver's passes over a layout, in Python. `kernel.py` has their twins."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import repeat
from operator import add, and_, lshift, mul, or_

from cribscore._scoring.rules import Rules
from cribscore.eliminator._rows import Rows
from cribscore.eliminator._rules import MOST_IN_A_TURN
from cribscore.eliminator._solver.layout import POSITIONS, SLOTS, STARTERS, Layout, Node


def unit_of(players: int) -> int:
    """The parts of a point in which every lead is whole.

    With three or four players, a tie broken by rounding would change the others' leads.
    """
    return STARTERS * max(players - 1, 1)


class Margins:
    """Each seat's lead from each position, with every player choosing for their own.

    The mover at a level has `leads[level % players]`, and moves to `follows[position]`.
    """

    def __init__(self, leads: Sequence[Sequence[int]], follows: Sequence[int]) -> None:
        self._leads, self._follows, self._unit = leads, follows, unit_of(len(leads))

    def of_moves(self, here: int, outcomes: Sequence[tuple[int, int]]) -> list[float]:
        """The mover's margin for each move, from its points and the position that it leaves."""
        mine, unit = self._leads[here // SLOTS % len(self._leads)], self._unit
        if here // SLOTS == 1:  # its mean, not the points that are sure
            return [mine[here] / unit]
        return [(unit * points + mine[position]) / unit for points, position in outcomes]

    def hands_from(self, position: int) -> list[float]:
        """The points of each turn from a position on, with turn 13 at its mean."""
        hands = []
        for level in range(position // SLOTS, 0, -1):
            lead = self._leads[level % len(self._leads)]
            after = self._follows[position]
            later = lead[after] if level > 1 else 0
            hands.append((lead[position] - later) / self._unit)
            position = after
        return hands

    def best_play(self, position: int) -> tuple[int, int, int]:
        """Follow the best takes of two players up to turn 13.

        Returns the points gained by the player who has turn 13, those gained by the other, and
        the position of turn 13.
        """
        gains = [0, 0]
        for level in range(position // SLOTS, 1, -1):
            lead, after = self._leads[level % 2], self._follows[position]
            gains[level % 2] += lead[position] - lead[after]
            position = after
        return gains[1] // self._unit, gains[0] // self._unit, position


class Passes:
    """What one layout allows. What is worked out for one move serves the later ones.

    `most[n]` is the most that any take is sure of with n turns left. The answers of `sure` and
    `wins` hold for the positions one take on from `here`.
    """

    def __init__(self, rows: Rows, rules: Rules, players: int) -> None:
        self._layout, self.players = Layout(rows, rules), players
        self.most: Sequence[int] = [
            max((max(points) for _, _, points in nodes), default=0) for nodes in self._layout.levels
        ]
        self._sure: dict[int, _Sure] = {}
        self._wins: dict[int, _Wins] = {}

    def margins(self) -> Margins:
        """Every player's best take from each position, the first of equals."""
        layout, unit = self._layout, unit_of(self.players)
        leads = [[0] * POSITIONS for _ in range(self.players)]
        positions, follows = list(range(POSITIONS)), [0] * POSITIONS
        for level, nodes in enumerate(layout.levels):
            mine = leads[level % self.players]
            shares = [(lead, unit if lead is mine else -STARTERS) for lead in leads]
            for at, nexts, points in nodes:
                if level == 1:
                    for lead, share in shares:
                        lead[at] = share * layout.last_sums[at] // STARTERS
                    continue
                values = list(map(add, nexts(mine), map(mul, points, repeat(unit))))
                best = values.index(max(values))
                follows[at] = after = nexts(positions)[best]
                for lead, share in shares:
                    lead[at] = share * points[best] + lead[after]
        return Margins(leads, follows)

    def sure(self, here: int, last: int) -> Callable[[int], int]:
        """By position, the points that the player who moves at level `last` is sure of by then."""
        if last not in self._sure:
            self._sure[last] = _Sure(self._layout, self.players, last)
        return self._sure[last].value

    def wins(self, here: int, last: int, height: int, width: int) -> Callable[..., bool]:
        """Whether that player surely wins first, by position, own need and the opponent's.

        The needs go up to `height` and `width`.
        """
        wins = self._wins.get(last)
        if wins is None or wins.height < height or wins.width < width:
            wins = self._wins[last] = _Wins(self._layout, last, height, width)
        return wins.holds


class _Sure:
    """The points that the player who moves at level `last` is sure of by then, from each position.

    The opponent only blocks, and never wins first. Levels are solved when they are first asked for.
    """

    def __init__(self, layout: Layout, players: int, last: int) -> None:
        self._levels, self._players, self._last = layout.levels, players, last
        self._values = [0] * POSITIONS
        self._levels_done = last - 1

    def value(self, position: int) -> int:
        """The value of a position. Threads that race store the same."""
        for lower in range(self._levels_done + 1, position // SLOTS + 1):
            own = (lower - self._last) % self._players == 0
            (self._own_turn if own else self._others_turn)(self._levels[lower])
            self._levels_done = lower
        return self._values[position]

    def _own_turn(self, nodes: list[Node]) -> None:
        sure = self._values
        for at, nexts, points in nodes:
            sure[at] = max(map(add, nexts(sure), points))

    def _others_turn(self, nodes: list[Node]) -> None:
        sure = self._values
        for at, nexts, _ in nodes:
            sure[at] = min(nexts(sure))


class _Wins(_Sure):
    """As `_Sure`, but the value is the set of needs with which the player surely wins first.

    A set is one integer with a bit for each pair of needs: a row for each of the player's, up to
    `height`, and in it a column for each of the opponent's, up to `width`. Scoring shifts it along
    one axis. The player needs one move to work, so sets unite, and must meet every reply, so they
    intersect. Rows that cannot be won take no space.
    """

    def __init__(self, layout: Layout, last: int, height: int, width: int) -> None:
        super().__init__(layout, 2, last)
        self.height, self.width = height, width
        self._everything = (1 << height * width) - 1

    def holds(self, position: int, need: int, other_need: int) -> bool:
        """Whether the player wins from a position."""
        return bool(self.value(position) >> (need - 1) * self.width + other_need - 1 & 1)

    def _own_turn(self, nodes: list[Node]) -> None:
        sets, rows = self._values, [gain * self.width for gain in range(MOST_IN_A_TURN + 1)]
        for at, nexts, points in nodes:
            wins = (1 << rows[max(points)]) - 1
            if any(later := nexts(sets)):
                wins = reduce(or_, map(lshift, later, map(rows.__getitem__, points)), wins)
            sets[at] = wins & self._everything

    def _others_turn(self, nodes: list[Node]) -> None:
        sets, row = self._values, 1 << self.width
        first_column = self._everything // (row - 1)
        # The needs that a gain does not meet. This also clears what a shift spills into a new row.
        beyond = [first_column * (row - min(1 << gain, row)) for gain in range(MOST_IN_A_TURN + 1)]
        for at, nexts, points in nodes:
            sets[at] = reduce(and_, map(lshift, nexts(sets), points), beyond[max(points)])
