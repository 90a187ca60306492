# The functions that scoring.c lists. Each maker gives a Python function a short cut.

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

_F = TypeVar("_F", bound=Callable[..., Any])

class _Maker(Protocol):
    def __call__(
        self,
        twin: _F,
        names: tuple[str, ...],
        defaults: tuple[object, ...],
        positional: int,
        faces: tuple[object, ...],
        hand: type,
        pairs: dict[Any, Any],
        forms: dict[Any, Any],
        end_of_keys: object,
        usual_rules: object,
        rule_values: Callable[[Any], tuple[object, ...]],
        suit_table: Callable[..., bytes],
        tables: bytes,
        own: tuple[object, ...],
        /,
    ) -> _F: ...

make_score_hand: _Maker
make_score_cards: _Maker
make_explain_hand: _Maker
make_score_pegging: _Maker
make_expected_cards: _Maker
make_line_sums: _Maker
make_side_sums: _Maker
make_rank_discards: _Maker

def forget_steps() -> None: ...
