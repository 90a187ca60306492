"""What all games have in common: the protocol, the values of moves, and `Variant`."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike
from cribscore._naming import public
from cribscore._plain import plain_fields

MoveT = TypeVar("MoveT")
MoveT_co = TypeVar("MoveT_co", covariant=True)


class Position(Protocol[MoveT_co]):
    """What a state and a seat's view of one both have: all but the ways to go on."""

    @property
    def num_players(self) -> int:
        """How many play. Their seats are 0, 1, ..."""

    @property
    def player(self) -> int | None:
        """Who moves now: None while cards are due, and at the end."""

    @property
    def cards_due(self) -> int:
        """How many cards chance supplies in its present step."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The points so far, by seat."""

    @property
    def winner(self) -> int | None:
        """The winner's seat: None until the game is over."""

    def legal_moves(self) -> tuple[MoveT_co, ...]:
        """Every move allowed now, sorted. Empty if nobody is to move."""


@public("cribscore")
@runtime_checkable
class GameState(Position[MoveT], Protocol[MoveT]):
    """An immutable position. Chance is a step of its own, so no state holds a shuffled deck.

    A game that hides cards also has `seen_by(seat)`, which gives what that seat may know.
    """

    def play(self, move: MoveT) -> Self:
        """The state after a move. `IllegalMoveError` names the rule that forbids it."""

    def drawable(self) -> tuple[Card, ...]:
        """The cards that may come next, all equally likely, sorted. Empty if none is due."""

    def draw(self, *cards: CardLike) -> Self:
        """The state after chance supplies from one to `cards_due` cards."""

    def sample(self, rng: Random) -> Self:
        """Draw at random until a player is to move or the game is over."""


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
        margin: The points that the move is worth: as in the game's `analyze`, and in classic
            cribbage the expected lead over the rest of the deal.
        exact: Whether the chance, or without one the margin, is no estimate.
    """

    move: MoveT_co
    win_chance: float | None
    margin: float
    exact: bool

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with the move as text."""
        return plain_fields(self)


@dataclass(frozen=True, kw_only=True)
class Variant:
    """All that shared code needs from a game. Each game's folder makes one."""

    name: str  # in saved games, dicts and commands
    state: type[Any]  # a GameState with `start(rules)`, `rules`, `to_dict` and `from_dict`
    view: type[Any]  # what `seen_by` gives: the same class, if nothing is hidden
    rules: type[Any]  # a dataclass, whose fields are the flags and OpenSpiel's parameters
    move: type[Any]  # `parse` reads what `str` writes
    players: range
    # How many sides there are, from the rules and the number of players. Seats take them in turn.
    sides: Callable[[Any, int], int] = lambda rules, players: players

    # The saved form. A settlement is a dataclass that a finished state's `settle` takes.
    write_start: Callable[[Any], dict[str, Any]]
    read_start: Callable[[Any, object], Any]  # from the rules and what was written
    settlement: type[Any] | None = None

    # The encoding.
    actions: int
    move_to_action: Callable[[Any], int]
    action_to_move: Callable[[Any, int], Any]
    observe: Callable[[Any, int], tuple[float, ...]]  # of a seat's view, and that seat
    solo_reward: Callable[[Any], float] = lambda state: 1.0
    longest: Callable[[Any], tuple[int, int]]  # from the rules: the most moves, and cards drawn

    # The bots, each given the mover's view.
    greedy: Callable[[Any], Any] | None = None  # needed only where a view cannot try a move
    planner: Callable[[Any], Any]
    expert: Callable[[Any], Any]  # the first move of `advise`, perhaps found faster
    advise: Callable[[Any], tuple[Advice[Any], ...]]

    @property
    def hides_cards(self) -> bool:
        """Whether a seat's view is less than the state."""
        return self.view is not self.state
