"""Calls, failing ones included, leave behind no memory and no references."""

import os
from contextlib import suppress
from types import SimpleNamespace

import pytest

from cribscore import (
    DECK,
    Combo,
    ComboKind,
    CribError,
    Hand,
    Rank,
    Rules,
    Score,
    compiled,
    explain_hand,
    parse_cards,
    score_cards,
    score_hand,
    score_pegging,
)
from cribscore._cards.known import END, FORMS, PAIRS
from tests.kernel.memory import largest_change

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

HELD, STARTER = list(parse_cards("4H 5H 6H JH")), DECK[16]
TEXT, HAND, RULES = " ".join(map(str, HELD)), Hand(HELD, "5S"), Rules(knobs=False)
ZERO, BENT = 0.0, Rules()
object.__setattr__(BENT, "four_card_flush", ZERO)


class Printed(SimpleNamespace):
    def __str__(self):
        return "".join(["J", self.suit])


PAIR, FIELDS, UNREAD = [4, "hearts"], {"rank": 5, "suit": "H"}, {"rank": 5, "suit": ZERO}
THEIRS = [PAIR, FIELDS, SimpleNamespace(rank=Rank.SIX, suit="H"), Printed(rank=11, suit="H")]

_HANDS = [
    ((THEIRS, (5, "S")), {}), ((THEIRS, UNREAD), {}), ((THEIRS, Printed(rank=5, suit="H")), {}),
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
    THEIRS, *THEIRS, *map(vars, THEIRS[2:]), UNREAD, PAIRS, FORMS, END, PAIR[1], Rank.SIX, Printed,
    True, False, None, *range(30),
]  # fmt: skip


@pytest.mark.parametrize("calls", [3900, pytest.param(1_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("function", CALLS)
def test_calls_leak_nothing(function, calls):
    def run(times):
        for _ in range(times // len(CALLS[function]) + 1):
            for args, options in CALLS[function]:
                with suppress(CribError, TypeError):
                    function(*args, **options)

    # A leak on any one path would show 300 times. The list of counts holds a few things itself.
    assert largest_change(run, WATCHED, warm_up=3000, times=calls) < 150


@pytest.mark.skipif(os.environ.get("PYTHONMALLOC") == "malloc", reason="blocks are not counted")
def test_the_count_shows_a_leak_and_not_what_arrives_once():
    kept = []

    def leak(times):
        kept.extend(object() for _ in range(times))

    def once(times):
        leak(times - len(kept))

    assert largest_change(once, [], warm_up=0, times=300) < 150
    assert largest_change(leak, [], warm_up=0, times=300) >= 290
