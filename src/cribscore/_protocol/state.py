"""The protocol that every game follows, and what can be asked of any state."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

from cribscore._base.naming import public
from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike, read_card
from cribscore._errors import CribError, IllegalMoveError, plural, wrong_type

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
        """How many cards must be drawn now. It is 0 if a player is to move, and at the end."""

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


class Shown(Position[Any], Protocol):
    """What the state of a built-in game and a seat's view of it both have."""

    def distinct_moves(self) -> tuple[Any, ...]:
        """Those of `legal_moves` that a search needs. No other move is better than all of these."""

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON values, with all that a front end needs to draw it."""

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """The table as `print` shows it. `names` has a name for each seat."""

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """The same table as an SVG image."""


@public("cribscore")
class BuiltInState(GameState[Any], Shown, Protocol):
    """The type of a state of any built-in game, as in `Game[BuiltInState]`.

    It has the members of `GameState` and those below. It and its views also have
    `distinct_moves`, `to_dict`, `to_text` and `to_svg`.
    """

    def seen_by(self, seat: int) -> Shown:
        """That seat's view: the position without the cards that it may not know."""

    def next_game(self) -> Self:
        """The start of the next game of a series, under the same rules."""


def seen_by(state: Any, seat: int) -> Any:
    """What a seat may know. A game without `seen_by` hides nothing."""
    return state.seen_by(seat) if hasattr(state, "seen_by") else state


def lead(scores: Sequence[int], seat: int) -> float:
    """A seat's points less the mean of the others'. Alone, it is just the points."""
    others = len(scores) - 1
    return (len(scores) * scores[seat] - sum(scores)) / others if others else scores[seat]


def check_state(name: str, state: object) -> None:
    """Accept anything that follows the protocol."""
    if isinstance(state, type) or not isinstance(state, GameState):
        raise wrong_type(name, "a game state, such as BoardlessState.start()", state)


def check_unfinished(start: GameState[Any]) -> None:
    """Accept a start from which there is something to play."""
    if start.is_over:
        raise CribError("the start is a finished game", cure="give a position with moves to play")


def mover(state: Position[Any], move: object = None) -> int:
    """The seat to move, for steps that need one. An error carries `move`."""
    seat = state.player
    if seat is not None:
        return seat
    if state.is_over:
        raise IllegalMoveError("the game is over, so nobody moves", move=move)
    raise IllegalMoveError(
        f"nobody moves until the cards due ({state.cards_due}) are drawn",
        cure="use draw or sample",
        move=move,
    )


def read_draw(state: GameState[Any], cards: Sequence[object]) -> list[Card]:
    """The cards of a draw, if that many are due."""
    drawn, due = [read_card(card) for card in cards], state.cards_due
    if not due:
        why = "the game is over" if state.is_over else f"player {state.player} must move"
        raise IllegalMoveError(f"no card is due: {why}")
    if not 1 <= len(drawn) <= due:
        raise IllegalMoveError(
            f"draw at least one card and at most the {plural(due, 'card')} due, not {len(drawn)}"
        )
    return drawn
