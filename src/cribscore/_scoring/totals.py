"""Scores as plain numbers."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, SupportsIndex

from cribscore._base.checks import check_flag, check_type
from cribscore._base.naming import public
from cribscore._cards.card import BY_NAME, RANK_KEYS, Card
from cribscore._cards.hand import (
    HAND_SIZE,
    CardLike,
    CardsLike,
    Hand,
    has_no_order,
    read_cards,
    read_hand,
)
from cribscore._cards.known import READERS
from cribscore._cards.notation import MAX_TEXT
from cribscore._cards.ranks import read_ranks
from cribscore._errors import ANY_SIZE, FIRST_OR_LAST, CardsError, NotationError
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.ranks import KNOWN_POINTS, MOST_KNOWN, rank_points, small_points
from cribscore._scoring.rules import (
    DEFAULT_RULES,
    Rules,
    check_options,
    knobs_points,
    one_suit,
    plain_flush,
    suit_points,
)


@public("cribscore")
@short_cut("score_hand")
def score_hand(
    hand: CardsLike,
    starter: CardLike | None = None,
    *,
    crib: bool = False,
    dealer: bool = False,
    rules: Rules = DEFAULT_RULES,
    any_size: bool = False,
) -> int:
    """The points in four cards and a starter.

    Args:
        hand: Text, a `Hand`, or any iterable of cards: ours, their texts, `(rank, suit)` pairs,
            mappings or objects with a rank and a suit, or objects that print as cards.
        starter: The starter, or its place among the cards: "first" or "last". Leave it out if a
            `Hand` has it, or if the text ends with "| 5S", "with 5S" or "[5S]".
        crib: Count it as the crib, where a flush needs the starter too.
        dealer: Add the points for a jack as starter. The crib never has them.
        rules: Which optional points count.
        any_size: Allow 1 to 51 cards besides the starter.

    Raises:
        NotationError: If text cannot be read.
        CardsError: For a card twice, a card that contradicts itself, a wrong number of cards, or
            no starter or two.

    >>> score_hand("5H 5D 5C JS", "5S")
    29
    >>> score_hand([(5, "H"), (5, "D"), (5, "C"), ("J", "S"), (5, "S")], "last")
    29
    >>> score_hand("2H 4H 8H QH | KS"), score_hand("2H 4H 8H QH | KS", crib=True)
    (4, 0)
    """
    # Every further call adds to the time, so the usual hand is read, checked and scored
    # right here, with one lookup. Whatever is unusual, wrong or not yet in the table falls
    # through to the plain path at the end, which alone raises errors.
    if (  # noqa: SIM102
        crib is not False
        or dealer is not False
        or any_size is not False
        or rules is not DEFAULT_RULES
    ):
        if not (type(crib) is type(dealer) is type(any_size) is bool and type(rules) is Rules):
            check_options(crib, dealer, rules)
            check_flag("any_size", any_size)
    given: Any = hand
    s: Any = starter
    kind = type(given)
    try:
        if kind is list or kind is tuple:
            a, b, c, d = given
            if type(a) is Card:
                # A program's wrapper round a Card has its attributes, but not its identity.
                b, c, d = b._itself, c._itself, d._itself
                s = BY_NAME[s]
            elif type(a) is str:
                a, b, c = BY_NAME[a], BY_NAME[b], BY_NAME[c]  # three at a time need no tuple
                d, s = BY_NAME[d], BY_NAME[s]
            else:
                a, b, c = READERS[type(a)](a), READERS[type(b)](b), READERS[type(c)](c)
                d, s = READERS[type(d)](d), READERS[type(s)](s)
        elif kind is Hand and (s is None or given.starter is None):
            a, b, c, d = given.cards
            s = given.starter if s is None else BY_NAME[s]
        elif kind is str and len(given) <= MAX_TEXT:
            if s is None:
                given, s = given.split(" | ")
            a, b, c, d = given.split()
            a, b, c = BY_NAME[a], BY_NAME[b], BY_NAME[c]
            d, s = BY_NAME[d], BY_NAME[s]
        else:
            raise ValueError
        points = KNOWN_POINTS[a._rank_key + b._rank_key + c._rank_key + d._rank_key + s._rank_key]
        # fmt: off
        if not (a is b or a is c or a is d or a is s or b is c
                or b is d or b is s or c is d or c is s or d is s):
            # fmt: on
            jack = s._knobs
            if (a.suit is b.suit and c.suit is d.suit is a.suit) or (dealer and jack is s):
                return points + sum(suit_points((a, b, c, d), s, crib, dealer, rules))
            if jack is a or jack is b or jack is c or jack is d:
                return points + knobs_points(rules)
            return points
    except Exception:  # another program's card may have a property, which may raise anything
        pass
    return hand_points(*read_full_hand(hand, starter, any_size), crib, dealer, rules)


@public("cribscore")
@short_cut("score_cards")
def score_cards(cards: CardsLike, *, rules: Rules = DEFAULT_RULES) -> int:
    """The points in any number of cards with no starter, and so no knobs.

    A flush needs every card: at least four, or five if `rules.four_card_flush` is off.

    Raises:
        NotationError: If text cannot be read.
        CardsError: For a card twice, or a `Hand` with a starter.

    >>> score_cards("6H 7H 7S 8D 9C")
    16
    """
    try:
        return cards_points(read_cards(cards), check_type("rules", rules, Rules))
    except NotationError as error:
        raise sent_to_score_hand(error) from None


@public("cribscore")
def score_ranks(ranks: str | Iterable[Enum | str | SupportsIndex]) -> int:
    """The points for fifteens, pairs and runs in ranks without suits.

    Args:
        ranks: Text, or an iterable of `Rank`s, their texts, other enums' members of those names,
            or the numbers on the cards: 1 to 13, or 14 for an ace.

    Raises:
        NotationError: If text cannot be read, or has suits.
        CardsError: For more than four of a rank, or a number that no card has.

    >>> score_ranks("6-7-7-8-9"), score_ranks([5, 5, 5, 11])
    (16, 14)
    """
    return rank_points(sum(RANK_KEYS[rank.value - 1] for rank in read_ranks(ranks)))


def read_full_hand(hand: object, starter: object, any_size: bool) -> tuple[tuple[Card, ...], Card]:
    """The cards and starter of a hand that is ready to score."""
    cards, turned = read_hand(hand, starter)
    if turned is None:
        raise CardsError("the hand has no starter", cure=how_to_give_a_starter(hand, len(cards)))
    if len(cards) != HAND_SIZE:
        check_size(len(cards), any_size)
    return cards, turned


def how_to_give_a_starter(hand: object, size: int) -> str:
    """Five cards are never sent to `score_cards`, which would leave out their knobs."""
    if size != HAND_SIZE + 1:
        return "pass one, write it after '|', or count cards without a starter with score_cards"
    if has_no_order(hand):
        return "pass the four cards of the hand, and then the starter"
    return FIRST_OR_LAST


def sent_to_score_hand(error: NotationError) -> NotationError:
    """The error, with a better cure if it is for a starter: leaving its mark out loses points."""
    if error.token.lower() not in ("|", "with"):
        return error
    return NotationError(
        f"{error.token!r} marks a starter, and there is none here",
        error.token,
        cure="use score_hand or explain_hand",
    )


def check_size(size: int, any_size: bool) -> None:
    """Insist on four cards, so that a truncated hand never gets a plausible total."""
    if not size or (size != HAND_SIZE and not any_size):
        raise CardsError(
            f"a hand has 4 cards besides the starter, not {size}",
            cure=ANY_SIZE if size else "",
        )


@short_cut("score_hand")
def hand_points(
    cards: Sequence[Card], starter: Card, crib: bool, dealer: bool, rules: Rules
) -> int:
    """`score_hand` for checked cards."""
    ranks = small_points if len(cards) < MOST_KNOWN else rank_points
    flush, knobs, jack = suit_points(cards, starter, crib, dealer, rules)
    return ranks(key_of(cards) + starter._rank_key) + flush + knobs + jack


@short_cut("score_cards")
def cards_points(cards: Sequence[Card], rules: Rules) -> int:
    """`score_cards` for checked cards."""
    points = (small_points if len(cards) <= MOST_KNOWN else rank_points)(key_of(cards))
    return points + plain_flush(len(cards), rules) if one_suit(cards) else points


def key_of(cards: Iterable[Card]) -> int:
    """The sum of the cards' rank keys."""
    key = 0
    for card in cards:
        key += card._rank_key
    return key
