"""Importing this registers both games with OpenSpiel. Needs `cribscore[openspiel]`.

The parameters are the fields of each game's rules. A chance action is a `Card.index`, and a
state's `position` is the cribscore state.

>>> game = pyspiel.load_game("cribscore_eliminator", {"players": 3})
>>> game.num_players(), game.new_initial_state().position.cards_due
(3, 52)
"""

from dataclasses import asdict
from typing import Any

from cribscore._cards.card import Card
from cribscore._errors import CribError
from cribscore._extras import extra
from cribscore._game.kinds import BuiltIn
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState
from cribscore.encoding import action_to_move, move_to_action, num_actions, observe, rewards

with extra("openspiel"):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_Type = pyspiel.GameType


def _game_type(name: str, rules: Any, players: range, alone: bool = False) -> Any:
    return _Type(
        short_name=f"cribscore_{name}",
        long_name=f"cribscore {name.capitalize()}",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.PERFECT_INFORMATION,
        utility=_Type.Utility.GENERAL_SUM if alone else _Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=asdict(rules),
    )


_BOARDLESS = _game_type("boardless", BoardlessRules(), range(2, 3))
_ELIMINATOR = _game_type("eliminator", EliminatorRules(), range(1, 5))
_SOLITAIRE = _game_type("eliminator", EliminatorRules(), range(1, 5), alone=True)


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    def __init__(self, kind: Any, start: BuiltIn, most_moves: int) -> None:
        alone = start.num_players == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=num_actions(start),
            max_chance_outcomes=52,
            num_players=start.num_players,
            min_utility=0.0 if alone else -1 / (start.num_players - 1),
            max_utility=1.0,
            utility_sum=None if alone else 0.0,
            max_game_length=most_moves,
        )
        super().__init__(kind, info, asdict(start.rules))
        self._start = start

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise CribError("observations take no parameters")
        return _Observer(self._start, kind)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.get_parameters(),)


class _Boardless(_Game):
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(_BOARDLESS, BoardlessState.start(BoardlessRules(**params or {})), 24)

    def max_chance_nodes_in_history(self) -> int:
        return 25


class _Eliminator(_Game):
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = EliminatorRules(**params or {})
        # OpenSpiel wants a bound and the rules have none. This allows one point a round.
        self._rounds = rules.players * rules.target
        kind = _SOLITAIRE if rules.players == 1 else _ELIMINATOR
        super().__init__(kind, EliminatorState.start(rules), 13 * self._rounds)

    def max_chance_nodes_in_history(self) -> int:
        return 53 * self._rounds


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, position: BuiltIn) -> None:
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
        if self.position.cards_due:
            self.position = self.position.draw(Card.from_index(action))
        else:
            self.position = self.position.play(action_to_move(self.position, action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(Card.from_index(action))
        return str(action_to_move(self.position, action))

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    """Everything is public. With perfect recall, a player knows the whole history."""

    def __init__(self, start: BuiltIn, kind: Any) -> None:
        self._public = kind is None or kind.public_info
        self._recall = kind is not None and kind.perfect_recall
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
        return str(state.history_str()) if self._recall else str(state)


pyspiel.register_game(_BOARDLESS, _Boardless)
pyspiel.register_game(_ELIMINATOR, _Eliminator)
