"""The one thing in cribscore that changes: a game in progress."""

from collections.abc import Mapping
from copy import deepcopy
from sys import maxsize
from typing import Any, Generic, Literal, TypeVar, overload

from cribscore._base.chance import check_seed
from cribscore._base.checks import check_int, check_type
from cribscore._base.naming import public
from cribscore._base.plain import read_fields
from cribscore._cards.hand import CardLike, read_card
from cribscore._errors import CribError, IllegalMoveError, RecordError, plural, restated, wrong_type
from cribscore._game.dealer import Dealer
from cribscore._game.narrator import Narrator
from cribscore._game.record import Record, read_record, write_record
from cribscore._protocol.events import Event, Listener
from cribscore._protocol.state import BuiltInState, GameState, MoveT, check_state, mover, read_draw
from cribscore._variants import find_variant, variant_of
from cribscore.boardless import BoardlessState, Cell, Muggins, MugginsState

StateT = TypeVar("StateT", bound=GameState[Any])
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)


@public("cribscore")
class Game(Generic[StateT_co]):
    """A game from any state, dealt from a seed, with its history.

    Each change happens whole or not at all. After any exception, even Ctrl-C, the game can go on.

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
        tags: Notes to keep with the game, as names and texts: `{"place": "kitchen"}`.
    """

    tags: dict[str, str]
    """Notes saved with the game, such as names and a date."""

    # Only the first `_length` steps of the lists below are the game. Anything after them was undone
    # or never finished, and is not read. A change does its work beyond that point and then assigns
    # `_length` once, so an exception finds the game either as it was or wholly changed.
    _length: int
    _history: list[Any]
    _states: list[StateT_co]  # the start, and then the state after each step
    _drawn: list[int]  # for each of those states, how many cards had been drawn
    _narrators: dict[Listener, Narrator]  # each is made when its events are first asked for

    def __init__(
        self, start: StateT_co, seed: int | None = None, tags: Mapping[str, str] | None = None
    ) -> None:
        self._begin(start, check_seed(seed), tags)

    @staticmethod
    def manual(start: StateT, tags: Mapping[str, str] | None = None) -> "Game[StateT]":
        """A game played with real cards, which you report with `draw`."""
        game: Game[StateT] = Game.__new__(Game)
        game._begin(start, None, tags)
        return game

    @property
    def state(self) -> StateT_co:
        """The position now. In a seeded game, a player is to move or the game is over."""
        return self._states[self._length]

    @property
    def start(self) -> StateT_co:
        """The state that the game began from."""
        return self._states[0]

    @property
    def seed(self) -> int | None:
        """The seed of the deal, which gives away every card. It is None in a manual game."""
        return self._seed

    @property
    def history(self) -> tuple[Any, ...]:
        """Each `Card` drawn, move made and `Muggins` settled, in order, hidden cards included."""
        return tuple(self._history[: self._length])

    def states(self) -> tuple[StateT_co, ...]:
        """The start, then the state after each item of `history`."""
        return tuple(self._states[: self._length + 1])

    def moves(self: "Game[StateT]") -> tuple[tuple[StateT, Any], ...]:
        """Each move made, in order, with the state before it."""
        steps = zip(self._states, self.history, strict=False)
        return tuple([(state, step) for state, step in steps if state.player is not None])

    def events(
        self, seat: int | Literal["all"] | None = None, *, since: int | str = 0
    ) -> tuple[Event, ...]:
        """The story of a built-in game so far, in the order of a real table.

        To follow a game, pass the `mark` of the last event that you had as `since`. You get the
        events after it, or the whole story again if an undo has changed what you had. Either way,
        `log[events[0].index:] = events` brings a log up to date.

        >>> from cribscore.classic import ClassicState
        >>> game = Game(ClassicState.start(), seed=1)
        >>> game.events(seat=0)[0].describe()
        'Player 1 is dealt six cards.'

        Args:
            seat: Leave out the cards that this seat may not know. With None, leave out those that
                a spectator may not know, until the game is over. With "all", nothing is hidden.
            since: The mark of the last event that you had, "" if you had none, or the index of
                the first event wanted.

        Raises:
            CribError: If there is no such seat, or `since` is neither a mark nor an index from 0 to
                the number of events.
            TypeError: If it is not a built-in game.
        """
        length = self._length
        if seat is None:
            seat = "all" if self._states[length].is_over else None
        elif not isinstance(seat, str):
            seat = check_int("seat", seat, 0, self.start.num_players - 1)
        elif seat != "all":
            raise wrong_type("seat", 'a whole number or "all"', seat)
        if seat not in self._narrators:
            self._narrators[seat] = Narrator(variant_of(self.start).tell, seat)
        return self._narrators[seat].events(self._states, self._history, length, since)

    @overload
    def play(
        self: "Game[GameState[Cell]]",
        move: Cell | tuple[int, int] | str,
        *,
        seat: int | None = None,
    ) -> None: ...

    @overload
    def play(
        self: "Game[MugginsState]",
        move: Cell | tuple[int, int] | int | str,
        *,
        seat: int | None = None,
    ) -> None: ...

    @overload
    def play(
        self: "Game[GameState[MoveT]]", move: MoveT | str, *, seat: int | None = None
    ) -> None: ...

    def play(self: "Game[Any]", move: object, *, seat: int | None = None) -> None:
        """Make a move. A seeded game then draws the cards that are due.

        Args:
            move: The move, in any form that the state's `play` takes. In a built-in game that
                includes its text.
            seat: The seat that asks to move. Give it when moves come from several people, so that
                nobody can play another's turn.

        Raises:
            IllegalMoveError: If the rules forbid the move, or it is not the turn of `seat`.
        """
        state = self.state
        if seat is not None:
            _check_turn(state, seat, move)
        if variant := find_variant(type(state)):
            move = variant.read_move(state, move)
        self._advance([move], [state.play(move)])

    def draw(self, *cards: CardLike) -> None:
        """Report cards turned up in a manual game.

        Raises:
            IllegalMoveError: If the game is seeded, or one of the cards cannot come now.
        """
        if self._dealer is not None:
            raise IllegalMoveError(
                "a seeded game draws its own cards", cure="use Game.manual for real ones"
            )
        state, states = self.state, []
        drawn = read_draw(state, cards)
        state.draw(*drawn)  # taken together, they get the clearest error
        for card in drawn:
            state = state.draw(card)
            states.append(state)
        self._advance(drawn, states)

    def settle(self: "Game[BoardlessState]", muggins: Muggins) -> None:
        """Settle a finished `BoardlessState` by muggins, all ten lines at once.

        Raises:
            IllegalMoveError: If it is another game, not over, or settled already.
        """
        if self._settlement() is None:
            raise IllegalMoveError(
                "only a BoardlessState is settled by muggins",
                cure="in a MugginsState, play each claim and call as a move",
            )
        self._advance([muggins], [self.state.settle(muggins)])

    def undo(self, *, seat: int | None = None) -> None:
        """Take back the last move, or in a manual game the last item of `history`.

        In a seeded game the same cards then come again.

        Args:
            seat: The seat that asks. Give it when requests come from several people, so that
                nobody can take back another's move.

        Raises:
            IllegalMoveError: If there is nothing to take back, or the last move was not `seat`'s.
        """
        if seat is not None:
            self._check_last_move(check_int("seat", seat, -maxsize, maxsize))
        keep = self._length - 1
        while self._dealer is not None and keep >= 0 and self._states[keep].cards_due:
            keep -= 1
        if keep < 0:
            raise IllegalMoveError("there is nothing to undo")
        rewind(self, keep)

    def to_json(self) -> str:
        """The saved form of the game. It holds the seed, and so every hidden card.

        Raises:
            RecordError: If it is not a built-in game, or would take more than 5 MB.
        """
        return write_record(Record(self.start, self._seed, _check_tags(self.tags), self.history))

    @overload
    @staticmethod
    def from_json(text: str | bytes, kind: None = None) -> "Game[BuiltInState]": ...

    @overload
    @staticmethod
    def from_json(text: str | bytes, kind: type[StateT]) -> "Game[StateT]": ...

    @staticmethod
    def from_json(text: str | bytes, kind: type[GameState[Any]] | None = None) -> "Game[Any]":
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
        if missing := game._length - done:
            raise RecordError(
                f"the saved game is cut short: its history lacks {plural(missing, 'card')}"
            )
        return game

    def _begin(self, start: Any, seed: int | None, tags: Mapping[str, str] | None) -> None:
        check_state("start", start)
        self.tags = _check_tags({} if tags is None else tags)
        self._seed = seed
        self._dealer = None if seed is None else Dealer(seed)
        self._narrators = {}
        self._length, self._history, self._states, self._drawn = 0, [], [start], [0]
        self._advance([], [])

    def _advance(self, steps: list[Any], states: list[Any]) -> None:
        """Add steps, the state after each, and the cards that the seed then deals: all or none."""
        length = self._length
        self._history[length:] = steps
        self._states[length + 1 :] = states
        del self._drawn[length + 1 :]
        drawn = self._drawn[length]
        for before in self._states[length:-1]:
            drawn += bool(before.cards_due)
            self._drawn.append(drawn)

        state = self._states[-1]
        while self._dealer is not None and state.cards_due:
            card = self._dealer.card(drawn, state.drawable())
            state = state.draw(card)
            drawn += 1
            self._history.append(card)
            self._states.append(state)
            self._drawn.append(drawn)

        self._length = len(self._history)

    def _check_last_move(self, seat: int) -> None:
        at = self._length - 1
        while at >= 0 and self._states[at].cards_due:
            at -= 1
        last = self._states[at].player if at >= 0 else None
        if last is None:  # nobody has moved, or a settlement, which is both players', came since
            raise IllegalMoveError(f"player {seat} has no move to undo")
        if last != seat:
            raise IllegalMoveError(f"the last move was player {last}'s, not player {seat}'s")

    def _settlement(self) -> type[Any] | None:
        variant = find_variant(type(self.start))
        return None if variant is None else variant.settlement

    def _replay(self: "Game[Any]", at: int, step: Any) -> None:
        """Make or check one step of a history, given as itself or as it is saved."""
        if at < self._length:
            if read_card(step) is not self._history[at]:
                raise RecordError("the seed deals another card here")  # which may be a hidden one
        elif self.state.cards_due:
            self.draw(step)
        elif (kind := self._settlement()) and isinstance(step, dict | kind):
            self.settle(read_fields("muggins", kind, step) if isinstance(step, dict) else step)
        else:
            self.play(step)

    def __getstate__(self) -> dict[str, Any]:
        # All that is left out follows from the start, the seed and the history.
        left_out = "_dealer", "_narrators", "_length", "_drawn"
        kept = {name: value for name, value in vars(self).items() if name not in left_out}
        return kept | {"_states": [self.start], "_history": list(self.history)}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        vars(self).pop("_cards", None)  # a count that 0.1.0 and 0.2.0 kept
        self._begin(saved["_states"][0], saved["_seed"], None)
        for at, step in enumerate(saved["_history"]):
            self._replay(at, step)
        self.tags = saved["tags"]

    def __copy__(self) -> "Game[StateT_co]":
        return deepcopy(self)  # a copy that shared the history would not be a game of its own

    def __repr__(self) -> str:
        # This ends up in logs, so it has neither the seed nor the state's own repr, with its cards.
        deal, state = "manual" if self._seed is None else "seeded", self.state
        steps = plural(self._length, "step")
        return f"<Game of {type(state).__name__}, {deal}, {steps}, scores {state.scores}>"


def steps_in(game: Game[Any]) -> int:
    """The length of the history, without the copy that would make a long game quadratic."""
    return game._length


def rewind(game: Game[Any], length: int) -> None:
    """Take back all but the first `length` steps at once. Every undo comes through here."""
    game._length = length


def _check_turn(state: GameState[Any], seat: int, move: object) -> None:
    seat = check_int("seat", seat, -maxsize, maxsize)  # a seat that is not there has no turn
    player = mover(state, move)
    if seat != player:
        raise IllegalMoveError(f"it is player {player}'s turn, not player {seat}'s", move=move)


def _check_tags(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a dict of str to str", tags)
    return {
        check_type("a tag's name", k, str): check_type("a tag", v, str) for k, v in tags.items()
    }
