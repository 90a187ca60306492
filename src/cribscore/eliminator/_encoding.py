"""Moves and positions as numbers. docs/learning.md gives the layout, which holds for good."""

from cribscore._cards.card import DECK
from cribscore._features import places, subset
from cribscore.eliminator._rows import turns_left
from cribscore.eliminator._rules import ROW_LENGTH, ROWS, TURNS
from cribscore.eliminator._state import EliminatorState
from cribscore.eliminator._take import SPLITS, TAKES, Take

ACTIONS = len(SPLITS) * ROWS


def move_to_action(move: Take) -> int:
    return SPLITS.index(move.counts) * ROWS + (move.starter_row or 0)


def action_to_move(state: EliminatorState, action: int) -> Take:
    split, row = divmod(action, ROWS)
    drawn = row == 0 and turns_left(state.rows) == 1
    return TAKES[SPLITS[split], None if drawn else row]


def observe(state: EliminatorState, seat: int) -> tuple[float, ...]:
    rules, players = state.rules, state.num_players
    cards = [card for row in state.rows for card in (*row[::-1], *[None] * (ROW_LENGTH - len(row)))]
    facts: list[float] = []
    for each in [(seat + step) % players for step in range(players)]:
        progress = min(state.scores[each] / rules.target, 1)
        facts += [1, progress, state.player == each, state.first == each]
    facts += [0, 0, 0, 0] * (4 - players)
    facts += [turns_left(state.rows) / TURNS, state.cards_due / len(DECK), rules.target / 10_000]
    facts += [rules.four_card_flush, rules.knobs, rules.starter_jack]
    return (*places(cards), *subset(state.pending), *map(float, facts))


def solo_reward(state: EliminatorState) -> float:
    """Alone, the aim is to finish in the fewest turns."""
    return 1 / max(state.turns, 1)
