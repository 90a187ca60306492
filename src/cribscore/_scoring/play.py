"""Points for every card in the play of one deal."""

from collections.abc import Mapping, Set

from cribscore._cards.card import PIPS
from cribscore._cards.hand import Hand
from cribscore._cards.ranks import read_cards_or_ranks
from cribscore._checks import check_flag
from cribscore._errors import wrong_type
from cribscore._naming import public
from cribscore._scoring.pegging import LIMIT, Played, explain_pegging
from cribscore._scoring.score import Score, rank_of


@public("cribscore")
def explain_play(cards: Played, *, finished: bool = True) -> tuple[Score, ...]:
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
    if isinstance(cards, Hand | Set | Mapping):
        raise wrong_type("cards", "in the order of play, as text, a list or a tuple", cards)
    played = read_cards_or_ranks(cards)
    pips = [PIPS[rank_of(card).value - 1] for card in played]
    scores, start = [], 0
    for end in range(1, len(played) + 1):
        last = finished if end == len(played) else sum(pips[start : end + 1]) > LIMIT
        scores.append(explain_pegging(played[start:end], last_card=last))
        if last:
            start = end
    return tuple(scores)
