"""The built-in games in OpenSpiel. Needs `cribscore[openspiel]`.

Importing this module registers `cribscore_boardless`, `cribscore_eliminator` and
`cribscore_classic`. A game's parameters are the fields of its rules. Cards are dealt one at a time
by chance actions, each of which is a `Card.index`. The cribscore state is `state.position`.
Seat 0 deals first in Boardless and classic cribbage, and begins in Eliminator. Eliminator's rules
set no limit on a game's length, so its `max_game_length` allows for one point in each round.

`cribscore_classic` has imperfect information and perfect recall:

- `observation_tensor` and `observation_string` give the player's view now, as the numbers of
  `encoding.observe` or as text.
- `information_state_string` has a line for each step of the game, with the player's own move and
  each change in their view. It has no tensor.
- `resample_from_infostate` gives a game in which this deal's unseen cards are drawn afresh, with a
  history to match. All hands that fit are equally likely, as OpenSpiel specifies. Earlier deals
  stay as they were.
- An observer of only the public part of a view, or only the private part, gives JSON text. It has
  no tensor and no perfect recall. An observer of every player's cards is refused.
- The state itself is the referee's, so `str(state)` shows every hand.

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

from cribscore._base.checks import check_int, extra
from cribscore._cards.card import Card
from cribscore._errors import CribError
from cribscore._protocol.state import GameState, seen_by
from cribscore._protocol.variant import Variant
from cribscore._variants import VARIANTS, variant_of
from cribscore.encoding import action_to_move, move_to_action, num_actions, rewards

with extra("openspiel"):
    import numpy as np
    import pyspiel

    from cribscore._protocol.expander import expander

__all__: list[str] = []

_Type = pyspiel.GameType
_Knows = _Type.Information
_Whose = pyspiel.PrivateInfoType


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
        most_moves, self._most_draws = self.variant.encoded().longest(start.rules)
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
        return _Observer(self.variant, self._start, iig_obs_type)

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
        chance = 1 / len(cards) if cards else 0.0
        return [(card.index, chance) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        encoding = variant_of(self.position).encoded()
        return list(map(encoding.move_to_action, self.position.legal_moves()))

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
        for step in game.variant.retell(seen_by(self.position, player), steps, Random(sampler())):
            state.apply_action(step.index if isinstance(step, Card) else move_to_action(step))
        return state

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    """What one player sees. With perfect recall, it is all that the player has seen and done.

    Where cards are hidden, the public part or the private part of a view may be had alone, as
    JSON text.
    """

    def __init__(self, variant: Variant, start: GameState[Any], kind: Any) -> None:
        self._variant, self._start = variant, start
        self._recall = kind is not None and kind.perfect_recall
        self._public = kind is None or kind.public_info
        whose = _Whose.SINGLE_PLAYER if kind is None else kind.private_info
        self._private = whose == _Whose.SINGLE_PLAYER
        self._whole_view = self._public and (self._private or not variant.hides_cards)
        if variant.hides_cards and whose == _Whose.ALL_PLAYERS:
            raise CribError(
                "an observation of this game is at most what one player sees",
                cure="ask for private_info SINGLE_PLAYER or NONE",
            )
        if variant.hides_cards and self._recall and not self._whole_view:
            raise CribError(
                "perfect recall in this game is of all that one player sees",
                cure="ask for public_info, with private_info SINGLE_PLAYER",
            )
        self.tensor: Any = None
        self.dict = {}
        if self._whole_view and not self._recall:
            size = variant.encoded().layout.size
            self.tensor = self.dict["observation"] = np.zeros(size, np.float32)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            encoding = self._variant.encoded()
            seat = check_int("player", player, 0, state.position.num_players - 1)
            self.tensor[:] = expander(encoding.layout).one(encoding.record(state.position, seat))

    def string_from(self, state: _State, player: int) -> str:
        if not self._whole_view:
            return self._part_of(seen_by(state.position, player))
        if not self._recall:
            return str(seen_by(state.position, player))
        if not self._variant.hides_cards:
            return str(state.history_str())
        position: Any = self._start
        lines = [f"player {player}"]
        for action in state.history():
            position, line = _learned(position, action, player)
            lines.append(line)
        return "\n".join(lines)

    def _part_of(self, view: Any) -> str:
        """The fields of a view that were asked for, or "" if there are none."""
        part = {
            name: value
            for name, value in view.to_dict().items()
            if (self._private if name in self._variant.private_fields else self._public)
        }
        return json.dumps(part, separators=(",", ":")) if part else ""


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
