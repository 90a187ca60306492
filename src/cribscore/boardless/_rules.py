"""The settings of Boardless Cribbage."""

from dataclasses import dataclass
from functools import cached_property

from cribscore._checks import check_type
from cribscore._errors import CribError, show
from cribscore._naming import public
from cribscore._scoring.rules import Rules, scoring_rules, settle_flags

SIDE = 5


@public("cribscore.boardless")
@dataclass(frozen=True, kw_only=True)
class BoardlessRules:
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

    >>> BoardlessRules(knobs=False).scoring
    Rules(four_card_flush=False, knobs=False, starter_jack=True)
    """

    four_card_flush: bool = False
    knobs: bool = True
    starter_jack: bool = True
    dealer_lines: str = "columns"
    touching: bool = False
    centered: bool = False

    def __post_init__(self) -> None:
        settle_flags(self, "four_card_flush", "knobs", "starter_jack", "touching", "centered")
        if check_type("dealer_lines", self.dealer_lines, str) not in ("columns", "rows"):
            raise CribError(
                f"dealer_lines must be 'columns' or 'rows', not {show(self.dealer_lines)}"
            )

    @cached_property
    def scoring(self) -> Rules:
        """The rules by which the starter's row and column count."""
        return scoring_rules(self)


DEFAULT_BOARDLESS = BoardlessRules()
