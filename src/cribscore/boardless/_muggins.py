"""Muggins: players count their own lines, and lose what they overlook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from cribscore._checks import check_int
from cribscore._errors import CribError, wrong_type
from cribscore._naming import public
from cribscore.boardless._rules import SIDE

MOST_POINTS = 999  # far above any line, so that only nonsense is refused


@public("cribscore.boardless")
@dataclass(frozen=True, init=False)
class Muggins:
    """What both players said at the count: five numbers each, in the order of `lines`.

    `BoardlessState.settle` decides a finished game by it.

    Attributes:
        claims: By seat, what that player counts in each own line.
        calls: By seat, what that player says was overlooked in each of the other's lines.

    Raises:
        CribError: Unless each holds five numbers from 0 to 999 for each of the two players.

    >>> Muggins([[2, 0, 8, 4, 6], [7, 2, 2, 0, 12]], [[0, 2, 0, 0, 0], [0] * 5]).calls[0]
    (0, 2, 0, 0, 0)
    """

    claims: tuple[tuple[int, ...], ...]
    calls: tuple[tuple[int, ...], ...]

    def __init__(self, claims: Iterable[Iterable[int]], calls: Iterable[Iterable[int]]) -> None:
        object.__setattr__(self, "claims", _read("claims", claims))
        object.__setattr__(self, "calls", _read("calls", calls))


def settle_line(count: int, claim: int, call: int) -> tuple[int, int]:
    """What the owner of a line and the opponent get from it."""
    overlooked, excess = max(count - claim, 0), max(claim - count, 0)
    return claim - excess, excess + (call if call <= overlooked else 0)


def settled_scores(counts: Sequence[Sequence[int]], muggins: Muggins) -> tuple[int, int]:
    """Both totals, from the true count of each player's lines and what was said."""
    scores = [0, 0]
    for owner, other in ((0, 1), (1, 0)):
        for line in zip(counts[owner], muggins.claims[owner], muggins.calls[other], strict=True):
            kept, given = settle_line(*line)
            scores[owner] += kept
            scores[other] += given
    return scores[0], scores[1]


def _read(name: str, table: object) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(check_int(f"each of the {name}", n, 0, MOST_POINTS) for n in _items(name, row, SIDE))
        for row in _items(name, table, 2)
    )


def _items(name: str, items: object, count: int) -> list[object]:
    if not isinstance(items, Iterable) or isinstance(items, str):
        raise wrong_type(name, "two lists of five numbers", items)
    found = list(islice(items, count + 1))
    if len(found) != count:
        raise CribError(f"{name} must hold five numbers for each of the two players")
    return found
