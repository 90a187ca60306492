"""A position as a picture, which `_draw` turns into text or SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cribscore._base.rulebook import house_rules
from cribscore._draw.names import read_names, wins
from cribscore._draw.pictures import GridPicture, SeatPicture
from cribscore.boardless._move import Cell
from cribscore.boardless._snapshot import Snapshot


class Scene(NamedTuple):
    """A position, with what the state has worked out from it. The sequences are by seat."""

    snapshot: Snapshot
    open_cells: tuple[Cell, ...]  # where the next card may go, even before it is drawn
    lines_of: Sequence[str]
    totals: Sequence[Mapping[int, int]]  # of each line, by its index
    scores: Sequence[int | None]  # None, to show none
    player: int | None
    winner: int | None


def grid_picture(scene: Scene, names: Sequence[str] | None = None) -> GridPicture:
    """The grid with its totals, the players under these names, and what happens next."""
    snapshot, names = scene.snapshot, read_names(names, 2)
    rows_seat = scene.lines_of.index("rows")
    return GridPicture(
        cards={(cell.row, cell.col): str(card) for cell, card in snapshot.grid.items()},
        open={(cell.row, cell.col) for cell in scene.open_cells},
        row_totals=scene.totals[rows_seat],
        col_totals=scene.totals[1 - rows_seat],
        drawn=None if snapshot.drawn is None else str(snapshot.drawn),
        seats=[
            SeatPicture(names[seat], score, scene.lines_of[seat], seat == snapshot.dealer)
            for seat, score in enumerate(scene.scores)
        ],
        house_rules=house_rules(snapshot.rules),
        status=_status(scene, names),
    )


def _status(scene: Scene, names: Sequence[str]) -> str:
    if scene.winner is not None:
        tie = " the tie as dealer" if scene.scores[0] == scene.scores[1] else ""
        muggins = " after muggins" if scene.snapshot.muggins else ""
        return f"{wins(names[scene.winner])}{tie}{muggins}"
    if scene.player is not None:
        return f"{names[scene.player]} to lay"
    return "A card is due" if scene.snapshot.grid else "The starter is due"
