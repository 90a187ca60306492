"""What there is to show of a Boardless position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cribscore._draw.views import GridView

if TYPE_CHECKING:
    from cribscore.boardless._state import BoardlessState


def grid_view(state: BoardlessState, names: Sequence[str] = ("Player 0", "Player 1")) -> GridView:
    """The table, a caption for each player, and last what is to happen next."""
    by_rows, scores = 0 if state._owns_rows(0) else 1, state.scores
    captions = [
        f"{names[seat]} ({'rows' if seat == by_rows else 'columns'}"
        f"{', dealer' if seat == state.dealer else ''}): {scores[seat]}"
        for seat in (0, 1)
    ]
    if state.winner is not None:
        tie = " the tie as dealer" if scores[0] == scores[1] else ""
        status = f"{names[state.winner]} wins{tie}{' after muggins' if state._muggins else ''}"
    elif state.player is not None:
        status = f"{names[state.player]} to lay"
    else:
        status = "A card is due" if state.starter else "The starter is due"
    return GridView(
        cards={(cell.row, cell.col): str(card) for cell, card in state.grid.items()},
        open={(cell.row, cell.col) for cell in state._open},
        row_totals=state._totals(by_rows),
        col_totals=state._totals(1 - by_rows),
        drawn=None if state.drawn is None else str(state.drawn),
        captions=[*captions, status],
    )
