"""The points for each card of a deal's whole play."""

from collections.abc import Sequence

from cribscore._base.checks import check_flag
from cribscore._base.naming import public
from cribscore._cards.card import DECK, PIPS, Card, Rank
from cribscore._cards.goes import MUST_PLAY, goes_after_each, is_go, with_goes, without_goes
from cribscore._cards.hand import HAND_SIZE, has_no_order, is_one_card, read_items
from cribscore._cards.notation import scan
from cribscore._errors import CardsError
from cribscore._scoring.pegging import LIMIT, CardsInOrder, explain_pegging, read_in_order
from cribscore._scoring.score import Score, rank_of


@public("cribscore")
def explain_play(cards: CardsInOrder, *, finished: bool = True) -> tuple[Score, ...]:
    """A `Score` for each card of a deal's play.

    The count restarts at 31, or where the next card would pass it. In that case the card before
    gets the last-card point.

    Args:
        cards: All the cards played by every player, or their bare ranks, in the order played.
            The word "go" may stand among them. It is checked, and changes no score.
        finished: The play is over, so the final card gets the last-card point too.

    Raises:
        CribError: If a card cannot be read or appears twice, a rank appears five times, or the
            cards contradict a go.
        TypeError: If the cards have no order, as in a set or a `Hand`.

    >>> [score.total for score in explain_play("K 5 5 9 go 4 4")]
    [0, 2, 2, 1, 0, 3]
    """
    finished = check_flag("finished", finished)
    played, goes = _read_with_goes(cards)
    pips = [_pips(card) for card in played]
    scores, start = [], 0
    for end in range(1, len(played) + 1):
        count = sum(pips[start:end])
        if goes[end - 1]:
            _check_goes(goes[end - 1], played[:end], played[end:], count, finished=finished)
        last = finished if end == len(played) else count + pips[end] > LIMIT
        scores.append(explain_pegging(played[start:end], last_card=last))
        if last:
            start = end
    return tuple(scores)


def _read_with_goes(cards: object) -> tuple[tuple[Card, ...] | tuple[Rank, ...], list[int]]:
    """The cards of a play, and the number of goes written after each."""
    if isinstance(cards, str):
        return read_in_order(without_goes(cards)), goes_after_each(with_goes(cards, scan))
    if has_no_order(cards) or is_one_card(cards):
        read_in_order(cards)  # which says what is wrong
    calls = read_items(cards, "cards", "text or an iterable of cards")
    played = read_in_order([call for call in calls if not is_go(call)])
    if len(calls) > len(DECK):
        raise CardsError("there are more than 52 cards and goes", cure="give one deal at a time")
    return played, goes_after_each(calls)


def _check_goes(
    goes: int,
    before: Sequence[Card | Rank],
    after: Sequence[Card | Rank],
    count: int,
    *,
    finished: bool,
) -> None:
    """Refuse goes that cannot be right, whoever held which card.

    One player's go does not end the count, since another may still have a card that fits.
    """
    if finished and not after:
        return
    # A player who has run out may be written as saying go. Taking turns, that needs seven cards.
    if count + max(PIPS) <= LIMIT and len(before) < 2 * HAND_SIZE - 1:
        raise CardsError(
            f"a go follows {before[-1]}, but any card could be played at a count of {count}",
            cure=MUST_PLAY,
        )
    most_players = 2 if finished and len(before) + len(after) <= 2 * HAND_SIZE else 4
    if goes >= most_players and after and count + _pips(after[0]) <= LIMIT:
        raise CardsError(
            f"every player says go at a count of {count}, but {after[0]} could be played there",
            cure=MUST_PLAY,
        )


def _pips(card: Card | Rank) -> int:
    return PIPS[rank_of(card).value - 1]
