"""The processes that play a match, which never outlive the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from time import sleep
from typing import Any, TypeVar

from cribscore._cli.files import set_encoding
from cribscore._cli.thinking import Board

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # all that it can wait for
_POLL_SECONDS = 0.01


@contextmanager
def workers(count: int) -> Iterator[Executor | None]:
    """A pool of processes, or None to play in this one."""
    if count == 1:
        yield None
        return
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    board = Board(count)
    with _Pool(count, board) as pool:
        try:
            yield pool
            pool.finish()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and (slowest := board.slowest()):
                error.add_note(slowest)
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


class _Pool(ProcessPoolExecutor):
    """Ctrl-C reaches every process in the terminal, but only this one is to report it.

    `submit` is what starts workers, and they inherit the signals that it blocks.
    """

    def __init__(self, count: int, board: Board) -> None:
        super().__init__(count, initializer=_begin_work, initargs=(board,))
        self._unfinished: set[Future[Any]] = set()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _ctrl_c_blocked():
            task = super().submit(fn, *args, **kwargs)
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)
        return task

    def finish(self) -> None:
        """Wait for the tasks that had begun when a match stopped early.

        `shutdown` would wait for them too, but on Windows Ctrl-C cannot break into it.
        """
        while self._unfinished:
            sleep(_POLL_SECONDS)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    # Windows can only ignore it, which would lose the key. So there a worker that Ctrl-C reaches
    # while it starts prints a traceback.
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work(board: Board) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    board.take_a_place()
    set_encoding(sys.stderr, errors="backslashreplace")
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
