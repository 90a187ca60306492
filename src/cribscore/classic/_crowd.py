"""The expert's opinion with three or four players. It plays for points, and to peg out."""

from cribscore._protocol import Advice
from cribscore._scoring.discards import rank_discards
from cribscore._scoring.pool import Pool, by_rank
from cribscore._scoring.totals import hand_points
from cribscore.classic._goes import least_pips
from cribscore.classic._lay import Lay
from cribscore.classic._rules import SIDES
from cribscore.classic._solver.crowd import OUT, Lookahead, mean_hand, pegging_lead
from cribscore.classic._solver.pile import EMPTY, lay
from cribscore.classic._table import THROW, same_side, sizes
from cribscore.classic._view import ClassicView

_MEAN_HAND = 7.0  # of four cards kept from five


def expert(view: ClassicView) -> Lay:
    """The first move of `advise`."""
    values = _throws(view) if view.phase == THROW else _plays(view)
    return max(values, key=values.__getitem__)


def advise(view: ClassicView) -> tuple[Advice[Lay], ...]:
    """Every legal move by its margin, unless a card may peg a side out."""
    if view.phase == THROW:
        values = leads = _throws(view)
        rest = -_MEAN_HAND
    else:
        values, leads, rest = _plays(view), _plays(view, out=0), _show_lead(view)
    order = sorted(values, key=values.__getitem__, reverse=True)
    return tuple(Advice(move, None, leads[move] + rest, False) for move in order)


def _worth(view: ClassicView, seat: int) -> float:
    """What a seat's point adds to our lead over the mean of the other sides."""
    return 1 if same_side(view.rules, view.seat, seat) else -1 / (SIDES[view.num_players] - 1)


def _throws(view: ClassicView) -> dict[Lay, float]:
    crib, values = _worth(view, view.dealer), {}
    for discard in rank_discards(view.hand, own_crib=crib > 0, rules=view.rules.scoring):
        pegs = pegging_lead([card.index // 4 for card in discard.keep])
        values[Lay(discard.throw)] = discard.hand_mean + crib * discard.crib_mean + pegs
    return values


def _plays(view: ClassicView, out: int = OUT) -> dict[Lay, float]:
    seats = [(view.seat + step) % view.num_players for step in range(view.num_players)]
    needs = [view.rules.target - score for score in view.scores]
    by_seat = [[each[seat] for seat in seats] for each in (needs, sizes(view)[0], least_pips(view))]
    worths = [_worth(view, seat) for seat in seats]
    ahead = Lookahead(worths, by_seat[0], by_seat[1], by_seat[2], by_rank(view.unseen), out)
    pile, values = EMPTY, {}
    for card in view.pile:
        pile = lay(pile, card.index // 4)[1]
    for move in view.legal_moves():
        rest = [card.index // 4 for card in view.hand if card not in move.cards]
        values[move] = ahead.after(pile, 0, move.cards[0].index // 4, rest)
    return values


def _show_lead(view: ClassicView) -> float:
    starter, rules, unseen = view.starter, view.rules.scoring, view.unseen
    assert starter is not None
    cribs, ways = Pool(unseen).hand_sum(view.thrown, starter, True, False, rules)
    lead = _worth(view, view.dealer) * cribs / ways
    for seat in range(view.num_players):
        shown = [card for player, card in view.played if player == seat]
        if seat == view.seat:
            lead += hand_points([*shown, *view.hand], starter, False, False, rules)
        else:
            ranks = [card.index // 4 for card in shown]
            lead += _worth(view, seat) * mean_hand(ranks, starter.index // 4, by_rank(unseen))
    return lead
