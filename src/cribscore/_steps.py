"""Questions and checks that apply to a state of any game."""

from collections.abc import Sequence
from typing import Any

from cribscore._cards.card import Card
from cribscore._cards.hand import read_card
from cribscore._errors import CribError, IllegalMoveError, plural, wrong_type
from cribscore._protocol import GameState, Position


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
