"""The expert's opinion in classic cribbage. docs/experts/classic.md explains the method."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from math import fsum
from typing import TypeVar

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

T = TypeVar("T")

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
    for move, (chance, lead) in _by_move(view, by_rank):
        pile, count = view.pile + move.cards, view.count + move.cards[0].pips
        wins = peg_points(pile, count) >= ahead.our_need
        values[move] = round(chance, _DIGITS), wins, lead
    return values


def _by_move(view: ClassicView, by_rank: list[T]) -> Iterator[tuple[Lay, T]]:
    """Each card that fits, with what was found for its rank."""
    ranks = groupby(view.legal_moves(), key=lambda move: move.cards[0].rank)
    for (_, moves), found in zip(ranks, by_rank, strict=True):
        for move in moves:
            yield move, found


def _certain(view: ClassicView, values: _Values) -> set[Lay]:
    """The moves whose chance of 0 or 1 is no estimate."""
    ahead, chances = _race(view), {chance for chance, _, _ in values.values()}
    if view.phase == THROW:
        moves = [move for move in values if values[move][0] == 1]
        return {m for m in moves if certain_throw(ahead, view.hand, m.cards, view.rules.scoring)}
    certain: set[Lay] = set()
    for chance in chances & {0, 1}:
        proofs = certain_plays(model(ahead.dealer), ahead, _table(view), win=bool(chance))
        certain.update(move for move, proved in _by_move(view, proofs) if proved)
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
