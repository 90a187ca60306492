"""What is counted in a deal: the starter jack, each card played, the hands and the crib."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cribscore._cards.card import Card
from cribscore._naming import public
from cribscore._plain import plain_fields
from cribscore._scoring.explain import itemise_hand
from cribscore._scoring.pegging import LIMIT, explain_pegging
from cribscore._scoring.ranks import FIFTEEN, SHORTEST_RUN
from cribscore._scoring.rules import Rules
from cribscore._scoring.score import Score

STARTER_JACK, PEG, HAND, CRIB = "starter_jack", "play", "hand", "crib"

Counted: TypeAlias = tuple[int, str, tuple[Card, ...]]  # a Count before it is itemised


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


def peg_points(pile: Sequence[Card], count: int) -> int:
    """`score_pegging` for a checked pile with these pips, in one walk back from the newest card.

    Each rank is a bit. Cards of different ranks are a run when their bits are adjacent, and then
    adding the lowest bit carries through them all: 0b0111000 + 0b0001000 = 0b1000000.
    """
    points = 2 if count == FIFTEEN or count == LIMIT else 0  # noqa: SIM109  # faster than `in`
    ranks = size = run = 0
    for card in reversed(pile):
        bit = 1 << (card.index >> 2)
        if ranks & bit:
            if size == 1:
                return points + _pairs_points(pile)
            break
        ranks |= bit
        size += 1  # noqa: SIM113  # faster than enumerate
        if size >= SHORTEST_RUN and not ranks & (ranks + (ranks & -ranks)):
            run = size
    return points + run


def _pairs_points(pile: Sequence[Card]) -> int:
    same = 2
    while same < len(pile) and pile[-1 - same].rank is pile[-1].rank:
        same += 1
    return same * (same - 1)
