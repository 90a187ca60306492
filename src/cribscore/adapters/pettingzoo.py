"""The built-in games as PettingZoo AEC environments. Needs `cribscore[pettingzoo]`."""

from random import Random
from typing import Any

from cribscore._errors import CribError, show
from cribscore._extras import extra
from cribscore._protocol import GameState
from cribscore._steps import check_state, check_unfinished, seen_by
from cribscore._variants import variant_of
from cribscore.encoding import action_to_move, move_to_action, num_actions, observe, rewards

with extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


def env(start: GameState[Any], render_mode: str | None = None) -> AECEnv:
    """An environment whose every episode begins at `start`, under its rules.

    Agents are "player_0", "player_1", ... and `unwrapped.position` is the cribscore state.
    Each agent observes only what its seat may know.

    Args:
        start: A state of a built-in game.
        render_mode: "ansi" to have `render` return the whole table as text, or "human" to print it.

    Raises:
        CribError: If `start` is a finished game, or there is no such mode.

    >>> from cribscore.boardless import BoardlessState
    >>> game = env(BoardlessState.start())
    >>> game.reset(seed=1)
    >>> game.agent_selection, int(game.last()[0]["action_mask"].sum())
    ('player_1', 80)
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise CribError(f"render_mode must be 'ansi', 'human' or None, not {show(render_mode)}")
    check_state("start", start)
    check_unfinished(start)
    return OrderEnforcingWrapper(_Env(start, render_mode))


class _Env(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    def __init__(self, start: GameState[Any], render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"cribscore_{variant_of(start).name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode, self.position = render_mode, start
        self._start, self._rng = start, Random()
        self.possible_agents = [f"player_{seat}" for seat in range(start.num_players)]
        actions, numbers = num_actions(start), len(observe(start, 0))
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
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_to(self._start)

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._go_to(self.position.play(action_to_move(self.position, action)))

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        view = seen_by(self.position, seat)
        mask = np.zeros(num_actions(view), np.int8)
        if seat == view.player:
            mask[[move_to_action(move) for move in view.legal_moves()]] = 1
        return {"observation": np.array(observe(view, seat), np.float32), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position, end="\n\n")
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_to(self, state: GameState[Any]) -> None:
        self.position = state = state.sample(self._rng)
        self.rewards = dict(zip(self.agents, rewards(state), strict=True))
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self._accumulate_rewards()
        if state.player is not None:
            self.agent_selection = self.agents[state.player]
        if self.render_mode == "human":
            self.render()
