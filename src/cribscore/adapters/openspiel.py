"""Importing this registers every game with OpenSpiel. Needs `cribscore[openspiel]`.

The parameters are the fields of each game's rules. A chance action is a `Card.index`, and a
state's `position` is the cribscore state.

>>> game = pyspiel.load_game("cribscore_eliminator", {"players": 3})
>>> game.num_players(), game.new_initial_state().position.cards_due
(3, 52)
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from random import Random
from typing import Any

from cribscore._cards.card import Card
from cribscore._errors import CribError
from cribscore._extras import extra
from cribscore._protocol import GameState, Variant
from cribscore._steps import seen_by
from cribscore._variants import VARIANTS
from cribscore.encoding import action_to_move, move_to_action, num_actions, observe, rewards

with extra("openspiel"):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_Type = pyspiel.GameType
_Knows = _Type.Information


def _game_type(variant: Variant, alone: bool = False) -> Any:
    hidden = variant.hides_cards
    return _Type(
        short_name=f"cribscore_{variant.name}",
        long_name=f"cribscore {variant.name.capitalize()}",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Knows.IMPERFECT_INFORMATION if hidden else _Knows.PERFECT_INFORMATION,
        utility=_Type.Utility.GENERAL_SUM if alone else _Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=variant.players[-1],
        min_num_players=variant.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=asdict(variant.rules()),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    variant: Variant

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        start = self.variant.state.start(self.variant.rules(**params or {}))
        most_moves, self._most_draws = self.variant.longest(start.rules)
        sides = self.variant.sides(start.rules, start.num_players)
        alone = start.num_players == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=num_actions(start),
            max_chance_outcomes=52,
            num_players=start.num_players,
            min_utility=0.0 if alone else -1 / (sides - 1),
            max_utility=1.0,
            utility_sum=None if alone else 0.0,
            max_game_length=most_moves,
        )
        super().__init__(_game_type(self.variant, alone), info, asdict(start.rules))
        self._start = start

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise CribError("observations take no parameters")
        return _Observer(self._start, self.variant.hides_cards, iig_obs_type)

    def max_chance_nodes_in_history(self) -> int:
        return self._most_draws

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.get_parameters(),)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, position: GameState[Any]) -> None:
        super().__init__(game)
        self.position: Any = position

    def current_player(self) -> Any:
        if self.position.player is not None:
            return self.position.player
        return pyspiel.PlayerId.TERMINAL if self.position.is_over else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        return bool(self.position.is_over)

    def returns(self) -> list[float]:
        return list(rewards(self.position))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self.position.drawable()
        return [(card.index, 1 / len(cards)) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        return [move_to_action(move) for move in self.position.legal_moves()]

    def _apply_action(self, action: int) -> None:
        self.position = _after(self.position, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(Card.from_index(action))
        return str(action_to_move(self.position, action))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state, with its history, that this player cannot tell from this one."""
        game = self.get_game()
        if not game.variant.hides_cards:
            return self.clone()  # type: ignore[no-any-return]
        steps = [
            Card.from_index(each.action)
            if each.player == pyspiel.PlayerId.CHANCE
            else action_to_move(self.position, each.action)
            for each in self.full_history()
        ]
        state: _State = game.new_initial_state()
        for step in self.position.seen_by(player)._retell(steps, Random(sampler())):
            state.apply_action(step.index if isinstance(step, Card) else move_to_action(step))
        return state

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    """What one player sees. With perfect recall, it is all that the player has seen and done."""

    def __init__(self, start: GameState[Any], hides_cards: bool, kind: Any) -> None:
        self._start, self._hides_cards = start, hides_cards
        self._public = kind is None or kind.public_info
        self._recall = kind is not None and kind.perfect_recall
        own = kind is None or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if hides_cards and not (self._public and own):
            raise CribError(
                "an observation of this game is what one player sees",
                cure="ask for public_info, with private_info SINGLE_PLAYER",
            )
        self.tensor: Any = None
        self.dict = {}
        if self._public and not self._recall:
            self.tensor = self.dict["observation"] = np.zeros(len(observe(start, 0)), np.float32)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = observe(state.position, player)

    def string_from(self, state: _State, player: int) -> str:
        if not self._public:
            return ""
        if not self._recall:
            return str(seen_by(state.position, player))
        if not self._hides_cards:
            return str(state.history_str())
        position: Any = self._start
        lines = [f"player {player}"]
        for action in state.history():
            position, line = _learned(position, action, player)
            lines.append(line)
        return "\n".join(lines)


def _after(position: GameState[Any], action: int) -> GameState[Any]:
    if position.cards_due:
        return position.draw(Card.from_index(action))
    return position.play(action_to_move(position, action))


@lru_cache(8192)  # a search asks about the same early steps over and over
def _learned(position: Any, action: int, seat: int) -> tuple[Any, str]:
    """The next position, and a line with the seat's own move and each change in its view."""
    after = _after(position, action)
    old, new = (seen_by(each, seat).to_dict() for each in (position, after))
    news = {"move": str(action_to_move(position, action))} if position.player == seat else {}
    news |= {name: new[name] for name in new if new[name] != old[name] and name != "legal_moves"}
    return after, json.dumps(news, separators=(",", ":"))


def _register(variant: Variant) -> None:
    name = f"_{variant.name.capitalize()}"  # by which pickles find the class
    globals()[name] = type(name, (_Game,), {"variant": variant, "__module__": __name__})
    pyspiel.register_game(_game_type(variant), globals()[name])


for _variant in VARIANTS.values():
    _register(_variant)
