"""The optional rules, and the points that depend on them: flush, knobs and the starter jack."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import HAND_SIZE
from cribscore._checks import check_flag, check_type
from cribscore._naming import public


@public("cribscore")
@dataclass(frozen=True, kw_only=True)
class Rules:
    """Which optional points count.

    Attributes:
        four_card_flush: Four cards of a suit score without the starter, though never in a crib.
        knobs: The jack of the starter's suit scores 1.
        starter_jack: A jack as starter gives the dealer 2.

    >>> Rules(knobs=False)
    Rules(four_card_flush=True, knobs=False, starter_jack=True)
    """

    four_card_flush: bool = True
    knobs: bool = True
    starter_jack: bool = True

    def __post_init__(self) -> None:
        settle_flags(self, "four_card_flush", "knobs", "starter_jack")


def settle_flags(rules: object, *names: str) -> None:
    """Check the switches of a frozen dataclass, and store each as a true bool."""
    for name in names:
        object.__setattr__(rules, name, check_flag(name, getattr(rules, name)))


def scoring_rules(game_rules: object) -> Rules:
    """The part of a game's rules that decides what cards score."""
    return Rules(**{field.name: getattr(game_rules, field.name) for field in fields(Rules)})


DEFAULT_RULES = Rules()


def check_options(crib: object, dealer: object, rules: object) -> None:
    """Check the options that every way of scoring a hand takes."""
    check_flag("crib", crib)
    check_flag("dealer", dealer)
    check_type("rules", rules, Rules)


def one_suit(cards: Sequence[Card]) -> bool:
    """Whether no two cards differ in suit."""
    for card in cards:  # noqa: SIM110  # a hot path, where a generator is slower
        if card.suit is not cards[0].suit:
            return False
    return True


def hand_flush(size: int, starter_matches: bool, crib: bool, rules: Rules) -> int:
    """The flush points of a hand whose `size` cards are all of one suit."""
    if size < HAND_SIZE:
        return 0
    if starter_matches:
        return size + 1
    return size if rules.four_card_flush and not crib else 0


def plain_flush(size: int, rules: Rules) -> int:
    """The flush points of `size` cards of one suit, with no starter."""
    return size if size >= (4 if rules.four_card_flush else 5) else 0


def knobs_points(rules: Rules) -> int:
    """The points for holding the jack of the starter's suit."""
    return 1 if rules.knobs else 0


def starter_jack_points(starter: Rank, crib: bool, dealer: bool, rules: Rules) -> int:
    """The points for the starter's own rank. The crib never has them, so they count once."""
    return 2 if starter is Rank.JACK and dealer and rules.starter_jack and not crib else 0


def suit_points(
    cards: Sequence[Card], starter: Card, crib: bool, dealer: bool, rules: Rules
) -> tuple[int, int, int]:
    """A hand's points for a flush, for knobs and for the starter jack."""
    suit, jack, knobs = cards[0].suit if cards else None, starter._knobs, 0
    for card in cards:  # `in` would call `==`, which is slow on a class that has an order
        if card is jack:
            knobs = knobs_points(rules)
        if card.suit is not suit:
            suit = None
    flush = 0 if suit is None else hand_flush(len(cards), starter.suit is suit, crib, rules)
    return flush, knobs, starter_jack_points(starter.rank, crib, dealer, rules) if dealer else 0
