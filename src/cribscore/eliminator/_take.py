"""The move of Cribb Eliminator, and which moves rows of given lengths allow."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, total_ordering
from itertools import product

from cribscore._cards.hand import HAND_SIZE, read_items
from cribscore._cards.notation import check_text
from cribscore._checks import check_int
from cribscore._errors import CribError, NotationError, show
from cribscore._frozen import Written
from cribscore._naming import public
from cribscore.eliminator._rules import ROWS

SPLITS = tuple(c for c in product(range(HAND_SIZE + 1), repeat=ROWS) if sum(c) == HAND_SIZE)


@public("cribscore.eliminator")
@total_ordering
class Take(Written):
    """How many cards to take from each row, and the row whose uncovered card is then the starter.

    Takes sort by their counts, then by the starter's row.

    Attributes:
        counts: Four numbers that sum to 4, one for each row.
        starter_row: From 0 to 3, or None in turn 13, when the starter is drawn.

    Raises:
        CribError: If the counts or the row are not such numbers.

    >>> print(Take((1, 1, 2, 0), 3), Take((0, 0, 3, 1), None))
    1120/3 0031
    """

    __slots__ = ("_order", "counts", "starter_row")
    __match_args__ = ("counts", "starter_row")

    counts: tuple[int, ...]
    starter_row: int | None
    _order: int

    def __new__(cls, counts: Iterable[int], starter_row: int | None) -> Take:
        items = read_items(counts, "counts", "four whole numbers")
        split = tuple(check_int("a row's count", count, 0, HAND_SIZE) for count in items)
        if split not in SPLITS:
            raise CribError(f"a take is four counts, one a row, that sum to 4, not {show(split)}")
        if starter_row is not None:
            starter_row = check_int("starter_row", starter_row, 0, ROWS - 1)
        return TAKES[split, starter_row]

    @classmethod
    def parse(cls, text: str) -> Take:
        """Read a take such as "1120/3", or "0031" in turn 13.

        Raises:
            NotationError: If the text does not have that form.
            CribError: If the counts do not sum to 4, or there is no such row.

        >>> Take.parse("1120/3")
        Take((1, 1, 2, 0), 3)
        """
        found = re.fullmatch(r"(\d{4})(?:/(\d))?", "".join(check_text(text).split()))
        if not found:
            raise NotationError(
                f"{show(text)} is not a take",
                text,
                cure="write the four rows' counts, then the starter's row, like 1120/3",
            )
        return cls(map(int, found[1]), None if found[2] is None else int(found[2]))

    def __lt__(self, other: Take) -> bool:
        return self._order < other._order if isinstance(other, Take) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Take, (self.counts, self.starter_row)

    def __str__(self) -> str:
        counts = "".join(map(str, self.counts))
        return counts if self.starter_row is None else f"{counts}/{self.starter_row}"

    def __repr__(self) -> str:
        return f"Take({self.counts}, {self.starter_row})"


def _make_take(order: int, counts: tuple[int, ...], starter_row: int | None) -> Take:
    take = object.__new__(Take)
    take._fill(counts=counts, starter_row=starter_row, _order=order)
    return take


# One object for each take, so that comparing and hashing moves runs no Python code.
TAKES: dict[tuple[tuple[int, ...], int | None], Take] = {
    key: _make_take(order, *key) for order, key in enumerate(product(SPLITS, (None, *range(ROWS))))
}


@cache  # bounded: a round has 9,604 sets of lengths
def legal_takes(*lengths: int) -> tuple[Take, ...]:
    """The takes that rows of these lengths allow, sorted."""
    # Cards below the fifth make no difference, so long rows share their tuples.
    deepest = HAND_SIZE + 1
    if max(lengths) > deepest:
        return legal_takes(*[min(length, deepest) for length in lengths])
    if sum(lengths) == HAND_SIZE:
        return (TAKES[lengths, None],)
    return tuple(
        TAKES[split, row]
        for split in SPLITS
        if all(map(int.__le__, split, lengths))
        for row in range(ROWS)
        if split[row] < lengths[row]
    )
