"""Which cards to throw to the crib."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, CardsLike, read_cards
from cribscore._checks import check_flag, check_type
from cribscore._errors import CardsError, CribError, show
from cribscore._naming import public
from cribscore._plain import plain_fields
from cribscore._scoring.odds import read_unseen
from cribscore._scoring.pool import Pool
from cribscore._scoring.rules import DEFAULT_RULES, Rules
from cribscore._scoring.skilled import SkilledCribs
from cribscore._scoring.ways import starter_scores


@public("cribscore")
@dataclass(frozen=True)
class Discard:
    """One way to throw, from `rank_discards`. The starter jack, the same for all, is left out.

    Attributes:
        keep: The four cards kept, sorted.
        throw: The cards laid away to the crib, sorted.
        hand_mean: The mean score of `keep` over all starters.
        hand_min: Its lowest score.
        hand_max: Its highest score.
        crib_mean: The mean score of a crib that holds `throw`.
        net: `hand_mean`, plus `crib_mean` if the crib is yours and minus it if not.

    >>> best = rank_discards("5H 5D 6C 7S JH KD", own_crib=True)[0]
    >>> best.hand_min, best.hand_max, best.to_dict()["throw"]
    (10, 20, ['6C', '7S'])
    """

    keep: tuple[Card, ...]
    throw: tuple[Card, ...]
    hand_mean: float
    hand_min: int
    hand_max: int
    crib_mean: float
    net: float

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return plain_fields(self)


@public("cribscore")
def rank_discards(
    cards: CardsLike,
    *,
    own_crib: bool,
    rules: Rules = DEFAULT_RULES,
    unseen: CardsLike | None = None,
    opponent: Literal["random", "skilled"] = "random",
) -> tuple[Discard, ...]:
    """Every way to keep four cards, best `net` first. Equals are in the order of their throws.

    Args:
        cards: Six cards, for 15 throws of two, or five cards, for five throws of one.
        own_crib: The crib is yours, or your partner's.
        rules: Which optional points count.
        unseen: Where the starter and the rest of the crib come from: by default the deck, and
            always less `cards`.
        opponent: With "random", any cards are as likely as others to complete the crib, and the
            means are exact. "skilled", for six cards, weights them by how often a good player
            throws their ranks. That is an estimate, which may improve between releases.

    Raises:
        CribError: If a card cannot be read or appears twice, there are not five or six,
            `unseen` has too few for a crib and a starter, or `opponent` is unknown or is
            "skilled" with five cards.

    >>> best = rank_discards("5H 5D 6C 7S JH KD", own_crib=False)[0]
    >>> print(*best.throw, round(best.net, 2))
    JH KD 8.24
    """
    sign = 1 if check_flag("own_crib", own_crib) else -1
    check_type("rules", rules, Rules)
    dealt = sorted(read_cards(cards))
    if len(dealt) not in (5, 6):
        raise CardsError(f"a discard is chosen from 5 or 6 cards, not {len(dealt)}")
    size = len(dealt) - HAND_SIZE
    starters = read_unseen(unseen, dealt, HAND_SIZE + 1 - size)
    crib_sum, discards = _cribs(opponent, size, starters, own_crib, rules), []
    for throw in combinations(dealt, size):
        keep = tuple([card for card in dealt if card not in throw])
        hands = starter_scores(keep, starters, False, rules)
        cribs, ways = crib_sum(throw)
        # Summed as whole numbers, so that equal discards tie exactly.
        net = (sum(hands) * ways + sign * cribs * len(hands)) / (ways * len(hands))
        mean = sum(hands) / len(hands)
        discards.append(Discard(keep, throw, mean, min(hands), max(hands), cribs / ways, net))
    return tuple(sorted(discards, key=lambda discard: -discard.net))


def _cribs(
    opponent: object, size: int, unseen: Collection[Card], own_crib: bool, rules: Rules
) -> Callable[[Sequence[Card]], tuple[int, int]]:
    """What gives, for a throw of `size` cards, a sum of cribs and the number summed."""
    if check_type("opponent", opponent, str) == "random":
        pool = Pool(unseen)
        return lambda throw: pool.hand_sum(throw, None, True, False, rules)
    if opponent != "skilled":
        raise CribError(f"opponent must be 'random' or 'skilled', not {show(opponent)}")
    if size == 1:
        raise CardsError(
            "a skilled opponent is known only for deals of 6 cards, not 5",
            cure="take the opponent as random",
        )
    return SkilledCribs(unseen, not own_crib, rules).crib_sum
