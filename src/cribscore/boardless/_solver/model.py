"""A learned estimate of what a position is worth. docs/experts/boardless.md describes it.

The kernel adds the same floats in the same order. So none goes through `sum`, which from Python
3.12 on makes up for rounding.
"""

from functools import cache
from math import comb, exp, tanh
from operator import add

from cribscore._cards.card import Rank
from cribscore._scoring.pool import by_rank, flush_suits
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import knobs_points
from cribscore._scoring.totals import key_of
from cribscore.boardless._lines import line_flush, without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver import weights as w
from cribscore.boardless._solver.table import Cards, Position, Table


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

    def estimate(self, at: Position) -> tuple[float, float]:
        """The expected final lead and the chance to win of the player who has just moved.

        The position has empty cells.
        """
        own, other, empty = at
        stage = SIDE * SIDE - len(empty)
        line, cell, (heads, base_lead, base_certainty) = self._line, self._cell, self._heads(stage)
        lead = certainty = peak_lead = peak_certainty = 0.0
        bids = []
        for a, b in empty:
            cell_lead, cell_certainty, peaks = cell(other[b], own[a], stage)
            lead += cell_lead
            certainty += cell_certainty
            bids.append(peaks)
        for peak, (to_lead, to_certainty) in zip(map(max, bids[0], *bids), heads, strict=True):
            peak_lead += peak * to_lead
            peak_certainty += peak * to_certainty
        deals = 1 if stage % 2 else -1
        lead = lead + (peak_lead + base_lead) + deals * self._table.starter_jack
        for side, lines in enumerate((other, own)):
            points = 0.0
            for cards in lines:
                points += line(cards, side, stage)[-1]
            lead += points
        certainty += peak_certainty + base_certainty
        odds = (lead + deals / 2) * exp(certainty)  # the dealer wins a tie
        return lead, (1 + tanh(odds / 2)) / 2

    def _weigh_heads(self, stage: int) -> tuple[list[tuple[float, float]], float, float]:
        """What each peak adds to the lead and to the log of certainty, and the constant of each."""
        ranks = [3 * count / len(self._unseen) for count in by_rank(self._unseen)]
        shares = [*ranks, *ranks, *[0.25] * (w.PEAKS - 2 * len(Rank))]
        lead, certainty = (w.row(first + stage)[w.SUMS :] for first in (w.TO_LEAD, w.TO_CERTAINTY))
        heads = [(share * lead[n], share * certainty[n] / 10) for n, share in enumerate(shares)]
        return heads, lead[-1], certainty[-1]

    def _embed_cell(self, own: Cards, other: Cards, stage: int) -> tuple[float, float, list[float]]:
        """An empty cell's part of the lead and of the certainty, and its bids for the peaks."""
        units = list(map(add, self._line(own, 0, stage), self._line(other, 1, stage)))
        lead = certainty = 0.0
        for unit, (bias, to_lead, to_certainty) in zip(units, _sum_weights(stage), strict=False):
            unit += bias
            if unit > 0.0:
                lead += unit * to_lead
                certainty += unit * to_certainty
        return lead, certainty / 10, units[w.SUMS : w.UNITS]

    def _embed_line(self, cards: Cards, side: int, stage: int) -> list[float]:
        """A line's units if it is open, and last its points for side 0."""
        sign, key, size = 1 - 2 * side, key_of(cards), len(cards)
        points = self._table.points(cards)
        if size == SIDE:
            return [sign * points]
        features = self._features(cards, key)
        units = list(w.row(w.BY_SHAPE + side * len(w.SHAPES) + w.SHAPE_NUMBERS[key]))
        for row, feature in enumerate(features, w.BY_FEATURE + (side * SIDE + size) * w.FEATURES):
            if feature:
                units = [n + feature * weight for n, weight in zip(units, w.row(row), strict=True)]
        units[-1] += sign * (points + w.shape_mean(key) - small_points(key))
        units[-1] += w.dot(features, w.row(w.POINTS_BY_FEATURE + (stage * 2 + side) * SIDE + size))
        return units

    def _features(self, cards: Cards, key: int) -> tuple[float, ...]:
        """What the unseen cards, and the rules in force, mean for an open line."""
        starter, rules = self._table.starter, self._table.rules
        unseen, need = self._unseen.difference(cards), SIDE - len(cards)
        ranks, held = by_rank(unseen), starter if starter in cards else None
        gain, upside = [2 * w.dot(ranks, gains) / len(unseen) for gains in w.shape_gains(key)]
        flushes = 0
        for suit in flush_suits(without(cards, starter)) if cards else ():
            ways = comb(sum([card.index % 4 == suit for card in unseen]), need)
            flushes += line_flush(suit, held, rules) * ways
        knobs = knobs_points(rules) if held and starter._knobs in unseen else 0
        promise = (w.shape_mean(key) - small_points(key) - need) / 2
        return 1.0, promise, gain, upside, flushes / comb(len(unseen), need), knobs


@cache  # bounded by STAGES
def _sum_weights(stage: int) -> list[tuple[float, ...]]:
    """Each summed unit's bias, and its weights in the lead and in the certainty."""
    rows = [w.row(first + stage)[: w.SUMS] for first in (w.BIAS, w.TO_LEAD, w.TO_CERTAINTY)]
    return list(zip(*rows, strict=True))
