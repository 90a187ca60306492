"""The rule by which we expect an opponent to peg. The training fits its numbers to self-play.

Each rank that they can play has odds, and they choose in proportion to the odds. No odds are 0, so
any legal card may come. A rank's odds are the product of factors from three tables:

    by_pile: for the count, the card on top, and the rank itself;
    by_hand: for each other card that they hold, such as one that could answer a pair with three;
    by_score: for the points that it pegs and what it leaves, in the zone of the score.

The functions here give the places of those factors, to the search and to the training alike.
"""

from array import array
from collections.abc import Iterable

from cribscore._cards.card import PIPS
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver.pile import RANKS, Pile, lay
from cribscore.classic._solver.zones import ZONES, zone_of

STAGES = 4  # see `stage_of`
COUNTS = LIMIT + 1
TOPS = len(RANKS) + 1  # an empty pile, and then each rank

MOST_GAIN = 6  # a card that pegs more is as welcome as one that pegs this
PEGS_OUT = MOST_GAIN + 1  # in place of the points, for a card that wins the game
WIDE_GAP = 3  # ranks this far apart, or further, invite no run of three

# Where each group of a zone's factors begins, and what picks a factor within it.
GAIN_AT = 0  # the points pegged, or PEGS_OUT
COUNT_AT = GAIN_AT + PEGS_OUT + 1  # the count that the card makes
RANK_AT = COUNT_AT + COUNTS  # its rank
GAP_AT = RANK_AT + len(RANKS)  # how far that is from the rank on top
SCORE_FACTORS = GAP_AT + WIDE_GAP + 1

PILE_SHAPE = STAGES, COUNTS, TOPS, len(RANKS)
HAND_SHAPE = STAGES, COUNTS, len(RANKS), len(RANKS)
SCORE_SHAPE = ZONES, SCORE_FACTORS


def stage_of(cards_held: int, after_go: bool) -> int:
    """0 if the other side has said go, and else 1, 2 or 3 for a hand of two, three or four."""
    return 0 if after_go else cards_held - 1


def pile_place(stage: int, pile: Pile, rank: int) -> int:
    """The place in `by_pile` for playing `rank`."""
    top = pile[1] + 1 if len(pile) > 1 else 0
    return ((stage * COUNTS + pile[0]) * TOPS + top) * len(RANKS) + rank


def hand_place(stage: int, count: int, rank: int, other: int) -> int:
    """The place in `by_hand` for playing `rank` at this count, and still holding `other`."""
    return ((stage * COUNTS + count) * len(RANKS) + rank) * len(RANKS) + other


def score_places(pile: Pile, rank: int, own_need: int, other_need: int) -> tuple[int, ...]:
    """The places in `by_score` for playing `rank`, when its player needs `own_need`."""
    start, points = SCORE_FACTORS * zone_of(own_need, other_need), lay(pile, rank)[0]
    gain = PEGS_OUT if points >= own_need else min(points, MOST_GAIN)
    gap = min(abs(rank - pile[1]), WIDE_GAP) if len(pile) > 1 else WIDE_GAP
    return (
        start + GAIN_AT + gain,
        start + COUNT_AT + pile[0] + PIPS[rank],
        start + RANK_AT + rank,
        start + GAP_AT + gap,
    )


class PeggingRule:
    """The factors for one role, the dealer's or the other's. Each table is flat."""

    def __init__(
        self, by_pile: Iterable[float], by_hand: Iterable[float], by_score: Iterable[float]
    ) -> None:
        self.by_pile = array("d", by_pile)
        self.by_hand = array("d", by_hand)
        self.by_score = array("d", by_score)

    def table_odds(
        self, stage: int, pile: Pile, rank: int, own_need: int, other_need: int
    ) -> float:
        """The part of a rank's odds that depends only on what both players can see."""
        odds = self.by_pile[pile_place(stage, pile, rank)]
        for place in score_places(pile, rank, own_need, other_need):
            odds *= self.by_score[place]
        return odds

    def hand_odds(self, stage: int, count: int, rank: int, rest: Iterable[int]) -> float:
        """The part that depends on the ranks that the player would have left."""
        odds = 1.0
        for other in rest:
            odds *= self.by_hand[hand_place(stage, count, rank, other)]
        return odds
