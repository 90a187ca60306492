"""Moves and views as numbers. docs/learning.md gives the layout, which holds for good."""

from cribscore._features import places, subset
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._goes import least_pips
from cribscore.classic._lay import LAYS, Lay
from cribscore.classic._table import PHASES, sizes
from cribscore.classic._view import ClassicView

ACTIONS = len(LAYS)

_SEATS = 4
_LONGEST_PILE = 13  # the aces, twos and threes, and a four


def move_to_action(move: Lay) -> int:
    return move._action


def action_to_move(state: object, action: int) -> Lay:
    return LAYS[action]


def observe(view: ClassicView, seat: int) -> tuple[float, ...]:
    rules, players, starter = view.rules, view.num_players, view.starter
    held, least = sizes(view)[0], least_pips(view)
    numbers = subset(view.hand) + subset(view.thrown) + subset(view.unseen)
    numbers += places([starter, *view.pile[::-1], *[None] * (_LONGEST_PILE - len(view.pile))])
    for each in [(seat + step) % players for step in range(players)]:
        numbers += subset(card for by, card in view.played if by == each)
        numbers += [1, min(view.scores[each] / rules.target, 1), view.player == each]
        numbers += [view.dealer == each, held[each] / 6, least[each] / 10 if held[each] else 0]
    numbers += [0] * 58 * (_SEATS - players)
    numbers += [view.phase == phase for phase in PHASES]
    numbers += [view.count / LIMIT, rules.target / 10_000]
    numbers += [rules.four_card_flush, rules.knobs, rules.starter_jack]
    return tuple(map(float, numbers))
