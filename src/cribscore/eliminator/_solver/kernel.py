"""The solver's passes in the compiled kernel: its tables, and how to read its results."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import TypeAlias

from cribscore._cards.card import DECK, RANK_KEYS, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._kernel import compiled, native
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules
from cribscore.eliminator._rows import Rows
from cribscore.eliminator._rules import MOST_IN_A_TURN
from cribscore.eliminator._solver.layout import POSITIONS, SLOTS, suit_bonus
from cribscore.eliminator._solver.passes import Margins, Passes

_KEPT = 2 * SLOTS  # the race's results have room for an even level and an odd one

# A card's mark has a bit for its suit, and above those a bit for each jack that it is not. The AND
# of a hand's marks tells a flush and the jacks held: 2H 4H 8H JH leaves 1011 0100.
_MARKS = bytes(0xF0 ^ (0x11 if card.rank is Rank.JACK else 1) << card.suit.value for card in DECK)


class KernelPasses:
    """As `Passes`. A pass of the race is quick enough to make again for each move."""

    def __init__(self, rows: Rows, rules: Rules, players: int) -> None:
        a, b, c, d = (bytes([card.index for card in row]) for row in rows)
        self._layout, self.most = native.eliminator_layout(a, b, c, d, *tables(rules))
        self.players = players
        self._sure = 0, memoryview(b"")  # the position of the latest pass, and its result

    def margins(self) -> Margins:
        """As `Passes.margins`."""
        values = memoryview(native.eliminator_margins(self._layout, self.players)).cast("i")
        *leads, follows = (values[at : at + POSITIONS] for at in range(0, len(values), POSITIONS))
        return Margins(leads, follows)

    def sure(self, here: int, last: int) -> Callable[[int], int]:
        """As `Passes.sure`. One pass serves every `last`."""
        made_for, values = self._sure
        if made_for != here:
            values = memoryview(native.eliminator_sure(self._layout, here, self.players)).cast("h")
            self._sure = here, values
        size = len(values) // _KEPT
        return lambda position: values[position % _KEPT * size + last]

    def wins(self, here: int, last: int, height: int, width: int) -> Callable[..., bool]:
        """As `Passes.wins`."""
        edges = native.eliminator_wins(self._layout, here, last, width)
        size = len(edges) // _KEPT
        # For each position and each need of the opponent's, `edges` has the highest need that wins.
        return lambda at, need, other: need <= edges[at % _KEPT * size + MOST_IN_A_TURN + other]


AnyPasses: TypeAlias = Passes | KernelPasses


def passes_of(rows: Rows, rules: Rules, players: int) -> AnyPasses:
    """The fastest passes that we have."""
    return KernelPasses(rows, rules, players) if compiled else Passes(rows, rules, players)


def tables(rules: Rules) -> tuple[bytes, bytes, bytes]:
    """All that the kernel knows of scoring. Each line of points ends in a 0, for an empty row."""
    return _MARKS, _by_ranks(), _by_marks(rules)


@cache
def _by_ranks() -> bytes:
    """Rank points, by four ranks in any order and the starter's."""
    keys = list(map(sum, product(RANK_KEYS, repeat=HAND_SIZE)))
    lines = {
        key: bytes([small_points(key + s) if key != HAND_SIZE * s else 0 for s in RANK_KEYS] + [0])
        for key in set(keys)
    }
    return b"".join(map(lines.__getitem__, keys))


@cache  # bounded: 8 rule settings
def _by_marks(rules: Rules) -> bytes:
    """The other points, by a hand's marks and the starter."""
    lines = [bytes(len(DECK) + 1)] * 256
    for jacks, flush in product(range(16), [None, *Suit]):
        marks = (jacks ^ 15) << 4 | (0 if flush is None else 1 << flush.value)
        lines[marks] = bytes([suit_bonus(jacks, flush, card, rules) for card in DECK] + [0])
    return b"".join(lines)
