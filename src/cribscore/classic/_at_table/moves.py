"""Your moves in a deal that was played with real cards, ready to be reviewed."""

from collections.abc import Iterable
from functools import partial

from cribscore._base.naming import public
from cribscore._cards.hand import CardLike, CardsLike
from cribscore._scoring.rules import starter_jack_points
from cribscore.classic._at_table.deal import read_deal, read_two_scores
from cribscore.classic._at_table.play import YOU
from cribscore.classic._move import Lay
from cribscore.classic._rules import DEFAULT_CLASSIC, ClassicRules
from cribscore.classic._state import ClassicView


@public("cribscore.classic")
def moves_at_table(
    cards: CardsLike,
    *,
    own_crib: bool,
    thrown: CardsLike | None,
    starter: CardLike | None = None,
    played: CardsLike = "",
    scores: Iterable[int] = (0, 0),
    rules: ClassicRules = DEFAULT_CLASSIC,
) -> tuple[tuple[ClassicView, Lay], ...]:
    """Your moves in one real two-player deal, each with what you knew when you made it.

    Pass the result to `cribscore.advice.review`. The deal need not be finished, and no card that
    you did not see is needed or invented. If the cut or the pegging ends the game, the moves stop
    there.

    >>> moves = moves_at_table(
    ...     "5H 5D 6C 7S JH KD", own_crib=True, thrown="6C 7S", starter="2C",
    ...     played="QS 5H 5S 5D", scores=(40, 52),
    ... )
    >>> [(str(move), view.scores) for view, move in moves]
    [('6C 7S', (40, 52)), ('5H', (40, 52)), ('5D', (42, 54))]

    Args:
        cards: The six cards that you were dealt.
        own_crib: Whether you dealt.
        thrown: The two that you laid away.
        starter: The starter, which is needed with `played`.
        played: Every card played by either side, in order. The word "go" may stand among them.
        scores: Yours and then your opponent's, as the deal began. Points for the starter jack and
            the pegging are added for you.
        rules: The options of the game, which must be for two players.

    Returns:
        A `(view, move)` pair for your throw, and one for each card that you played. You are seat 0.

    Raises:
        CardsError: If the cards could not have come in this order, or contradict a go.
        CribError: If a score is not below the target, or the rules are not for two.
    """
    points = [*read_two_scores(scores, rules)]
    deal = read_deal(cards, own_crib=own_crib, thrown=thrown, starter=starter, played=played)
    if not deal.thrown:
        return ()
    view_of = partial(ClassicView.from_table, deal.cards, own_crib=own_crib, rules=rules)
    moves = [(view_of(scores=points), Lay(deal.thrown))]

    if deal.starter is not None:
        points[deal.dealer] += starter_jack_points(deal.starter.rank, False, True, rules.scoring)
    for at, turn in enumerate(deal.play.turns):
        if max(points) >= rules.target:
            break
        if turn.seat == YOU:
            before = [earlier.card for earlier in deal.play.turns[:at]]
            view = view_of(thrown=deal.thrown, starter=deal.starter, played=before, scores=points)
            moves.append((view, Lay(turn.card)))
        points[turn.seat] += turn.points
    return tuple(moves)
