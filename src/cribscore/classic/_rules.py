"""The settings of classic cribbage, and the numbers that follow from them."""

from dataclasses import dataclass
from functools import cached_property

from cribscore._base.naming import public
from cribscore._base.rulebook import Rulebook, rule
from cribscore._scoring.rules import Rules, scoring_rules

SKUNKS = 31, 61  # how far short of the target a loser is skunked once, and twice

# By the number of players.
THROWN = {2: 2, 3: 1, 4: 1}  # by each
DEALT = {2: 12, 3: 16, 4: 20}  # in all
SIDES = {2: 2, 3: 3, 4: 2}
# For each seat, the seats from its left round to itself.
FROM_LEFT = {
    players: [
        tuple((seat + step) % players for step in range(1, players + 1)) for seat in range(players)
    ]
    for players in DEALT
}


@public("cribscore.classic")
@dataclass(frozen=True, kw_only=True)
class ClassicRules(Rulebook):
    """The options of a game.

    Attributes:
        players: 2, 3 or 4. Four play as partners, seats 0 and 2 against 1 and 3.
        target: The score that wins, from 1 to 10,000.
        four_card_flush: Whether a hand of one suit scores 4 when the starter does not match.
        knobs: Whether the jack of the starter's suit scores 1.
        starter_jack: Whether a jack as starter gives the dealer 2.

    Raises:
        CribError: If `players` or `target` is out of range.

    >>> ClassicRules(players=3, target=61).target
    61
    """

    players: int = rule(2, "how many play", allowed=range(2, 5))
    target: int = rule(121, "the score that wins", allowed=range(1, 10_001))
    four_card_flush: bool = True
    knobs: bool = True
    starter_jack: bool = True

    _in_every_save = "players", "target", "four_card_flush", "knobs", "starter_jack"

    @cached_property
    def scoring(self) -> Rules:
        """The rules by which hands and the crib count."""
        return scoring_rules(self)


DEFAULT_CLASSIC = ClassicRules()
