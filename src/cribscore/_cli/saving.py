"""Reading saved games, and writing files so that nothing is ever lost."""

import errno
import os
import re
import shutil
import signal
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any, TypeVar

from cribscore._cli.files import open_text
from cribscore._game.game import Game
from cribscore._game.record import MAX_BYTES

T = TypeVar("T")

# Ctrl-C, a request to stop, and a closed terminal. Windows lacks the last.
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_PAUSES = 0.01, 0.04, 0.15, 0.3, 0.5  # in seconds, between tries at a file that is in use


class FileInUseError(OSError):
    """A file that could not be had, even after waiting for it."""


def when_free(path: Path, use: Callable[[], T]) -> T:
    """Call `use`, and try again for a second if it is refused.

    Windows will not replace or remove a file that another program has open. A virus scanner or a
    backup opens each new file, but only for a moment.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return use()
        sleep(pause)
    try:
        return use()
    except PermissionError as error:
        reason = f"{error.strerror}, perhaps because another program has the file open"
        raise FileInUseError(error.errno, reason, str(path)) from error


@contextmanager
def on_stop_signals(handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Call `handler` for each signal that would stop the program."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    before = {number: signal.signal(number, handler) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Make a signal to stop wait until the block has ended, so that it leaves no file half made."""
    waiting: list[int] = []
    try:
        with on_stop_signals(lambda number, _: waiting.append(number)):
            yield
    finally:
        for number in waiting:
            signal.raise_signal(number)


def read_game(path: str) -> Game[Any]:
    """The game saved in a file, or on standard input for "-"."""
    with open_text(path, "replace") as file:
        return Game.from_json(file.read(MAX_BYTES + 1))


@uninterrupted()
def write_atomically(path: Path, text: str) -> None:
    """Replace a file in one step: after any failure it holds the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".cribscore-{os.getpid()}.tmp"
    try:
        _check_writable(path)
        with open(draft, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        when_free(path, lambda: os.replace(draft, target))
    except FileInUseError:
        raise
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        remove(draft)


def remove(path: Path) -> None:
    """Remove a file of ours that is no longer wanted, if that can be done."""
    with suppress(OSError):
        when_free(path, path.unlink)


def write_new(stem: str, text: str) -> Path:
    """Write to a name that is not in use: in the current folder, or else the temporary one.

    If both fail, the `OSError` is that of the current folder.
    """
    try:
        return _write_in(Path(), stem, text)
    except OSError:
        from tempfile import gettempdir

        with suppress(OSError):
            return _write_in(Path(gettempdir()), stem, text)
        raise


def write_beside(path: Path, text: str) -> Path:
    """Write to a new file that is named after another: game-2.json, game-3.json and so on."""
    unnumbered = re.sub(r"(?<=.)-\d+$", "", path.stem)
    is_numbered_by_us = path.with_stem(unnumbered).exists()  # and not a date, as in may-12.json
    return _write_in(path.parent, unnumbered if is_numbered_by_us else path.stem, text)


def _check_writable(path: Path) -> None:
    """Renaming over a file asks nothing of the file, so ask it here."""
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise OSError(errno.EPERM, "It is not an ordinary file")
        if not (mode & 0o222 and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "The file is read-only")


@uninterrupted()
def _write_in(folder: Path, stem: str, text: str) -> Path:
    for number in count(1):
        path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # claims the name
            break
    try:
        write_atomically(path, text)
    except BaseException:
        remove(path)
        raise
    return path
