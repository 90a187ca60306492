"""Who can force a win within the round, and how soon. For one player or two.

The best margin can lose to a player who reaches the target first. The question is put in two steps:

1. A cheap pass finds the points that a player is sure of by a given turn, against an opponent who
   only blocks. If that is less than the need, there is no forced win by then.
2. Otherwise the opponent might still get there first. A second pass finds, for each position, every
   pair of needs with which the player wins all the same. Turn 13 counts at its worst starter.

The work depends on the points that a round can hold, and not on the target.
"""

from collections.abc import Sequence

from cribscore.eliminator._solver.kernel import AnyPasses
from cribscore.eliminator._solver.layout import SLOTS

# By a move's number: the position it leaves, the would-be winner's need, and the other's.
# A need is the points left to the target.
_Moves = dict[int, tuple[int, int, int]]

_NEAR = 5  # endings within fewer turns than this are looked for first


def endings(
    passes: AnyPasses, here: int, moves: Sequence[tuple[int, int]], need: int, other_need: int
) -> list[int | None]:
    """Within how many more turns each move's game surely ends, or None.

    A move is its sure points and the position it leaves. With two players an even number is
    the mover's quickest win, and an odd one a win for the opponent.
    """
    ends = [0 if points >= need else None for points, _ in moves]
    level, players = here // SLOTS, passes.players
    hopeful: list[_Moves] = []  # the moves after which the mover may win, then the opponent
    for side in range(players):
        undecided = {
            number: (at, other_need, need - points) if side else (at, need - points, other_need)
            for number, (points, at) in enumerate(moves)
            if points < need
        }
        later = range(side or players, level, players)
        hopeful.append(_could_win(passes, here, later[-1], undecided) if later else {})
    # Near endings are cheap to find, and often settle every move. Beyond them, only the mover's
    # wins need their length: one look at the whole round finds the losses, and goes first.
    far = range(_NEAR, level)
    losses = [turns for turns in far if turns % players]
    wins = [turns for turns in far if not turns % players]
    for turns in [*range(1, min(_NEAR, level)), *losses[-1:], *wins]:
        for number in _surely_win(passes, here, turns, hopeful[turns % players]):
            ends[number] = turns
            for undecided in hopeful:
                undecided.pop(number, None)
    return ends


def _could_win(passes: AnyPasses, here: int, turns: int, moves: _Moves) -> _Moves:
    """The moves that win within `turns` if the other's score is ignored: a cheap first test."""
    level = here // SLOTS
    most = sum(passes.most[level - turns : level : passes.players])
    moves = {number: move for number, move in moves.items() if move[1] <= most}
    if not moves:
        return {}
    sure = passes.sure(here, level - turns)
    return {number: move for number, move in moves.items() if sure(move[0]) >= move[1]}


def _surely_win(passes: AnyPasses, here: int, turns: int, moves: _Moves) -> list[int]:
    """The numbers of the moves that win within `turns`, before the other player can."""
    level, moves = here // SLOTS, _could_win(passes, here, turns, moves)
    # An opponent who needs more than the most that can be scored in time is no threat.
    threat = sum(passes.most[level - turns + 1 : level : 2]) if passes.players == 2 else 0
    close = {number: move for number, move in moves.items() if move[2] <= threat}
    if not close:
        return list(moves)
    _, height, width = map(max, zip(*close.values(), strict=True))
    wins = passes.wins(here, level - turns, height, width)
    return [number for number, move in moves.items() if number not in close or wins(*move)]
