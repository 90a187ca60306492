"""No way of leaving a game loses it, and a save that fails says why."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cribscore import Game
from cribscore._cli.play import keeper
from cribscore.boardless import BoardlessState
from tests.cli.test_play import BOARDLESS, CELLS, TWO_PEOPLE, load

NEW_GAME = ["play", "boardless", *TWO_PEOPLE.split()]


@pytest.fixture
def full_disk(monkeypatch, tmp_path):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize(("flags", "writes"), [([], 0), (["--save", "game.json"], 2)])
def test_a_game_between_bots_is_not_written_out_at_each_step(cli, monkeypatch, flags, writes):
    records, write = [], keeper.write_record
    monkeypatch.setattr(keeper, "write_record", lambda r: records.append(r) or write(r))
    monkeypatch.setattr(Game, "to_json", None)
    assert cli("play", "eliminator", "random", "random", "--target", 300, *flags)[0] == 0
    assert len(records) == writes


def test_a_killed_process_loses_no_move():
    command = [sys.executable, "-m", "cribscore", *NEW_GAME, "--save", "game.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{a}\n" for a in [*CELLS[:4], "undo"]).encode())
        process.stdin.flush()
        screen = b""
        while screen.count(b"Row,column") < 6:
            screen += process.stdout.read1()
            assert process.poll() is None
        process.kill()
    assert load().history == BOARDLESS.history[:8]


def test_ctrl_c_inside_a_step_saves_the_game_as_it_was_before(cli, monkeypatch):
    deal = Game._deal

    def interrupted(game):
        if len(game.history) == 5:  # the second move is made, and its next card not yet dealt
            raise KeyboardInterrupt
        deal(game)

    with monkeypatch.context() as patch:
        patch.setattr(Game, "_deal", interrupted)
        assert cli(*NEW_GAME, stdin="\n".join(CELLS))[0] == 130
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:4]


def test_a_full_disk_is_named_and_leaves_no_file(cli, full_disk):
    status, out, err = cli(*NEW_GAME, stdin="save\nsave other.json\nquit\n")
    assert (status, out.replace("\n", " ").count("No space left on device")) == (1, 2)
    assert err == (
        "cribscore: the game could not be saved in cribscore-boardless.json: "
        "No space left on device\n"
    )
    assert [path.name for path in Path().rglob("*")] == ["temp"]


def test_the_cause_is_not_the_lack_of_a_temporary_folder(cli, full_disk, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "nowhere")
    assert "No space left" in cli(*NEW_GAME)[2]


def test_a_failed_save_does_not_hide_a_bots_error(cli, full_disk):
    Path("mybot.py").write_text("def choose(state, rng):\n    return 1 / 0\n")
    status, _, err = cli("play", "boardless", "mybot:choose", "random")
    assert (status, "No space left" in err, "ZeroDivisionError" in err) == (1, True, True)


def test_a_read_only_save_is_not_replaced(cli):
    cli(*NEW_GAME, "--save", "game.json")
    Path("game.json").chmod(0o444)
    status, _, err = cli("play", "--resume", "game.json", stdin="\n".join(CELLS[:3]))
    assert (status, err.count("game.json: The file is read-only")) == (0, 1)
    assert load().history == BOARDLESS.history[:2]
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:8]


@pytest.mark.skipif(sys.platform == "win32", reason="its paths are short")
def test_the_longest_name_can_be_saved(cli):
    assert cli(*NEW_GAME, "--save", "x" * 255)[0] == 0
    assert os.listdir() == ["x" * 255]


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "a game.json", "'a game.json'"),
        ("linux", "-a.json", "./-a.json"),
        ("win32", "a game.json", '"a game.json"'),
        ("win32", "Tom&Jo's.json", '"Tom&Jo\'s.json"'),
        ("win32", r"C:\games\a.json", r"C:\games\a.json"),
    ],
)
def test_the_way_to_resume_suits_the_shell(monkeypatch, platform, name, quoted):
    kept = keeper.Keeper(BOARDLESS, Path(name))
    monkeypatch.setattr(sys, "platform", platform)
    assert kept.saved_note().endswith(f"--resume {quoted}")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_save_resumes_after_an_editor_has_had_it(cli, encoding):
    game = Game(BoardlessState.start(), 1, {"player 0": "human", "player 1": "human=Zoe"})
    text = game.to_json().replace("Zoe", "Zoë").replace("\n", "\r\n")
    Path("game.json").write_bytes(text.encode(encoding))
    status, out, _ = cli("play", "--resume", "game.json", stdin=CELLS[0])
    assert (status, f"lays QC at {CELLS[0]}" in out) == (0, True)
    assert "Zoë lays" in out or encoding == "cp1252"
