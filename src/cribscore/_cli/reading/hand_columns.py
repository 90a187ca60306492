"""Choosing the columns that hold the hand."""

from collections.abc import Callable
from itertools import takewhile

from cribscore._cards.hand import HAND_SIZE
from cribscore._cli.reading.column import EVIDENCE, Column, are_cards, most_cards, named
from cribscore._cli.reading.looks import is_suit
from cribscore._errors import CribError


def hand_columns(
    columns: list[Column], pegging: bool, cells: Callable[[Column], list[str]]
) -> list[Column]:
    """The best named family of columns that does hold cards, or else the column that does."""
    size = {column: most_cards(cells(column)) for column in columns}
    several = [c for c in columns if size[c] > 1 and not c.chosen and are_cards(cells(c))]
    families: dict[str, list[Column]] = {}
    for column in (column for column in columns if column.role == "hand"):
        families.setdefault(column.guess.family, []).append(column)

    def merit(family: list[Column]) -> tuple[bool, bool, bool, int]:
        """Beside other columns of cards, "Hand" may only number the hands, or name them."""
        held = sum(size[column] for column in family)
        whole = held > 1 and (len(family) > 1 or family[0] in several)
        return whole, bool(held), family[0].guess.certain, len(family)

    hands = max(families.values(), key=merit, default=[])
    if several and not (hands and merit(hands)[0]) and all(size[c] < 3 for c in hands):
        hands = several[:1] if pegging else several
    elif not hands and any(column.role == "starter" for column in columns):
        singles = [c for c in columns if not c.role and size[c] == 1 and are_cards(cells(c))]
        hands = singles if len(singles) == HAND_SIZE else []
    elif len(hands) == 1 == size[hands[0]]:  # one name may stand over four merged cells
        beside = columns[hands[0].place + 1 :][: HAND_SIZE - 1]
        hands += takewhile(lambda c: not (c.name or c.chosen) and size[c] == 1, beside)
    for family in families.values():  # each rank may have its suit in a column of its own
        suits = [cell for column in family for cell in cells(column)[:EVIDENCE]]
        if len(family) == len(hands) > 1 and suits and all(map(is_suit, suits)):
            return sorted({*hands, *family}, key=lambda column: column.place)
    if len(rivals := [column for column in hands if size[column] > 2]) > 1:
        raise CribError(
            f"columns {named(rivals)} each hold a hand",
            cure=f"choose one, as with {rivals[0].option('hand')}",
        )
    return hands
