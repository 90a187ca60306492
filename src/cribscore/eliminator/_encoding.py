"""Moves and positions as numbers. `encoding.observe` gives the layout, which holds for good."""

from functools import cache

from cribscore._cards.card import DECK
from cribscore._cards.hand import HAND_SIZE
from cribscore._protocol.features import NO_CARDS, Encoding, FeatureLayout, Numbers, Places, Subset
from cribscore.eliminator._move import SPLITS, TAKES, Take, legal_takes
from cribscore.eliminator._rows import turns_left
from cribscore.eliminator._rules import ROW_LENGTH, ROWS, TURNS, EliminatorRules
from cribscore.eliminator._state import EliminatorState, packed_rows

_SEATS = 4
_NUMBERS_FOR_A_SEAT = 4
_HIGHEST_TARGET = 10_000

_BY_ACTION = [TAKES[split, row] for split in SPLITS for row in range(ROWS)]
_ACTION_OF = {take: action for action, take in enumerate(_BY_ACTION)}
# The take of turn 13 names no starter, and has the action that names row 0 in other turns.
_ACTION_OF |= {TAKES[split, None]: _ACTION_OF[TAKES[split, 0]] for split in SPLITS}
_NO_ACTIONS = bytes(len(_BY_ACTION))

# By the number of players and the observer's seat: the seats in turn order, from that one.
_FROM_OWN = {
    players: [[(seat + step) % players for step in range(players)] for seat in range(players)]
    for players in range(1, _SEATS + 1)
}
_EMPTY_SEATS = {players: (0.0,) * _NUMBERS_FOR_A_SEAT * (_SEATS - players) for players in _FROM_OWN}

_LAYOUT = FeatureLayout(
    *[Places(ROW_LENGTH)] * ROWS,  # each row, from its uncovered card inward
    Subset(HAND_SIZE),  # the pending cards
    Numbers(_SEATS * _NUMBERS_FOR_A_SEAT),
    Numbers(6),
)


def _record(state: EliminatorState, seat: int) -> bytes:
    rules, scores, player, first = state.rules, state.scores, state.player, state.first
    target, pending = rules.target, state.pending
    due = state.cards_due if player is None else 0
    seats: list[float] = []
    for each in _FROM_OWN[rules.players][seat]:
        score = scores[each]
        seats += 1.0, score / target if score < target else 1.0, each == player, each == first
    a, b, c, d = packed_rows(state)
    return _LAYOUT.pack(
        a[::-1] + NO_CARDS,
        b[::-1] + NO_CARDS,
        c[::-1] + NO_CARDS,
        d[::-1] + NO_CARDS,
        bytes([card.index for card in pending]) if pending else NO_CARDS,
        *seats,
        *_EMPTY_SEATS[rules.players],
        (len(a) + len(b) + len(c) + len(d)) // HAND_SIZE / TURNS,
        due / len(DECK),
        target / _HIGHEST_TARGET,
        rules.four_card_flush,
        rules.knobs,
        rules.starter_jack,
    )


def _action_to_move(state: EliminatorState, action: int) -> Take:
    take = _BY_ACTION[action]
    if take.starter_row == 0 and turns_left(state.rows) == 1:
        return TAKES[take.counts, None]
    return take


def _mask(state: EliminatorState) -> bytes:
    if state.player is None:
        return _NO_ACTIONS
    a, b, c, d = state.rows
    return _mask_for_lengths(len(a), len(b), len(c), len(d))


@cache  # bounded: a round has 9,604 sets of lengths
def _mask_for_lengths(*lengths: int) -> bytes:
    return _mask_of(legal_takes(*lengths))


@cache  # many sets of lengths allow the same takes, and so share a mask
def _mask_of(takes: tuple[Take, ...]) -> bytes:
    mask = bytearray(_NO_ACTIONS)
    for take in takes:
        mask[_ACTION_OF[take]] = 1
    return bytes(mask)


def _longest(rules: EliminatorRules) -> tuple[int, int]:
    rounds = rules.players * rules.target  # the rules set no bound; this allows a point a round
    return TURNS * rounds, (len(DECK) + 1) * rounds


ENCODING = Encoding(
    actions=len(_BY_ACTION),
    move_to_action=_ACTION_OF.__getitem__,
    action_to_move=_action_to_move,
    mask=_mask,
    layout=_LAYOUT,
    record=_record,
    solo_reward=lambda state: 1 / max(state.turns, 1),  # alone, the aim is the fewest turns
    longest=_longest,
)
