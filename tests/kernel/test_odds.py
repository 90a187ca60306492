"""The short cuts for means give exactly what their twins in Python give."""

from inspect import unwrap
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, Rules, compiled, expected_cards
from cribscore._scoring.rules import SETTINGS
from cribscore.boardless._means import line_sums, side_sums
from cribscore.boardless._state import packed_cards
from tests import strategies
from tests.boardless.positions import position, suited
from tests.kernel import odd
from tests.kernel.memory import largest_change
from tests.kernel.test_scoring import agree, options

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

# Drawing from few ranks or few suits makes fours of a kind, flushes and knobs common.
DECKS = [DECK, DECK[16:20] + DECK[36:], DECK[::2], DECK[:1] + DECK[3::4]]
EMPTY = bytes([52])
USUAL = [(b"\0\1", b"\2", b""), bytes(range(9, 52)), DECK[0], Rules()]


def packed(cards):
    return bytes(card.index for card in cards)


@given(
    strategies.cards(0, 6).flatmap(odd.written),
    st.just(lambda: None) | strategies.cards(0, 52).flatmap(odd.written),
    options(size=odd.mostly(st.integers(4, 5), odd.strange), rules=odd.rules),
)
def test_expected_cards_of_anything(cards, unseen, named):
    ours, twins = (
        odd.outcome(function, cards(), unseen=unseen(), **named)
        for function in (expected_cards, unwrap(expected_cards))
    )
    assert ours == twins


@pytest.mark.parametrize(
    "size",
    [0, 1, 2, 5, pytest.param(3, marks=pytest.mark.slow), pytest.param(4, marks=pytest.mark.slow)],
)
def test_every_set_of_ranks_has_its_own_row(size):
    rng = Random(size)
    for ranks in list(combinations_with_replacement(range(13), size))[:: 97 if size == 5 else 1]:
        cards = [DECK[4 * rank + at % 4] for at, rank in enumerate(ranks)]
        rng.shuffle(cards)
        for unseen in None, rng.sample(DECK, rng.randint(10, 52)):
            agree(expected_cards, [cards].copy, unseen=unseen)


def test_each_strange_value_in_each_place():
    for value in odd.STRANGE:
        for name in "cards", "size", "unseen", "rules":
            agree(expected_cards, tuple, **{"cards": DECK[:2], name: value})
        agree(expected_cards, [DECK[:2]].copy, unseen=[*DECK[2:9], value])


@pytest.mark.parametrize("holder", [list, tuple, set, frozenset])
def test_usual_calls_are_not_left_to_the_twin(holder, monkeypatch):
    wanted = unwrap(expected_cards)("5H 5D", unseen=DECK[:30])
    monkeypatch.delattr("cribscore._scoring.odds.Pool")
    monkeypatch.delattr("cribscore.boardless._means.Pool")
    monkeypatch.delattr("cribscore.boardless._means.all_lines")
    assert expected_cards("5H 5D", unseen=holder(DECK[:30])) == wanted
    assert (len(line_sums(*USUAL)), len(side_sums(EMPTY * 81, *USUAL[1:]))) == (3, 2)


@pytest.mark.parametrize("problems", [150, pytest.param(5000, marks=pytest.mark.slow)])
def test_line_sums_are_the_twins(problems):
    rng = Random(problems)
    for _ in range(problems):
        deck = rng.choice(DECKS)
        cards = rng.sample(deck, rng.randint(11, len(deck)))
        laid, unseen, rules = cards[:6], packed(cards[6:]), rng.choice(SETTINGS)
        for least in 4, 0:  # the second call draws more from the pool that the first left behind
            lines = tuple(packed(rng.sample(laid, rng.randint(least, 5))) for _ in range(4))
            agree(line_sums, [lines, unseen, laid[0], rules].copy)


@given(strategies.boardless_rules, strategies.seeds, st.integers(1, 24))
def test_side_sums_are_the_twins(rules, seed, empty):
    state = (suited if seed % 2 else position)(rules, seed, empty)
    cells, _, unseen = packed_cards(state)
    rest = unseen, state.starter, rules.scoring
    agree(side_sums, [cells, *rest].copy)
    for unusual in None, cells[:-1], bytearray(cells), b"\xff" + cells[1:], unseen[:1] + cells[1:]:
        agree(side_sums, [unusual, *rest].copy)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        *[(0, (line,)) for line in (b"\0\0", EMPTY, bytes(range(6)), b"\x35", b"\x09", "AC", None)],
        (0, [b"\0"]),
        (0, (b"\0",) * 40),
        *[(1, cards) for cards in (b"\x09" * 9, b"\x09\x0a", bytes(range(9, 60)), b"", None)],
        *[(2, starter) for starter in (DECK[9], DECK[0].rank, "AC", None)],
        (3, odd.OwnRules()),
    ],
)
def test_anything_unusual_is_left_to_the_twin(place, value):
    agree(line_sums, [*USUAL[:place], value, *USUAL[place + 1 :]].copy)


def test_calls_leak_nothing():
    pools = [None, DECK[5:], set(DECK[5:]), {None}, DECK[:2]]

    def run(times):
        for _ in range(times):
            line_sums(*USUAL), side_sums(EMPTY * 81, *USUAL[1:])
            for unseen in pools:
                odd.outcome(expected_cards, DECK[:2], unseen=unseen)

    assert largest_change(run, [*USUAL, *pools, *DECK], warm_up=300, times=300) < 150
