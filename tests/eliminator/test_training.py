"""training/eliminator.py at a small size. It never leaves its file blank or half written."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

from cribscore import Rules
from cribscore._kernel import compiled
from cribscore.eliminator._solver.chances import KNOTS

np = pytest.importorskip("numpy")
training = import_module("training.eliminator")

pytestmark = pytest.mark.skipif(not compiled, reason="a full layout is slow without the kernel")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The file that `main` is to replace, under one rule setting and from two layouts."""
    file = tmp_path / "chances.bin"
    file.write_bytes(b"the old table")
    monkeypatch.setattr(training, "SETTINGS", [Rules()])
    monkeypatch.setattr(sys, "argv", ["eliminator.py", str(file), "--layouts", "2"])
    return file


def test_a_small_run_replaces_the_file_with_a_table_in_which_points_help(installed):
    training.main()
    assert list(installed.parent.iterdir()) == [installed]
    log_odds = np.fromfile(installed, "<i2").reshape(len(KNOTS), len(KNOTS)).astype(int)
    assert log_odds[0, -1] > 0 > log_odds[-1, 0]
    assert (np.diff(log_odds, axis=0) <= 0).all()
    assert (np.diff(log_odds, axis=1) >= 0).all()


def test_a_run_that_stops_while_writing_leaves_the_old_table(installed, monkeypatch):
    write_bytes = Path.write_bytes

    def write_half(path, data):
        write_bytes(path, data[: len(data) // 2])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(KeyboardInterrupt):
        training.main()
    assert installed.read_bytes() == b"the old table"


def test_a_run_from_no_layouts_is_refused(installed, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["eliminator.py", str(installed), "--layouts", "0"])
    with pytest.raises(SystemExit):
        training.main()
    assert "--layouts must be at least 1" in capsys.readouterr().err
    assert installed.read_bytes() == b"the old table"
