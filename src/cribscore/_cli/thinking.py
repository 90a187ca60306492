"""Which bot each worker process is waiting on, so that Ctrl-C can name one that is stuck.

A stuck worker cannot be asked. So each writes to memory that it shares with the command.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from struct import Struct
from time import time
from typing import Any

from cribscore._match.bot_turns import still_thinking

_NOTICE = Struct("d200p")  # when a bot was asked, or 0 if none is thinking; and its name
_own_place: memoryview | None = None  # in a worker, its part of the board


class Board:
    """A place for the notice of each of some workers."""

    def __init__(self, workers: int) -> None:
        from multiprocessing import RawArray, Value  # slow to import, and `play` has no workers

        self._notices: Any = RawArray("B", workers * _NOTICE.size)
        self._places_taken = Value("i", 0)

    def take_a_place(self) -> None:
        """Have `thinking` write here from now on. Each worker calls this once."""
        global _own_place
        with self._places_taken.get_lock():
            start = self._places_taken.value * _NOTICE.size
            self._places_taken.value += 1
        _own_place = memoryview(self._notices).cast("B")[start : start + _NOTICE.size]

    def slowest(self) -> str | None:
        """A remark on the bot that has been thinking longest, if any is."""
        notices = [each for each in _NOTICE.iter_unpack(bytes(self._notices)) if each[0]]
        if not notices:
            return None
        since, name = min(notices)
        return still_thinking(name.decode(errors="replace"), time() - since)


@contextmanager
def thinking(name: str) -> Iterator[None]:
    """In a worker, post a bot's name for as long as it thinks."""
    _post(time(), name)
    try:
        yield
    finally:
        _post(0, "")


def _post(since: float, name: str) -> None:
    if _own_place is not None:
        _NOTICE.pack_into(_own_place, 0, since, name.encode(errors="replace"))
