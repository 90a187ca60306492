"""Which rounds, turns, scores and last counts can go with a table.

A game begins with a deal, or at any turn of round 1 with any scores. Each check here holds for
those beginnings and is kept by every step, so a state that loads never leads to one that does not.
"""

from collections.abc import Sequence

from cribscore._cards.card import Card, Rank, Suit
from cribscore._cards.hand import spell
from cribscore._checks import check_int
from cribscore._errors import CribError, plural
from cribscore._scoring.totals import hand_points
from cribscore.eliminator._position import CUT, DEAL, OVER
from cribscore.eliminator._rows import Rows, turns_taken
from cribscore.eliminator._rules import TURNS, EliminatorRules
from cribscore.eliminator._turn import Count


def counted_in_round(phase: str, rows: Rows) -> int:
    """How many hands of this round have been counted."""
    return 0 if phase == DEAL else turns_taken(rows) - (phase == CUT)


def read_counters(
    round: object, turns: object, phase: str, rows: Rows, pending: Sequence[Card], points: int
) -> tuple[int, int]:
    """The round and the turns, if they agree with the table and with everyone's `points`."""
    number = check_int("round", round, 1, 10**9)
    most = TURNS * (number - 1) + counted_in_round(phase, rows)
    least = most if (number, phase) == (1, DEAL) else max(most - (TURNS - 1), int(phase == OVER))
    counted = check_int(f"turns, at this point of round {number:,},", turns, least, most)
    if (number, phase) == (1, DEAL) and points:
        raise CribError("nobody can have points before the first deal")
    # A hand scores at least a point for each five in it, so the scores limit the rounds.
    fives = len(Suit) * (number - 1)
    if phase != DEAL:
        fives += len(Suit) - sum(card.rank is Rank.FIVE for card in sum(rows, tuple(pending)))
    if counted < most:  # the game began within round 1, perhaps after its fives had gone
        fives -= len(Suit)
    if points < fives:
        raise CribError(
            f"the scores come to {points:,}, but {plural(counted, 'turn')} "
            f"must give at least {fives:,} points"
        )
    return number, counted


def check_last(last: Count, seat: int, rules: EliminatorRules, scores: Sequence[int]) -> None:
    """Refuse a last count that is not by `seat`, or does not fit that player's score."""
    player, cards, starter = last
    if player != seat:
        raise CribError(f"the last turn was player {seat}'s, not player {player}'s")
    points = hand_points(cards, starter, False, True, rules.scoring)
    if not 0 <= scores[seat] - points < rules.target:
        raise CribError(
            f"the last turn's {plural(points, 'point')} cannot have brought "
            f"player {seat} to {scores[seat]:,}"
        )


def check_last_cards(last: Count, rows: Rows, pending: Sequence[Card]) -> None:
    """Refuse a last count of this round whose cards do not lie as it would have left them."""
    _, cards, starter = last
    if still := [card for card in cards if card in sum(rows, tuple(pending))]:
        raise CribError(f"the last turn took {spell(still)}, which cannot be still in play")
    uncovered = [row[-1] for row in rows if row] or pending
    if uncovered and starter not in uncovered:
        raise CribError(f"the last turn's starter, {starter}, must be one of {spell(uncovered)}")
