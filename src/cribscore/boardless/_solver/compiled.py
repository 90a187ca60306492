"""The search with its loops in the kernel, and the tables that the kernel is handed."""

from array import array
from collections.abc import Mapping
from functools import cache

from cribscore._cards.card import Card, Suit
from cribscore._kernel import compiled, native
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules, knobs_points
from cribscore.boardless._lines import line_flush
from cribscore.boardless._solver import weights as w
from cribscore.boardless._solver.search import CLOSE, Search
from cribscore.boardless._solver.table import Crossing, Table


class CompiledSearch(Search):
    """The same numbers as `Search`, to the last bit."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        rules = _rules(table.starter, table.starter_jack, table.rules)
        self.packed = *_model(), rules, table.grid, bytes([table.card.index])

    def estimates(self) -> Mapping[Crossing, tuple[float, float]]:
        return native.boardless_estimates(self.packed)

    def chance(self, crossing: Crossing) -> float:
        return native.boardless_chance(self.packed, *crossing, self.depth, CLOSE)

    def outcome(self, crossing: Crossing) -> tuple[float, float, float]:
        return native.boardless_outcome(self.packed, *crossing)


def search_of(table: Table) -> Search:
    """The fastest search that we have."""
    return CompiledSearch(table) if compiled else Search(table)


@cache
def _model() -> tuple[bytes, bytes, bytes]:
    """The weights; the facts about each shape; and what a card of each rank makes of it.

    That is another shape, or for a full line its rank points.
    """
    facts, grown = array("d"), array("H")
    for key in w.SHAPES:
        gains, upsides = w.shape_gains(key)
        facts.extend([small_points(key), w.shape_mean(key), *gains, *upsides])
        grown.extend([w.SHAPE_NUMBERS.get(more, small_points(more)) for more in w.shape_grown(key)])
    return array("d", w.rows(0, w.ROWS)).tobytes(), facts.tobytes(), grown.tobytes()


@cache  # bounded: 52 starters under 8 rules
def _rules(starter: Card, starter_jack: int, rules: Rules) -> bytes:
    flushes = [
        line_flush(suit, held, rules) for held in (None, starter) for suit in range(len(Suit))
    ]
    knobs = starter._knobs.index, knobs_points(rules)
    return bytes([starter.index, *knobs, starter_jack, rules.four_card_flush, *flushes])
