"""The one thing in cribscore that changes: a game in progress."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from cribscore._cards.hand import CardLike, read_card
from cribscore._checks import check_type
from cribscore._errors import CribError, IllegalMoveError, RecordError, plural, restated, wrong_type
from cribscore._game.dealer import Dealer, check_seed
from cribscore._game.record import Record, read_record, write_record
from cribscore._naming import public
from cribscore._plain import read_fields
from cribscore._protocol import GameState, MoveT
from cribscore._steps import check_state, read_draw
from cribscore._variants import find_variant

if TYPE_CHECKING:
    from cribscore.boardless import BoardlessState, Muggins

StateT = TypeVar("StateT", bound=GameState[Any])
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)


@public("cribscore")
class Game(Generic[StateT_co]):
    """A game from any state, dealt from a seed, with its history.

    >>> from cribscore.boardless import BoardlessState
    >>> game = Game(BoardlessState.start(), seed=1)
    >>> game.play(game.state.legal_moves()[0])
    >>> [str(step) for step in game.history]
    ['2H', 'QC', '-4,-4', 'TS']
    >>> Game.from_json(game.to_json()).state == game.state
    True

    Args:
        start: The first state, of a built-in game or of any that follows `GameState`.
        seed: From 0 to 2**53 - 1. It gives the same cards in every release. None chooses one.
        tags: Notes to keep with the game, as text by name.
    """

    tags: dict[str, str]
    """Notes saved with the game, such as names and a date."""

    def __init__(
        self, start: StateT_co, seed: int | None = None, tags: Mapping[str, str] | None = None
    ) -> None:
        self._begin(start, check_seed(seed), tags)

    @staticmethod
    def manual(start: StateT, tags: Mapping[str, str] | None = None) -> Game[StateT]:
        """A game played with real cards, which you report with `draw`."""
        game: Game[StateT] = Game.__new__(Game)
        game._begin(start, None, tags)
        return game

    @property
    def state(self) -> StateT_co:
        """The position now. In a seeded game, a player is to move or the game is over."""
        return self._states[-1]

    @property
    def start(self) -> StateT_co:
        """The state that the game began from."""
        return self._states[0]

    @property
    def seed(self) -> int | None:
        """The seed of the deal: None in a manual game."""
        return self._seed

    @property
    def history(self) -> tuple[Any, ...]:
        """Each `Card` drawn, move made and `Muggins` settled, in order."""
        return tuple(self._history)

    def states(self) -> tuple[StateT_co, ...]:
        """The start, then the state after each item of `history`."""
        return tuple(self._states)

    def moves(self: Game[StateT]) -> tuple[tuple[StateT, Any], ...]:
        """Each move made, in order, with the state before it."""
        steps = zip(self._states, self._history, strict=False)
        return tuple([(state, step) for state, step in steps if state.player is not None])

    def play(self: Game[GameState[MoveT]], move: MoveT | str) -> None:
        """Make a move, which in a built-in game may be text. A seeded game then draws what is due.

        Raises:
            IllegalMoveError: If the rules forbid it. The game is then unchanged.
        """
        made: Any = move
        if isinstance(move, str) and (variant := find_variant(type(self.state))):
            made = variant.move.parse(move)
        self._add(made, self.state.play(made))
        self._deal()

    def draw(self, *cards: CardLike) -> None:
        """Report cards turned up in a manual game.

        Raises:
            IllegalMoveError: If the game is seeded, or one of the cards cannot come now.
        """
        if self._dealer is not None:
            raise IllegalMoveError(
                "a seeded game draws its own cards", cure="use Game.manual for real ones"
            )
        drawn = read_draw(self.state, cards)
        self.state.draw(*drawn)  # if any card is refused, none is recorded
        for card in drawn:
            self._add(card, self.state.draw(card))

    def settle(self: Game[BoardlessState], muggins: Muggins) -> None:
        """Settle a finished Boardless game by muggins.

        Raises:
            IllegalMoveError: If it is another game, not over, or settled already.
        """
        if self._settlement() is None:
            raise IllegalMoveError("muggins is played only in Boardless Cribbage")
        self._add(muggins, self.state.settle(muggins))

    def undo(self) -> None:
        """Take back the last move, or in a manual game the last item of `history`.

        In a seeded game the same cards then come again.

        Raises:
            IllegalMoveError: If there is nothing to take back.
        """
        keep = len(self._history) - 1
        while self._dealer is not None and keep >= 0 and self._states[keep].cards_due:
            keep -= 1
        if keep < 0:
            raise IllegalMoveError("there is nothing to undo")
        self._cards -= sum(bool(state.cards_due) for state in self._states[keep:-1])
        del self._history[keep:], self._states[keep + 1 :]

    def to_json(self) -> str:
        """The saved form of the game. It holds the seed, and so every hidden card.

        Raises:
            RecordError: If it is not a built-in game, or would take more than 5 MB.
        """
        return write_record(Record(self.start, self._seed, _check_tags(self.tags), self._history))

    @overload
    @staticmethod
    def from_json(text: str | bytes, kind: None = None) -> Game[GameState[Any]]: ...

    @overload
    @staticmethod
    def from_json(text: str | bytes, kind: type[StateT]) -> Game[StateT]: ...

    @staticmethod
    def from_json(text: str | bytes, kind: type[GameState[Any]] | None = None) -> Game[Any]:
        """Load a saved game, checking every step.

        Args:
            text: What `to_json` wrote, as text or as a file's bytes.
            kind: The class of state to insist on, which also types the result.

        Raises:
            RecordError: If it is damaged, of a newer format, or not of that kind.
        """
        start, seed, tags, steps = read_record(text, kind)
        game: Game[Any] = Game.manual(start, tags) if seed is None else Game(start, seed, tags)
        done = 0
        try:
            for step in steps:
                game._replay(done, step)
                done += 1
        except (CribError, TypeError) as error:
            raise restated(
                RecordError, f"the saved game is damaged at history[{done}]: ", error
            ) from error
        if missing := len(game._history) - done:
            raise RecordError(
                f"the saved game is cut short: its history lacks {plural(missing, 'card')}"
            )
        return game

    def _begin(self, start: Any, seed: int | None, tags: Mapping[str, str] | None) -> None:
        check_state("start", start)
        self.tags = _check_tags({} if tags is None else tags)
        self._seed = seed
        self._dealer = None if seed is None else Dealer(seed)
        self._history: list[Any] = []
        self._states: list[StateT_co] = [start]
        self._cards = 0  # in the history
        self._deal()

    def _add(self, step: object, state: Any) -> None:
        self._cards += bool(self.state.cards_due)
        self._history.append(step)
        self._states.append(state)

    def _deal(self) -> None:
        while self._dealer is not None and self.state.cards_due:
            card = self._dealer.card(self._cards, self.state.drawable())
            self._add(card, self.state.draw(card))

    def _settlement(self) -> type[Any] | None:
        variant = find_variant(type(self.start))
        return None if variant is None else variant.settlement

    def _replay(self: Game[Any], at: int, step: Any) -> None:
        """Make or check one step of a history, given as itself or as it is saved."""
        if at < len(self._history):
            if read_card(step) is not self._history[at]:
                raise RecordError(f"the seed deals {self._history[at]} here, not {step}")
        elif self.state.cards_due:
            self.draw(step)
        elif (kind := self._settlement()) and isinstance(step, dict | kind):
            self.settle(read_fields("muggins", kind, step) if isinstance(step, dict) else step)
        else:
            self.play(step)

    def __getstate__(self) -> dict[str, Any]:
        # All that is left out follows from the start, the seed and the history.
        kept = {name: value for name, value in vars(self).items() if name != "_dealer"}
        return kept | {"_states": self._states[:1]}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._begin(saved["_states"][0], saved["_seed"], None)
        for at, step in enumerate(saved["_history"]):
            self._replay(at, step)
        self.tags = saved["tags"]

    def __copy__(self) -> Game[StateT_co]:
        return deepcopy(self)  # a copy that shared the history would not be a game of its own

    def __repr__(self) -> str:
        deal = "manual" if self._seed is None else f"seed {self._seed}"
        return f"<Game, {deal}, {plural(len(self._history), 'step')}: {self.state!r}>"


def steps_in(game: Game[Any]) -> int:
    """The length of the history, without the copy that would make a long game quadratic."""
    return len(game._history)


def _check_tags(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a dict of str to str", tags)
    return {
        check_type("a tag's name", k, str): check_type("a tag", v, str) for k, v in tags.items()
    }
