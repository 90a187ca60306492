"""The move of Cribb Eliminator: which takes the rows allow, and the record of one made."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, total_ordering
from itertools import groupby, product
from operator import attrgetter
from typing import Any

from cribscore._base.checks import check_int
from cribscore._base.frozen import Written
from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, Hand, read_items, spell
from cribscore._cards.notation import check_text
from cribscore._errors import CribError, IllegalMoveError, NotationError, plural, quoted
from cribscore._scoring.rules import Rules
from cribscore._scoring.score import Score
from cribscore._scoring.totals import hand_points
from cribscore.eliminator._rows import Rows, turns_left
from cribscore.eliminator._rules import ROWS

# The 35 ways to share four cards among the rows, such as (1, 1, 2, 0).
SPLITS = tuple(
    split for split in product(range(HAND_SIZE + 1), repeat=ROWS) if sum(split) == HAND_SIZE
)

_DRAWN_STARTER = "in turn 13 the starter is drawn from the discards", "name none"


@public("cribscore.eliminator")
@total_ordering
class Take(Written):
    """A move in Cribb Eliminator: how many cards to take from each row, and which is the starter.

    `Take((1, 1, 2, 0), 3)`, written "1120/3", takes one card from row 0, one from row 1 and two
    from row 2. Its starter is the card that is then uncovered in row 3.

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

    def __new__(cls, counts: Iterable[int], starter_row: int | None) -> "Take":
        items = read_items(counts, "counts", "four whole numbers")
        split = tuple(check_int("a row's count", count, 0, HAND_SIZE) for count in items)
        if split not in SPLITS:
            raise CribError(f"a take is four counts, one a row, that sum to 4, not {quoted(split)}")
        if starter_row is not None:
            starter_row = check_int("starter_row", starter_row, 0, ROWS - 1)
        return TAKES[split, starter_row]

    @classmethod
    def parse(cls, text: str) -> "Take":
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
                f"{quoted(text)} is not a take",
                text,
                cure="write the four rows' counts, then the starter's row, like 1120/3",
            )
        return cls(map(int, found[1]), None if found[2] is None else int(found[2]))

    def __lt__(self, other: "Take") -> bool:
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


def best_starters(rows: Rows, takes: Iterable[Take], rules: Rules) -> tuple[Take, ...]:
    """Of the takes that have the same counts, the first that scores most. Each has a starter."""
    a, b, c, d = from_the_end = [row[::-1] for row in rows]
    best = []
    for counts, alike in groupby(takes, attrgetter("counts")):
        hand, most = a[: counts[0]] + b[: counts[1]] + c[: counts[2]] + d[: counts[3]], -1
        for take in alike:
            row = take.starter_row
            assert row is not None
            points = hand_points(hand, from_the_end[row][counts[row]], False, True, rules)
            if points > most:
                chosen, most = take, points
        best.append(chosen)
    return tuple(best)


def on_offer(rows: Rows, taken: Sequence[Card]) -> tuple[Card, ...]:
    """The uncovered cards once `taken` are gone, if those can be taken in some order."""
    if len(taken) > HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(taken)}")
    for card in taken:
        _uncovered_row(rows, card, taken)
    left = [[card for card in row if card not in taken] for row in rows]
    return tuple(row[-1] for row in left if row)


def take_of(rows: Rows, hand: Hand) -> Take:
    """The take that gives this hand."""
    if len(hand) != HAND_SIZE:
        raise IllegalMoveError(f"a turn takes 4 cards, not {len(hand)}")
    starters = on_offer(rows, hand.cards)
    split = tuple(sum(card in hand.cards for card in row) for row in rows)
    if hand.starter is None:
        if starters:
            raise IllegalMoveError(
                "the take needs a starter", cure=f"name one of {spell(starters)}"
            )
        return TAKES[split, None]
    if not starters:
        raise IllegalMoveError(_DRAWN_STARTER[0], cure=_DRAWN_STARTER[1])
    return TAKES[split, _uncovered_row(rows, hand.starter, hand.cards)]


def obstacle(rows: Rows, move: Take) -> tuple[str, str]:
    """The rule that forbids an illegal take, and the cure."""
    for number, (row, count) in enumerate(zip(rows, move.counts, strict=True)):
        if count > len(row):
            held = plural(len(row), "card")
            return f"row {number} has {held}, so {move} cannot take {count}", ""
    if move.starter_row is None:
        return f"{move} needs a starter's row", "only in turn 13 is it drawn"
    if turns_left(rows) == 1:
        return _DRAWN_STARTER
    return f"row {move.starter_row} is empty after {move}", "the starter is an uncovered card"


def _uncovered_row(rows: Rows, card: Card, taken: Sequence[Card]) -> int:
    """The row of a card that nothing covers once `taken` are gone."""
    for number, row in enumerate(rows):
        if card in row:
            above = [other for other in row[row.index(card) + 1 :] if other not in taken]
            if above:
                raise IllegalMoveError(
                    f"{card} is covered by {above[0]}",
                    cure="only the end card of a row is uncovered",
                )
            return number
    raise IllegalMoveError(f"{card} is not in the rows", cure="name a card that is on the table")


@public("cribscore.eliminator")
@dataclass(frozen=True)
class Turn:
    """A hand that has been counted, as `EliminatorState.last_turn` gives it.

    Attributes:
        player: The seat that counted.
        hand: The four cards taken, with their starter.
        score: Their points, itemised.

    >>> from cribscore.eliminator import EliminatorState
    >>> turn = EliminatorState.from_rows("5S JS / 2C 5C / 9H 5D / KD 5H").play("1111/0").last_turn
    >>> print(turn.player, turn.hand, turn.score.total)
    0 5C 5D 5H JS | 5S 29
    """

    player: int
    hand: Hand
    score: Score

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)
