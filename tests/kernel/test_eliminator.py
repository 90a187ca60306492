"""The Eliminator kernel beside its twin, and under arguments that the solver never gives it."""

import gc
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore._kernel import compiled, native
from cribscore.advice import advise
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from cribscore.eliminator._solver import kernel, solution
from cribscore.eliminator._solver.kernel import KernelPasses, tables
from cribscore.eliminator._solver.layout import POSITIONS, SLOTS, position_of
from cribscore.eliminator._solver.passes import Passes
from tests import strategies
from tests.eliminator.layouts import layouts, some

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

ROWS = [bytes(range(row, 52, 4)) for row in range(4)]
TOP = position_of([13] * 4)


def good_calls(rows=ROWS):
    """Each function, with arguments that it accepts."""
    parts = [*rows, *tables(EliminatorRules().scoring)]
    layout, here = native.eliminator_layout(*parts)[0], position_of([len(row) for row in rows])
    return [
        (native.eliminator_layout, parts),
        (native.eliminator_margins, [layout, 2]),
        (native.eliminator_sure, [layout, here, 2]),
        (native.eliminator_wins, [layout, here, 1, 40]),
    ]


def check_passes(state, rng):
    """Every pass gives the same, at each turn of a round played at random."""
    twins = [
        kind(state.rows, state.rules.scoring, state.num_players) for kind in (Passes, KernelPasses)
    ]
    assert list(twins[1].most) == [*twins[0].most, *[0] * 14][:14]
    margins, solved = [twin.margins() for twin in twins], solution.Solution(state)
    while state.player is not None:
        here, outcomes = solved.outcomes(state)
        places = sorted({at for _, at in outcomes})
        needs = [(at, rng.randint(1, 70), rng.randint(1, 70)) for at in places for _ in range(9)]
        answers = []
        for twin, margin in zip(twins, margins, strict=True):
            found = [margin.of_moves(here, outcomes)]
            for last in range(1, here // SLOTS if state.num_players <= 2 else 0):
                found += map(twin.sure(here, last), places)
                if state.num_players == 2:
                    wins = twin.wins(here, last, 70, 70)
                    found += [margin.best_play(here), *(wins(*each) for each in needs)]
            answers.append(found)
        assert answers[0] == answers[1]
        state = state.play(rng.choice(state.legal_moves()))


@given(layouts(7), strategies.seeds)
@some
def test_each_pass_equals_its_twin(state, seed):
    check_passes(state, Random(seed))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_each_pass_equals_its_twin_on_full_layouts(seed):
    flags = {"four_card_flush": seed & 1 > 0, "knobs": seed & 2 > 0, "starter_jack": seed & 4 > 0}
    rules = EliminatorRules(players=[2, 1, 2, 3, 4, 2, 1, 2][seed], target=1000, **flags)
    check_passes(EliminatorState.start(rules).sample(Random(seed)), Random(seed))


def check_opinions(state):
    opinions = []
    for use_kernel in (False, True):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(kernel, "compiled", use_kernel)
            patch.setattr(solution, "_recent", [])
            opinions.append((analyze(state), advise(state)))
    assert opinions[0] == opinions[1]


@given(layouts(8))
@some
def test_analysis_and_advice_are_the_same(state):
    check_opinions(state)


@pytest.mark.slow
@pytest.mark.parametrize("needs", [[100], [230], [400], [40, 40], [55, 45], [110, 100], [150, 140]])
def test_analysis_and_advice_are_the_same_on_a_stacked_deck(needs):
    ranks = "456J78329ATQK"
    rows = [[rank + suit for rank in ranks] for suit in "CDHS"]
    rules = EliminatorRules(players=len(needs), target=1000, starter_jack=True)
    check_opinions(EliminatorState.from_rows(rows, scores=[1000 - n for n in needs], rules=rules))


def test_wrong_types_and_counts_are_refused():
    for function, good in good_calls():
        for wrong in (good[:-1], [*good, 1]):
            with pytest.raises(TypeError):
                function(*wrong)
        for place in range(len(good)):
            for odd in (
                None,
                1.5,
                "5H",
                [],
                bytearray(52),
                memoryview(bytes(52)),
                10**30,
                b"5" * 10**6,
            ):
                with pytest.raises((TypeError, ValueError, OverflowError)):
                    function(*good[:place], odd, *good[place + 1 :])


@pytest.mark.parametrize(
    ("call", "place", "values"),
    [
        (0, 0, [bytes(14), bytes([52]), bytes([255])]),
        (0, 3, [bytes(14), bytes([0, 52])]),
        *[(0, place, [b"", bytes(53)]) for place in (4, 5, 6)],
        (1, 1, [-1, 0, 5, 2**31 - 1]),
        *[(call, 1, [-(2**31), -1, 0, TOP - 1, POSITIONS, 2**31 - 1]) for call in (2, 3)],
        (2, 2, [0, 3]),
        (3, 2, [-1, 0, 14]),
        (3, 3, [-1, 0, 257, 2**31 - 1]),
    ],
)
def test_values_out_of_range_are_refused(call, place, values):
    function, good = good_calls()[call]
    for value in values:
        with pytest.raises(ValueError, match="out of range"):
            function(*good[:place], value, *good[place + 1 :])


def test_only_a_layout_will_do_for_one():
    from datetime import datetime_CAPI

    with pytest.raises(ValueError, match="incorrect name"):
        native.eliminator_margins(datetime_CAPI, 2)


def test_subclasses_are_read_as_their_values():
    class Bytes(bytes):
        def __len__(self):
            return 99

    class Int(int):
        pass

    (_, parts), (_, (layout, _)), *_ = good_calls()
    same, _ = native.eliminator_layout(*map(Bytes, parts))
    assert native.eliminator_margins(same, Int(2)) == native.eliminator_margins(layout, 2)


@given(
    st.lists(st.lists(st.integers(0, 51), max_size=13), min_size=4, max_size=4), strategies.seeds
)
@some
def test_senseless_rows_and_tables_give_results_of_the_usual_size(rows, seed):
    rng = Random(seed)
    noise = [rng.randbytes(len(table)) for table in tables(EliminatorRules().scoring)]
    layout, most = native.eliminator_layout(*map(bytes, rows), *noise)
    assert max(most) < 32
    assert len(native.eliminator_margins(layout, 4)) == 5 * 4 * POSITIONS
    lengths = [len(row) for row in rows]
    if sum(lengths) and not sum(lengths) % 4:
        here = position_of(lengths)
        assert len(native.eliminator_sure(layout, here, 1)) == 2 * SLOTS * 32
        assert len(native.eliminator_wins(layout, here, rng.randint(1, 13), 256)) == 2 * SLOTS * 288


def test_threads_that_share_a_layout_agree():
    calls = good_calls()[1:]
    alone = [function(*arguments) for function, arguments in calls]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda call: call[0](*call[1]), calls * 8)) == alone * 8


FIRST_USE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from cribscore.advice import advise
from cribscore.eliminator import EliminatorState
sys.setswitchinterval(1e-5)
layouts = [EliminatorState.start().sample(Random(seed)).rows for seed in range(5)]
states = [EliminatorState.from_rows(rows, scores=[70, 72]) for rows in layouts]
states += [state.play(state.legal_moves()[0]) for state in states]
with ThreadPoolExecutor(16) as pool:
    assert list(pool.map(advise, states * 4)) == list(map(advise, states)) * 4
"""


@pytest.mark.slow
def test_many_threads_agree_on_first_use():
    subprocess.run([sys.executable, "-c", FIRST_USE], check=True, timeout=300)


@pytest.mark.parametrize("rounds", [50, pytest.param(10_000, marks=pytest.mark.slow)])
def test_calls_leak_no_memory_or_references(rounds):
    """The long run makes a million calls, most of them failing, which are quicker."""
    calls = good_calls([row[:2] for row in ROWS])
    bad = [(f, [*good[:-1], odd]) for f, good in calls for odd in (-1, None, b"")]
    calls += bad * 8
    watched = [each for _, good in calls[:4] for each in good if not isinstance(each, int)]

    def run(times):
        for _ in range(times):
            for function, arguments in calls:
                with suppress(TypeError, ValueError):
                    function(*arguments)
        gc.collect()
        return tracemalloc.get_traced_memory()[0], list(map(sys.getrefcount, watched))

    tracemalloc.start()
    try:
        before, after = run(1), run(rounds)
    finally:
        tracemalloc.stop()
    assert after[1] == before[1]
    assert after[0] - before[0] < 2000
