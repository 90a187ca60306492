"""Moves and views as numbers. `encoding.observe` gives the layout, which holds for good."""

from cribscore._cards.card import DECK
from cribscore._cards.hand import HAND_SIZE
from cribscore._protocol.features import NO_CARDS, Encoding, FeatureLayout, Numbers, Places, Subset
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._guess import unseen_cards
from cribscore.classic._move import BYTE, LAYS
from cribscore.classic._position import PHASES
from cribscore.classic._rules import DEALT, FROM_LEFT, SIDES, ClassicRules
from cribscore.classic._state import ClassicState, ClassicView, known_to

_SEATS = 4
_NUMBERS_FOR_A_SEAT = 6
_MOST_HELD = 6
_MOST_THROWN = 2
_MOST_PIPS = 10
_LONGEST_PILE = 13  # the aces, twos and threes, and a four
_HIGHEST_TARGET = 10_000

_EMPTY_SEATS = {players: (0.0,) * _NUMBERS_FOR_A_SEAT * (_SEATS - players) for players in DEALT}
_ONE_HOT = {phase: [float(phase == each) for each in PHASES] for phase in PHASES}

_LAYOUT = FeatureLayout(
    Subset(_MOST_HELD),  # own hand
    Subset(_MOST_THROWN),  # own throw
    Subset(len(DECK)),  # the unseen cards
    Places(1),  # the starter
    Places(_LONGEST_PILE),  # the pile, newest first
    *(Subset(HAND_SIZE), Numbers(_NUMBERS_FOR_A_SEAT)) * _SEATS,  # what each played, own first
    Numbers(len(PHASES)),
    Numbers(5),
)


def _record(position: ClassicState | ClassicView, seat: int) -> bytes:
    face_up, hand, thrown = known_to(position, seat)
    rules, starter = face_up.rules, face_up.starter
    players, target = rules.players, rules.target

    played = [NO_CARDS] * _SEATS
    for by, card in face_up.played:
        after_own = (by - seat) % players
        played[after_own] = BYTE[card.index] + played[after_own]
    pile = NO_CARDS
    for card in face_up.pile:
        pile = BYTE[card.index] + pile

    seats: list[float] = []
    held, least = face_up.hand_sizes(), face_up.least_pips()
    for each in FROM_LEFT[players][seat - 1]:
        score = face_up.scores[each]
        seats += (
            1.0,
            score / target if score < target else 1.0,
            each == face_up.player,
            each == face_up.dealer,
            held[each] / _MOST_HELD,
            least[each] / _MOST_PIPS if held[each] else 0.0,
        )

    return _LAYOUT.pack(
        hand + NO_CARDS,
        thrown + NO_CARDS,
        unseen_cards(face_up, hand + thrown) + NO_CARDS,
        NO_CARDS if starter is None else BYTE[starter.index],
        pile,
        *played,
        *seats,
        *_EMPTY_SEATS[players],
        *_ONE_HOT[face_up.phase],
        face_up.count / LIMIT,
        target / _HIGHEST_TARGET,
        rules.four_card_flush,
        rules.knobs,
        rules.starter_jack,
    )


def _mask(position: ClassicState | ClassicView) -> bytearray:
    mask = bytearray(len(LAYS))
    for move in position.legal_moves():
        mask[move._action] = 1
    return mask


def _longest(rules: ClassicRules) -> tuple[int, int]:
    deals = SIDES[rules.players] * (rules.target - 1) + 1  # each gives a point for its last card
    return (1 + HAND_SIZE) * rules.players * deals, (DEALT[rules.players] + 1) * deals


ENCODING = Encoding(
    actions=len(LAYS),
    move_to_action=lambda move: move._action,
    action_to_move=lambda state, action: LAYS[action],
    mask=_mask,
    layout=_LAYOUT,
    record=_record,
    longest=_longest,
)
