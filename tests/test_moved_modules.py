"""A pickle of 0.1.0 finds a module that has moved, even as a program's first use of the game."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LOAD = """
import pickle, sys
game, module, name = sys.argv[1].split(".")
found = pickle.loads(f"ccribscore.{game}.{module}\\n{name}\\n.".encode())
assert found is getattr(sys.modules[f"cribscore.{game}"], name)
"""


@pytest.mark.parametrize(
    "path",
    [
        "boardless._analysis.analyze",
        "boardless._cell.Cell",
        "boardless._lines.Line",
        "boardless._muggins.Muggins",
        "eliminator._analysis.analyze",
        "eliminator._take.Take",
        "eliminator._turn.Turn",
    ],
)
def test_the_old_path_leads_to_the_public_name(path):
    subprocess.run([sys.executable, "-c", LOAD, path], check=True)
