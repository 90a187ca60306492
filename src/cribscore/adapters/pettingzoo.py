"""The built-in games as PettingZoo AEC environments. Needs `cribscore[pettingzoo]`."""

from operator import attrgetter
from random import Random
from typing import Any

from cribscore._base.checks import extra
from cribscore._errors import CribError, quoted
from cribscore._game.dealer import StartLike, Starts
from cribscore._protocol.state import GameState
from cribscore._variants import variant_of
from cribscore.encoding import action_to_move, rewards

with extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

    from cribscore._protocol.expander import expander

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


def env(start: StartLike, render_mode: str | None = None) -> AECEnv:
    """A PettingZoo environment in which the agents take turns.

    The agents are "player_0", "player_1" and so on. Each observes a dict. Its "observation" has
    only what that seat may know, and its "action_mask" is all zeros unless the agent is to move.
    An illegal action raises `IllegalMoveError`, and changes nothing.

    The cribscore state is `unwrapped.position`, which has every hand. If `start` is a state,
    `reset(seed=n)` deals the same cards as `Game(start, n)`.

    Args:
        start: Where each episode begins: a state of a built-in game, or a function that takes a
            `random.Random` and returns one. The function is called at each `reset`, and once now
            to learn the game and the number of seats, which must not change.
        render_mode: "ansi" to have `render` return the table as text, or "human" to print it.
            It shows what a spectator may know, so the hands and the crib of classic cribbage lie
            face down until the game is over.

    Raises:
        CribError: If `start` is a finished game, or there is no such mode.

    >>> from cribscore.boardless import BoardlessState
    >>> game = env(BoardlessState.start())
    >>> game.reset(seed=1)
    >>> game.agent_selection, int(game.last()[0]["action_mask"].sum())
    ('player_1', 80)
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise CribError(f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}")
    return _InOrder(_Env(Starts(start), render_mode))


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]  # PettingZoo ships no types
    """PettingZoo's checks on the order of calls, with short cuts for what every step reads.

    Its wrapper finds each attribute through `__getattr__`, which costs more than a whole move.
    """

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, starts: Starts, render_mode: str | None) -> None:
        super().__init__()
        start = starts.choose(Random(0))
        encoding = variant_of(start).encoded()
        self.metadata = {
            "name": f"cribscore_{variant_of(start).name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode, self.position = render_mode, start
        self._starts, self._rng = starts, Random()
        self.possible_agents = [f"player_{seat}" for seat in range(start.num_players)]
        actions, numbers = encoding.actions, encoding.layout.size
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(actions)
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(0, 1, (numbers,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        start = self._starts.choose(self._rng)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self._go_to(start)

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._go_to(self.position.play(action_to_move(self.position, action)))

    def observe(self, agent: str) -> dict[str, Any]:
        position, seat = self.position, self.possible_agents.index(agent)
        encoding = variant_of(position).encoded()
        mask = encoding.mask(position) if seat == position.player else bytes(encoding.actions)
        return {
            "observation": expander(encoding.layout).one(encoding.record(position, seat)),
            "action_mask": np.frombuffer(bytearray(mask), np.int8),
        }

    def render(self) -> str | None:
        table = variant_of(self.position).spectators_text(self.position)
        if self.render_mode == "human":
            print(table, end="\n\n")
        return table if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_to(self, state: GameState[Any]) -> None:
        self.position = state = state.sample(self._rng)
        seat = state.player
        if seat is None:  # the game is over, and only its end has rewards
            self.rewards = dict(zip(self.agents, rewards(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[seat]
        if self.render_mode == "human":
            self.render()
