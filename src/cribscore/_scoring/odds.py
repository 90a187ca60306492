"""What an unfinished hand is worth on average."""

from collections.abc import Collection

from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE, CardLike, CardsLike, read_cards, read_hand
from cribscore._checks import check_int, check_type
from cribscore._errors import CardsError, plural
from cribscore._naming import public
from cribscore._scoring.pool import Pool
from cribscore._scoring.rules import DEFAULT_RULES, Rules, check_options


@public("cribscore")
def expected_hand(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    unseen: CardsLike | None = None,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
) -> float:
    """The exact mean of `score_hand` once the hand has four cards and a starter.

    What is missing comes from `unseen`: by default the deck, and always less the cards given.

    >>> round(expected_hand("5H 5D", crib=True), 4)
    8.9927
    """
    check_options(crib, dealer, rules)
    cards, turned = read_hand(hand, starter)
    if len(cards) > HAND_SIZE:
        raise CardsError(f"a hand has at most 4 cards besides the starter, not {len(cards)}")
    given = cards if turned is None else (*cards, turned)
    total, ways = _pool(unseen, given, HAND_SIZE + 1).hand_sum(cards, turned, crib, dealer, rules)
    return total / ways


@public("cribscore")
def expected_cards(
    cards: CardsLike,
    *,
    size: int = 5,
    unseen: CardsLike | None = None,
    rules: Rules = DEFAULT_RULES,
) -> float:
    """The exact mean of `score_cards` once there are `size` cards, at most five.

    >>> expected_cards("7H 8D", size=3, unseen="6C KS")
    3.5
    """
    check_type("rules", rules, Rules)
    given, size = read_cards(cards), check_int("size", size, 0, 5)
    if len(given) > size:
        raise CardsError(f"{plural(len(given), 'card')} cannot be filled up to a size of {size}")
    total, ways = _pool(unseen, given, size).cards_sum(given, size, rules)
    return total / ways


def _pool(unseen: object, given: Collection[Card], size: int) -> Pool:
    pool = Pool(set(DECK if unseen is None else read_cards(unseen)).difference(given))
    if len(pool.cards) < size - len(given):
        raise CardsError(
            f"{plural(size - len(given), 'card')} must be drawn, "
            f"and unseen has {len(pool.cards)} besides those given",
            cure="pass more unseen cards",
        )
    return pool
