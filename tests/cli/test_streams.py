"""Standard streams that are closed or broken, and the Windows console."""

import ctypes
import errno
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
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a shell and /dev/full")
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
