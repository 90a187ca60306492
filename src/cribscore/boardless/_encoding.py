"""Moves and positions as numbers. docs/learning.md gives the layout, which holds for good."""

from cribscore._features import places, subset
from cribscore.boardless._cell import CELLS, Cell
from cribscore.boardless._state import BoardlessState

ACTIONS = len(CELLS)


def move_to_action(move: Cell) -> int:
    return move._slot


def action_to_move(state: BoardlessState, action: int) -> Cell:
    return CELLS[action]


def observe(state: BoardlessState, seat: int) -> tuple[float, ...]:
    grid, rules = state.grid, state.rules
    facts: list[float] = [state.lines_of(seat) == "rows", state.dealer == seat]
    facts += [state.player == seat, len(grid) / 25]
    facts += [min(state.scores[each] / 150, 1) for each in (seat, 1 - seat)]
    facts += [rules.four_card_flush, rules.knobs, rules.starter_jack]
    facts += [rules.touching, rules.centered]
    cards = places([*map(grid.get, CELLS), state.drawn])
    return (*cards, *subset(state.unseen), *map(float, facts))
