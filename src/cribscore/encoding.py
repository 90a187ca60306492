"""Moves, positions and results as numbers, for learning. Trained models depend on these layouts.

>>> state = BoardlessState.from_grid("5H", starter="5H", drawn="TC")
>>> num_actions(state), move_to_action(Cell(0, 1)), len(observe(state, 0))
(81, 41, 1457)
"""

from collections.abc import Iterable
from typing import Any, cast

from cribscore._cards.card import DECK, Card, Rank, Suit
from cribscore._checks import check_int
from cribscore._errors import wrong_type
from cribscore._game.kinds import built_in
from cribscore._protocol import GameState, MoveT
from cribscore.boardless import BoardlessState, Cell
from cribscore.boardless._cell import CELLS
from cribscore.eliminator import EliminatorState, Take
from cribscore.eliminator._rows import turns_left
from cribscore.eliminator._rules import ROW_LENGTH, ROWS, TURNS
from cribscore.eliminator._take import SPLITS, TAKES

__all__ = ["action_to_move", "move_to_action", "num_actions", "observe", "rewards"]

_CARD: dict[Card | None, tuple[float, ...]] = {
    card: tuple(
        float(card is not None and each in (card.rank, card.suit)) for each in (*Rank, *Suit)
    )
    for card in (*DECK, None)
}


def num_actions(state: GameState[Any]) -> int:
    """How many actions the game has: 81 in Boardless and 140 in Eliminator."""
    return len(CELLS) if isinstance(built_in(state), BoardlessState) else len(SPLITS) * ROWS


def move_to_action(move: Cell | Take) -> int:
    """A move's number. Numbers are in the order of moves; turn 13 uses starter row 0."""
    if isinstance(move, Cell):
        return move._slot
    if isinstance(move, Take):
        return SPLITS.index(move.counts) * ROWS + (move.starter_row or 0)
    raise wrong_type("move", "a Cell or a Take", move)


def action_to_move(state: GameState[MoveT], action: int) -> MoveT:
    """The move that a number means in this state. `play` decides whether it is legal."""
    game, action = built_in(state), check_int("action", action, 0, num_actions(state) - 1)
    if isinstance(game, BoardlessState):
        return cast(MoveT, CELLS[action])
    split, row = divmod(action, ROWS)
    drawn = row == 0 and turns_left(game.rows) == 1
    return cast(MoveT, TAKES[SPLITS[split], None if drawn else row])


def observe(state: GameState[Any], player: int) -> tuple[float, ...]:
    """The position from a player's side, as numbers from 0 to 1: 1,457 or 958 of them."""
    game = built_in(state)
    seat = check_int("player", player, 0, game.num_players - 1)
    if isinstance(game, BoardlessState):
        return _observe_boardless(game, seat)
    return _observe_eliminator(game, seat)


def rewards(state: GameState[Any]) -> tuple[float, ...]:
    """Zeros until the end; then 1 for the winner and -1 shared by the rest. Alone, 1 / turns."""
    game = built_in(state)
    players, winner = game.num_players, game.winner
    if winner is None:
        return (0.0,) * players
    if isinstance(game, EliminatorState) and players == 1:
        return (1 / max(game.turns, 1),)
    return tuple(1.0 if seat == winner else -1 / (players - 1) for seat in range(players))


def _observe_boardless(state: BoardlessState, seat: int) -> tuple[float, ...]:
    grid, rules = state.grid, state.rules
    facts = [state._owns_rows(seat), state.dealer == seat, state.player == seat, len(grid) / 25]
    facts += [min(state.scores[each] / 150, 1) for each in (seat, 1 - seat)]
    facts += [
        rules.four_card_flush,
        rules.knobs,
        rules.starter_jack,
        rules.touching,
        rules.centered,
    ]
    return _join([*map(grid.get, CELLS), state.drawn], state.unseen, facts)


def _observe_eliminator(state: EliminatorState, seat: int) -> tuple[float, ...]:
    rules, players = state.rules, state.num_players
    cards = [card for row in state.rows for card in (*row[::-1], *[None] * (ROW_LENGTH - len(row)))]
    facts: list[float] = []
    for each in [(seat + step) % players for step in range(players)]:
        progress = min(state.scores[each] / rules.target, 1)
        facts += [1, progress, state.player == each, state.first == each]
    facts += [0, 0, 0, 0] * (4 - players)
    facts += [turns_left(state.rows) / TURNS, state.cards_due / len(DECK), rules.target / 10_000]
    facts += [rules.four_card_flush, rules.knobs, rules.starter_jack]
    return _join(cards, state.pending, facts)


def _join(
    places: Iterable[Card | None], subset: Iterable[Card], facts: Iterable[float]
) -> tuple[float, ...]:
    numbers, members = [number for card in places for number in _CARD[card]], set(subset)
    return (*numbers, *[float(card in members) for card in DECK], *map(float, facts))
