"""Valuing each open line at its mean over completions: the method of `planner_bot`."""

from fractions import Fraction
from functools import cache

from cribscore._cards.card import Card
from cribscore._scoring.pool import Pool
from cribscore.boardless._lines import PLAIN_LINE, without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.table import Table
from cribscore.boardless._state import BoardlessState


def mean_gains(state: BoardlessState) -> list[Fraction]:
    """For each legal cell, how far laying the card there raises the mover's mean lead."""
    table, pool = Table(state), Pool(state.unseen)

    def mean(cards: tuple[Card, ...]) -> Fraction:
        if table.starter in cards:  # the starter jack is the same after every move
            held = without(cards, table.starter)
            return Fraction(*pool.hand_sum(held, table.starter, False, False, table.rules))
        return Fraction(*pool.cards_sum(cards, SIDE, PLAIN_LINE))

    @cache
    def gain(cards: tuple[Card, ...]) -> Fraction:
        return mean((*cards, table.card)) - mean(cards)

    own, other, _ = table.position
    return [gain(own[a]) - gain(other[b]) for a, b in table.crossings.values()]
