"""The simple bots' choices in classic cribbage."""

from collections.abc import Iterable

from cribscore._scoring.discards import rank_discards
from cribscore._scoring.pegging import peg_points
from cribscore._scoring.totals import cards_points
from cribscore.classic._move import Lay
from cribscore.classic._position import THROW, same_side
from cribscore.classic._state import ClassicView


def greedy(view: ClassicView) -> Lay:
    """The throw that keeps the most points, or the card that pegs most: the first of equals."""
    if view.phase != THROW:
        return _pegs_most(view, view.legal_moves())
    hand, rules = view.hand, view.rules.scoring
    return max(
        view.legal_moves(),
        key=lambda lay: cards_points([card for card in hand if card not in lay.cards], rules),
    )


def planner(view: ClassicView) -> Lay:
    """The best throw against a random one, or the card that pegs most: the last of equals."""
    if view.phase != THROW:
        return _pegs_most(view, reversed(view.legal_moves()))
    own_crib = same_side(view.rules, view.seat, view.dealer)
    return Lay(rank_discards(view.hand, own_crib=own_crib)[0].throw)


def _pegs_most(view: ClassicView, moves: Iterable[Lay]) -> Lay:
    pile, count = view.pile, view.count
    return max(moves, key=lambda lay: peg_points(pile + lay.cards, count + lay.cards[0].pips))
