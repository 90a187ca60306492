"""The optional rules, and the points that depend on them: flush, knobs and the starter jack."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import product

from cribscore._base.checks import check_flag, check_type
from cribscore._base.naming import public
from cribscore._base.rulebook import Rulebook, rule
from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import HAND_SIZE
from cribscore._errors import CribError, quoted


@public("cribscore")
@dataclass(frozen=True, kw_only=True)
class Rules(Rulebook):
    """Which optional points count.

    Attributes:
        four_card_flush: Four cards of a suit score without the starter, though never in a crib.
        knobs: The jack of the starter's suit scores 1.
        starter_jack: A jack as starter gives the dealer 2.
        three_card_flush: A hand of three cards of a suit scores 3, or 4 if the starter matches, as
            in five-card cribbage. A crib never has it. Such a hand needs `any_size=True`.

    >>> Rules(knobs=False)
    Rules(four_card_flush=True, knobs=False, starter_jack=True, three_card_flush=False)
    """

    four_card_flush: bool = rule(True, "four cards of a suit score without the starter")
    knobs: bool = rule(True, "the jack of the starter's suit scores 1")
    starter_jack: bool = rule(True, "a jack as starter scores 2")
    three_card_flush: bool = rule(False, "a hand of three cards of a suit scores 3, or 4")


def scoring_rules(game_rules: Rulebook) -> Rules:
    """The part of a game's rules that decides what cards score.

    A game offers one of `Rules` by having a field of the same name, which needs only a default.
    The rest keep their defaults.
    """
    offered = [field.name for field in fields(Rules) if hasattr(game_rules, field.name)]
    return Rules(**{name: getattr(game_rules, name) for name in offered})


DEFAULT_RULES = Rules()

# The scoring rules that every game offers, and the ways to set them. The experts' tables hold a
# block for each setting, in this order, so a change here means training them again.
GAME_SWITCHES = "four_card_flush", "knobs", "starter_jack"
SETTINGS = [
    Rules(**dict(zip(GAME_SWITCHES, switches, strict=True)))
    for switches in product((False, True), repeat=len(GAME_SWITCHES))
]


def check_options(crib: object, dealer: object, rules: object) -> None:
    """Check the options that every way of scoring a hand takes."""
    check_flag("crib", crib)
    check_flag("dealer", dealer)
    check_type("rules", rules, Rules)


def is_skilled(opponent: object) -> bool:
    """Whether the option `opponent` is "skilled". Its only other value is "random"."""
    if check_type("opponent", opponent, str) not in ("random", "skilled"):
        raise CribError(f"opponent must be 'random' or 'skilled', not {quoted(opponent)}")
    return opponent == "skilled"


def one_suit(cards: Sequence[Card]) -> bool:
    """Whether no two cards differ in suit."""
    for card in cards:  # noqa: SIM110  # a hot path, where a generator is slower
        if card.suit is not cards[0].suit:
            return False
    return True


def hand_flush(size: int, starter_matches: bool, crib: bool, rules: Rules) -> int:
    """The flush points of a hand whose `size` cards are all of one suit."""
    if size < HAND_SIZE:
        if size == 3 and rules.three_card_flush and not crib:
            return size + 1 if starter_matches else size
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
