"""Looking ahead from the model's estimates, for the best chance to win."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from cribscore._cards.card import Card
from cribscore._scoring.rules import one_suit
from cribscore.boardless._cell import Cell
from cribscore.boardless._lines import without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.endgame import EXACT_CELLS, Endgame
from cribscore.boardless._solver.model import Model
from cribscore.boardless._solver.table import Crossing, Position, Table

CLOSE = 0.02  # moves whose estimated chance is this far below the best are not searched
_CANDIDATES = 3
_DEPTHS = {4: 2, 5: 2}  # cards to look ahead, by empty cells; otherwise 1
_GRAIN = 1e9  # estimates that agree to one part in this differ only by rounding


class Option(NamedTuple):
    """Cells that the model cannot tell apart, with its estimates and the crossing of the first."""

    chance: float
    lead: float
    crossing: Crossing
    cells: list[Cell]


class Search:
    """Expectimax over the model's few best moves.

    `estimates`, `chance` and `outcome` are the twins of the kernel's three functions.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.is_exact = table.empty_cells <= EXACT_CELLS
        self.depth = _DEPTHS.get(table.empty_cells, 1)

    def options(self) -> list[Option]:
        """The legal cells in groups, with the model's best first."""
        estimates = self.estimates()
        options: dict[tuple[int, int], Option] = {}
        for cell, crossing in self.table.crossings.items():
            lead, chance = estimates[crossing]
            key = round(chance * _GRAIN), round(lead * _GRAIN)
            if key in options:
                options[key].cells.append(cell)
            else:
                options[key] = Option(chance, lead, crossing, [cell])
        return sorted(options.values(), reverse=True)

    def best(self, options: list[Option]) -> Option:
        """Of the first few `options`, the one with the best `chance`."""
        close = [each for each in options[:_CANDIDATES] if each.chance >= options[0].chance - CLOSE]
        if len(close) == 1:
            return close[0]
        return max(close, key=lambda option: self.chance(option.crossing))

    def estimates(self) -> Mapping[Crossing, tuple[float, float]]:
        """The model's lead and chance for the mover, by where the table's card is laid."""
        at, card = self.table.position, self.table.card
        return {each: self._model.estimate(at.after(each, card)) for each in at.choices()}

    def chance(self, crossing: Crossing) -> float:
        """The mover's chance to win with the card on a crossing, over the next card or two."""
        table = self.table
        return self._chance(table.position.after(crossing, table.card), table.unseen, self.depth)

    def outcome(self, crossing: Crossing) -> tuple[float, float, float]:
        """The exact wins, leads and draws with the card on a crossing, if `is_exact`."""
        return self._endgame.outcome(crossing)

    @cached_property
    def _model(self) -> Model:
        return Model(self.table)

    @cached_property
    def _endgame(self) -> Endgame:
        return Endgame(self.table)

    def _replies(
        self, at: Position, card: Card, choices: list[Crossing]
    ) -> list[tuple[float, Position]]:
        """The model's best move with a card, and the second best if it is close."""
        positions = [at.after(crossing, card) for crossing in choices]
        moves = [(self._model.estimate(after)[1], after) for after in positions]
        moves.sort(key=lambda move: -move[0])
        return [move for move in moves[:2] if move[0] >= moves[0][0] - CLOSE]

    def _chance(self, at: Position, unseen: tuple[Card, ...], depth: int) -> float:
        """The chance of the player who has just moved. Replies are not held to `touching`."""
        total, choices = 0.0, at.choices()
        for card, *alike in self._kinds(at, unseen):
            replies = self._replies(at, card, choices)
            best = replies[0][0]
            if depth > 1:
                rest = tuple([other for other in unseen if other is not card])
                best = max(self._chance(after, rest, depth - 1) for _, after in replies)
            total += (1 + len(alike)) * (1 - best)
        return total / len(unseen)

    def _kinds(self, at: Position, unseen: tuple[Card, ...]) -> Iterable[list[Card]]:
        """The unseen cards by rank, with knobs and the suits of likely flushes set apart."""
        starter = self.table.starter
        likely = set()
        for line in (*at.own, *at.other):
            suited = without(line, starter) if self.table.rules.four_card_flush else line
            if SIDE - 2 <= len(line) < SIDE and one_suit(suited):
                likely.add(suited[0].suit)
        kinds: dict[object, list[Card]] = {}
        for card in unseen:
            special = card is starter._knobs or card.suit in likely
            kinds.setdefault(card if special else card.rank, []).append(card)
        return kinds.values()
