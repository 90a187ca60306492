"""Who can force a win within the round, and how soon. For one player or two."""

from collections.abc import Sequence
from functools import reduce
from operator import add, and_, lshift, or_

from cribscore.eliminator._rules import MOST_IN_A_TURN
from cribscore.eliminator._solver.layout import POSITIONS, Layout, Node

# By a move's number: the position it leaves, the would-be winner's need, and the other's.
# A need is the points left to the target.
_Moves = dict[int, tuple[int, int, int]]

_NEAR = 5  # turns


class _Sure:
    """The points that the player who moves at level `last` is sure of by then, from each position.

    The opponent only blocks, and never wins first. Levels are solved when they are first asked for.
    """

    def __init__(self, layout: Layout, players: int, last: int) -> None:
        self._levels, self._players, self._last = layout.levels, players, last
        self._values = [0] * POSITIONS
        self._levels_done = last - 1

    def value(self, level: int, position: int) -> int:
        """The value of a position at `level`."""
        for lower in range(self._levels_done + 1, level + 1):  # racing threads store the same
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

    def holds(self, level: int, position: int, need: int, other_need: int) -> bool:
        """Whether the player wins from a position at `level`."""
        return bool(self.value(level, position) >> (need - 1) * self.width + other_need - 1 & 1)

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


class Race:
    """Forced wins on one layout. What it works out for one move serves the later ones."""

    def __init__(self, layout: Layout, players: int) -> None:
        self._layout, self._players = layout, players
        self._most = [max((max(p) for _, _, p in nodes), default=0) for nodes in layout.levels]
        self._sure: dict[int, _Sure] = {}
        self._wins: dict[int, _Wins] = {}

    def endings(
        self, level: int, moves: Sequence[tuple[int, int]], need: int, other_need: int
    ) -> list[int | None]:
        """Within how many more turns each move's game surely ends, or None.

        A move is its sure points and the position it leaves. With two players an even number is
        the mover's quickest win, and an odd one a win for the opponent.
        """
        endings = [0 if points >= need else None for points, _ in moves]
        players, hopeful = self._players, []
        for side in range(players):
            undecided = {
                number: (at, other_need, need - points) if side else (at, need - points, other_need)
                for number, (points, at) in enumerate(moves)
                if points < need
            }
            later = range(side or players, level, players)
            hopeful.append(self._could_win(level, later[-1], undecided) if later else {})
        # Near endings are cheap to find, and often settle every move. Beyond them, only the mover's
        # wins need their length: one look at the whole round finds the losses, and goes first.
        far = range(_NEAR, level)
        losses, wins = ([n for n in far if bool(n % players) is odd] for odd in (True, False))
        for turns in [*range(1, min(_NEAR, level)), *losses[-1:], *wins]:
            for number in self._surely_win(level, turns, hopeful[turns % players]):
                endings[number] = turns
                for undecided in hopeful:
                    undecided.pop(number, None)
        return endings

    def _could_win(self, level: int, turns: int, moves: _Moves) -> _Moves:
        """The moves that win within `turns` if the other's score is ignored: a cheap first test."""
        last = level - turns
        most = sum(self._most[last : level : self._players])
        moves = {number: move for number, move in moves.items() if move[1] <= most}
        if not moves:
            return {}
        if last not in self._sure:
            self._sure[last] = _Sure(self._layout, self._players, last)
        sure = self._sure[last]
        return {n: move for n, move in moves.items() if sure.value(level - 1, move[0]) >= move[1]}

    def _surely_win(self, level: int, turns: int, moves: _Moves) -> list[int]:
        last, moves = level - turns, self._could_win(level, turns, moves)
        threat = sum(self._most[last + 1 : level : 2]) if self._players == 2 else 0
        close = {number: move for number, move in moves.items() if move[2] <= threat}
        if not close:
            return list(moves)
        _, height, width = map(max, zip(*close.values(), strict=True))
        wins = self._wins.get(last)
        if wins is None or wins.height < height or wins.width < width:
            wins = self._wins[last] = _Wins(self._layout, last, height, width)
        return [n for n, move in moves.items() if n not in close or wins.holds(level - 1, *move)]
