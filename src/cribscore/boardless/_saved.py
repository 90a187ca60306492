"""A position as the start of a saved game."""

from typing import Any

from cribscore._plain import plain, plain_fields, unpack
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._state import BoardlessState, read_state


def write_start(state: BoardlessState) -> dict[str, Any]:
    return {
        "dealer": state.dealer,
        "grid": plain(state.grid),
        "drawn": plain(state.drawn),
        "muggins": state.muggins and plain_fields(state.muggins),
    }


def read_start(rules: BoardlessRules, start: object) -> BoardlessState:
    return read_state(rules, *unpack("start", start, "dealer", "grid", "drawn", "muggins"))
