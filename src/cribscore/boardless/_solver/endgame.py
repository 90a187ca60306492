"""Exact values for the last few cells."""

from functools import cache
from typing import NamedTuple

from cribscore._cards.card import Card
from cribscore.boardless._solver.table import Cards, Crossing, Position, Table

EXACT_CELLS = 3


class Outcome(NamedTuple):
    """The mover's final leads and wins, each summed over all `draws` of the cards to come."""

    wins: int
    leads: int
    draws: int


class Endgame:
    """Expectimax in whole numbers, so that equal moves tie exactly."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._completions = cache(self._complete)

    def outcome(self, crossing: Crossing) -> Outcome:
        """The outcome of laying the table's card on a crossing."""
        table = self._table
        return self._laid(table.position, crossing, table.card, frozenset(table.unseen))

    def _laid(
        self, at: Position, crossing: Crossing, card: Card, unseen: frozenset[Card]
    ) -> Outcome:
        wins, leads, draws = self._to_draw(at.after(crossing, card), unseen)
        return Outcome(draws - wins, -leads, draws)

    def _to_draw(self, at: Position, unseen: frozenset[Card]) -> Outcome:
        if len(at.empty) <= 1:
            return self._last(at, unseen)
        wins = leads = draws = 0
        for card in unseen:
            replies = [self._laid(at, crossing, card, unseen - {card}) for crossing in at.empty]
            wins += max(reply.wins for reply in replies)
            leads += max(reply.leads for reply in replies)
            draws += replies[0].draws
        return Outcome(wins, leads, draws)

    def _last(self, at: Position, unseen: frozenset[Card]) -> Outcome:
        """With one cell left the dealer is the mover, and with none the other player."""
        points, jack = self._table.points, self._table.starter_jack
        lead = sum(map(points, at.own)) - sum(map(points, at.other))
        if not at.empty:
            return Outcome(int(lead > jack), lead - jack, 1)
        ((a, b),) = at.empty
        own, other = self._completions(at.own[a]), self._completions(at.other[b])
        leads = [lead + jack + own[card] - other[card] for card in unseen]
        return Outcome(sum([lead >= 0 for lead in leads]), sum(leads), len(leads))

    def _complete(self, line: Cards) -> dict[Card, int]:
        """What each card would add to a line."""
        points = self._table.points
        cards = [card for card in self._table.unseen if card not in line]
        return {card: points((*line, card)) - points(line) for card in cards}
