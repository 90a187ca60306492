"""What all games have in common: the protocol, `Variant`, and what can be asked of any state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike, read_card
from cribscore._errors import CribError, IllegalMoveError, plural, wrong_type
from cribscore._features import Encoding
from cribscore._story import Tell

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


@dataclass(frozen=True, kw_only=True)
class Variant:
    """All that shared code needs from a game. Each game's folder makes one."""

    name: str  # in saved games, dicts and commands
    state: type[Any]  # a GameState with `start(rules)`, `rules`, `to_dict` and `from_dict`
    view: type[Any]  # what `seen_by` gives: the same class, if nothing is hidden
    rules: type[Any]  # a dataclass, whose fields are the flags and OpenSpiel's parameters
    move: type[Any]  # `parse` reads what `str` writes
    # From a state or a view, and any form of a move that `play` takes there: the move itself.
    read_move: Callable[[Any, object], Any]
    players: range
    # How many sides there are, from the rules and the number of players. Seats take them in turn.
    sides: Callable[[Any, int], int] = lambda rules, players: players

    # Whether the better of two bots that each play alone is the one that makes fewer moves.
    is_race_alone: bool = False

    # Only for a game that hides cards. The private fields are those of a view's dict that differ
    # between seats. `deal_of` numbers a state's deal, whose cards stay hidden until it ends.
    # `retell` takes a view and the steps that led to it, cards and moves, and gives random steps
    # that lead to the same view.
    private_fields: tuple[str, ...] = ()
    deal_of: Callable[[Any], int] = lambda state: 1
    retell: Callable[[Any, Sequence[Any], Random], list[Any]] | None = None

    tell: Tell  # the events of one step

    # The saved form. A settlement is a dataclass that a finished state's `settle` takes.
    write_start: Callable[[Any], dict[str, Any]]
    read_start: Callable[[Any, object], Any]  # from the rules and what was written
    settlement: type[Any] | None = None

    muggins: "Variant | None" = None  # the same game, but with the count made by the players

    encoding: Encoding | None

    # The bots, each given the mover's view.
    # The move where it is a matter of fact and not of skill, so that no level errs. Else None.
    sure_move: Callable[[Any], Any] = lambda view: None
    greedy: Callable[[Any], Any] | None = None  # if a view cannot try a move, or for speed
    planner: Callable[[Any], Any]
    expert: Callable[[Any], Any]  # the first move of `advise`, perhaps found faster
    advise: Callable[[Any], tuple[Advice[Any], ...]]
    # From the view, one item of `advise` and all of them: the named parts of that item's margin,
    # and a few sentences.
    explain: Callable[
        [Any, Advice[Any], Sequence[Advice[Any]]], tuple[Sequence[tuple[str, float]], Sequence[str]]
    ]
    name_move: Callable[[Any, Any], str] = lambda view, move: str(move)  # in those reasons
    win_chance: Callable[[Any, int], float]  # of one of two seats, in a game that is not over

    @property
    def hides_cards(self) -> bool:
        """Whether a seat's view is less than the state."""
        return self.view is not self.state

    def encoded(self) -> Encoding:
        """The game's `encoding`, for code that cannot do without one."""
        if self.encoding is None:
            raise TypeError(f"{self.name} has no encoding as numbers; learn the game without it")
        return self.encoding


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
