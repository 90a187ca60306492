"""Running the command on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def terminal(*words, **env):
    """Yields the process, and a function that may type, and reads until some text shows."""
    ours, theirs = pytest.importorskip("pty").openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8", **env}
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    # A shell ignores Ctrl-C in its background jobs, and the tests may be one.
    ends["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen([sys.executable, "-m", "cribscore", *words], env=env, **ends)

    def read_until(text, typed=""):
        os.write(ours, typed.encode())
        screen = b""
        while text.encode() not in screen:
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 4096)
        return screen.decode(errors="replace")

    try:
        yield process, read_until
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
