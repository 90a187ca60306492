"""examples/drill.py, answered as a learner would."""

import io
import runpy
import sys
from pathlib import Path
from random import Random

import pytest

from cribscore import DECK, explain_hand
from cribscore.advice import advise
from cribscore.classic import ClassicView

DRILL = Path(__file__).parents[1] / "examples" / "drill.py"


@pytest.fixture
def drill(monkeypatch, capsys):
    def run(kind, *answers):
        monkeypatch.setattr(sys, "argv", ["drill.py", *kind.split(), "--seed", "3"])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        runpy.run_path(str(DRILL), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_a_count_is_marked_and_a_miss_is_explained(drill):
    score = explain_hand(Random(3).sample(DECK, 5), "last")
    assert drill("count", "many", score.total, "q").endswith("1 right out of 1.\n")
    out = drill("count", 19)
    assert f"No, it is {score.total}. {score.spoken()}" in out
    assert out.endswith("0 right out of 1.\n")


def test_a_throw_is_marked_and_a_miss_is_explained(drill):
    rng = Random(3)
    best, *_, worst = advise(
        ClassicView.from_table(rng.sample(DECK, 6), own_crib=rng.random() < 0.5)
    )
    out = drill("throw", "", best.move.cards[0], best.move)
    assert (out.count("Type two of these cards"), "1 right out of 1" in out) == (2, True)
    out = drill("throw", worst.move)
    assert f"{best.move} is better, by {best.margin - worst.margin:.1f} points." in out
    assert out.count("Keeping ") == 2


def test_counts_and_throws_come_by_turns(drill):
    out = drill("", 19)
    assert out.index("How many?") < out.index("Which two")
