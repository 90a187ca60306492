"""Points in the play of ordinary cribbage: for the newest card, or for each card of a deal."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import combinations
from typing import TypeAlias

from cribscore._base.checks import check_flag
from cribscore._base.naming import public
from cribscore._cards.card import DECK, PIPS, Card, Rank
from cribscore._cards.hand import CardLike, CardsLike, has_no_order, is_one_card, spell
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


def peg_points(pile: Sequence[Card], count: int, last_card: bool = False) -> int:
    """`score_pegging` for a pile that is known to be legal, and whose pips add up to `count`."""
    same, run = _pair_and_run(pile)
    return _POINTS_BY_COUNT[last_card][count] + PAIR_POINTS * same * (same - 1) // 2 + run


def _pair_and_run(pile: Sequence[Card]) -> tuple[int, int]:
    """How many of the newest cards share a rank, and the length of the run that they end, or 0.

    It walks back from the newest card until a rank repeats. Each rank is a bit. Cards of different
    ranks are a run when their bits are adjacent, and then adding the lowest bit carries through
    them all: 0b0111000 + 0b0001000 = 0b1000000.
    """
    ranks = size = run = 0
    for card in reversed(pile):
        bit = 1 << (card.index >> 2)
        if ranks & bit:
            if size > 1:
                break
            same = 2
            while same < len(pile) and pile[-1 - same].rank is card.rank:
                same += 1
            return same, 0
        ranks |= bit
        size += 1  # noqa: SIM113  # faster than enumerate
        if size >= SHORTEST_RUN and not ranks & (ranks + (ranks & -ranks)):
            run = size
    return 1, run


def _kernel_tables() -> tuple[object, ...]:
    """`PlayPoints` in scoring.c."""
    goes_on, is_last = _POINTS_BY_COUNT
    tails = [[same] for same in range(5)] + [[1] * length for length in range(len(Rank) + 1)]
    return (bytes([*goes_on, *is_last, *map(pair_and_run_points, tails)]),)


@public("cribscore")
@short_cut("score_pegging", _kernel_tables)
def score_pegging(cards: CardsInOrder, *, last_card: bool = False) -> int:
    """The points for the newest of the cards, or bare ranks, played since the count was reset.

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
    return explain_pegging(cards, last_card=last_card).total


@public("cribscore")
def explain_pegging(cards: CardsInOrder, *, last_card: bool = False) -> Score:
    """`score_pegging`, itemised. It takes the same arguments and raises the same errors.

    Each combination has its cards in the order played.

    >>> explain_pegging("4 6 5", last_card=True).spoken()
    'Fifteen two, a run of three is five and one for last is six.'
    """
    check_flag("last_card", last_card)
    played = _read_in_order(cards)
    if not played:
        raise CardsError("no card has been played", cure="give at least one")
    combos = tuple(_combos(played, last_card))
    return Score(sum(combo.points for combo in combos), combos)


@public("cribscore")
def explain_play(cards: CardsInOrder, *, finished: bool = True) -> tuple[Score, ...]:
    """A `Score` for each card of a deal's play.

    The count restarts at 31, or where the next card would pass it. In that case the card before
    gets the last-card point.

    Args:
        cards: All the cards played by every player, or their bare ranks, in the order played.
        finished: The play is over, so the final card gets the last-card point too.

    Raises:
        CribError: If a card cannot be read or appears twice, or a rank appears five times.
        TypeError: If the cards have no order, as in a set or a `Hand`.

    >>> [score.total for score in explain_play("K 5 5 9 4 4")]
    [0, 2, 2, 1, 0, 3]
    """
    finished = check_flag("finished", finished)
    played = _read_in_order(cards)
    pips = [PIPS[rank_of(card).value - 1] for card in played]
    scores, start = [], 0
    for end in range(1, len(played) + 1):
        last = finished if end == len(played) else sum(pips[start : end + 1]) > LIMIT
        scores.append(explain_pegging(played[start:end], last_card=last))
        if last:
            start = end
    return tuple(scores)


def _read_in_order(cards: object) -> tuple[Card, ...] | tuple[Rank, ...]:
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
    same, run = _pair_and_run([DECK[4 * (value - 1)] for value in values])  # any suit will do
    for pair in sorted(combinations(played[-same:], 2)):
        yield Combo(ComboKind.PAIR, pair, PAIR_POINTS)
    if run:
        yield Combo(ComboKind.RUN, played[-run:], run)
    if for_last:
        yield Combo(ComboKind.LAST_CARD, played[-1:], for_last)
