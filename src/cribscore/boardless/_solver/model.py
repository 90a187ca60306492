"""A learned estimate of what a position is worth: the final lead, and the chance to win.

Each unfinished line is described by learned numbers for its ranks, which are adjusted for the
unseen cards, the chance of a flush, and knobs. The weights were learned under the default rules.
Other scoring rules reach the model through the lines' points and flush chances.

The kernel adds the same floats in the same order. So none goes through `sum`, which from Python
3.12 on makes up for rounding.
"""

from functools import cache
from math import comb, exp, tanh
from operator import add

from cribscore._cards.card import Rank, Suit
from cribscore._scoring.pool import by_rank, flush_suits
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import knobs_points
from cribscore._scoring.totals import key_of
from cribscore.boardless._counting import line_flush, without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver import weights as w
from cribscore.boardless._solver.table import Cards, Square, Table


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
        self._ranks = by_rank(table.unseen)
        self._suits = [[card.suit for card in table.unseen].count(suit) for suit in Suit]
        self._line, self._cell = cache(self._embed_line), cache(self._embed_cell)
        self._heads = cache(self._weigh_heads)

    def estimate(self, at: Square) -> tuple[float, float]:
        """The expected final lead and the chance to win of the player who has just moved.

        The position has empty cells.
        """
        own, other, empty = at
        stage = SIDE * SIDE - len(empty)
        line, cell = self._line, self._cell
        heads, base_lead, base_certainty = self._heads(stage)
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
        ranks = [3 * count / len(self._unseen) for count in self._ranks]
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
        """A line's units, followed by its points for side 0. A full line has only the points."""
        sign, key, size = 1 - 2 * side, key_of(cards), len(cards)
        points = self._table.points(cards)
        if size == SIDE:
            return [sign * points]
        promise, by_shape, (by_gain, by_upside, by_flush, by_knobs) = _embed_shape(key, side, size)
        gain, upside, flush, knobs = features = self._features(cards, key)
        weights = zip(by_shape, by_gain, by_upside, strict=True)
        units = [n + gain * a + upside * b for n, a, b in weights]
        for feature, row in ((flush, by_flush), (knobs, by_knobs)):
            if feature:
                units = [n + feature * weight for n, weight in zip(units, row, strict=True)]
        units[-1] += sign * (points + w.shape_mean(key) - small_points(key))
        to_points = w.row(w.POINTS_BY_FEATURE + (stage * 2 + side) * SIDE + size)
        units[-1] += w.dot((1.0, promise, *features), to_points)
        return units

    def _features(self, cards: Cards, key: int) -> tuple[float, float, float, float]:
        """What the unseen cards, and the rules in force, mean for an open line."""
        starter, rules = self._table.starter, self._table.rules
        ranks, suits = self._ranks.copy(), self._suits.copy()
        unseen = len(self._unseen)
        for card in self._unseen.intersection(cards):
            ranks[card.index // 4] -= 1
            suits[card.index % 4] -= 1
            unseen -= 1
        gain, upside = [2 * w.dot(ranks, gains) / unseen for gains in w.shape_gains(key)]
        held = starter if starter in cards else None
        flushes, need = 0, SIDE - len(cards)
        for suit in flush_suits(without(cards, starter)) if cards else ():
            flushes += line_flush(suit, held, rules) * comb(suits[suit], need)
        jack = starter._knobs
        knobs = knobs_points(rules) if held and jack in self._unseen and jack not in cards else 0
        return gain, upside, flushes / comb(unseen, need), knobs


@cache  # bounded: twice SHAPES
def _embed_shape(key: int, side: int, size: int) -> tuple[float, list[float], list[list[float]]]:
    """The part of an open line's units that its ranks alone decide.

    The first two features are a constant and the promise, which is how far the line's mean lies
    above its present points. Returns the promise, the units with those two features added, and
    the rows of weights for the other four.
    """
    promise = (w.shape_mean(key) - small_points(key) - (SIDE - size)) / 2
    first = w.BY_FEATURE + (side * SIDE + size) * w.FEATURES
    constant, by_promise, *others = map(w.row, range(first, first + w.FEATURES))
    own = w.rows(w.BY_SHAPE + side * len(w.SHAPES) + w.SHAPE_NUMBERS[key], 1)
    weights = zip(own, constant, by_promise, strict=True)
    return promise, [n + a + promise * b for n, a, b in weights], others


@cache  # bounded by STAGES
def _sum_weights(stage: int) -> list[tuple[float, ...]]:
    """Each summed unit's bias, and its weights in the lead and in the certainty."""
    rows = [w.row(first + stage)[: w.SUMS] for first in (w.BIAS, w.TO_LEAD, w.TO_CERTAINTY)]
    return list(zip(*rows, strict=True))
