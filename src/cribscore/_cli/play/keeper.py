"""Keeping the game of a sitting safe in its file."""

import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from cribscore._cli.files import open_text
from cribscore._cli.output import complain, describe, note
from cribscore._cli.saving import (
    FileInUseError,
    read_game,
    remove,
    when_free,
    write_atomically,
    write_beside,
    write_new,
)
from cribscore._errors import CribError, printable
from cribscore._game.game import Game, steps_in
from cribscore._variants import game_name

# Each save writes the whole game, so a long one is not saved after every bot's move. A bot's
# generator depends only on the seed and the step, so on resuming it makes those moves again.
_SHORT_GAME = 1000  # steps: about four ordinary games of classic cribbage
_PLAY_PER_SAVE = 10  # a longer game is played for this many times as long as its last save took


class Keeper:
    """Keeps the file of the game last given to `mark` up to date.

    It replaces only what it has itself read or written, and only with the same game.

    A game that nobody has asked to save gets a spare file, since Windows ends a program without
    warning when its window is closed. The spare passes from each game to the next. It is removed
    when the sitting is played out, and becomes the game's own file if the game is saved in it.
    """

    def __init__(self, game: Game[Any], path: Path | None) -> None:
        """`path` is the file that the game was read from, if there is one."""
        self.path = path
        self._game = game
        self._written = game.to_json() if path else ""  # what the file holds
        self._is_next_game = False  # whether the file is still that of the game before
        self._is_spare = False
        self._fault = ""
        self._next_update = 0.0

    @property
    def has_own_file(self) -> bool:
        """Whether the game has a file that will outlast the sitting."""
        return self.path is not None and not self._is_spare

    def protect(self) -> None:
        """Put the game in a file now: its own, or else a spare. A failure is told once."""
        if self.path is not None:
            self.update()
            return
        try:
            self._write(self._game.to_json())
            self._is_spare = True
        except CribError as error:
            self._tell(error)

    def remove_spare(self) -> None:
        """Remove the spare file, if there is one and nobody else has changed it."""
        if self.path and self._is_spare:
            _remove_if_unchanged(self.path, self._written)
            self.path, self._is_spare = None, False

    def begin_next(self) -> None:
        """Note that the next game given to `mark` is another one. This one keeps its file."""
        if not self.has_own_file:
            return
        if self._fault:  # the last update failed, so look for another place
            with suppress(CribError):
                self.leave(finished=True)
        self._is_next_game = True

    def mark(self, game: Game[Any]) -> None:
        """Note that the game has changed, and update its file.

        A save writes the whole game, so to save a very long one after every move would take
        quadratic time. Such a game is saved as often as a tenth of the time allows.
        """
        self._game = game
        began = monotonic()
        if steps_in(game) <= _SHORT_GAME or began >= self._next_update:
            self.update()
            ended = monotonic()
            self._next_update = ended + _PLAY_PER_SAVE * (ended - began)

    def save(self, name: str = "") -> None:
        """Save under `name`, or where the game was last saved, or in a new file."""
        spare, in_spare = self.path if self._is_spare else None, self._written
        self._write(self._game.to_json(), name)
        self._is_spare = False
        if spare and self.path and spare.resolve() != self.path.resolve():
            _remove_if_unchanged(spare, in_spare)

    def _write(self, record: str, name: str = "") -> None:
        try:
            path = Path(name).expanduser() if name else self.path
            if path is None:
                path = write_new(f"cribscore-{game_name(self._game.start)}", record)
            elif self.path and path.resolve() == self.path.resolve():
                path = self._write_again(path, record)
            elif path.exists():
                raise CribError(f"{path} already exists", cure="save under another name")
            else:
                write_atomically(path, record)
        except CribError:
            raise
        except OSError as error:
            place = f" in {error.filename}" if error.filename else ""
            raise CribError(f"the game could not be saved{place}: {error.strerror}") from error
        except (RuntimeError, ValueError) as error:  # an impossible name
            raise CribError(f"the game could not be saved: {error}") from error
        self.path, self._written, self._fault = path, record, ""
        self._is_next_game = False

    def _write_again(self, path: Path, record: str) -> Path:
        """Bring the game's file up to date, or if that would lose a game, write one beside it."""
        try:
            if self._is_next_game:
                why = "keeps the last game"
            elif path.is_file() and not when_free(path, lambda: _holds(path, self._written)):
                why = "has been changed, perhaps in another terminal"
            else:
                write_atomically(path, record)
                return path
        except FileInUseError:
            why = "cannot be replaced, perhaps because another program has it open"
        beside = write_beside(path, record)
        complain(f"{path} {why}, so this game is saved in {beside}")
        return beside

    def update(self) -> None:
        """Bring the game's file up to date, if it has one. A failure is told once."""
        try:
            if self.path and (record := self._game.to_json()) != self._written:
                self._write(record)
        except CribError as error:
            self._tell(error)

    def leave(self, finished: bool) -> None:
        """Save in the game's file, or if that fails in a new one, and say where."""
        try:
            self.save()
        except CribError as error:
            if self.path is None:
                raise
            self._tell(error)
            self.path, self._is_spare = None, False
            self.save()
        note(self.saved_note(finished))

    def saved_note(self, finished: bool = False) -> str:
        """How to go on from the file, or how to review a game that is finished."""
        if finished:
            return f"Saved. To review it:\n  cribscore review {self.quoted_path()}"
        return f"Saved. To go on:\n  cribscore play --resume {self.quoted_path()}"

    def quoted_path(self) -> str:
        """The file, as one word for this system's shells."""
        name = re.sub(r"^-", "./-", str(self.path))  # or it would be read as a flag
        if sys.platform == "win32":
            return printable(name if re.fullmatch(r"[\w.:\\/-]+", name) else f'"{name}"')
        return printable(shlex.quote(name))

    def _tell(self, error: CribError) -> None:
        if describe(error) != self._fault:
            self._fault = describe(error)
            complain(self._fault)


def _remove_if_unchanged(path: Path, record: str) -> None:
    with suppress(OSError):
        if _holds(path, record):
            remove(path)


def _holds(path: Path, record: str) -> bool:
    """Whether a file holds this saved game, though an editor may have laid it out anew."""
    name = str(path.absolute())  # so that "-" is no longer standard input
    try:
        with open_text(name) as file:
            return file.read(len(record) + 1) == record or read_game(name).to_json() == record
    except CribError:
        return False
