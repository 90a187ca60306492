"""The settings of Boardless Cribbage."""

from dataclasses import dataclass
from functools import cached_property

from cribscore._base.naming import public
from cribscore._base.rulebook import Rulebook, rule
from cribscore._scoring.rules import Rules, scoring_rules

SIDE = 5


@public("cribscore.boardless")
@dataclass(frozen=True, kw_only=True)
class BoardlessRules(Rulebook):
    """The options of a game.

    Attributes:
        four_card_flush: In the starter's row or column, the four other cards in one suit score 4.
        knobs: The jack of the starter's suit scores 1 in the starter's row or column.
        starter_jack: A jack as starter gives the dealer 2.
        dealer_lines: What the dealer counts: "columns" or "rows".
        touching: A card must lie next to another, corners included.
        centered: The starter stays in the middle of the square.

    Raises:
        CribError: If `dealer_lines` is any other text.

    >>> BoardlessRules(knobs=False).scoring.knobs
    False
    """

    four_card_flush: bool = False
    knobs: bool = True
    starter_jack: bool = True
    dealer_lines: str = rule("columns", "which lines the dealer owns", allowed=("columns", "rows"))
    touching: bool = rule(False, "a card must touch another, corners included")
    centered: bool = rule(False, "the starter stays in the middle")

    _in_every_save = (
        "four_card_flush",
        "knobs",
        "starter_jack",
        "dealer_lines",
        "touching",
        "centered",
    )

    @cached_property
    def scoring(self) -> Rules:
        """The rules by which the starter's row and column count."""
        return scoring_rules(self)


DEFAULT_BOARDLESS = BoardlessRules()
