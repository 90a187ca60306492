"""Who can force a win within the round, and how soon. For one player or two."""

from collections.abc import Sequence

from cribscore.eliminator._layout import POSITIONS, Layout
from cribscore.eliminator._rules import MOST_IN_A_TURN, TURNS

_ANY_NEED = TURNS * MOST_IN_A_TURN

# By a move's number: the position it leaves, the would-be winner's need, and the other's.
_Moves = dict[int, tuple[int, int, int]]


class _Wins:
    """The needs with which the player who moves at level `last` surely wins by then.

    A need is the points left to the target. Each position has one integer, with a bit for each
    pair of needs: a row for each of the player's, up to `height`, and in it a column for each of
    the opponent's, up to `width`. Scoring shifts the set along one axis; the player needs one
    move to work, so sets unite, and must meet every reply, so they intersect. A width of 0 leaves
    the opponent's score out. Rows that cannot be won take no space.
    """

    def __init__(self, layout: Layout, players: int, last: int, height: int, width: int) -> None:
        self.height, self.width = height, width
        self._layout, self._players, self._last = layout, players, last
        self._sets = [0] * POSITIONS
        self._levels_done = last - 1

    def holds(self, level: int, position: int, need: int, other_need: int) -> bool:
        """Whether the player wins from a position at `level`."""
        if level > self._levels_done:  # threads that race here store the same values
            for lower in range(self._levels_done + 1, level + 1):
                self._solve(lower)
            self._levels_done = level
        bit = (need - 1) * self.width + other_need - 1 if self.width else need - 1
        return bool(self._sets[position] >> bit & 1)

    def _solve(self, level: int) -> None:
        sets, row = self._sets, self.width or 1
        everything = (1 << self.height * row) - 1
        if (level - self._last) % self._players == 0:
            for at, steps, points in self._layout.levels[level]:
                wins = (1 << max(points) * row) - 1
                if level > self._last:
                    for step, gain in zip(steps, points, strict=True):
                        wins |= sets[at - step] << gain * row
                sets[at] = wins & everything
        elif not self.width:  # sets of one column are nested, so the least is the intersection
            for at, steps, _ in self._layout.levels[level]:
                sets[at] = min([sets[at - step] for step in steps])
        else:
            first_column = everything // ((1 << row) - 1)
            beyond = [
                first_column * ((1 << row) - (1 << min(gain, row)))
                for gain in range(MOST_IN_A_TURN + 1)
            ]
            for at, steps, points in self._layout.levels[level]:
                wins = beyond[max(points)]  # this also clears what a shift spills into the next row
                for step, gain in zip(steps, points, strict=True):
                    wins &= sets[at - step] << gain
                sets[at] = wins


class Race:
    """Forced wins on one layout. What it works out for one move serves the later ones."""

    def __init__(self, layout: Layout, players: int) -> None:
        self._layout, self._players = layout, players
        self._most = [max((max(p) for _, _, p in nodes), default=0) for nodes in layout.levels]
        self._wins: dict[tuple[int, bool], _Wins] = {}

    def endings(
        self, level: int, moves: Sequence[tuple[int, int]], need: int, other_need: int
    ) -> list[int | None]:
        """After how many more turns each move's game surely ends, or None.

        A move is its sure points and the position it leaves. With two players an even number is
        the mover's win, and an odd one the opponent's.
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
        for turns in range(1, level):  # near endings are cheap to find, and often settle every move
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
        wins = self._table(last, _ANY_NEED, 0)
        return {number: move for number, move in moves.items() if wins.holds(level - 1, *move)}

    def _surely_win(self, level: int, turns: int, moves: _Moves) -> list[int]:
        last, moves = level - turns, self._could_win(level, turns, moves)
        threat = sum(self._most[last + 1 : level : 2]) if self._players == 2 else 0
        close = {number: move for number, move in moves.items() if move[2] <= threat}
        if not close:
            return list(moves)
        _, height, width = map(max, zip(*close.values(), strict=True))
        wins = self._table(last, height, width)
        return [n for n, move in moves.items() if n not in close or wins.holds(level - 1, *move)]

    def _table(self, last: int, height: int, width: int) -> _Wins:
        wins = self._wins.get((last, bool(width)))
        if wins is None or wins.height < height or wins.width < width:
            wins = _Wins(self._layout, self._players, last, height, width)
            self._wins[last, bool(width)] = wins
        return wins
