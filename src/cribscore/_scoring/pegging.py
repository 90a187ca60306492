"""Points for the newest card in the play of ordinary cribbage."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import TypeAlias

from cribscore._cards.card import PIPS, Card, Rank
from cribscore._cards.hand import Hand, spell
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._checks import check_flag
from cribscore._errors import CardsError
from cribscore._naming import public
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.ranks import (
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    SHORTEST_RUN,
    pair_and_run_points,
)
from cribscore._scoring.score import Combo, ComboKind, Score, rank_of

Played: TypeAlias = str | Iterable[Card | Rank | str]

LIMIT = 31  # of the count


def _count_points(count: int, last_card: bool) -> dict[ComboKind, int]:
    """What the count itself scores."""
    if count == LIMIT:
        return {ComboKind.THIRTY_ONE: 2}
    fifteen = {ComboKind.FIFTEEN: FIFTEEN_POINTS} if count == FIFTEEN else {}
    return fifteen | {ComboKind.LAST_CARD: 1} if last_card else fifteen


def _kernel_tables() -> tuple[object, ...]:
    """`PlayPoints` in scoring.c."""
    counts = [_count_points(count, last) for last in (False, True) for count in range(LIMIT + 1)]
    tails = [[same] for same in range(5)] + [[1] * length for length in range(len(Rank) + 1)]
    return (bytes([*(sum(each.values()) for each in counts), *map(pair_and_run_points, tails)]),)


@public("cribscore")
@short_cut("score_pegging", _kernel_tables)
def score_pegging(cards: Played, *, last_card: bool = False) -> int:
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
def explain_pegging(cards: Played, *, last_card: bool = False) -> Score:
    """`score_pegging`, itemised. It takes the same arguments and raises the same errors.

    Each combination has its cards in the order played.

    >>> explain_pegging("4 6 5", last_card=True).spoken()
    'Fifteen two, a run of three is five and one for last is six.'
    """
    check_flag("last_card", last_card)
    if isinstance(cards, Hand | Set | Mapping):
        raise TypeError(
            f"pegging depends on the order of play, and a {type(cards).__name__} has none; "
            "pass text, a list or a tuple"
        )
    played = read_cards_or_ranks(cards)
    if not played:
        raise CardsError("no card has been played", cure="give at least one")
    combos = tuple(_combos(played, last_card))
    return Score(sum(combo.points for combo in combos), combos)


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
    tails = range(len(values))  # where each starts, longest first
    same = next(start for start in tails if len(set(values[start:])) == 1)
    for pair in sorted(combinations(played[same:], 2)):
        yield Combo(ComboKind.PAIR, pair, PAIR_POINTS)
    run = next((played[start:] for start in tails if _is_run(values[start:])), ())
    if run:
        yield Combo(ComboKind.RUN, run, len(run))
    if for_last:
        yield Combo(ComboKind.LAST_CARD, played[-1:], for_last)


def _is_run(values: Sequence[int]) -> bool:
    return SHORTEST_RUN <= len(values) == len(set(values)) == max(values) - min(values) + 1
