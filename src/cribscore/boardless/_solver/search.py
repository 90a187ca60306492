"""Looking ahead from the model's estimates, for the best chance to win."""

from collections.abc import Iterable

from cribscore._cards.card import Card
from cribscore._scoring.rules import one_suit
from cribscore.boardless._lines import without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._solver.model import Model
from cribscore.boardless._solver.table import Crossing, Position, Table

_CLOSE = 0.02  # moves whose estimated chance is this far below the best are not searched
_CANDIDATES = 3
_DEPTHS = {4: 2, 5: 2}  # cards to look ahead, by empty cells; otherwise 1


class Search:
    """Expectimax over the model's few best moves."""

    def __init__(self, table: Table) -> None:
        self._table, self._model = table, Model(table)

    def best(self, crossings: Iterable[Crossing]) -> Crossing:
        """Where to lay the table's card: of equal crossings, the first."""
        table = self._table
        moves = self._shortlist(table.position, table.card, crossings, _CANDIDATES)
        if len(moves) == 1:
            return moves[0][1]
        return max([crossing for _, crossing, _ in moves], key=self.chance)

    def chance(self, crossing: Crossing) -> float:
        """The mover's chance to win after laying the table's card on a crossing."""
        table = self._table
        depth = _DEPTHS.get(len(table.position.empty), 1)
        return self._chance(table.position.after(crossing, table.card), table.unseen, depth)

    def _shortlist(
        self, at: Position, card: Card, crossings: Iterable[Crossing], most: int
    ) -> list[tuple[float, Crossing, Position]]:
        moves = []
        for crossing in crossings:
            after = at.after(crossing, card)
            moves.append((self._model.estimate(after).chance, crossing, after))
        moves.sort(key=lambda move: -move[0])
        return [move for move in moves[:most] if move[0] >= moves[0][0] - _CLOSE]

    def _chance(self, at: Position, unseen: tuple[Card, ...], depth: int) -> float:
        """The chance of the player who has just moved. Replies are not held to `touching`."""
        total, choices = 0.0, at.choices()
        for card, *alike in self._kinds(at, unseen):
            replies = self._shortlist(at, card, choices, 2)
            best = replies[0][0]
            if depth > 1:
                rest = tuple([other for other in unseen if other is not card])
                best = max(self._chance(after, rest, depth - 1) for _, _, after in replies)
            total += (1 + len(alike)) * (1 - best)
        return total / len(unseen)

    def _kinds(self, at: Position, unseen: tuple[Card, ...]) -> Iterable[list[Card]]:
        """The unseen cards by rank, with knobs and the suits of likely flushes set apart."""
        starter = self._table.starter
        likely = set()
        for line in (*at.own, *at.other):
            suited = without(line, starter) if self._table.rules.four_card_flush else line
            if SIDE - 2 <= len(line) < SIDE and one_suit(suited):
                likely.add(suited[0].suit)
        kinds: dict[object, list[Card]] = {}
        for card in unseen:
            special = card is starter._knobs or card.suit in likely
            kinds.setdefault(card if special else card.rank, []).append(card)
        return kinds.values()
