"""Keeping the story of a game, and telling a client what it has not yet heard."""

import re
from collections.abc import Sequence
from sys import maxsize
from typing import Any, NamedTuple

from cribscore._base.checks import check_int
from cribscore._errors import CribError, plural, quoted
from cribscore._protocol.events import MARK, Event, Listener, Tell, marked


class _Step(NamedTuple):
    """The events of one step, and the state that the step led to."""

    first: int  # the index of its first event
    events: list[Event]
    after: object


class Narrator:
    """Keeps one game's story as one listener knows it, so that a long game is polled cheaply.

    The game need not report an undo. A step that is made again gives a new state object, by
    which its old events are known to be out of date.
    """

    def __init__(self, tell: Tell, listener: Listener) -> None:
        self._tell, self._listener = tell, listener
        self._told: list[_Step] = []

    def events(
        self, states: Sequence[Any], steps: Sequence[Any], length: int, since: int | str
    ) -> tuple[Event, ...]:
        """The events of the first `length` steps: from an index on, or after a mark."""
        self._catch_up(states, steps, length)
        if isinstance(since, str):
            return self._after_mark(since, length)
        since, told = check_int("since", since, 0, maxsize), self._count(length)
        if since > told:
            raise CribError(
                f"since is {since}, and the story has only {plural(told, 'event')}",
                cure="pass the mark of the last event that you had, which allows for an undo",
            )
        return self._from(since, length)

    def _after_mark(self, mark: str, length: int) -> tuple[Event, ...]:
        if found := re.fullmatch(MARK, mark):
            events = self._from(int(found[1]), length)
            if events and events[0].mark == mark:
                return events[1:]
        elif mark:
            raise CribError(
                f"since is {quoted(mark)}, which is not the mark of an event",
                cure='pass an event\'s mark, "" for the whole story, or an index as an int',
            )
        return self._from(0, length)

    def _count(self, length: int) -> int:
        """How many events the first `length` steps have."""
        if not length:
            return 0
        last = self._told[length - 1]
        return last.first + len(last.events)

    def _from(self, index: int, length: int) -> tuple[Event, ...]:
        found: list[Event] = []  # last first
        for at in reversed(range(length)):
            told = self._told[at]
            for event in reversed(told.events):
                is_replaced = bool(found) and event.index >= found[-1].index
                if event.index >= index and not is_replaced:
                    found.append(event)
            if told.first <= index:
                break
        return tuple(reversed(found))

    def _catch_up(self, states: Sequence[Any], steps: Sequence[Any], length: int) -> None:
        told = self._told
        still_true = min(len(told), length)
        while still_true and told[still_true - 1].after is not states[still_true]:
            still_true -= 1
        for at in range(still_true, length):
            before, after, first = states[at], states[at + 1], self._count(at)
            if first and before.is_over:  # a settlement decides the game anew, and replaces the win
                first -= 1
            events = self._tell(first, before, steps[at], after).known_to(self._listener)
            if events:
                events = marked(events, self._from(first - 1, at)[0].mark if first else "")
            # Unlike `append`, this is right even if another thread is telling the same step.
            told[at : at + 1] = [_Step(first, events, after)]
