"""A learned estimate of what a position is worth. docs/bots.md describes it."""

from functools import cache
from math import comb, exp, tanh
from operator import add, mul
from typing import NamedTuple

from cribscore._cards.card import Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.pool import by_rank, flush_suits
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import hand_flush, knobs_points, plain_flush
from cribscore._scoring.totals import key_of
from cribscore.boardless._lines import PLAIN_LINE, without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver import weights as w
from cribscore.boardless._solver.table import Cards, Position, Table

_SHAPE_NUMBERS = {key: number for number, key in enumerate(w.SHAPES)}


class Estimate(NamedTuple):
    """The expected final lead and the chance to win."""

    lead: float
    chance: float


class Model:
    """Values for positions that follow from one table.

    Each line has a row of units. An empty cell adds up the units of its two lines, so the model
    knows which lines compete for it. The first units are then summed over the cells. The rest
    keep their largest value, because a player fills only the cell that suits the card best.
    Cards laid during a search still count as unseen to other lines, which lets lines be reused.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._unseen = frozenset(table.unseen)
        self._line, self._cell = cache(self._embed_line), cache(self._embed_cell)
        self._heads = cache(self._weigh_heads)

    def estimate(self, at: Position) -> Estimate:
        """The value of a position with empty cells, to the player who has just moved."""
        stage = SIDE * SIDE - len(at.empty)
        line, cell, (to_lead, to_certainty) = self._line, self._cell, self._heads(stage)
        cells = [cell(at.other[b], at.own[a], stage) for a, b in at.empty]
        leads, certainties, peaks = zip(*cells, strict=True)
        units = [*map(max, peaks[0], *peaks), 1.0]
        deals = 1 if stage % 2 else -1
        lead = sum(leads) + sum(map(mul, units, to_lead)) + deals * self._table.starter_jack
        for side, lines in enumerate((at.other, at.own)):
            lead += sum([line(cards, side, stage)[-1] for cards in lines])
        certainty = sum(certainties) + sum(map(mul, units, to_certainty))
        odds = (lead + deals / 2) * exp(certainty)  # the dealer wins a tie
        return Estimate(lead, (1 + tanh(odds / 2)) / 2)

    def _weigh_heads(self, stage: int) -> tuple[list[float], list[float]]:
        """What each peak, and then a constant, adds to the lead and to the log of certainty."""
        ranks = [3 * count / len(self._unseen) for count in by_rank(self._unseen)]
        shares = [*ranks, *ranks, *[0.25] * (w.PEAKS - 2 * len(Rank))]
        lead, certainty = (w.row(first + stage)[w.SUMS :] for first in (w.TO_LEAD, w.TO_CERTAINTY))
        return (
            [*map(mul, shares, lead), lead[-1]],
            [*(share * n / 10 for share, n in zip(shares, certainty, strict=False)), certainty[-1]],
        )

    def _embed_cell(self, own: Cards, other: Cards, stage: int) -> tuple[float, float, list[float]]:
        """An empty cell's part of the lead and of the certainty, and its bids for the peaks."""
        units = list(map(add, self._line(own, 0, stage), self._line(other, 1, stage)))
        sums = [n if n > 0 else 0.0 for n in map(add, units[: w.SUMS], w.row(w.BIAS + stage))]
        lead = sum(map(mul, sums, w.row(w.TO_LEAD + stage)))
        certainty = sum(map(mul, sums, w.row(w.TO_CERTAINTY + stage))) / 10
        return lead, certainty, units[w.SUMS : w.UNITS]

    def _embed_line(self, cards: Cards, side: int, stage: int) -> list[float]:
        """A line's units if it is open, and last its points for side 0."""
        sign, key, size = 1 - 2 * side, key_of(cards), len(cards)
        points = self._table.points(cards)
        if size == SIDE:
            return [sign * points]
        features = self._features(cards, key)
        units = list(w.row(w.BY_SHAPE + side * len(w.SHAPES) + _SHAPE_NUMBERS[key]))
        for row, feature in enumerate(features, w.BY_FEATURE + (side * SIDE + size) * w.FEATURES):
            if feature:
                units = [n + feature * weight for n, weight in zip(units, w.row(row), strict=True)]
        units[-1] += sign * (points + w.shape_mean(key) - small_points(key))
        units[-1] += sum(
            map(mul, features, w.row(w.POINTS_BY_FEATURE + (stage * 2 + side) * SIDE + size))
        )
        return units

    def _features(self, cards: Cards, key: int) -> tuple[float, ...]:
        """What the unseen cards, and the rules in force, mean for an open line."""
        starter, rules = self._table.starter, self._table.rules
        unseen, need = self._unseen.difference(cards), SIDE - len(cards)
        gain, upside = (
            2 * sum(map(mul, by_rank(unseen), gains)) / len(unseen) for gains in w.shape_gains(key)
        )
        flushes = 0
        for suit in flush_suits(without(cards, starter)) if cards else ():
            points = plain_flush(SIDE, PLAIN_LINE)
            if starter in cards:
                points = hand_flush(HAND_SIZE, suit == starter.suit.value, False, rules)
            flushes += points * comb(sum([card.index % len(Suit) == suit for card in unseen]), need)
        knobs = knobs_points(rules) if starter in cards and starter._knobs in unseen else 0
        promise = (w.shape_mean(key) - small_points(key) - need) / 2
        return 1.0, promise, gain, upside, flushes / comb(len(unseen), need), knobs
