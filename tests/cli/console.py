"""Running the command so that a bot can press Ctrl-C, on any system, and stop nothing else."""

import ctypes
import os
import signal
import subprocess
import sys

# The source of a function for a bot's file. The signal reaches the command and all its workers.
PRESS_CTRL_C = """
def press_ctrl_c():
    import os, signal
    os.kill(0, signal.CTRL_C_EVENT if os.name == "nt" else signal.SIGINT)
"""


def run_apart(*words):
    """Run the command with a console of its own, or a session of its own. Fail if it hangs."""
    if os.name == "nt":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"start_new_session": True}
    command = [sys.executable, __file__, *map(str, words)]
    return subprocess.run(command, input=b"", capture_output=True, timeout=60, check=False, **apart)


if __name__ == "__main__":
    from cribscore._cli.main import main

    # A background job ignores Ctrl-C, and the tests may be one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if os.name == "nt":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    sys.exit(main())
