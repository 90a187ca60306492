"""Opponents for every game. A bot is any function `(state, rng) -> move`.

Give a bot a state, and it returns its move. It uses only what the player to move may know, so
that player's view, `state.seen_by(seat)`, will do as well. Every bot here raises `IllegalMoveError`
if nobody is to move.

>>> from random import Random
>>> from cribscore.boardless import BoardlessState
>>> state = BoardlessState.from_grid("5H TC", starter="5H", drawn="5S", dealer=1)
>>> greedy_bot(state, Random())
Cell(-4, 0)
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from math import exp
from random import Random
from typing import Any, TypeAlias, cast

from cribscore._base.chance import pick
from cribscore._base.checks import check_int
from cribscore._errors import wrong_type
from cribscore._protocol.opinions import Advice
from cribscore._protocol.state import GameState, MoveT, Position, lead, mover
from cribscore._variants import find_variant, movers_view, variant_of

__all__ = ["Bot", "expert_bot", "greedy_bot", "level_bot", "planner_bot", "random_bot"]

Bot: TypeAlias = Callable[[Any, Random], Any]
"""A function of a state and a `random.Random` that returns a move."""

# For each level below the expert, the loss in points that it begins to notice. A move that loses
# this much is chosen 37% as often as the best move, and one that loses twice as much, 2% as often.
# `python -m benchmarks.strength --bot level2` and so on measure the steps between them.
_NOTICED = {1: 3.7, 2: 2.85, 3: 2.0, 4: 1.15}
_EXPERT_LEVEL = 5
_POINTS_FOR_A_GAME = 10  # to throw away a sure win is as plain an error as to lose this many
_BEST_WEIGHT = 10**6  # weights are whole numbers, so that `pick` can draw among them


def random_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """Any legal move, each equally likely. It plays your own games too."""
    _check_position(state, "legal_moves")
    moves = state.legal_moves()
    if not moves:
        movers_view(state)  # raises, with the reason
    return moves[pick(rng, len(moves))]


def greedy_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """The move that gives the largest lead right now, and of equal moves the first.

    It plays your own games too. In classic cribbage it keeps the four cards that score most.
    """
    variant = find_variant(type(state))
    if variant is not None and variant.greedy is not None:
        move: MoveT = variant.greedy(movers_view(state))
        return move
    _check_position(state, "play")
    seat, play = mover(state), cast("GameState[MoveT]", state).play
    return max(state.legal_moves(), key=lambda move: lead(play(move).scores, seat))


def planner_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """A good player to measure your bot against, since its choices are the same in every release.

    In Boardless it plays for the largest lead, and counts an unfinished line as what it would
    score on average. In Eliminator it plays for the largest lead over the rest of the round, and
    ignores how near anyone is to winning. In classic cribbage it makes the throw that
    `rank_discards` puts first, and plays the card that pegs the most at once.

    Of equally good moves it takes the first of `legal_moves`, but it pegs with the highest card.
    """
    move: MoveT = variant_of(state).planner(movers_view(state))
    return move


def expert_bot(state: Position[MoveT], rng: Random) -> MoveT:
    """Our strongest bot, which plays for the win. Its choices may improve between releases."""
    move: MoveT = variant_of(state).expert(movers_view(state))
    return move


def level_bot(level: int) -> Bot:
    """An opponent of a chosen strength, for any built-in game, rules and number of players.

    Below level 5 it errs as a person does. It often takes a move that is nearly the best, and
    seldom a very bad one. Its only randomness is the `rng` that it is called with, and it can be
    pickled. It judges moves as the expert does, so its choices may change between releases.

    It asks the expert what every move is worth, and draws one at random. At level 3, a move that
    gives up 2 points is about a third as likely as the best, and one that gives up twice as many is
    a fiftieth as likely. Levels 1, 2 and 4 have 3.7, 2.85 and 1.15 points in place of the 2. With
    two players, a move that harms the chance to win is an error too, and throwing away a sure win
    counts as 10 points.

    >>> from cribscore.arena import run_match
    >>> from cribscore.boardless import BoardlessState
    >>> wins = run_match(BoardlessState.start(), [level_bot(4), level_bot(1)], deals=5).wins
    >>> wins[0] > wins[1]
    True

    Args:
        level: From 1, a beginner who loses to `greedy_bot`, to 5, which is `expert_bot`.

    Raises:
        CribError: If the level is not from 1 to 5.
    """
    level = check_int("level", level, 1, _EXPERT_LEVEL)
    return expert_bot if level == _EXPERT_LEVEL else _LevelBot(level)


@dataclass(frozen=True)
class _LevelBot:
    """Draws a move at random, and the more that a move loses, the less likely it is."""

    level: int

    def __call__(self, state: Position[MoveT], rng: Random) -> MoveT:
        variant, view = variant_of(state), movers_view(state)
        sure: MoveT | None = variant.sure_move(view)
        if sure is not None:
            return sure
        ranked: tuple[Advice[MoveT], ...] = variant.advise(view)
        sizes = [_loss(advice, ranked[0]) / _NOTICED[self.level] for advice in ranked]
        totals = list(accumulate(round(_BEST_WEIGHT * exp(-size * size)) for size in sizes))
        return ranked[bisect(totals, pick(rng, totals[-1]))].move

    @property
    def __name__(self) -> str:
        return f"level{self.level}"

    def __repr__(self) -> str:
        return f"level_bot({self.level})"

    def __reduce__(self) -> tuple[object, ...]:
        return level_bot, (self.level,)


def _loss(advice: Advice[Any], best: Advice[Any]) -> float:
    """How bad a move looks beside the best, in points.

    It goes mainly by points, so that a bot which is far ahead or far behind still plays sensibly.
    The chance to win matters near the end, where a move may gain points and yet lose the game.
    """
    points = max(best.margin - advice.margin, 0.0)
    if best.win_chance is None or advice.win_chance is None:
        return points
    return max(points, _POINTS_FOR_A_GAME * (best.win_chance - advice.win_chance))


def _check_position(state: object, method: str) -> None:
    """A quick stand-in for `isinstance` with a protocol, which takes longer than a move."""
    if isinstance(state, type) or not (hasattr(state, method) and hasattr(state, "player")):
        raise wrong_type("state", "a game state, such as BoardlessState.start()", state)
