"""The expert's opinion in classic cribbage. docs/experts/classic.md explains the method."""

from functools import cache
from math import fsum

from cribscore._protocol import Advice
from cribscore._scoring.rules import Rules
from cribscore.classic import _crowd
from cribscore.classic._count import peg_points
from cribscore.classic._lay import Lay
from cribscore.classic._solver.play import Table, weigh_plays
from cribscore.classic._solver.proof import certain_plays, certain_throw
from cribscore.classic._solver.race import Race, race
from cribscore.classic._solver.sight import table_of
from cribscore.classic._solver.tables import hand_chances, model
from cribscore.classic._solver.throw import weigh_throws
from cribscore.classic._table import THROW
from cribscore.classic._view import ClassicView

_DIGITS = 9  # beyond these, chances differ only by rounding

# For each legal move: its chance, whether it wins at once, and its margin. The largest is the best.
_Values = dict[Lay, tuple[float, bool, float]]


def expert(view: ClassicView) -> Lay:
    """The first move of `advise`, without the work that only its figures need."""
    moves = view.legal_moves()
    if len(moves[0].cards) == 1 and moves[0].cards[0].rank is moves[-1].cards[0].rank:
        return moves[0]
    if view.num_players > 2:
        return _crowd.expert(view)
    values = _throws(view) if view.phase == THROW else _plays(view)
    return max(values, key=values.__getitem__)


def advise(view: ClassicView) -> tuple[Advice[Lay], ...]:
    """Every legal move of the mover's view, by its chance to win and then by its margin."""
    if view.num_players > 2:
        return _crowd.advise(view)
    values = _throws(view) if view.phase == THROW else _plays(view)
    certain = _certain(view, values)
    return tuple(
        Advice(move, values[move][0], values[move][2], move in certain)
        for move in sorted(values, key=values.__getitem__, reverse=True)
    )


def _throws(view: ClassicView) -> _Values:
    ahead, rules = _race(view), view.rules.scoring
    their_hand = hand_chances(not ahead.dealer, rules)
    values = weigh_throws(model(ahead.dealer), ahead, rules, their_hand, view.hand)
    their_mean = _mean_hand(not ahead.dealer, rules)
    return {
        move: (round(chance, _DIGITS), False, lead - their_mean)
        for move, (chance, lead) in zip(view.legal_moves(), values, strict=True)
    }


def _plays(view: ClassicView) -> _Values:
    ahead, values = _race(view), {}
    by_rank = weigh_plays(model(ahead.dealer), ahead, _table(view))
    for move in view.legal_moves():
        (card,) = move.cards
        chance, lead = by_rank[card.index // 4]
        chance = round(chance, _DIGITS)
        out = (
            chance == 1 and peg_points([*view.pile, card], view.count + card.pips) >= ahead.our_need
        )
        values[move] = chance, out, lead
    return values


def _certain(view: ClassicView, values: _Values) -> set[Lay]:
    """The moves whose chance of 0 or 1 is no estimate."""
    certain = {move for move, (_, out, _) in values.items() if out}
    for result in 0, 1:
        moves = [move for move in values if values[move][0] == result and move not in certain]
        if moves and view.phase != THROW:
            ahead = _race(view)
            ranks = certain_plays(model(ahead.dealer), ahead, _table(view), bool(result))
            certain.update([move for move in moves if move.cards[0].index // 4 in ranks])
        elif result:
            for move in moves:
                keep = [card for card in view.hand if card not in move.cards]
                if certain_throw(_race(view), keep, view.hand, view.rules.scoring):
                    certain.add(move)
    return certain


def _race(view: ClassicView) -> Race:
    rules, scores, seat = view.rules, view.scores, view.seat
    needs = rules.target - scores[seat], rules.target - scores[1 - seat]
    return race(view.dealer == seat, *needs, rules.scoring)


def _table(view: ClassicView) -> Table:
    assert view.starter is not None
    return table_of(
        view.hand, view.thrown, view.starter, view.played, view.seat, view.rules.scoring
    )


@cache
def _mean_hand(dealer: bool, rules: Rules) -> float:
    chances = memoryview(hand_chances(dealer, rules)).cast("d")
    return fsum([points * chance for points, chance in enumerate(chances)])
