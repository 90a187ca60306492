"""The settings of Cribb Eliminator."""

from dataclasses import dataclass
from functools import cached_property

from cribscore._base.naming import public
from cribscore._base.rulebook import Rulebook, rule
from cribscore._scoring.rules import Rules, scoring_rules

ROWS = 4
ROW_LENGTH = 13
TURNS = 13  # in a round
MOST_IN_A_TURN = 31  # no hand, with its starter jack, scores more


@public("cribscore.eliminator")
@dataclass(frozen=True, kw_only=True)
class EliminatorRules(Rulebook):
    """The options of a game.

    Attributes:
        players: How many play, from 1 to 4.
        target: The score that wins, from 1 to 10,000.
        four_card_flush: Whether four cards of a suit score without the starter.
        knobs: Whether the jack of the starter's suit scores 1.
        starter_jack: Whether a jack as starter gives 2 to whoever counts the hand.

    Raises:
        CribError: If `players` or `target` is out of range.

    >>> EliminatorRules(players=3).scoring.four_card_flush
    True
    """

    players: int = rule(2, "how many play", allowed=range(1, 5))
    target: int = rule(121, "the score that wins", allowed=range(1, 10_001))
    four_card_flush: bool = True
    knobs: bool = True
    starter_jack: bool = False

    _in_every_save = "players", "target", "four_card_flush", "knobs", "starter_jack"

    @cached_property
    def scoring(self) -> Rules:
        """The rules by which a hand counts. Every hand counts as the dealer's."""
        return scoring_rules(self)


DEFAULT_ELIMINATOR = EliminatorRules()
