"""Readers under fuzzing, limits under a cap, and first use from many threads."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import Card, CribError, Deck, Game
from cribscore.boardless import BoardlessState, Cell
from cribscore.eliminator import EliminatorState, Take
from tests import strategies

READERS = [
    Cell.parse,
    Take.parse,
    EliminatorState.from_rows,
    Game.from_json,
    lambda text: BoardlessState.from_grid(text, starter="5H"),
]
_PIECES = ["5H", "6D", "7C", "KS", *'./,;"\n\r\t \0-0124٣²']
table_text = st.lists(st.sampled_from(_PIECES), max_size=25).map("".join)


@given(strategies.any_text | table_text)
def test_any_text_gives_a_value_or_a_crib_error(text):
    for read in READERS:
        try:
            shown = repr(read(text))
        except CribError as error:
            shown = str(error)
        assert shown.isprintable()


@pytest.mark.parametrize("command", [["score", "-"], ["count", "--starter", "5H"], ["solve"]])
def test_any_bytes_give_a_result_or_one_line_errors(cli, command):
    @given(st.binary(max_size=40) | table_text.map(str.encode))
    def check(data):
        status, _, err = cli(*command, stdin=data)
        assert status in (0, 1)
        assert err or not status
        assert all(
            line.startswith("cribscore: ") and line.isprintable() for line in err.splitlines()
        )

    check()


def run(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.slow
def test_first_use_from_many_threads():
    code = """
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from cribscore import DECK, boardless, eliminator, explain_hand, rank_discards, score_hand

def work(_):
    gate.wait()
    rng = Random(1)
    deals = [rng.sample(DECK, 6) for _ in range(200)]
    found = [(score_hand(d[:4], d[4]), explain_hand(d[:4], d[4])) for d in deals]
    found.append(rank_discards(deals[0], own_crib=True))
    found.append(boardless.analyze(boardless.BoardlessState.start().sample(rng)))
    rows = [row[:7] for row in eliminator.EliminatorState.start().sample(rng).rows]
    for scores in [100, 100], [95, 99], [110, 105]:
        found.append(eliminator.analyze(eliminator.EliminatorState.from_rows(rows, scores=scores)))
    return repr(found)

sys.setswitchinterval(1e-5)
gate = Barrier(THREADS)
print(set(ThreadPoolExecutor(THREADS).map(work, range(THREADS))))
"""
    assert run(code.replace("THREADS", "8")) == run(code.replace("THREADS", "1"))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the caps")
def test_every_limit_under_a_cap_on_memory_and_time():
    code = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
import json
from random import Random
from cribscore import *
from cribscore.boardless import *
from cribscore.eliminator import *

def refused(read, value):
    try:
        read(value)
    except CribError:
        return True
    return False

readers = [parse_cards, score_ranks, score_pegging, score_hand, Cell.parse, Take.parse,
           EliminatorState.from_rows, lambda text: BoardlessState.from_grid(text, starter="KS")]
for piece in "5H", "5 ", "1", "./", ",", "five of ", '"', "\\ufdfa", " / \\n", " " * 99 + "z":
    for size in 10_000, 100_000:
        assert all(refused(read, (piece * size)[: size - 1] + "?") for read in readers), piece

assert score_hand(DECK[1:], DECK[0], any_size=True) == score_cards(DECK) + 1
assert len(explain_cards([*DECK[24:26], *DECK[28:]]).combos) > 8000

game, rng = Game(EliminatorState.start(EliminatorRules(players=4, target=10_000)), 1), Random(1)
analyze(game.state)
while not game.state.is_over:
    game.play(rng.choice(game.state.legal_moves()))
assert Game.from_json(game.to_json()).state == game.state

saved = json.loads(game.to_json())
for history in ["AC"] * 800_000, [0] * 1_600_000, "x" * 50_000_000:
    assert refused(Game.from_json, json.dumps(saved | {"history": history}))
print("within limits")
"""
    assert run(code) == "within limits\n"


def test_a_bool_that_has_an_index_is_no_number():
    """NumPy 1's `bool_` is such a value, and NumPy 2's is not."""
    true = type("bool_", (), {"__index__": lambda self: 1})()
    for call in lambda: Card(true, "H"), lambda: Deck(true), lambda: Deck().deal(true):
        with pytest.raises(TypeError, match="whole number"):
            call()
