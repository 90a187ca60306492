"""The record of one count."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from cribscore._cards.card import Card
from cribscore._cards.hand import Hand
from cribscore._checks import check_int
from cribscore._naming import public
from cribscore._plain import plain_fields
from cribscore._scoring.score import Score
from cribscore._scoring.totals import read_full_hand
from cribscore.eliminator._rules import EliminatorRules

Count: TypeAlias = tuple[int, tuple[Card, ...], Card]  # a seat, its four cards and the starter


@public("cribscore.eliminator")
@dataclass(frozen=True)
class Turn:
    """One count, as `EliminatorState.last_turn` gives it.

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


def read_count(rules: EliminatorRules, player: object, hand: Any) -> Count:
    """A count, from the plain values that stand for it in a saved game or a dict."""
    seat = check_int("the last turn's player", player, 0, rules.players - 1)
    return seat, *read_full_hand(Hand.parse(hand), None, any_size=False)
