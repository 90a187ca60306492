"""What an expert thinks of a move."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields

MoveT_co = TypeVar("MoveT_co", covariant=True)


@public("cribscore")
@dataclass(frozen=True)
class MoveValue(Generic[MoveT_co]):
    """A move and what it is worth to the mover, from a game's `analyze`.

    Attributes:
        move: The move.
        margin: The points by which the mover leads after it, as that `analyze` counts them.
        win_chance: The exact chance to win, or None where it is not known exactly.
    """

    move: MoveT_co
    margin: float
    win_chance: float | None

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with the move as text."""
        return plain_fields(self)


@public("cribscore.advice")
@dataclass(frozen=True)
class Advice(Generic[MoveT_co]):
    """The expert's opinion of one move.

    Attributes:
        move: The move.
        win_chance: The mover's chance to win the whole game. None unless two play.
        margin: How many more points than the opponents the mover can expect. It is counted over
            the rest of the deal in classic cribbage, the rest of the round in Eliminator, and the
            whole game in Boardless.
        exact: Whether `win_chance` is proved, and not an estimate. Where `win_chance` is None,
            it says that of `margin`.
    """

    move: MoveT_co
    win_chance: float | None
    margin: float
    exact: bool

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with the move as text."""
        return plain_fields(self)
