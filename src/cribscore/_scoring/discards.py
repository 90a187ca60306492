"""Which two of six cards to throw to the crib."""

from dataclasses import dataclass
from itertools import combinations

from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import CardsLike, read_cards
from cribscore._checks import check_flag, check_type
from cribscore._errors import CardsError
from cribscore._naming import public
from cribscore._scoring.pool import Pool
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import DEFAULT_RULES, Rules, suit_points
from cribscore._scoring.totals import key_of


@public("cribscore")
@dataclass(frozen=True)
class Discard:
    """One way to throw. `net` is `hand_mean`, plus `crib_mean` for your crib or minus it if not."""

    keep: tuple[Card, ...]
    throw: tuple[Card, ...]
    hand_mean: float
    hand_min: int
    hand_max: int
    crib_mean: float
    net: float


@public("cribscore")
def rank_discards(
    cards: CardsLike, *, own_crib: bool, rules: Rules = DEFAULT_RULES
) -> tuple[Discard, ...]:
    """All 15 discards from six cards, best first, taking the opponent's throw as random.

    >>> best = rank_discards("5H 5D 6C 7S JH KD", own_crib=False)[0]
    >>> print(*best.throw, round(best.net, 2))
    JH KD 8.24
    """
    sign = 1 if check_flag("own_crib", own_crib) else -1
    check_type("rules", rules, Rules)
    six = sorted(read_cards(cards))
    if len(six) != 6:
        raise CardsError(f"a discard is chosen from 6 cards, not {len(six)}")
    starters = [card for card in DECK if card not in six]
    pool, discards = Pool(starters), []
    for throw in combinations(six, 2):
        keep = tuple(card for card in six if card not in throw)
        hands = _scores(keep, starters, rules)
        cribs, ways = pool.hand_sum(throw, None, True, False, rules)
        # Summed as whole numbers, so that equal discards tie exactly.
        net = (sum(hands) * (ways // len(hands)) + sign * cribs) / ways
        mean = sum(hands) / len(hands)
        discards.append(Discard(keep, throw, mean, min(hands), max(hands), cribs / ways, net))
    return tuple(sorted(discards, key=lambda discard: -discard.net))


def _scores(keep: tuple[Card, ...], starters: list[Card], rules: Rules) -> list[int]:
    """The hand's score with each starter: one part for the starter's rank, and one for its suit."""
    key = key_of(keep)
    by_rank = {rank: small_points(key + rank) for rank in {card._rank_key for card in starters}}
    by_suit = [sum(suit_points(keep, ace, False, False, rules)) for ace in DECK[:4]]
    return [by_rank[card._rank_key] + by_suit[card.index % 4] for card in starters]
