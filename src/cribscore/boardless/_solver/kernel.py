"""The search with its loops in the kernel, and the tables that the kernel is handed."""

from array import array
from collections.abc import Mapping
from functools import cache

from cribscore._cards.card import Card, Suit
from cribscore._kernel import compiled, native
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules, knobs_points, starter_jack_points
from cribscore.boardless._counting import line_flush
from cribscore.boardless._solver import weights as w
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.search import CLOSE, Search, before_draw
from cribscore.boardless._solver.table import Crossing
from cribscore.boardless._state import BoardlessState, cells_of


class KernelSearch(Search):
    """The same numbers as `Search`, to the last bit."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        tables = _tables(decision.starter, decision.rules)
        self.packed = *tables, decision.grid, bytes([decision.card.index])

    def estimates(self) -> Mapping[Crossing, tuple[float, float]]:
        return native.boardless_estimates(self.packed)

    def chance(self, crossing: Crossing) -> float:
        return native.boardless_chance(self.packed, *crossing, self.depth, CLOSE)

    def outcome(self, crossing: Crossing) -> tuple[float, float, float]:
        return native.boardless_outcome(self.packed, *crossing)


def search_of(decision: Decision) -> Search:
    """The fastest search that we have."""
    return KernelSearch(decision) if compiled else Search(decision)


def chance_before_draw(state: BoardlessState, by_rows: bool) -> float:
    """`before_draw`, by the fastest way that we have."""
    if not compiled:
        return before_draw(state, by_rows)
    tables = _tables(state.starter, state.rules.scoring)
    return native.boardless_before_draw(tables, cells_of(state), by_rows)


@cache  # bounded: 52 starters under 8 rules
def _tables(starter: Card, rules: Rules) -> tuple[bytes, ...]:
    return *_model(), _rules(starter, rules)


@cache
def _model() -> tuple[bytes, bytes, bytes]:
    """Three tables: the weights, the facts about each shape, and how each shape grows.

    The last has an entry for each shape and each rank added to it. That is the number of the new
    shape or, if the card fills the line, the line's rank points.
    """
    facts, grown = array("d"), array("H")
    for key in w.SHAPES:
        gains, upsides = w.shape_gains(key)
        facts.extend([small_points(key), w.shape_mean(key), *gains, *upsides])
        grown.extend([w.SHAPE_NUMBERS.get(more, small_points(more)) for more in w.shape_grown(key)])
    return array("d", w.rows(0, w.ROWS)).tobytes(), facts.tobytes(), grown.tobytes()


def _rules(starter: Card, rules: Rules) -> bytes:
    """What suits and jacks score with this starter, in the order that the kernel reads."""
    flushes = [
        line_flush(suit, held, rules) for held in (None, starter) for suit in range(len(Suit))
    ]
    knobs = starter._knobs.index, knobs_points(rules)
    starter_jack = starter_jack_points(starter.rank, False, True, rules)
    return bytes([starter.index, *knobs, starter_jack, rules.four_card_flush, *flushes])
