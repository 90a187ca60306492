"""The expert's opinion of a position or of a whole game, in any built-in game."""

from dataclasses import dataclass
from typing import Any

from cribscore._checks import check_type
from cribscore._game.game import Game
from cribscore._plain import plain_fields
from cribscore._protocol import Advice, MoveT, Position
from cribscore._variants import movers_view, variant_of

__all__ = ["Advice", "Judgement", "advise", "review"]


@dataclass(frozen=True)
class Judgement:
    """One move of a game, beside the expert's choice.

    Attributes:
        state: The position as the mover saw it.
        player: The mover's seat.
        played: The expert's opinion of the move made.
        best: Its opinion of the move that it would have made.
    """

    state: Any
    player: int
    played: Advice[Any]
    best: Advice[Any]

    @property
    def chance_lost(self) -> float | None:
        """How much of the chance to win the move gave up. None unless two play."""
        if self.best.win_chance is None or self.played.win_chance is None:
            return None
        return max(self.best.win_chance - self.played.win_chance, 0.0)

    @property
    def points_lost(self) -> float:
        """How much margin the move gave up. It is 0 for a move that gains more than the best."""
        return max(self.best.margin - self.played.margin, 0.0)

    def to_dict(self) -> dict[str, Any]:
        """The fields and both losses as JSON values."""
        losses = {"chance_lost": self.chance_lost, "points_lost": self.points_lost}
        return plain_fields(self) | losses


def advise(state: Position[MoveT]) -> tuple[Advice[MoveT], ...]:
    """Every legal move, best first. `expert_bot` plays the first.

    It uses only what the mover may know, and gives the same answer each time.

    >>> from cribscore.eliminator import EliminatorState
    >>> state = EliminatorState.from_rows("5S / 5C / 9D / 2H", scores=[117, 120])
    >>> advise(state)[0].win_chance == 44 / 48
    True

    Args:
        state: A state of a built-in game, or the mover's view of one.

    Raises:
        IllegalMoveError: If nobody is to move, or it is the view of a seat that is not.
    """
    return variant_of(state).advise(movers_view(state))


def review(game: Game[Any]) -> tuple[Judgement, ...]:
    """A judgement of each move made, in order, from what its player could know at the time.

    >>> from cribscore.boardless import BoardlessState
    >>> game = Game(BoardlessState.start(), seed=1)
    >>> game.play(advise(game.state)[0].move)
    >>> [(judgement.player, judgement.chance_lost) for judgement in review(game)]
    [(1, 0.0)]

    Args:
        game: A built-in game, finished or not.
    """
    variant_of(check_type("game", game, Game).start)
    return tuple(_judge(state, move) for state, move in game.moves())


def _judge(state: Any, move: object) -> Judgement:
    view = movers_view(state)
    ranked = advise(view)
    played = next(advice for advice in ranked if advice.move == move)
    return Judgement(view, state.player, played, ranked[0])
