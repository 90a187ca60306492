"""Choosing a throw or a card: for the best lead, and near the end for the best chance to win.

A lead is our side's points less the mean of the other sides'.
"""

from collections.abc import Sequence
from math import comb, fsum, log
from typing import NamedTuple

from cribscore._cards.card import PIPS, Card
from cribscore._protocol.opinions import Advice
from cribscore._scoring.discards import Discard, rank_discards
from cribscore._scoring.pegging import LIMIT
from cribscore._scoring.pool import Pool, by_rank
from cribscore._scoring.totals import hand_points
from cribscore._scoring.ways import starter_scores
from cribscore.classic._move import Lay
from cribscore.classic._position import THROW, face_up_of, same_side
from cribscore.classic._rules import FROM_LEFT, SIDES
from cribscore.classic._solver.pile import EMPTY, Pile, lay, replies_to
from cribscore.classic._solver.three_or_four.forecast import (
    Chances,
    keep_features,
    mean,
    pegging_chances,
    with_lead,
)
from cribscore.classic._solver.three_or_four.lead import (
    Others,
    features,
    lead_to_come,
    pegging_lead,
)
from cribscore.classic._solver.three_or_four.race import (
    REACH,
    Outlook,
    RestOfDeal,
    crib_chances,
    hand_chances,
    outlook,
)
from cribscore.classic._state import ClassicView

# Near the end the expert goes by the log of its odds of winning, so that it plays as hard for a
# slim chance as for an even one. A point of lead still adds this much to that log, which in an even
# game is one percentage point: the forecast errs, and points are seldom wasted.
_POINT = 0.04
_NO_CHANCE = 0.001  # the forecast cannot tell smaller chances apart
_SHOW = 5  # the points that it is worth to reach the show, which count even in a lost game


class Value(NamedTuple):
    """What the expert makes of one move."""

    parts: dict[str, float]  # of its margin, but for those that all moves share
    wins_at_once: bool
    outlook: Outlook | None  # None while no side is within reach of the target
    risk: float = 0.0  # the chance that an opponent pegs out with the next card

    @property
    def lead(self) -> float:
        return fsum(self.parts.values())

    @property
    def merit(self) -> tuple[bool, float]:
        """The expert plays the move with the largest."""
        if self.outlook is None:
            return self.wins_at_once, self.lead
        chance = min(max(self.outlook.wins, _NO_CHANCE), 1 - _NO_CHANCE)
        return False, self.lead - _SHOW * self.risk + log(chance / (1 - chance)) / _POINT


def expert(view: ClassicView) -> Lay:
    """The first move of `advise`."""
    values = values_of(view)
    return max(values, key=lambda move: values[move].merit)


def advise(view: ClassicView) -> tuple[Advice[Lay], ...]:
    """Every legal move, best first."""
    values, shared = values_of(view), fsum(shared_parts(view).values())
    order = sorted(values, key=lambda move: values[move].merit, reverse=True)
    return tuple(Advice(move, None, values[move].lead + shared, False) for move in order)


def values_of(view: ClassicView) -> dict[Lay, Value]:
    """The value of each legal move."""
    return _throws(view) if view.phase == THROW else _plays(view)


def shared_parts(view: ClassicView) -> dict[str, float]:
    """The parts of the margin that no move of ours can change now."""
    hands = zip(_other_seats(view), _other_hands(view), strict=True)
    their_hand = fsum([_worth(view, seat) * mean(hand) for seat, hand in hands])
    if view.starter is None:
        return {"their_hand": their_hand}
    rules = view.rules.scoring
    cribs, ways = Pool(view.unseen).hand_sum(view.thrown, view.starter, True, False, rules)
    crib = _worth(view, view.dealer) * cribs / ways
    return {"hand": float(_own_hand(view)), "crib": crib, "their_hand": their_hand}


def _throws(view: ClassicView) -> dict[Lay, Value]:
    """Each throw, by the hand that it keeps, the crib that it feeds and the pegging to come."""
    needs, values = _needs(view), {}
    closing = min(needs) <= REACH[view.num_players]
    crib = _worth(view, view.dealer)  # negative if the crib is another side's
    for discard in rank_discards(view.hand, own_crib=crib > 0, rules=view.rules.scoring):
        parts = {
            "hand": discard.hand_mean,
            "crib": crib * discard.crib_mean,
            "pegging": pegging_lead(view.num_players, _place(view), _ranks(discard.keep)),
        }
        ahead = outlook(_deal_after_throw(view, discard), needs) if closing else None
        values[Lay(discard.throw)] = Value(parts, False, ahead)
    return values


def _deal_after_throw(view: ClassicView, discard: Discard) -> RestOfDeal:
    players = view.num_players
    scores = starter_scores(discard.keep, view.unseen, False, view.rules.scoring)
    hand = [scores.count(points) / len(scores) for points in range(discard.hand_max + 1)]
    return RestOfDeal(
        dealer=(view.dealer - view.seat) % players,
        pegs_out=[0.0] * SIDES[players],
        pegging=pegging_chances(players, keep_features(_place(view), by_rank(discard.keep))),
        hands=[hand, *_other_hands(view)],
        crib=crib_chances(_ranks(discard.throw), None),
    )


def _plays(view: ClassicView) -> dict[Lay, Value]:
    """Each card, by what it pegs and the pegging to come."""
    players, needs, others = view.num_players, _needs(view), others_of(view)
    pile, unseen, values = pile_of(view.pile), by_rank(view.unseen), {}
    for move in view.legal_moves():
        rank, kept = move.cards[0].index // 4, by_rank({*view.hand} - {*move.cards})
        points, after = lay(pile, rank)
        after = EMPTY if after[0] == LIMIT else after
        replies = replies_to(after)
        seen = features(after[0], replies, rank, kept, unseen, others)
        parts = {"this_card": float(points), "later_pegging": lead_to_come(players, seen)}
        wins = points >= needs[0]
        if wins or min(needs) > REACH[players]:
            values[move] = Value(parts, wins, None)
        else:
            left = [needs[0] - points, *needs[1:]]
            seat_needs = [left[seat % len(left)] for seat in range(1, players)]
            pegs_out = peg_out_chances(replies, unseen, others, seat_needs)
            pegging = with_lead(pegging_chances(players, seen), parts["later_pegging"])
            deal = _deal_after_card(view, pegging, pegs_out)
            values[move] = Value(parts, False, outlook(deal, left), risk=sum(deal.pegs_out[1:]))
    return values


def _deal_after_card(
    view: ClassicView, pegging: Sequence[Chances], pegs_out: Sequence[float]
) -> RestOfDeal:
    """`pegging` is by side, and `pegs_out` is by the other seats, from our left."""
    assert view.starter is not None
    players, by_seat = view.num_players, [0.0, *pegs_out]
    return RestOfDeal(
        dealer=(view.dealer - view.seat) % players,
        pegs_out=[sum(by_seat[side :: SIDES[players]]) for side in range(SIDES[players])],
        pegging=pegging,
        hands=[[0.0] * _own_hand(view) + [1.0], *_other_hands(view)],
        crib=crib_chances(_ranks(view.thrown), view.starter.index // 4),
    )


def peg_out_chances(
    replies: Sequence[int], unseen: Sequence[int], others: Others, needs: Sequence[int]
) -> list[float]:
    """For each other seat, the chance that it plays the next card and pegs out with it."""
    chances, passed = [], 1.0
    for held, least, need in zip(*others, needs, strict=True):
        # Count the hands that the seat may hold, those that cannot peg out, and those that cannot
        # play at all, after which the next seat has its chance.
        pool = [(n, replies[rank]) for rank, n in enumerate(unseen) if PIPS[rank] >= least]
        hands, harmless, too_high = (
            comb(sum([n for n, points in pool if points < below]), held)
            for below in (LIMIT, need, 0)
        )
        chances.append(passed * (1 - harmless / hands))
        passed *= too_high / hands
    return chances


def pile_of(cards: Sequence[Card]) -> Pile:
    """The pile that these cards make."""
    pile = EMPTY
    for card in cards:
        pile = lay(pile, card.index // 4)[1]
    return pile


def others_of(view: ClassicView) -> Others:
    """What the play so far shows of the other seats' cards."""
    seats, face_up = _other_seats(view), face_up_of(view)
    held, least = face_up.hand_sizes(), face_up.least_pips()
    return Others([held[seat] for seat in seats], [least[seat] for seat in seats])


def _other_seats(view: ClassicView) -> tuple[int, ...]:
    return FROM_LEFT[view.num_players][view.seat][:-1]


def _place(view: ClassicView) -> int:
    """Our place from the dealer's left."""
    return FROM_LEFT[view.num_players][view.dealer].index(view.seat)


def _needs(view: ClassicView) -> list[int]:
    """The points that each side still needs, from ours to the left."""
    seats = (view.seat, *_other_seats(view))[: SIDES[view.num_players]]
    return [view.rules.target - view.scores[seat] for seat in seats]


def _worth(view: ClassicView, seat: int) -> float:
    """What a seat's point adds to our lead over the mean of the other sides."""
    return 1 if same_side(view.rules, view.seat, seat) else -1 / (SIDES[view.num_players] - 1)


def _own_hand(view: ClassicView) -> int:
    assert view.starter is not None
    cards = [*_played_by(view, view.seat), *view.hand]
    return hand_points(cards, view.starter, False, False, view.rules.scoring)


def _other_hands(view: ClassicView) -> list[Chances]:
    starter = None if view.starter is None else view.starter.index // 4
    played = [_ranks(_played_by(view, seat)) for seat in _other_seats(view)]
    return [hand_chances(view.num_players, ranks, starter) for ranks in played]


def _played_by(view: ClassicView, seat: int) -> list[Card]:
    return [card for player, card in view.played if player == seat]


def _ranks(cards: Sequence[Card]) -> tuple[int, ...]:
    return tuple(sorted([card.index // 4 for card in cards]))
