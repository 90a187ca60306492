"""A position as its plain parts. `restore` checks them, by laying each card in turn."""

from collections.abc import Mapping
from typing import NamedTuple

from cribscore._cards.card import Card
from cribscore.boardless._counting import Muggins
from cribscore.boardless._move import Cell
from cribscore.boardless._rules import BoardlessRules


class Snapshot(NamedTuple):
    """All that decides a position. Pickles hold these fields, in this order."""

    rules: BoardlessRules
    dealer: int
    grid: Mapping[Cell, Card]
    drawn: Card | None = None
    muggins: Muggins | None = None
