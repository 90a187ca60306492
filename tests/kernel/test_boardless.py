"""The Boardless kernel, against its twin and against arguments that it is never meant to get."""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore._kernel import compiled, native
from cribscore.advice import advise
from cribscore.boardless import BoardlessRules, BoardlessState, analyze
from cribscore.boardless._solver.decision import Decision
from cribscore.boardless._solver.kernel import KernelSearch, chance_before_draw
from cribscore.boardless._solver.search import Search, before_draw
from cribscore.boardless._state import cells_of
from cribscore.bots import expert_bot
from tests import strategies
from tests.boardless.positions import position, suited
from tests.kernel.memory import blocks_in_use
from tests.playing import played

pytestmark = pytest.mark.skipif(not compiled, reason="needs the kernel")

WEIGHTS, SHAPES, GROWN, RULES, GRID, CARD = range(6)
NO_CARD = 52
CELLS = cells_of(position(BoardlessRules(), 1, 9))


def check_twins(state, seed):
    decision = Decision(state)
    twin, kernel = Search(decision), KernelSearch(decision)
    crossing = Random(seed).choice(list(decision.crossings.values()))
    if decision.empty_cells > 1:
        assert kernel.estimates() == twin.estimates()
    if twin.is_exact:
        assert kernel.outcome(crossing) == twin.outcome(crossing)
    else:
        assert kernel.chance(crossing) == twin.chance(crossing)
    after = state.play(Random(seed).choice(state.legal_moves()))
    if not after.is_over:
        by_rows = after.lines_of(state.player) == "columns"
        assert chance_before_draw(after, by_rows) == before_draw(after, by_rows)


def packed(empty):
    """A table for the kernel, and a move on it."""
    decision = Decision(position(BoardlessRules(), 1, empty))
    return KernelSearch(decision).packed, *next(iter(decision.crossings.values()))


def changed(table, part, value):
    return (*table[:part], value, *table[part + 1 :])


def calls(table, own, other):
    return [
        lambda: native.boardless_estimates(table),
        lambda: native.boardless_chance(table, own, other, 1, 0.02),
        lambda: native.boardless_outcome(table, own, other),
    ]


@pytest.mark.parametrize("empty", [1, 2, 3, 4, 5, 8, 15, 24])
@given(strategies.boardless_rules, strategies.seeds, st.sampled_from([suited, position]))
@strategies.few
def test_each_function_agrees_with_its_twin_to_the_last_bit(empty, rules, seed, make):
    check_twins(make(rules, seed, empty), seed)


@pytest.mark.slow
@given(strategies.boardless_rules, strategies.seeds, st.sampled_from([suited, position]))
def test_they_agree_at_every_stage(rules, seed, make):
    for empty in range(1 + seed % 4, 25, 4):
        check_twins(make(rules, seed, empty), seed)


@pytest.mark.parametrize("empty", [2, 4, 9, 23])
def test_moves_and_advice_are_the_same_without_the_kernel(empty, monkeypatch):
    state = suited(BoardlessRules(), empty, empty)
    answers = repr((expert_bot(state, Random()), advise(state), analyze(state)))
    monkeypatch.setattr("cribscore.boardless._solver.kernel.compiled", False)
    monkeypatch.setattr("cribscore.boardless._solver.kernel.native", None)
    assert repr((expert_bot(state, Random()), advise(state), analyze(state))) == answers


def test_what_is_not_a_table_is_refused():
    table, *move = packed(3)
    for call in calls(table, *move):
        assert call() is not None
    tables = [None, 5, "table!", list(table), (), table[:-1], (*table, b"")]
    for part, good in enumerate(table):
        wrong = None, 5, "5", b"", good[:-1], good + b"\0", bytearray(good), memoryview(good)
        tables += [changed(table, part, value) for value in wrong]
    laid, rules = min(table[GRID]), table[RULES]
    tables += [changed(table, CARD, bytes([card])) for card in (laid, NO_CARD, 64, 255)]
    tables += [changed(table, GRID, bytes([card]) * 25) for card in (laid, NO_CARD + 1, 255)]
    tables += [changed(table, GRID, bytes([NO_CARD] * 24 + [laid]))]
    tables += [changed(table, RULES, bad + rules[2:]) for bad in (b"\x40\0", b"\0\x40")]
    for bad in tables:
        for call in calls(bad, *move):
            with pytest.raises(ValueError, match="Boardless kernel"):
                call()


def test_what_is_not_a_table_before_a_draw_is_refused():
    table = packed(3)[0][:GRID]
    assert 0 < native.boardless_before_draw(table, CELLS, True) < 1
    tables = [None, list(table), table[:-1], (*table, b"\0")]
    tables += [changed(table, part, good[:-1]) for part, good in enumerate(table)]
    six_in_a_row = bytes(range(6)).ljust(81, bytes([NO_CARD]))
    full = cells_of(played(BoardlessState.start()).state)
    cells = [None, CELLS[1:], bytearray(CELLS), six_in_a_row, full]
    cells += [bytes([card]) + CELLS[1:] for card in (NO_CARD + 1, 64, 255)]
    wrong = [(bad, CELLS, True) for bad in tables] + [(table, bad, True) for bad in cells]
    for arguments in [*wrong, (table, six_in_a_row, False), (table, CELLS), ()]:
        with pytest.raises(ValueError, match="Boardless kernel"):
            native.boardless_before_draw(*arguments)


def test_what_is_not_a_move_is_refused():
    (late, own, other), last, opening = packed(3), packed(1), packed(24)[0]
    taken = divmod(late[GRID].index(min(late[GRID])), 5)
    moves = [taken, (-1, other), (own, -5), (5, 0), (own, 2**31 - 1), (own, -(2**31))]
    refused = [call for move in moves for call in calls(late, *move)[1:]]
    refused += [*calls(*last)[:2], calls(*packed(4))[2], calls(opening, 4, 4)[1]]
    for call in refused:
        with pytest.raises(ValueError, match="Boardless kernel"):
            call()
    for table, *rest in [(late, own, other, 2), *((opening, 1, 1, depth) for depth in (-1, 0, 3))]:
        with pytest.raises(ValueError, match="Boardless kernel"):
            native.boardless_chance(table, *rest, 0.02)
    for rest in [(), (own,), (own, "0"), (own, 0.0), (own, None), (own, 10**30), (own, other, 1)]:
        for function in (native.boardless_chance, native.boardless_outcome):
            with pytest.raises((TypeError, OverflowError)):
                function(late, *rest)


def test_subclasses_are_read_as_they_are():
    class Tuple(tuple):
        def __getitem__(self, index):
            raise AssertionError

    class Bytes(bytes):
        def __len__(self):
            return 0

    table, *move = packed(3)
    odd = Tuple(map(Bytes, table))
    assert [call() for call in calls(odd, *move)] == [call() for call in calls(table, *move)]


@pytest.mark.parametrize("part", [WEIGHTS, SHAPES, GROWN, RULES])
def test_nonsense_in_the_tables_gives_nonsense_and_no_crash(part):
    for empty in (3, 5, 24):
        table, *move = packed(empty)
        size, kept = len(table[part]), table[part][:2] if part == RULES else b""
        for junk in (bytes(size), b"\xff" * size, Random(empty).randbytes(size)):
            bad = changed(table, part, kept + junk[len(kept) :])
            assert (
                native.boardless_estimates(bad).keys() == native.boardless_estimates(table).keys()
            )
            assert type(native.boardless_before_draw(bad[:GRID], CELLS, True)) is float
            assert type(native.boardless_chance(bad, *move, 1 + (empty == 5), 1.0)) is float
            if empty == 3:
                assert native.boardless_outcome(bad, *move)[2] == 29 * 28


@pytest.mark.parametrize("rounds", [300, pytest.param(170_000, marks=pytest.mark.slow)])
def test_calls_leak_nothing_even_when_they_fail(rounds):
    table, *move = packed(2)
    bad, searched = changed(table, CARD, b"\xff"), calls(*packed(3))[1]
    every = calls(table, *move) + calls(bad, *move)
    every += [
        partial(native.boardless_before_draw, each, CELLS, True) for each in (table[:GRID], bad)
    ]

    def held(rounds):
        for number in range(rounds):
            for call in every if number % 10 else [*every, searched]:
                with suppress(ValueError):
                    call()
        return blocks_in_use(), [sys.getrefcount(part) for part in (table, *table[:CARD])]

    (blocks, references), (blocks_after, references_after) = held(10), held(rounds)
    assert references_after == references
    assert blocks_after - blocks < 20


_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from random import Random
from cribscore.advice import advise
from cribscore.boardless import BoardlessState
state = BoardlessState.start().sample(Random(1))
with ThreadPoolExecutor(8) as pool:
    assert set(pool.map(advise, [state] * 64)) == {advise(state)}
"""


@pytest.mark.slow
def test_threads_agree_on_first_use():
    subprocess.run([sys.executable, "-c", _THREADS], check=True)
