"""The expert's opinion with three or four players. It plays for points, and to peg out."""

from cribscore._protocol import Advice
from cribscore._scoring.discards import rank_discards
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.pool import Pool, by_rank
from cribscore._scoring.totals import hand_points
from cribscore.classic._goes import least_pips
from cribscore.classic._lay import Lay
from cribscore.classic._rules import FROM_LEFT, SIDES
from cribscore.classic._solver import crowd
from cribscore.classic._solver.pile import EMPTY, lay, replies_to
from cribscore.classic._table import THROW, same_side, sizes
from cribscore.classic._view import ClassicView

_MEAN_HAND = 6.5  # of four cards kept from five
_OUT = 10  # the points that it is worth to have a side peg out

# For each legal move: whether it wins at once, its merit, and its margin less what all moves share.
_Values = dict[Lay, tuple[bool, float, float]]


def expert(view: ClassicView) -> Lay:
    """The first move of `advise`."""
    values = _throws(view) if view.phase == THROW else _plays(view)
    return max(values, key=values.__getitem__)


def advise(view: ClassicView) -> tuple[Advice[Lay], ...]:
    """Every legal move by its margin, unless a side may peg out."""
    if view.phase == THROW:
        values, shared = _throws(view), -_MEAN_HAND
    else:
        values, shared = _plays(view), _show_lead(view)
    order = sorted(values, key=values.__getitem__, reverse=True)
    return tuple(Advice(move, None, values[move][2] + shared, False) for move in order)


def _worth(view: ClassicView, seat: int) -> float:
    """What a seat's point adds to our lead over the mean of the other sides."""
    return 1 if same_side(view.rules, view.seat, seat) else -1 / (SIDES[view.num_players] - 1)


def _throws(view: ClassicView) -> _Values:
    players, crib, values = view.num_players, _worth(view, view.dealer), {}
    place = FROM_LEFT[players][view.dealer].index(view.seat)
    for discard in rank_discards(view.hand, own_crib=crib > 0, rules=view.rules.scoring):
        pegs = crowd.pegging_lead(players, place, [card.index // 4 for card in discard.keep])
        lead = discard.hand_mean + crib * discard.crib_mean + pegs
        values[Lay(discard.throw)] = False, lead, lead
    return values


def _plays(view: ClassicView) -> _Values:
    seats, target = FROM_LEFT[view.num_players][view.seat][:-1], view.rules.target
    held, least, unseen = sizes(view)[0], least_pips(view), by_rank(view.unseen)
    others = crowd.Others([held[seat] for seat in seats], [least[seat] for seat in seats])
    needs = [target - view.scores[seat] for seat in seats]
    pile, values = EMPTY, {}
    for card in view.pile:
        pile = lay(pile, card.index // 4)[1]
    for move in view.legal_moves():
        rank, kept = move.cards[0].index // 4, by_rank({*view.hand} - {*move.cards})
        points, after = lay(pile, rank)
        after = EMPTY if after[0] == LIMIT else after
        replies = replies_to(after)
        seen = crowd.features(after[0], replies, rank, kept, unseen, others)
        merit = lead = points + crowd.lead_to_come(view.num_players, seen)
        if min(needs) <= max(replies):
            chances = crowd.peg_out_chances(replies, unseen, others, needs)
            for seat, chance in zip(seats, chances, strict=True):
                merit += _OUT * _worth(view, seat) * chance
        values[move] = view.scores[view.seat] + points >= target, merit, lead
    return values


def _show_lead(view: ClassicView) -> float:
    starter, rules = view.starter, view.rules.scoring
    assert starter is not None
    cribs, ways = Pool(view.unseen).hand_sum(view.thrown, starter, True, False, rules)
    lead = _worth(view, view.dealer) * cribs / ways
    for seat in range(view.num_players):
        shown = [card for player, card in view.played if player == seat]
        if seat == view.seat:
            lead += hand_points([*shown, *view.hand], starter, False, False, rules)
        else:
            ranks = tuple(sorted([card.index // 4 for card in shown]))
            lead += _worth(view, seat) * crowd.mean_hand(ranks, starter.index // 4)
    return lead
