"""The expert's opinion in classic cribbage.

With two players, _solver/throw.py weighs the throws and _solver/play.py searches the play. A win is
proved if no unseen card and no play of the opponent's can spoil it. A throw is proved only when the
side that loses is too far away to peg out, so other sure results there are given as estimates very
close to 0 or 1. Three and four players have their own expert, in _solver/three_or_four.
"""

from itertools import groupby
from typing import NamedTuple

from cribscore._errors import CribError
from cribscore._protocol.opinions import Advice
from cribscore._scoring.pegging import peg_points
from cribscore._scoring.rules import starter_jack_points
from cribscore._scoring.totals import hand_points
from cribscore.classic._move import Lay
from cribscore.classic._position import DEAL, THROW
from cribscore.classic._rules import DEALT
from cribscore.classic._solver import three_or_four
from cribscore.classic._solver.kernel import weigh_plays, weigh_throws
from cribscore.classic._solver.play import LIGHT, Knowledge, Value, knowledge_of
from cribscore.classic._solver.race import Race, chance_before_deal, race, unproved
from cribscore.classic._solver.tables import Model, Tables, installed
from cribscore.classic._solver.zones import mirrored, zone_of
from cribscore.classic._state import ClassicState, ClassicView

_DIGITS = 9  # beyond these, chances differ only by rounding
_MOST_PEGGED = 4 * 14  # no card pegs more than 12 for four of a kind and 2 for the count
_STARTER_JACK = 2


class Worth(NamedTuple):
    """What a move is worth. The greatest is the best."""

    chance: float  # 0 or 1 only if that is proved
    wins_at_once: bool
    margin: float


class ThrowProblem(NamedTuple):
    """What the weighing of the throws takes, besides the cards and the rules."""

    model: Model
    race: Race
    their_hand: bytes  # the chance of each score
    their_mean: float
    odds_factor: float

    def values(self, view: ClassicView) -> list[Value]:
        """The chance and the margin of each throw in turn."""
        found = weigh_throws(self.model, self.race, view.rules.scoring, self.their_hand, view.hand)
        factor = self.odds_factor
        return [
            (chance * factor / (chance * factor + 1 - chance), lead - self.their_mean)
            for chance, lead in found
        ]


class PlayProblem(NamedTuple):
    """What the search of the play takes."""

    model: Model
    race: Race
    known: Knowledge


def expert(view: ClassicView) -> Lay:
    """The first move of `advise`, without the work that only its figures need."""
    moves = view.legal_moves()
    if len(moves[0].cards) == 1 and moves[0].cards[0].rank is moves[-1].cards[0].rank:
        return moves[0]  # the cards that fit are all of one rank
    if view.num_players > 2:
        return three_or_four.expert(view)
    worths = _worths(view)
    return max(worths, key=worths.__getitem__)


def advise(view: ClassicView) -> tuple[Advice[Lay], ...]:
    """Every legal move of the mover's view, by its chance to win and then by its margin."""
    if view.num_players > 2:
        return three_or_four.advise(view)
    ranked = sorted(_worths(view).items(), key=lambda item: item[1], reverse=True)
    return tuple(
        Advice(move, worth.chance, worth.margin, worth.chance in (0, 1)) for move, worth in ranked
    )


def quick_move(view: ClassicView, tables: Tables, light: float = LIGHT) -> Lay:
    """The training's move: by its own tables, with one search and no proofs."""
    if view.phase == THROW:
        worths = throw_worths(view, tables)
    elif len({move.cards[0].rank for move in view.legal_moves()}) == 1:
        return view.legal_moves()[0]
    else:
        model, ahead, known = play_problem(view, tables)
        values = weigh_plays(model, ahead, known._replace(light=light))
        worths = _card_worths(view, [(_estimate(chance), lead) for chance, lead in values])
    return max(worths, key=worths.__getitem__)


def win_chance(state: ClassicState | ClassicView, seat: int) -> float:
    """A seat's chance when two experts play: before a deal, or as the seat to move knows it."""
    mover = state.player
    # A state does not say who is asking, and the mover's chance tells of the mover's hand.
    if mover is not None and mover == (state.seat if isinstance(state, ClassicView) else seat):
        chance = max(_worths(state.seen_by(mover)).values()).chance
        return chance if seat == mover else 1 - chance
    if state.phase != DEAL or state.cards_due < DEALT[state.num_players]:
        whose = "the seat to move" if mover is None else f"player {mover}, who is to move"
        raise CribError(
            f"once a deal is under way, the chance is known only to {whose}",
            cure="ask when it is a seat's turn, and pass state.seen_by(that seat)",
        )
    ours, theirs = (state.rules.target - state.scores[each] for each in (seat, 1 - seat))
    return chance_before_deal(installed(), state.dealer == seat, ours, theirs, state.rules.scoring)


def _worths(view: ClassicView) -> dict[Lay, Worth]:
    if view.phase == THROW:
        return throw_worths(view, installed())
    return _card_worths(view, settle(play_problem(view, installed()))[1])


def _needs(view: ClassicView) -> tuple[int, int]:
    """The points that we still need, and that they do."""
    target, scores = view.rules.target, view.scores
    return target - scores[view.seat], target - scores[1 - view.seat]


def _estimate(chance: float) -> float:
    return unproved(round(chance, _DIGITS))


def throw_problem(view: ClassicView, tables: Tables) -> ThrowProblem:
    """The score and the opponent, for the mover's throw."""
    dealer, rules, needs = view.dealer == view.seat, view.rules.scoring, _needs(view)
    zone = zone_of(*needs)
    return ThrowProblem(
        tables.model(dealer, zone),
        race(tables, dealer, *needs, rules),
        tables.hand_chances(not dealer, rules, mirrored(zone)),
        tables.hand_mean(not dealer, rules, mirrored(zone)),
        tables.odds_factor(dealer, zone),
    )


def throw_worths(view: ClassicView, tables: Tables) -> dict[Lay, Worth]:
    """What each throw is worth."""
    problem, worths = throw_problem(view, tables), {}
    for move, (chance, margin) in zip(view.legal_moves(), problem.values(view), strict=True):
        result = round(chance, _DIGITS)
        if result not in (0, 1) or _sure_result(view, problem.race, move) != result:
            result = unproved(result)
        worths[move] = Worth(result, False, margin)
    return worths


def _sure_result(view: ClassicView, ahead: Race, throw: Lay) -> int | None:
    """1 if we go out before they could peg enough, whatever is cut, and 0 if they do so."""
    if not ahead.dealer and ahead.their_need == 1 and ahead.our_need > _MOST_PEGGED:
        return 0  # the dealer always pegs
    if ahead.their_need <= _MOST_PEGGED + _STARTER_JACK:
        return None
    if ahead.dealer:
        return 1 if ahead.our_need == 1 else None
    keep, rules = [card for card in view.hand if card not in throw.cards], view.rules.scoring
    least = min([hand_points(keep, starter, False, False, rules) for starter in view.unseen])
    return 1 if least >= ahead.our_need else None


def play_problem(view: ClassicView, tables: Tables) -> PlayProblem:
    """The score, the opponent and what we know, for the mover's card."""
    dealer, rules, starter = view.dealer == view.seat, view.rules.scoring, view.starter
    assert starter is not None
    known = knowledge_of(view.hand, view.thrown, starter, view.played, view.count, view.seat, rules)
    ours, theirs = _needs(view)
    # They chose what to keep at the score with which the deal began.
    jack = starter_jack_points(starter.rank, False, True, rules)
    zone = zone_of(
        ours + known.our_pegged + jack * dealer, theirs + known.their_pegged + jack * (not dealer)
    )
    return PlayProblem(tables.model(dealer, zone), race(tables, dealer, ours, theirs, rules), known)


def settle(problem: PlayProblem) -> tuple[Knowledge, list[Value]]:
    """Each rank's chance and lead, and the knowledge that they were found with.

    The first search samples the unlikely hands. If it leaves the choice open, a second search over
    every hand takes its place. A chance is 0 or 1 only if a search over every hand proves it.
    """
    model, ahead, known = problem
    every_hand = known._replace(light=0.0)
    full_searches: dict[int, list[Value]] = {}

    def search_against(result: int) -> list[Value]:
        """Each rank's chance less `result`, which is 0 only if no other result can follow.

        Nothing is sampled, so every hand, every play of theirs and every crib has some weight.
        """
        if result not in full_searches:
            full_searches[result] = weigh_plays(model, ahead._replace(baseline=result), every_hand)
        return full_searches[result]

    values = weigh_plays(model, ahead, known)
    if _is_open(values) and min(ahead.our_need, ahead.their_need) <= _MOST_PEGGED:
        likely = round(max(values)[0])
        known, values = every_hand, [(likely + gap, lead) for gap, lead in search_against(likely)]

    settled = []
    for place, (chance, lead) in enumerate(values):
        if round(chance, _DIGITS) in (0, 1):
            result = round(chance)
            gap = search_against(result)[place][0]
            settled.append((_estimate(result + gap) if gap else float(result), lead))
        else:
            settled.append((_estimate(chance), lead))
    return known, settled


def _is_open(values: list[Value]) -> bool:
    """Whether the best chance is shared, or looks certain."""
    best, *others = sorted([round(chance, _DIGITS) for chance, _ in values], reverse=True)
    return best in (0, 1) or best in others


def _card_worths(view: ClassicView, by_rank: list[Value]) -> dict[Lay, Worth]:
    """What each card that fits is worth, from what was found for its rank."""
    need, worths = _needs(view)[0], {}
    ranks = groupby(view.legal_moves(), key=lambda move: move.cards[0].rank)
    for (_, moves), (chance, lead) in zip(ranks, by_rank, strict=True):
        for move in moves:
            pegs = peg_points(view.pile + move.cards, view.count + move.cards[0].pips)
            worths[move] = Worth(chance, pegs >= need, lead)
    return worths
