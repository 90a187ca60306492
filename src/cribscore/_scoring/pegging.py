"""Points in the play of ordinary cribbage, for the newest card."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import accumulate, combinations
from typing import Any, TypeAlias

from cribscore._base.checks import check_flag
from cribscore._base.naming import public
from cribscore._cards.card import DECK, PIPS, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import (
    CardLike,
    CardsLike,
    has_no_order,
    is_one_card,
    look_up,
    spell,
)
from cribscore._cards.notation import MAX_TEXT
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._errors import CardsError
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.ranks import (
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    SHORTEST_RUN,
    pair_and_run_points,
)
from cribscore._scoring.score import Combo, ComboKind, Score, rank_of

CardsInOrder: TypeAlias = CardsLike | Iterable[CardLike | Enum]  # an enum member is a bare rank

LIMIT = 31  # of the count

# The four cards of each rank, under its usual names.
_OF_RANK: dict[object, Sequence[Card]] = {
    name: DECK[4 * place : 4 * place + 4]
    for place, rank in enumerate(Rank)
    for name in (rank, str(rank), str(rank).replace("T", "10"))
}


def _count_points(count: int, last_card: bool) -> dict[ComboKind, int]:
    """What the count itself scores."""
    if count == LIMIT:
        return {ComboKind.THIRTY_ONE: 2}
    fifteen = {ComboKind.FIFTEEN: FIFTEEN_POINTS} if count == FIFTEEN else {}
    return fifteen | {ComboKind.LAST_CARD: 1} if last_card else fifteen


_POINTS_BY_COUNT = [
    [sum(_count_points(count, last_card).values()) for count in range(LIMIT + 1)]
    for last_card in (False, True)
]


def _scoring_tails() -> dict[int, int]:
    """The points for each set of newest cards that is all of one rank, or all one run.

    A set is known by the sum of its rank keys, which is the same in any order.
    """
    tails: dict[int, int] = {}
    for size in range(2, len(Suit) + 1):
        tails |= dict.fromkeys((size * key for key in RANK_KEYS), pair_and_run_points([size]))
    for size in range(SHORTEST_RUN, len(Rank) + 1):
        runs = (sum(RANK_KEYS[low : low + size]) for low in range(len(Rank) - size + 1))
        tails |= dict.fromkeys(runs, pair_and_run_points([1] * size))
    return tails


_TAILS = _scoring_tails()


def peg_points(pile: Sequence[Card], count: int, last_card: bool = False) -> int:
    """`score_pegging` for a pile that is known to be legal, and whose pips add up to `count`."""
    key = points = 0
    for card in reversed(pile):  # the longest tail that scores is the one that counts
        key += card._rank_key
        if key in _TAILS:
            points = _TAILS[key]
    return points + _POINTS_BY_COUNT[last_card][count]


def _kernel_tables() -> tuple[object, ...]:
    """`PlayPoints` in scoring.c."""
    goes_on, is_last = _POINTS_BY_COUNT
    tails = [[same] for same in range(5)] + [[1] * length for length in range(len(Rank) + 1)]
    return (bytes([*goes_on, *is_last, *map(pair_and_run_points, tails)]),)


@public("cribscore")
@short_cut("score_pegging", _kernel_tables)
def score_pegging(cards: CardsInOrder, *, last_card: bool = False) -> int:
    """The points for the newest of the cards, or bare ranks, played since the count was reset.

    They include the 2 for a count of 31, so do not add those yourself.

    Args:
        cards: Text, or an iterable in the order played.
        last_card: Nobody can play on, so the card scores 1 unless it makes 31.

    Raises:
        NotationError: If text cannot be read, or only some of the cards have suits.
        CardsError: For no cards, a card twice, five of a rank, or a count past 31.
        TypeError: For a `Hand` or a set, which has no order.

    >>> score_pegging("4C 6D 5H")
    5
    """
    # The usual play is checked and scored in one loop, which is that of `peg_points`. Any other,
    # and every error, is left to the plain path at the end.
    pile: Any = cards
    if type(pile) is str and len(pile) <= MAX_TEXT:
        pile = pile.split()
    if (type(pile) is list or type(pile) is tuple) and pile and type(last_card) is bool:
        are_distinct = False
        if type(pile[0]) is not Card:
            pile, are_distinct = look_up(pile) or _stand_ins(pile), True
        count = key = points = 0
        for card in pile[::-1]:
            if type(card) is not Card:
                break
            count += card.pips
            key += card._rank_key
            if key in _TAILS:
                points = _TAILS[key]
        else:
            if 0 < count <= LIMIT and (are_distinct or len({*pile}) == len(pile)):
                return points + _POINTS_BY_COUNT[last_card][count]
    return explain_pegging(cards, last_card=last_card).total


def _stand_ins(ranks: Sequence[object]) -> Sequence[Card]:
    """A card of its own for each bare rank. No cards if any is unusual, or comes five times."""
    pile: list[Card] = []
    for rank in ranks:
        for card in _OF_RANK.get(rank, ()) if type(rank) is str or type(rank) is Rank else ():
            if card not in pile:
                pile.append(card)
                break
        else:
            return ()
    return pile


@public("cribscore")
def explain_pegging(cards: CardsInOrder, *, last_card: bool = False) -> Score:
    """`score_pegging`, itemised. It takes the same arguments and raises the same errors.

    Each combination has its cards in the order played.

    >>> explain_pegging("4 6 5", last_card=True).spoken()
    'Fifteen two, a run of three is five and one for last is six.'
    """
    check_flag("last_card", last_card)
    played = read_in_order(cards)
    if not played:
        raise CardsError("no card has been played", cure="give at least one")
    combos = tuple(_combos(played, last_card))
    return Score(sum(combo.points for combo in combos), combos)


def read_in_order(cards: object) -> tuple[Card, ...] | tuple[Rank, ...]:
    """Cards or bare ranks, from anything that has an order."""
    if has_no_order(cards) and not is_one_card(cards):
        raise TypeError(
            f"pegging depends on the order of play, and a {type(cards).__name__} has none; "
            "pass text, a list or a tuple"
        )
    return read_cards_or_ranks(cards)


def _combos(played: tuple[Card | Rank, ...], last_card: bool) -> Iterator[Combo]:
    values = [rank_of(card).value for card in played]
    count = 0
    for card, value in zip(played, values, strict=True):
        count += PIPS[value - 1]
        if count > LIMIT:
            raise CardsError(
                f"{card} takes the count to {count}, past 31, in {spell(played)}",
                cure="give only the cards played since the count was last reset",
            )
    by_count = _count_points(count, last_card)
    for_last = by_count.pop(ComboKind.LAST_CARD, 0)
    for kind, points in by_count.items():
        yield Combo(kind, played, points)
    keys = accumulate(RANK_KEYS[value - 1] for value in reversed(values))
    size = max((size for size, key in enumerate(keys, 1) if key in _TAILS), default=0)
    if size and values[-1] == values[-2]:
        for pair in sorted(combinations(played[-size:], 2)):
            yield Combo(ComboKind.PAIR, pair, PAIR_POINTS)
    elif size:
        yield Combo(ComboKind.RUN, played[-size:], size)
    if for_last:
        yield Combo(ComboKind.LAST_CARD, played[-1:], for_last)
