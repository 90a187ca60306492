"""Many positions and many games at once, as NumPy arrays. Needs `cribscore[numpy]`.

The numbers are those of `cribscore.encoding`. An *action* is the number of a move, and a *mask*
says which actions are legal.

>>> from cribscore.classic import ClassicState
>>> env = VectorEnv(ClassicState.start(), 256, seed=1)
>>> step = env.reset()
>>> step = env.step(step.masks.argmax(axis=1))  # the first legal action of each game
>>> step.observations.shape, step.masks.shape, step.rewards.shape
((256, 636), (256, 1378), (256, 2))
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from random import Random
from typing import Any

from cribscore._base.chance import check_seed
from cribscore._base.checks import check_int, extra
from cribscore._base.plain import plain
from cribscore._errors import (
    CribError,
    IllegalMoveError,
    plural,
    problem_and_cure,
    quoted,
    restated,
    wrong_type,
)
from cribscore._game.dealer import StartLike, Starts, until_a_move
from cribscore._protocol.features import Encoding
from cribscore._protocol.state import GameState, Position, seen_by
from cribscore._protocol.variant import Variant
from cribscore._variants import find_variant, movers_view, state_names, variant_of
from cribscore.encoding import rewards

with extra("numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from cribscore._protocol.expander import expander

__all__ = ["VectorEnv", "VectorStep", "legal_masks", "observe_many"]

_MOST_GAMES = 100_000
_MOST_POSITIONS = 1_000_000


def observe_many(
    positions: Iterable[Position[Any]],
    *,
    seats: ArrayLike | None = None,
    out: NDArray[np.float32] | None = None,
) -> NDArray[np.float32]:
    """A row for each position: what `encoding.observe` gives for a seat, by default the mover.

    Args:
        positions: Up to 1,000,000 positions of one built-in game. Each is a state, or what
            `seen_by` gives for its seat. Their rules may differ.
        seats: One seat for all the positions, or a list or an array with one for each. Then nobody
            need be to move, so you can observe a position straight after a move.
        out: A float32 array of the right shape, to fill and return in place of a new one.

    Raises:
        IllegalMoveError: With no `seats`, if a position is not that of a player to move.
        CribError: If the positions are of several games, a seat does not fit its position, or
            `out` has the wrong shape.

    >>> from cribscore import Game
    >>> from cribscore.eliminator import EliminatorState
    >>> observe_many(Game(EliminatorState.start(), seed).state for seed in range(3)).shape
    (3, 958)
    """
    batch, variant = _read_positions(positions)
    if variant is None:
        return _no_rows(out, np.float32)
    encoding = variant.encoded()
    _check_out(out, np.float32, (len(batch), encoding.layout.size))
    chosen = _movers(batch, variant) if seats is None else _read_seats(seats, batch, variant)
    records = list(map(encoding.record, batch, chosen))
    if out is None or not out.flags.c_contiguous:
        return _delivered(expander(encoding.layout).expand(records), out)
    expander(encoding.layout).fill(out, records)
    return out


def legal_masks(
    positions: Iterable[Position[Any]], *, out: NDArray[np.bool_] | None = None
) -> NDArray[np.bool_]:
    """A row for each position, which is True at the action of each of its `legal_moves`.

    A position with no legal moves has a row that is all False.

    Args:
        positions: Up to 1,000,000 states or views of one built-in game.
        out: A bool array of the right shape, to fill and return in place of a new one.

    Raises:
        CribError: If the positions are of several games, or `out` has the wrong shape.

    >>> from cribscore.boardless import BoardlessState
    >>> start = BoardlessState.start()
    >>> legal_masks([start, start.draw("5H").draw("JH")]).sum(axis=1).tolist()
    [0, 80]
    """
    batch, variant = _read_positions(positions)
    if variant is None:
        return _no_rows(out, np.bool_)
    _check_out(out, np.bool_, (len(batch), variant.encoded().actions))
    return _delivered(_masks(variant.encoded(), batch), out)


@dataclass(frozen=True, eq=False, repr=False)
class VectorStep:
    """What `VectorEnv.reset` and `step` return. Each array has a row or an item for each game.

    The arrays are yours to keep or change: no later step writes to them.

    Attributes:
        observations: What the seat that now moves knows, as float32.
        masks: Whether each action is legal for that seat.
        players: That seat.
        rewards: By seat, `encoding.rewards` of a game that this step ended. Otherwise zeros.
        done: Whether this step ended the game. If it did, the first three arrays describe the
            new game that has taken its place.
        ended: The last state of a game that this step ended. Otherwise None.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    ended: tuple[GameState[Any] | None, ...] = ()

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update({"ended": (None,) * len(saved["done"])} | saved)  # 0.3.0 kept no states

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with each array as lists."""
        names = [field.name for field in fields(self) if field.name != "ended"]
        arrays = {name: getattr(self, name).tolist() for name in names}
        return arrays | {"ended": plain(self.ended)}

    def __repr__(self) -> str:
        return f"<VectorStep: {plural(len(self.done), 'game')}, {self.done.sum()} done>"


class VectorEnv:
    """Many games, played side by side. You choose the action of whichever seat moves in each.

    Cards are dealt for you, and a game that ends begins again in the same step. Each `reset` and
    `step` happens whole or not at all, so after any exception, even Ctrl-C, you can try it again.
    If the starter jack wins a game before anyone has moved, it is dealt again and gives no reward.

    A step's arrays take 5.9 kB for each game of Boardless, and 4 kB in the other games. You usually
    hold one step while the next is made, and the states take room too, so allow three times that.

    Args:
        start: Where each game begins: a state of a built-in game, or a function that takes a
            `random.Random` and returns one. The function is called once for each game, and must
            keep to one game and one number of seats.
        n: How many games, from 1 to 100,000.
        seed: Decides the cards. The same seed and the same actions give the same games. None
            chooses one.

    Raises:
        CribError: If `n` or `seed` is out of range, or `start` is a finished game.
    """

    def __init__(self, start: StartLike, n: int, *, seed: int | None = None) -> None:
        self._starts = Starts(start)
        if not self._starts.varies:
            variant_of(start).encoded()
        self._size = check_int("n", n, 1, _MOST_GAMES)
        self._rng = Random(check_seed(seed))
        self._states: list[Any] = []

    @property
    def states(self) -> tuple[GameState[Any], ...]:
        """The state of each game, hidden cards included. Empty until `reset`."""
        return tuple(self._states)

    def reset(self, seed: int | None = None) -> VectorStep:
        """Begin all the games again.

        Args:
            seed: Go on as a new `VectorEnv` with this seed would. With None, the cards are new.

        Raises:
            CribError: If the games from `start` always end before anyone moves.
        """

        def new_games() -> list[Any]:
            if seed is not None:
                self._rng.seed(check_seed(seed))
            return [self._new_game() for _ in range(self._size)]

        return self._all_or_nothing(new_games)

    def step(self, actions: ArrayLike) -> VectorStep:
        """Make one move in every game. If any action is refused, nothing changes.

        Args:
            actions: A whole number for each game, in an array or a list.

        Raises:
            IllegalMoveError: If an action is not legal. The message names its game.
            CribError: If there is not one action for each game, or `reset` has not been called.
        """
        if not self._states:
            raise CribError("the games have not begun", cure="call reset first")
        encoding = variant_of(self._states[0]).encoded()
        numbers = _read_actions(actions, self._size, encoding.actions)
        moved, move_for = [], encoding.action_to_move
        try:
            for state, action in zip(self._states, numbers, strict=True):
                moved.append(state.play(move_for(state, action)))
        except IllegalMoveError as error:
            raise _located(f"game {len(moved)}, action {action}", error) from None
        rng = self._rng
        return self._all_or_nothing(lambda: [state.sample(rng) for state in moved])

    def _all_or_nothing(self, draw: Callable[[], list[Any]]) -> VectorStep:
        """Go to the states that `draw` gives. If anything fails, no random number is used up."""
        states, chance = self._states, self._rng.getstate()
        try:
            return self._go_to(draw())
        except BaseException:
            self._states = states
            self._rng.setstate(chance)
            raise

    def _new_game(self) -> GameState[Any]:
        rng = self._rng
        return until_a_move(lambda: self._starts.choose(rng).sample(rng), "anyone")

    def _go_to(self, states: list[Any]) -> VectorStep:
        """Replace the games that are over, and describe them all."""
        encoding = variant_of(states[0]).encoded()
        earned = np.zeros((self._size, states[0].num_players), np.float32)
        done = np.zeros(self._size, np.bool_)
        ended: list[Any] = [None] * self._size
        players = [state.player for state in states]
        for game, player in enumerate(players):
            if player is None:
                earned[game], done[game] = rewards(states[game]), True
                ended[game] = states[game]
                states[game] = self._new_game()
                players[game] = states[game].player
        record = encoding.record
        records = [record(state, player) for state, player in zip(states, players, strict=True)]
        self._states = states
        return VectorStep(
            observations=expander(encoding.layout).expand(records),
            masks=_masks(encoding, states),
            players=np.array(players, np.int64),
            rewards=earned,
            done=done,
            ended=tuple(ended),
        )

    def __repr__(self) -> str:
        game = f"of {variant_of(self._states[0]).name}" if self._states else "not yet begun"
        return f"<VectorEnv: {plural(self._size, 'game')} {game}>"


def _masks(encoding: Encoding, positions: Sequence[Any]) -> NDArray[np.bool_]:
    mask = encoding.mask
    joined = bytearray().join([mask(position) for position in positions])
    return np.ndarray((len(positions), encoding.actions), np.bool_, joined)


def _movers(positions: list[Any], variant: Variant) -> list[int]:
    """The seat to move in each position, which must be a state or that seat's view."""
    seats = [position.player for position in positions]
    for at, position in enumerate(positions):
        if seats[at] is None or type(position) is not variant.state:
            try:
                movers_view(position)
            except IllegalMoveError as error:
                raise _located(f"position {at}", error) from None
    return seats


def _read_seats(given: Any, positions: list[Any], variant: Variant) -> list[int]:
    """A seat for each position, which must be a state or that seat's view."""
    if hasattr(given, "__array__"):
        given = np.asarray(given).tolist()
    if isinstance(given, str | bytes) or not isinstance(given, Sequence):
        given = [given] * len(positions)
    if len(given) != len(positions):
        raise CribError(
            f"seats has {plural(len(given), 'seat')} for {plural(len(positions), 'position')}",
            cure="give one seat for all, or one for each",
        )
    seats = []
    for at, (position, seat) in enumerate(zip(positions, given, strict=True)):
        try:
            seats.append(check_int("a seat", seat, 0, position.num_players - 1))
            if type(position) is not variant.state:
                seen_by(position, seats[-1])
        except CribError as error:
            raise restated(CribError, f"position {at}: ", error) from None
    return seats


def _located(place: str, error: IllegalMoveError) -> IllegalMoveError:
    """The same error, beginning with the game or position in which it arose."""
    problem, cure = problem_and_cure(error)
    return IllegalMoveError(f"{place}: {problem}", cure=cure, move=error.move)


def _read_positions(positions: object) -> tuple[list[Any], Variant | None]:
    """The positions, and the game that they are all of. That is None if there are none."""
    if not isinstance(positions, Iterable) or isinstance(positions, str | bytes):
        raise wrong_type("positions", "a list of states or views", positions)
    batch = list(islice(positions, _MOST_POSITIONS + 1))
    if len(batch) > _MOST_POSITIONS:
        raise CribError(
            f"there are more than {_MOST_POSITIONS:,} positions", cure="pass them a part at a time"
        )
    first = None
    for kind in dict.fromkeys(map(type, batch)):
        variant = find_variant(kind)
        first = first or variant
        if variant is not None and variant is first:
            continue
        at = next(at for at, position in enumerate(batch) if type(position) is kind)
        if variant is None or first is None:
            raise wrong_type(f"position {at}", f"one of {state_names()}", batch[at])
        raise CribError(
            f"position 0 is of {first.name}, and position {at} is of {variant.name}",
            cure="pass each game's positions on their own",
        )
    return batch, first


def _read_actions(actions: Any, games: int, count: int) -> list[int]:
    """One action for each game, each from 0 to below `count`."""
    if hasattr(actions, "__array__"):
        array = np.asarray(actions)
        if array.shape != (games,):
            raise CribError(f"actions must have the shape ({games},), not {array.shape}")
        if array.dtype.kind not in "iuO":
            raise TypeError(f"actions must be whole numbers, not {quoted(str(array.dtype))}")
        if array.dtype != object and array.min() >= 0 and array.max() < count:
            checked: list[int] = array.tolist()
            return checked
        actions = array.tolist()
    if not isinstance(actions, Sequence) or isinstance(actions, str | bytes | memoryview):
        raise wrong_type("actions", "an array or a list of whole numbers", actions)
    numbers = list(islice(actions, games + 1))
    if len(numbers) != games:
        given = "more" if len(numbers) > games else len(numbers)
        raise CribError(f"step takes one action for each of {plural(games, 'game')}, not {given}")
    for game, action in enumerate(numbers):
        if type(action) is not int or not 0 <= action < count:
            try:
                numbers[game] = check_int(f"game {game}: the action", action, 0, count - 1)
            except CribError as error:
                raise IllegalMoveError(str(error)) from None
    return numbers


def _check_out(out: object, dtype: type[np.generic], shape: tuple[int, ...]) -> None:
    if out is None:
        return
    if not isinstance(out, np.ndarray):
        raise wrong_type("out", "a NumPy array", out)
    if out.dtype != dtype:
        raise TypeError(f"out must hold {np.dtype(dtype)}, not {quoted(str(out.dtype))}")
    if out.shape != shape:
        raise CribError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise CribError("out is read-only", cure="pass a copy of it")


def _no_rows(out: NDArray[Any] | None, dtype: type[np.generic]) -> NDArray[Any]:
    """The result for no positions. With no game to set its width, any will do."""
    width = out.shape[-1] if isinstance(out, np.ndarray) and out.ndim else 0
    _check_out(out, dtype, (0, width))
    return np.empty((0, 0), dtype) if out is None else out


def _delivered(result: NDArray[Any], out: NDArray[Any] | None) -> NDArray[Any]:
    if out is None:
        return result
    out[...] = result
    return out
