"""The two-player expert's training, at a small size."""

import zlib
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from cribscore import compiled
from cribscore.classic import _expert
from cribscore.classic._solver.tables import Tables, installed
from tests.classic.tables import dealt

pytest.importorskip("scipy")
pytestmark = pytest.mark.skipif(not compiled, reason="the training needs the kernel")

FILES = "classic/_solver/tables.bin", "_scoring/throws.bin"


@pytest.fixture
def training():
    """The script. Whatever a test does with it, the installed tables must stay as they are."""
    before = [files("cribscore").joinpath(name).read_bytes() for name in FILES]
    yield import_module("training.classic")
    assert [files("cribscore").joinpath(name).read_bytes() for name in FILES] == before


@pytest.fixture
def folder(tmp_path):
    """A folder with tables from an earlier run."""
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(b"earlier")
    return tmp_path


def contents(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def test_an_interrupted_run_changes_no_file(training, folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(training, "peg_table", interrupt)
    with pytest.raises(KeyboardInterrupt):
        training.main(["--rounds", "2", "--output", str(folder)])
    assert contents(folder) == [b"earlier"] * 2


def test_a_full_disk_changes_no_file(training, folder, monkeypatch):
    write_bytes = Path.write_bytes

    def fail_on_the_second_file(path, data):
        write_bytes(path, data[:10])
        if path.stem == "throws":
            raise OSError("no space left")

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_second_file)
    with pytest.raises(OSError, match="no space"):
        training.write(training.blank(), folder)
    assert contents(folder) == [b"earlier"] * 2


@pytest.mark.slow
def test_a_small_run_makes_tables_that_the_expert_can_play_by(training, folder, monkeypatch):
    monkeypatch.setattr("training.classic_fit.STEPS", 5)
    rounds = ["--rounds", "40", "40", "--closing-rounds", "40"]
    training.main([*rounds, "--every", "400", "--output", str(folder)])
    numbers, throws = ((folder / name).read_bytes() for name in FILES)
    assert len(contents(folder)) == 2
    assert len(throws) == len(files("cribscore").joinpath(FILES[1]).read_bytes())
    tables = Tables(zlib.decompress(numbers), installed().throws)
    assert len(tables.numbers) == len(installed().numbers)
    assert tables.numbers not in (installed().numbers, training.blank().numbers())
    state = dealt("2C 3C 9H TD QD KH", "5H 5D 5S JC 2D 9C")
    assert 6 < tables.hand_mean(True, state.rules.scoring) < 10
    assert str(_expert.quick_move(state.seen_by(1), tables)) == "2D 9C"
    while state.round == 1:
        move = _expert.quick_move(state.seen_by(state.player), tables)
        state = state.play(move).sample(Random(1))


def test_a_fit_finds_the_odds_of_what_was_chosen():
    np, fitting = import_module("numpy"), import_module("training.classic_fit")
    entries = fitting.counted(np.array([[0], [1], [-1]]), 2)
    options = fitting.Options(entries, np.zeros(3), np.array([6000, 3000, 1000]), np.array([3]))
    table = fitting.fit(options, fitting.shared_by(np.arange(2)))
    assert np.exp(table[0]) == pytest.approx([6, 3], rel=0.01)


def test_a_deal_is_won_by_the_first_count_that_reaches_a_need():
    np, wins = import_module("numpy"), import_module("training.classic_wins")
    counts = np.array([[(1, 1, 2), (0, 2, 8), (1, 2, 6)]] * 4)  # seat, kind and points
    needs = np.array([(8, 2), (8, 3), (9, 8), (10, 9)])  # the non-dealer's first
    chances = np.array([[0.1, 0.2], [0.3, 0.4]])
    assert wins.results(counts, needs, chances).tolist() == [1, 0, 1, 0.7]
