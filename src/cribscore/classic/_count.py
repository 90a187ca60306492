"""What is counted in a deal: the starter jack, each card played, the hands and the crib."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from cribscore._base.naming import public
from cribscore._base.plain import plain_fields
from cribscore._cards.card import Card
from cribscore._scoring.explain import itemise_hand
from cribscore._scoring.pegging import explain_pegging
from cribscore._scoring.rules import Rules
from cribscore._scoring.score import Score

STARTER_JACK, PEG, HAND, CRIB = "starter_jack", "play", "hand", "crib"

# A `Count` before it is itemised: the seat, the kind and the cards. Pickles hold these tuples.
Counted: TypeAlias = tuple[int, str, tuple[Card, ...]]


@public("cribscore.classic")
@dataclass(frozen=True)
class Count:
    """Something that was counted, even if it came to nothing.

    Attributes:
        player: The seat that counted it.
        kind: "starter_jack", "play", "hand" or "crib".
        cards: The jack; or the pile, ending with the card played; or the four cards, sorted,
            and then the starter.
        score: The points, itemised. A card played has its last-card point here too.

    >>> from cribscore.classic import ClassicView
    >>> view = ClassicView.from_table(
    ...     "2C 3D 7H 9S QC KD", own_crib=False, thrown="QC KD", starter="4S", played="7H 8C"
    ... )
    >>> view.counts[0].player, view.counts[0].kind, view.counts[0].score.spoken()
    (1, 'play', 'Fifteen two.')
    """

    player: int
    kind: str
    cards: tuple[Card, ...]
    score: Score

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)


def itemised(counted: Counted, last_card: bool, rules: Rules) -> Count:
    """A count with its score. `last_card` says that a card played ended the pile."""
    _, kind, cards = counted
    if kind == PEG:
        return Count(*counted, explain_pegging(cards, last_card=last_card))
    score = itemise_hand(cards[:-1], cards[-1], kind == CRIB, kind == STARTER_JACK, rules)
    return Count(*counted, score)
