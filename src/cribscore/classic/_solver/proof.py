"""Wins and losses that are certain, whatever the opponent holds and does."""

from array import array
from collections.abc import Sequence

from cribscore._cards.card import DECK, Card
from cribscore._scoring.rules import Rules
from cribscore._scoring.totals import hand_points
from cribscore.classic._solver.play import Table, weigh_plays
from cribscore.classic._solver.race import MOST, Race
from cribscore.classic._solver.tables import Model

_MOST_PEGGED = 4 * 14  # no card pegs more than 12 for four of a kind and 2 for the count
_STARTER_JACK = 2


def certain_plays(model: Model, race: Race, table: Table, win: bool) -> list[bool]:
    """For each rank that fits, whether we are sure to win in this deal, or else sure to lose.

    The search gives every hand, play and crib some weight once nothing is left to lots. If what
    we would prove is worth 0, and all else vastly more or less, only a certainty sums to 0.
    """
    if not table.played:  # a lead has too many lines of play to follow them all
        sure = win and table.our_show >= race.our_need and race.their_need > _MOST_PEGGED
        return [sure] * len(set(table.kept))
    other = -1e100 if win else 1e100
    race = race._replace(later=array("d", [other]).tobytes() * MOST, origin=MOST - 1, step=0)
    race = race._replace(win=0.0, loss=other) if win else race._replace(win=other, loss=0.0)
    values = weigh_plays(model, race, table._replace(light=0.0))
    return [chance == 0 for chance, _ in values]


def certain_throw(race: Race, cards: Sequence[Card], throw: Sequence[Card], rules: Rules) -> bool:
    """Whether we go out, whatever is cut, before they could peg enough."""
    if race.their_need <= _MOST_PEGGED + _STARTER_JACK:
        return False
    if race.dealer:
        return race.our_need == 1  # the dealer always pegs
    keep = [card for card in cards if card not in throw]
    starters = [card for card in DECK if card not in cards]
    return all(hand_points(keep, card, False, False, rules) >= race.our_need for card in starters)
