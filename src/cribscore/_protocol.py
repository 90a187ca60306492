"""What the two games have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from cribscore._cards.card import Card
from cribscore._cards.hand import CardLike, read_card
from cribscore._errors import CribError, IllegalMoveError, plural, wrong_type

if TYPE_CHECKING:
    from random import Random

MoveT = TypeVar("MoveT")
MoveT_co = TypeVar("MoveT_co", covariant=True)


@runtime_checkable
class GameState(Protocol[MoveT]):
    """An immutable position that holds only what lies face up. Chance is a step of its own."""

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

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Every move allowed now, sorted. Empty if nobody is to move."""

    def play(self, move: MoveT) -> Self:
        """The state after a move. `IllegalMoveError` names the rule that forbids it."""

    def drawable(self) -> tuple[Card, ...]:
        """The cards that may come next, all equally likely, sorted. Empty if none is due."""

    def draw(self, *cards: CardLike) -> Self:
        """The state after chance supplies from one to `cards_due` cards."""

    def sample(self, rng: Random) -> Self:
        """Draw at random until a player is to move or the game is over."""


@dataclass(frozen=True)
class MoveValue(Generic[MoveT_co]):
    """A move and what it is worth to the mover. `win_chance` is exact, or else None."""

    move: MoveT_co
    margin: float
    win_chance: float | None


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
        raise CribError("the start is a finished game; give a position with moves to play")


def mover(state: GameState[Any]) -> int:
    """The seat to move, for steps that need one."""
    seat = state.player
    if seat is not None:
        return seat
    if state.is_over:
        raise IllegalMoveError("the game is over, so nobody moves")
    raise IllegalMoveError(
        f"nobody moves until the cards due ({state.cards_due}) are drawn; use draw or sample"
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


def pick(rng: Random, count: int) -> int:
    """A number below `count`. It uses `random()`, the one sequence that Python keeps stable."""
    try:
        return int(rng.random() * count)
    except AttributeError:
        raise wrong_type("rng", "a random.Random", rng) from None


def shuffled(rng: Random, cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards in the order that `pick` would take them one by one, without a call for each."""
    deck = list(cards)
    first, random = deck.pop(pick(rng, len(deck))), rng.random
    return first, *[deck.pop(int(random() * left)) for left in range(len(deck), 0, -1)]
