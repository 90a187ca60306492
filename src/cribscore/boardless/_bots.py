"""The simple bot of Boardless Cribbage, which values each open line at its mean."""

from fractions import Fraction
from functools import cache

from cribscore._cards.card import Card
from cribscore.boardless._move import Cell
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._state import BoardlessState


def planner(state: BoardlessState) -> Cell:
    """The largest lead, with each open line valued at its mean over the unseen cards."""
    values = _mean_gains(state)
    return state.legal_moves()[max(range(len(values)), key=values.__getitem__)]


def _mean_gains(state: BoardlessState) -> list[Fraction]:
    """For each legal cell, how far laying the card there raises the mover's mean lead."""
    decision = Decision(state)

    @cache
    def gain(cards: tuple[Card, ...]) -> Fraction:
        return decision.mean((*cards, decision.card)) - decision.mean(cards)

    own, other, _ = decision.square
    return [gain(own[a]) - gain(other[b]) for a, b in decision.crossings.values()]
