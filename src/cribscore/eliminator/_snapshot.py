"""A position as its plain parts, and the checks that those parts can belong together.

A game begins with a deal, or at any turn of round 1 with any scores. Each check here holds for
those beginnings and is kept by every step, so a state that loads never leads to one that does not.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cribscore._base.checks import check_int, check_type
from cribscore._cards.card import DECK, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE, read_items, spell
from cribscore._errors import CardsError, CribError, plural, quoted
from cribscore._scoring.totals import hand_points
from cribscore.eliminator._rows import Rows, dealt_rows, turns_taken
from cribscore.eliminator._rules import MOST_IN_A_TURN, TURNS, EliminatorRules

# A round is dealt, then taken from, and ends with the cut for turn 13's starter.
DEAL, TAKE, CUT, OVER = "deal", "take", "cut", "over"


CountedHand: TypeAlias = tuple[int, tuple[Card, ...], Card]  # a seat, its cards and the starter


class Snapshot(NamedTuple):
    """All that a state holds. Pickles have these fields, in this order."""

    rules: EliminatorRules
    phase: str
    rows: Rows
    pending: tuple[Card, ...]
    scores: Iterable[int]
    first: int
    round: int = 1
    turns: int = 0
    last: CountedHand | None = None

    @property
    def seat(self) -> int:
        """Whose turn it is, or at the end the winner."""
        if self.phase == DEAL:
            return self.first
        # After the take that ends a round or the game, the turn does not pass.
        passes = turns_taken(self.rows) - (self.phase != TAKE)
        return (self.first + passes) % self.rules.players


def checked(snapshot: Snapshot) -> Snapshot:
    """The snapshot with its values in their usual types, unless its position is impossible."""
    rules, phase, rows, pending, scores, first, number, turns, last = snapshot
    check_type("rules", rules, EliminatorRules)
    first = check_int("first", first, 0, rules.players - 1)
    _check_table(check_type("phase", phase, str), rows, pending)
    scores = _read_scores(scores, rules, snapshot.seat if phase == OVER else None)
    number, turns = _read_counters(snapshot, sum(scores))
    if (last is None) != (turns == 0):
        has = "no" if last is None else "a"
        raise CribError(f"there is {has} last turn after {plural(turns, 'turn')}")
    if last is not None:
        # A round's turn 13 falls to the seat that began it, and the next seat begins the next.
        counted = _counted_in_round(phase, rows)
        _check_last(last, (first + counted - 1) % rules.players, rules, scores)
        if counted:
            _check_last_cards(last, rows, pending)
    pending = tuple(sorted(pending))
    return Snapshot(rules, phase, rows, pending, scores, first, number, turns, last)


def _check_table(phase: str, rows: Rows, pending: tuple[Card, ...]) -> None:
    """Refuse cards that could not lie so in this phase."""
    cards = sum(rows, ())
    if phase != DEAL and (len(cards) % HAND_SIZE or (phase == TAKE and not cards)):
        raise CardsError(f"the rows hold {len(cards)} cards", cure="a turn needs 4, 8, ... or 52")
    some_off = len(cards) < len(DECK)
    possible = {
        DEAL: some_off and rows == dealt_rows(cards),
        TAKE: True,
        CUT: not cards,
        OVER: some_off,
    }
    if not possible.get(phase) or len(pending) != (HAND_SIZE if phase == CUT else 0):
        raise CardsError(f"these rows and pending cards cannot be in the phase {quoted(phase)}")


def _read_scores(scores: object, rules: EliminatorRules, winner: int | None) -> tuple[int, ...]:
    """A score for each seat. Only the winner's has reached the target."""
    items = read_items(scores, "scores", "a whole number for each player")
    if len(items) != rules.players:
        raise CribError(f"give {plural(rules.players, 'score')}, one a player, not {len(items)}")
    return tuple(
        check_int("the winner's score", score, rules.target, rules.target - 1 + MOST_IN_A_TURN)
        if seat == winner
        else check_int("a score below the target", score, 0, rules.target - 1)
        for seat, score in enumerate(items)
    )


def _counted_in_round(phase: str, rows: Rows) -> int:
    """How many hands of this round have been counted."""
    return 0 if phase == DEAL else turns_taken(rows) - (phase == CUT)


def _read_counters(snapshot: Snapshot, points: int) -> tuple[int, int]:
    """The round and the turns, if they agree with the table and with everyone's `points`."""
    phase, rows, pending = snapshot.phase, snapshot.rows, snapshot.pending
    number = check_int("round", snapshot.round, 1, 10**9)
    before_first_deal = number == 1 and phase == DEAL
    most = TURNS * (number - 1) + _counted_in_round(phase, rows)
    # The game may have begun as late as turn 13 of round 1, but it takes a turn to win it.
    least = most if before_first_deal else max(most - (TURNS - 1), int(phase == OVER))
    counted = check_int(f"turns, at this point of round {number:,},", snapshot.turns, least, most)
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


def _check_last(
    last: CountedHand, seat: int, rules: EliminatorRules, scores: Sequence[int]
) -> None:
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


def _check_last_cards(last: CountedHand, rows: Rows, pending: Sequence[Card]) -> None:
    """Refuse a last count of this round whose cards do not lie as it would have left them."""
    _, cards, starter = last
    if still := [card for card in cards if card in sum(rows, tuple(pending))]:
        raise CribError(f"the last turn took {spell(still)}, which cannot be still in play")
    uncovered = [row[-1] for row in rows if row] or pending
    if uncovered and starter not in uncovered:
        raise CribError(f"the last turn's starter, {starter}, must be one of {spell(uncovered)}")
