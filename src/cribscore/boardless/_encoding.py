"""Moves and positions as numbers. `encoding.observe` gives the layout, which holds for good."""

from cribscore._cards.card import DECK
from cribscore._protocol.features import NO_CARDS, Encoding, FeatureLayout, Numbers, Places, Subset
from cribscore.boardless._move import CELLS, slot_of
from cribscore.boardless._rules import SIDE
from cribscore.boardless._state import BoardlessState, free_slots, owns_rows, packed_cards

_FULL = SIDE * SIDE
_HIGH_SCORE = 150  # observed as 1, and so is any score above it
_MARK = b"\xff"  # a byte that is no slot
_ONE_FOR_MARK = bytes(255) + b"\x01"

_LAYOUT = FeatureLayout(
    Places(len(CELLS)),  # the grid
    Places(1),  # the card to lay
    Subset(len(DECK)),  # the unseen cards
    Numbers(11),
)


def _record(state: BoardlessState, seat: int) -> bytes:
    cells, drawn, unseen = packed_cards(state)
    rules, scores = state.rules, state.scores
    own, other = scores[seat], scores[1 - seat]
    return _LAYOUT.pack(
        cells,
        drawn + NO_CARDS,
        unseen + NO_CARDS,
        owns_rows(state, seat),
        state.dealer == seat,
        state.player == seat,
        (len(DECK) - len(unseen) - len(drawn)) / _FULL,
        own / _HIGH_SCORE if own < _HIGH_SCORE else 1.0,
        other / _HIGH_SCORE if other < _HIGH_SCORE else 1.0,
        rules.four_card_flush,
        rules.knobs,
        rules.starter_jack,
        rules.touching,
        rules.centered,
    )


def _mask(state: BoardlessState) -> bytes:
    """With no loop: `maketrans` lists all the bytes, with `_MARK` in place of each free slot."""
    free = free_slots(state)
    return bytes.maketrans(free, _MARK * len(free))[: len(CELLS)].translate(_ONE_FOR_MARK)


ENCODING = Encoding(
    actions=len(CELLS),
    move_to_action=slot_of,
    action_to_move=lambda state, action: CELLS[action],
    mask=_mask,
    layout=_LAYOUT,
    record=_record,
    longest=lambda rules: (_FULL - 1, _FULL),
)
