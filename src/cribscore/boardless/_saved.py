"""The saved forms of a position: the start of a saved game, and a dict."""

from collections.abc import Mapping, Sequence
from typing import Any

from cribscore._base.checks import check_type
from cribscore._base.plain import plain, plain_fields, read_fields, state_dict, unpack
from cribscore._cards.card import Card
from cribscore._errors import RecordError
from cribscore._protocol.state import Position
from cribscore.boardless._counting import Line, Muggins
from cribscore.boardless._move import ORIGIN, Cell
from cribscore.boardless._rules import BoardlessRules
from cribscore.boardless._snapshot import Snapshot

NAME = "boardless"


def write_start(snapshot: Snapshot) -> dict[str, Any]:
    """The "start" of a saved game."""
    return {
        "dealer": snapshot.dealer,
        "grid": plain(snapshot.grid),
        "drawn": plain(snapshot.drawn),
        "muggins": snapshot.muggins and plain_fields(snapshot.muggins),
    }


def read_start(rules: BoardlessRules, start: object) -> Snapshot:
    """What `write_start` wrote. The position is checked when a state is made from it."""
    return _read(rules, *unpack("start", start, "dealer", "grid", "drawn", "muggins"))


def write_dict(
    state: Position[object],
    snapshot: Snapshot,
    lines_of: Sequence[str],
    lines: Sequence[Sequence[Line]],
) -> dict[str, Any]:
    """A state's `to_dict`. `lines_of` and `lines` are by seat."""
    return state_dict(
        NAME,
        state,
        dealer=snapshot.dealer,
        grid=snapshot.grid,
        starter=snapshot.grid.get(ORIGIN),
        drawn=snapshot.drawn,
        muggins=snapshot.muggins and plain_fields(snapshot.muggins),
        lines_of=lines_of,
        lines=lines,
    )


def read_dict(data: Mapping[str, Any]) -> Snapshot:
    """The fields of `write_dict` that decide the position."""
    rules = read_fields("rules", BoardlessRules, data["rules"])
    return _read(rules, data["dealer"], data["grid"], data["drawn"], data["muggins"])


def _read(rules: BoardlessRules, dealer: Any, grid: Any, drawn: Any, muggins: Any) -> Snapshot:
    cards = {}
    for text, card in check_type("grid", grid, dict).items():
        cell = Cell.parse(text)
        if cell in cards:
            raise RecordError(f"the grid has the cell {cell} twice")
        cards[cell] = Card.parse(card)
    return Snapshot(
        rules,
        dealer,
        cards,
        None if drawn is None else Card.parse(drawn),
        None if muggins is None else read_fields("muggins", Muggins, muggins),
    )
