"""A pickle of 0.1.0 finds a module that has moved, even as a program's first use of the game."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LOAD = """
import pickle, sys
module, name = sys.argv[1].split(".")
found = pickle.loads(f"ccribscore.boardless.{module}\\n{name}\\n.".encode())
assert found is getattr(sys.modules["cribscore.boardless"], name)
"""


@pytest.mark.parametrize(
    "path", ["_analysis.analyze", "_cell.Cell", "_lines.Line", "_muggins.Muggins"]
)
def test_the_old_path_leads_to_the_public_name(path):
    subprocess.run([sys.executable, "-c", LOAD, path], check=True)
