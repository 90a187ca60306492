"""Looking ahead for the best chance to win: by the model, and exactly in the last few cells.

The expert takes the model's best few moves. For each, it tries every card that could come next, and
lays that card where the model likes it most. It plays the move whose average chance is best. With
four or five cells empty it looks two cards ahead, and tries up to two cells for the first.

Until the last cells, one card stands for all of its rank, but for knobs and the suits of likely
flushes. Under `touching`, a reply is assumed to reach any cell.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from cribscore._cards.card import Card
from cribscore._scoring.rules import one_suit
from cribscore.boardless._counting import without
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.model import Model
from cribscore.boardless._solver.table import Cards, Crossing, Square, Table, grid_in_one_order
from cribscore.boardless._state import BoardlessState

EXACT_CELLS = 3  # with this many empty or fewer, `Endgame` tries every card and every move
CLOSE = 0.02  # moves whose estimated chance is this far below the best are not searched
_CANDIDATES = 3  # the most moves that the expert searches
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

    `estimates`, `chance` and `outcome` each have a twin in the kernel.
    """

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.is_exact = decision.empty_cells <= EXACT_CELLS
        self.depth = _DEPTHS.get(decision.empty_cells, 1)

    def options(self) -> list[Option]:
        """The legal cells in groups, with the model's best first."""
        estimates = self.estimates()
        options: dict[tuple[int, int], Option] = {}
        for cell, crossing in self.decision.crossings.items():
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
        """The model's lead and chance for the mover, by where the decision's card is laid."""
        at, card = self.decision.square, self.decision.card
        return {each: self._model.estimate(at.after(each, card)) for each in at.choices()}

    def chance(self, crossing: Crossing) -> float:
        """The mover's chance to win with the card on a crossing, over the next card or two."""
        decision = self.decision
        return self._chance(
            decision.square.after(crossing, decision.card), decision.unseen, self.depth
        )

    def outcome(self, crossing: Crossing) -> tuple[float, float, float]:
        """The exact wins, leads and draws with the card on a crossing, if `is_exact`."""
        return self._endgame.outcome(crossing, self.decision.card)

    @cached_property
    def _model(self) -> Model:
        return Model(self.decision)

    @cached_property
    def _endgame(self) -> "Endgame":
        return Endgame(self.decision)

    def _replies(
        self, at: Square, card: Card, choices: list[Crossing]
    ) -> list[tuple[float, Square]]:
        """The model's best move with a card, and the second best if it is close."""
        positions = [at.after(crossing, card) for crossing in choices]
        moves = [(self._model.estimate(after)[1], after) for after in positions]
        moves.sort(key=lambda move: -move[0])
        return [move for move in moves[:2] if move[0] >= moves[0][0] - CLOSE]

    def _chance(self, at: Square, unseen: tuple[Card, ...], depth: int) -> float:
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

    def _kinds(self, at: Square, unseen: tuple[Card, ...]) -> Iterable[list[Card]]:
        """The unseen cards by rank, with knobs and the suits of likely flushes set apart."""
        starter = self.decision.starter
        likely = set()
        for line in (*at.own, *at.other):
            suited = without(line, starter) if self.decision.rules.four_card_flush else line
            if SIDE - 2 <= len(line) < SIDE and one_suit(suited):
                likely.add(suited[0].suit)
        kinds: dict[object, list[Card]] = {}
        for card in unseen:
            special = card is starter._knobs or card.suit in likely
            kinds.setdefault(card if special else card.rank, []).append(card)
        return kinds.values()


def before_draw(state: BoardlessState, by_rows: bool) -> float:
    """The chance of the player who has just moved, with no looking ahead but in the last cells.

    `by_rows` says whether the other player, who is about to draw, owns the rows.
    """
    table = Table(state, grid_in_one_order(state, by_rows))
    if table.empty_cells < EXACT_CELLS:
        losses, _, draws = Endgame(table).before_draw()
        return (draws - losses) / draws
    return Model(table).estimate(table.square)[1]


class FinalSums(NamedTuple):
    """The mover's final leads and wins, each summed over all `draws` of the cards to come."""

    wins: int
    leads: int
    draws: int


class Endgame:
    """Expectimax in whole numbers, so that equal moves tie exactly."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._completions = cache(self._complete)

    def outcome(self, crossing: Crossing, card: Card) -> FinalSums:
        """The outcome of laying a card on a crossing."""
        return self._laid(self._table.square, crossing, card, frozenset(self._table.unseen))

    def before_draw(self) -> FinalSums:
        """The outcome for the player who is about to draw a card and lay it."""
        return self._to_draw(self._table.square, frozenset(self._table.unseen))

    def _laid(
        self, at: Square, crossing: Crossing, card: Card, unseen: frozenset[Card]
    ) -> FinalSums:
        """The mover's outcome, which is the opposite of the next player's."""
        wins, leads, draws = self._to_draw(at.after(crossing, card), unseen)
        return FinalSums(draws - wins, -leads, draws)

    def _to_draw(self, at: Square, unseen: frozenset[Card]) -> FinalSums:
        """The outcome for the player who is about to draw a card and lay it."""
        if len(at.empty) <= 1:
            return self._last(at, unseen)
        wins = leads = draws = 0
        for card in unseen:
            replies = [self._laid(at, crossing, card, unseen - {card}) for crossing in at.empty]
            wins += max(reply.wins for reply in replies)
            leads += max(reply.leads for reply in replies)
            draws += replies[0].draws
        return FinalSums(wins, leads, draws)

    def _last(self, at: Square, unseen: frozenset[Card]) -> FinalSums:
        """`_to_draw` when no choice is left.

        With one cell empty the dealer is to move, and so has the starter jack and wins a tie.
        With none, the outcome is the other player's.
        """
        points, jack = self._table.points, self._table.starter_jack
        lead = sum(map(points, at.own)) - sum(map(points, at.other))
        if not at.empty:
            return FinalSums(int(lead > jack), lead - jack, 1)
        ((a, b),) = at.empty
        own, other = self._completions(at.own[a]), self._completions(at.other[b])
        leads = [lead + jack + own[card] - other[card] for card in unseen]
        return FinalSums(sum([lead >= 0 for lead in leads]), sum(leads), len(leads))

    def _complete(self, line: Cards) -> dict[Card, int]:
        """What each card would add to a line."""
        points = self._table.points
        cards = [card for card in self._table.unseen if card not in line]
        return {card: points((*line, card)) - points(line) for card in cards}
