"""Standard streams that are closed, broken or redirected, and the Windows console."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from unittest.mock import Mock

import pytest

from cribscore._cli.main import COMMANDS, main
from cribscore._cli.screen import Screen
from tests.cli.test_play import BOARDLESS

LINES = {
    "score": ["5H 5D 5C JS | 5S", "-"],
    "discard": ["5H 5D 5C JS 2C 9D"],
    "play": ["boardless human random", "--resume game.json"],
    "review": ["-"],
    "count": ["--starter 5H"],
    "solve": [""],
    "match": ["boardless random random --deals 1"],
}
COMMAND_LINES = [f"{name} {line}" for name in COMMANDS for line in [*LINES.get(name, []), "--help"]]


@pytest.fixture(autouse=True)
def saved_game(in_an_empty_folder):
    Path("game.json").write_text(BOARDLESS.to_json())


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_every_command_runs_with_no_streams(line, monkeypatch):
    for name in "stdin", "stdout", "stderr":
        monkeypatch.setattr(sys, name, None)
    try:
        status = main(line.split())
    except SystemExit as stop:
        status = stop.code
    assert status in (0, 1, 2)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("streams", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-", ">/dev/full"])
def test_no_command_has_a_traceback_when_the_shell_takes_a_stream(streams):
    for line in COMMAND_LINES:
        command = ["sh", "-c", f'exec "$@" {streams}', "sh", sys.executable, "-m", "cribscore"]
        done = subprocess.run([*command, *line.split()], input=b"", capture_output=True)
        assert done.returncode in (0, 1, 2), line
        assert b"Traceback" not in done.stderr + done.stdout, line
        assert b"cribscore: " not in done.stdout, line


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_is_quiet_on_windows_too(cli, monkeypatch, number):
    monkeypatch.setattr(sys.stdout, "write", Mock(side_effect=OSError(number, "closed")))
    assert cli("score", "5H 5D 5C JS") == (141, "", "")


def test_a_broken_standard_error_changes_no_status(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "write", Mock(side_effect=BrokenPipeError))
    assert cli("score", "5Z")[0] == 1
    assert cli("play", "boardless", "human", "human")[0] == 0


def in_a_code_page(line, typed=""):
    """Run a command with pipes that begin in the code page that Windows would give them."""
    command = [sys.executable, "-m", "cribscore", *line.split()]
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, input=typed.encode(), capture_output=True, env=env, timeout=60)
    return done.stdout.decode(), done.stderr.decode()


def test_play_reads_and_writes_pipes_in_utf_8():
    out, _ = in_a_code_page("play boardless human=Zoë human=Łukasz --manual", "5♥\nJ♠ 0,1\n")
    assert "Łukasz lays JS at 0,1" in out
    assert "Zoë" in out


def test_a_message_is_written_to_a_pipe_in_utf_8():
    assert "Łódź.csv: No such file" in in_a_code_page("score --file Łódź.csv")[1]


def test_a_bot_in_a_worker_prints_in_utf_8():
    Path("mybot.py").write_text(
        "import multiprocessing\n"
        "multiprocessing.set_start_method('spawn', force=True)  # as on Windows\n"
        "choose = lambda state, rng: print('5♥') or state.legal_moves()[0]\n",
        encoding="utf-8",
    )
    _, err = in_a_code_page("match eliminator mybot:choose --target 1 --deals 1 --workers 2")
    assert "5♥" in err


@pytest.mark.parametrize("command", ["count", "solve"])
@pytest.mark.parametrize(("platform", "keys"), [("linux", "Ctrl-D"), ("win32", "Ctrl-Z and Enter")])
def test_the_keys_that_end_input_suit_the_system(capsys, monkeypatch, command, platform, keys):
    keyboard = io.TextIOWrapper(io.BytesIO())
    keyboard.isatty = lambda: True
    monkeypatch.setattr("cribscore._cli.positions.sys", Mock(platform=platform, stdin=keyboard))
    monkeypatch.setattr(sys, "stdin", keyboard)
    main([command])
    assert f"one a line, then {keys}\n" in capsys.readouterr().err


@pytest.mark.parametrize(("accepts", "shown"), [(1, "\x1b[31m5♥\x1b[0m"), (0, "5♥")])
def test_a_windows_console_gets_colour_only_in_virtual_terminal_mode(monkeypatch, accepts, shown):
    windll = Mock()
    windll.kernel32.GetStdHandle.return_value = 7
    windll.kernel32.GetConsoleMode = lambda handle, mode: setattr(mode._obj, "value", 3)
    windll.kernel32.SetConsoleMode.return_value = accepts
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", windll, raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", Mock(encoding="utf-8"))
        patch.setattr(os, "environ", {})
        assert Screen(Namespace(ascii=False)).paint("5H") == shown
    assert windll.kernel32.SetConsoleMode.call_args.args[1] == 3 | 4
