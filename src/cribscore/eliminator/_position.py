"""The phases of a round, and which tables and scores are possible in each."""

from cribscore._cards.card import DECK, Card
from cribscore._cards.hand import HAND_SIZE, read_items
from cribscore._checks import check_int
from cribscore._errors import CardsError, CribError, plural, show
from cribscore.eliminator._rows import Rows, dealt_rows
from cribscore.eliminator._rules import MOST_IN_A_TURN, EliminatorRules

# A round is dealt, then taken from, and ends with the cut for turn 13's starter.
DEAL, TAKE, CUT, OVER = "deal", "take", "cut", "over"


def check_table(phase: str, rows: Rows, pending: tuple[Card, ...]) -> None:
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
        raise CardsError(f"these rows and pending cards cannot be in the phase {show(phase)}")


def read_scores(scores: object, rules: EliminatorRules, winner: int | None) -> tuple[int, ...]:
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
