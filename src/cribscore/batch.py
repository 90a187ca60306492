"""Scoring whole columns of hands with NumPy. Needs `cribscore[numpy]`.

A column is a list, an array, or a pandas, polars or pyarrow column. Rows are matched by position,
and errors count them from 0.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from cribscore._base.checks import check_type, extra
from cribscore._cards.hand import CardLike, Hand
from cribscore._errors import CardsError
from cribscore._scoring.rules import DEFAULT_RULES, Rules

with extra("numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from cribscore._columns.frames import check_same_rows
from cribscore._columns.points import by_chunks, hand_parts, hand_totals, line_totals
from cribscore._columns.read import read_flags, read_hands, read_lines

__all__ = ["explain_hands", "score_hands", "score_lines"]

_Rows: TypeAlias = ArrayLike | Sequence[Sequence[CardLike]]
_Hands: TypeAlias = _Rows | Hand | Sequence[Hand | str]
_Starters: TypeAlias = ArrayLike | CardLike | Sequence[CardLike]

_PARTS = "fifteen", "pair", "run", "flush", "knobs", "starter_jack", "total"


def score_hands(
    hands: _Hands,
    starters: _Starters | None = None,
    *,
    crib: ArrayLike = False,
    dealer: ArrayLike = False,
    rules: Rules = DEFAULT_RULES,
) -> NDArray[np.int16]:
    """`score_hand` for many hands. All the arguments but `rules` are broadcast together.

    Args:
        hands: A column of hand texts or `Hand`s, or cards of the shape (..., 4). Each card is
            in any form that `score_hand` takes or, in a list or an array, its `Card.index`.
        starters: One starter, or one for each hand. Leave it out when the hands have their own.
        crib: Whether to count as a crib: one flag, or a column.
        dealer: Whether a jack as starter adds 2: one flag, or a column.
        rules: Which optional points count.

    Raises:
        CribError: If a value is missing or bad, and then it names the row; if the shapes do not
            broadcast; if a data frame has whole numbers as cards; or if pandas indexes differ.
        TypeError: If a whole column is of the wrong type, such as floats.

    >>> score_hands(["2H 4H 8H QH | KS", "2H 4H 8H QH | KS"], crib=[False, True]).tolist()
    [4, 0]
    >>> score_hands([16, 17, 18, 43], [19, 0]).tolist()
    [29, 14]
    """
    fill = hand_totals(check_type("rules", rules, Rules))
    return by_chunks(_columns(hands, starters, crib, dealer), fill, 1)[0]


def explain_hands(
    hands: _Hands,
    starters: _Starters | None = None,
    *,
    crib: ArrayLike = False,
    dealer: ArrayLike = False,
    rules: Rules = DEFAULT_RULES,
) -> dict[str, NDArray[np.int16]]:
    """`score_hands` by kind of combination, with the same arguments and errors.

    Returns:
        The points under "fifteen", "pair", "run", "flush", "knobs", "starter_jack" and "total".

    >>> points = explain_hands(["5H 5D 5C JS", "6C 7D 8H KS"], "5S")
    >>> points["run"].tolist(), points["total"].tolist()
    ([0, 4], [29, 8])
    """
    fill = hand_parts(check_type("rules", rules, Rules))
    parts = by_chunks(_columns(hands, starters, crib, dealer), fill, len(_PARTS))
    return dict(zip(_PARTS, parts, strict=True))


def score_lines(lines: _Rows) -> NDArray[np.int16]:
    """`score_cards` for many lines of five cards.

    Args:
        lines: Cards of the shape (..., 5), in the forms that `score_hands` takes.

    Raises:
        CribError: If a card is missing, bad or repeated, and then it names the row; if the shape
            is wrong; or if a data frame has whole numbers as cards.
        TypeError: If the cards are of the wrong type, such as floats.

    >>> score_lines([[16, 17, 18, 43, 19]]).tolist()
    [28]
    """
    no = np.array(False)
    return by_chunks([*_split(read_lines(lines)), no, no], line_totals(), 1)[0]


def _columns(hands: object, starters: object, crib: object, dealer: object) -> list[NDArray[Any]]:
    """Five columns of cards and two of flags, which broadcast."""
    check_same_rows(hands=hands, starters=starters, crib=crib, dealer=dealer)
    cards, turned = read_hands(hands, starters)
    shape = _broadcast(cards.shape[:-1], "starters", turned)
    columns = [*_split(cards), turned]
    for name, values in ("crib", crib), ("dealer", dealer):
        columns.append(read_flags(name, values, shape))
        shape = _broadcast(shape, name, columns[-1])
    return columns


def _split(cards: NDArray[Any]) -> list[NDArray[Any]]:
    return [cards[..., place] for place in range(cards.shape[-1])]


def _broadcast(shape: tuple[int, ...], name: str, column: NDArray[Any]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(shape, column.shape)
    except ValueError:
        raise CardsError(
            f"{name} of the shape {column.shape} and a column of hands of the shape {shape} "
            "do not broadcast",
            cure="give one value, or one for each hand",
        ) from None
