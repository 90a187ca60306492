"""How a game begins: its first state, and dealing from a seed."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import Any, TypeAlias

from cribscore._cards.card import Card
from cribscore._errors import CribError, plural
from cribscore._protocol.state import GameState, check_state, check_unfinished

_FIRST_NUMBERS = 64  # enough for a Boardless game, or a round of Eliminator
_MOST_FALSE_STARTS = 1000  # games in a row that end before their first move


StartLike: TypeAlias = GameState[Any] | Callable[[Random], GameState[Any]]
"""Where games begin: one state for all, or a function that chooses a state for each."""


class Starts:
    """The first states of many games, from the `start` that a caller gave.

    Each has moves to play, and is of the same game and number of seats as the first.
    """

    def __init__(self, start: Any) -> None:
        self._start = start
        self._first: GameState[Any] | None = None
        self.varies = callable(start) and not isinstance(start, (type, GameState))
        if not self.varies:
            check_state("start", start)
            check_unfinished(start)

    def choose(self, rng: Random) -> GameState[Any]:
        """The start of one game. A function is called once, and a state leaves `rng` untouched."""
        state: GameState[Any] = self._start
        if not self.varies:
            return state
        state = self._start(rng)
        if self._first is None or type(state) is not type(self._first):
            check_state("what start returns", state)
        if self._first is None:
            self._first = state
        elif type(state) is not type(self._first) or state.num_players != self._first.num_players:
            raise CribError(
                f"start returned {_kind(self._first)} and then {_kind(state)}",
                cure="keep to one game and one number of seats",
            )
        check_unfinished(state)
        return state


def until_a_move(new_game: Callable[[], GameState[Any]], mover: str) -> GameState[Any]:
    """The first of some new games that is not over. A jack as starter, say, can end one early."""
    for _ in range(_MOST_FALSE_STARTS):
        state = new_game()
        if not state.is_over:
            return state
    raise CribError(
        f"{_MOST_FALSE_STARTS:,} games in a row ended before {mover} moved",
        cure="give a start with moves to play",
    )


def _kind(state: GameState[Any]) -> str:
    return f"{type(state).__name__} with {plural(state.num_players, 'seat')}"


class Dealer:
    """A shuffle done one card at a time.

    The nth card of a game is picked from the sorted drawable cards by the nth number of
    `Random(seed).random()`, the one sequence that Python keeps stable. No move changes how many
    cards come before a deal, so no move changes the deal. Saved games depend on all of this.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._numbers: list[float] = []

    def card(self, nth: int, drawable: Sequence[Card]) -> Card:
        """The nth card of the game, from 0. Cards may be asked for again, and in any order."""
        if nth >= len(self._numbers):
            # A generator that was kept could be interrupted between giving a number and our noting
            # it. Beginning again is safe, and doubling the count keeps a long game linear.
            random = Random(self._seed).random
            self._numbers = [random() for _ in range(2 * nth + _FIRST_NUMBERS)]
        return drawable[floor(self._numbers[nth] * len(drawable))]  # as `pick` chooses
