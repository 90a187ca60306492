"""The lead that best play gives over the rest of a round, the target aside."""

from collections.abc import Sequence

from cribscore.eliminator._solver.positions import SLOTS, STARTERS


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

    def line(self, position: int) -> tuple[int, int, int]:
        """Where best play by two leads: the points of the player who has turn 13, before it, the
        other's points, and the position of turn 13.
        """
        gains = [0, 0]
        for level in range(position // SLOTS, 1, -1):
            lead, after = self._leads[level % 2], self._follows[position]
            gains[level % 2] += lead[position] - lead[after]
            position = after
        return gains[1] // self._unit, gains[0] // self._unit, position
