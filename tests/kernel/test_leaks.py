"""Calls, failing ones included, leave behind no memory and no references."""

import gc
import sys
from contextlib import suppress

import pytest

from cribscore import (
    DECK,
    Combo,
    ComboKind,
    CribError,
    Hand,
    Rules,
    Score,
    compiled,
    explain_hand,
    parse_cards,
    score_cards,
    score_hand,
    score_pegging,
)

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

HELD, STARTER = list(parse_cards("4H 5H 6H JH")), DECK[16]
TEXT, HAND, RULES = " ".join(map(str, HELD)), Hand(HELD, "5S"), Rules(knobs=False)
ZERO, BENT = 0.0, Rules()
object.__setattr__(BENT, "four_card_flush", ZERO)

_HANDS = [
    ((HELD, STARTER), {}), ((HAND,), {"rules": RULES}), ((TEXT, "5S"), {"crib": True}),
    ((TEXT, "KH"), {}), ((HELD, "JS"), {"dealer": True}), ((HELD, STARTER), {"rules": BENT}),
    ((HELD, HELD[0]), {}), ((HELD, RULES), {}), ((HAND,), {"other": RULES}), ((), {}),
]  # fmt: skip
_CARDS = [((HELD,), {}), ((TEXT,), {}), ((HAND,), {}), ((HELD, RULES), {}), (([RULES],), {})]
CALLS = {
    score_hand: _HANDS,
    explain_hand: _HANDS,
    score_cards: [*_CARDS, ((HELD,), {"rules": RULES}), ((HELD,), {"rules": BENT})],
    score_pegging: [*_CARDS, ((TEXT,), {"last_card": True}), ((HELD,), {"last_card": RULES})],
}
WATCHED = [
    *DECK, *ComboKind, *CALLS, HELD, TEXT, HAND, HAND.cards, RULES, BENT, ZERO, Combo, Score,
    True, False, None, *range(30),
]  # fmt: skip


def holdings(function, calls):
    """The blocks of memory in use, and the references to each watched object, after some calls."""
    for _ in range(calls // len(CALLS[function]) + 1):
        for args, options in CALLS[function]:
            with suppress(CribError, TypeError):
                function(*args, **options)
    gc.collect()  # which also empties the interpreter's lists of spare objects
    return [sys.getallocatedblocks(), *map(sys.getrefcount, WATCHED)]


@pytest.mark.parametrize("calls", [3000, pytest.param(1_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("function", CALLS)
def test_calls_leak_nothing(function, calls):
    gc.freeze()  # so that what other tests dropped is not freed in between
    try:
        before, after = holdings(function, 3000), holdings(function, calls)
    finally:
        gc.unfreeze()
    # A leak on any one path would show 300 times. The list of counts holds a few things itself.
    assert max(abs(new - old) for old, new in zip(before, after, strict=True)) < 150
