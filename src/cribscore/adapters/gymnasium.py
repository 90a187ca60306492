"""The built-in games as Gymnasium environments for one learner. Needs `cribscore[gymnasium]`."""

from random import Random
from typing import Any, TypeAlias

from cribscore._base.chance import SEEDS, pick
from cribscore._base.checks import check_int, extra
from cribscore._errors import CribError, quoted
from cribscore._game.dealer import StartLike, Starts, until_a_move
from cribscore._match.bot_turns import BotError
from cribscore._match.entrants import BotSource, check_bot
from cribscore._protocol.state import GameState, seen_by
from cribscore._variants import variant_of
from cribscore.bots import Bot, planner_bot
from cribscore.encoding import rewards

with extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

    from cribscore._protocol.expander import expander

__all__ = ["env"]

_Observation: TypeAlias = NDArray[np.float32]
_ILLEGAL_REWARD = -1.0


def env(start: StartLike, opponent: Bot | type = planner_bot, seat: int | None = None) -> "_Env":
    """A Gymnasium environment in which one learner plays against a fixed bot.

    An episode is one game, and a step is one move of the learner's with the others' replies. An
    observation is `encoding.observe` for the learner's seat. The reward is that of
    `encoding.rewards`, and so is 0 until the end. A game that ends before the learner's first turn
    is dealt again.

    The legal actions are in `action_masks()` as bools, and in `info["action_mask"]` as the int8
    that `action_space.sample` takes. An illegal one ends the episode with a reward of -1. The
    cribscore state is `unwrapped.position`, and the learner's seat is `unwrapped.seat`.

    Args:
        start: Where each episode begins: a state of a built-in game, or a function that takes a
            `random.Random` and returns one. The function is called at each `reset`, and once now
            to learn the game and the number of seats, which must not change.
        opponent: The bot in every other seat, a partner's included. If it is a class, each of
            those seats gets a new instance for each episode.
        seat: The learner's seat. By default it is chosen at random for each episode.

    Raises:
        CribError: If `start` is a finished game, or there is no such seat.

    >>> from cribscore.boardless import BoardlessState
    >>> game = env(BoardlessState.start(), seat=1)
    >>> observation, info = game.reset(seed=1)
    >>> observation.shape, int(info["action_mask"].sum())
    ((1457,), 80)
    """
    made = _Env(Starts(start), check_bot("opponent", opponent), seat)
    arguments = {"start": start, "opponent": opponent, "seat": seat}
    name = f"cribscore_{variant_of(made.position).name}-v0"
    made.spec = EnvSpec(name, entry_point=f"{__name__}:env", kwargs=arguments)
    return made


class _Env(gymnasium.Env[_Observation, Any]):
    position: GameState[Any]
    seat: int

    def __init__(self, starts: Starts, opponent: BotSource, seat: int | None) -> None:
        self.position = start = starts.choose(Random(0))
        self._starts, self._opponent = starts, opponent
        last_seat = start.num_players - 1
        self._fixed_seat = None if seat is None else check_int("seat", seat, 0, last_seat)
        self.seat = self._fixed_seat or 0
        encoding = variant_of(start).encoded()
        self.action_space = gymnasium.spaces.Discrete(encoding.actions)
        self.observation_space = gymnasium.spaces.Box(0, 1, (encoding.layout.size,), np.float32)
        self._mask: bytes | bytearray = bytes(encoding.actions)  # all zeros between episodes
        self._bots: dict[int, Bot] = {}
        # The opponent's generator is apart from that of the cards, so it reveals nothing of them.
        self._cards_rng, self._bots_rng = Random(), Random()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Begin an episode. A game that ends before the learner can move is dealt again."""
        super().reset(seed=seed)
        self._mask = bytes(len(self._mask))  # the old episode is over, even if this one fails
        for rng in self._cards_rng, self._bots_rng:
            rng.seed(int(self.np_random.integers(SEEDS)))
        self.seat = self._choose_seat()
        return self._go_to(until_a_move(self._new_game, "the learner"))

    def step(self, action: Any) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and play on until its next turn or the end.

        Raises:
            CribError: If `action` is outside the action space, or no episode is under way.
            BotError: If the opponent moves illegally.
        """
        if 1 not in self._mask:
            raise CribError("no episode is under way", cure="call reset first")
        action = check_int("action", action, 0, len(self._mask) - 1)
        position = self.position
        if not self._mask[action]:
            observation, info = self._go_to(position, is_over=True)
            return observation, _ILLEGAL_REWARD, True, False, info
        move = variant_of(position).encoded().action_to_move(position, action)
        position = self._let_others_move(position.play(move))
        is_over = position.is_over
        observation, info = self._go_to(position, is_over)
        return observation, rewards(position)[self.seat] if is_over else 0.0, is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now, as `MaskablePPO` asks for it."""
        return np.frombuffer(bytearray(self._mask), np.bool_)

    def _choose_seat(self) -> int:
        if self._fixed_seat is None:
            return pick(self._cards_rng, self.position.num_players)
        return self._fixed_seat

    def _new_game(self) -> GameState[Any]:
        start = self._starts.choose(self._cards_rng)
        others = [seat for seat in range(start.num_players) if seat != self.seat]
        self._bots = {seat: self._opponent.for_a_game() for seat in others}
        return self._let_others_move(start)

    def _let_others_move(self, state: GameState[Any]) -> GameState[Any]:
        state = state.sample(self._cards_rng)
        while (seat := state.player) is not None and seat != self.seat:
            move = self._bots[seat](seen_by(state, seat), self._bots_rng)
            try:
                state = state.play(move)
            except (CribError, TypeError) as error:
                fault = f"the opponent in seat {seat} played {quoted(move)}, but {error}"
                raise BotError(fault) from error
            state = state.sample(self._cards_rng)
        return state

    def _go_to(
        self, state: GameState[Any], is_over: bool = False
    ) -> tuple[_Observation, dict[str, Any]]:
        encoding = variant_of(state).encoded()
        mask = bytes(encoding.actions) if is_over else encoding.mask(state)
        observation = expander(encoding.layout).one(encoding.record(state, self.seat))
        self.position, self._mask = state, mask
        return observation, {"action_mask": np.frombuffer(bytearray(mask), np.int8)}
