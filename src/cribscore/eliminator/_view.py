"""What there is to show of an Eliminator position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cribscore._cards.hand import spell
from cribscore._draw.views import RowsView
from cribscore._errors import plural
from cribscore.eliminator._position import CUT, DEAL, OVER, TAKE
from cribscore.eliminator._rows import turns_taken
from cribscore.eliminator._rules import TURNS

if TYPE_CHECKING:
    from cribscore.eliminator._state import EliminatorState


def rows_view(state: EliminatorState, names: Sequence[str] = ()) -> RowsView:
    """The rows, a caption for each player, and last what is to happen next."""
    names = names or [f"Player {seat}" for seat in range(state.num_players)]
    who, turn = names[state._seat], turns_taken(state.rows) + 1
    status = {
        DEAL: f"Round {state.round}: {plural(state.cards_due, 'card')} to deal",
        TAKE: f"Round {state.round}, turn {turn} of {TURNS}: {who} to take",
        CUT: f"Round {state.round}: a starter is due for {who}, with {spell(state.pending)}",
        OVER: f"{who} wins after {plural(state.turns, 'turn')}",
    }[state._phase]
    target = state.rules.target
    scores = [f"{name}: {n} of {target}" for name, n in zip(names, state.scores, strict=True)]
    return RowsView([list(map(str, row)) for row in state.rows], [*scores, status])
