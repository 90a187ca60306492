"""Reading thousands of plainly written hands at once, with no step for each."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cribscore._cards.hand import HAND_SIZE
from cribscore._cards.notation import RANK_LETTERS, SUIT_LETTERS
from cribscore._columns.cells import Bytes

_LONGEST = 40  # characters to a row, on average
_SEPARATORS = b" ,-[]'"

# Each byte of text becomes its kind times 16, plus its place among the ranks or the suits.
# So "5H|" is 0x14 0x22 0x30, and anything unknown is 0.
_RANK, _SUIT, _BAR, _END = 1, 2, 3, 4
_KNOWN = {
    ord(sign): 16 * kind + place
    for kind, signs in {_RANK: RANK_LETTERS, _SUIT: SUIT_LETTERS, _BAR: "|", _END: "\n"}.items()
    for spelling in (signs, signs.lower())
    for place, sign in enumerate(spelling)
}
_CODES = bytes(_KNOWN.get(byte, 0) for byte in range(256))


def read_plain(cells: Sequence[Any], size: int) -> Bytes | None:
    """Card indexes, `size` to a row, if every cell is text like "5H 5D" or "5h,10♠"; else None.

    A fifth card must follow a "|". Repeated cards are not looked for.
    """
    try:
        if sum(map(len, cells)) > _LONGEST * len(cells):  # one long text may fill many rows
            return None
        text = "\n".join(cells) + "\n"
    except TypeError:
        return None
    text = text.replace("10", "T") if "1" in text else text
    if not text.isascii():
        for sign, letter in zip("♣♦♥♠", SUIT_LETTERS, strict=True):
            text = text.replace(sign, letter)
    data = text.encode("ascii", "replace")
    codes = np.frombuffer(data.translate(_CODES, _SEPARATORS), np.uint8)
    row = [_RANK, _SUIT] * min(size, HAND_SIZE) + [_BAR, _RANK, _SUIT] * (size > HAND_SIZE) + [_END]
    if (codes >> 4).tobytes() != bytes(row) * len(cells):
        return None
    if len(codes) < len(data):
        kinds = np.frombuffer(data.translate(_CODES), np.uint8) >> 4
        if ((kinds[:-1] == _RANK) != (kinds[1:] == _SUIT)).any():  # a separator inside a card
            return None
    indexes = ((codes[:-1] & 15) * 4 + (codes[1:] & 15)).astype(np.uint8, copy=False)
    ranks = [place for place, kind in enumerate(row) if kind == _RANK]
    return np.stack([indexes[place :: len(row)] for place in ranks], axis=1)
