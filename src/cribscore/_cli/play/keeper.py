"""Keeping the game of a sitting safe in its file."""

import re
import shlex
import sys
from pathlib import Path
from typing import Any

from cribscore._cli.output import complain, describe, note
from cribscore._cli.saving import write_atomically, write_new
from cribscore._errors import CribError, printable
from cribscore._game.game import Game, steps_in
from cribscore._game.record import Record, write_record
from cribscore._variants import variant_of


class Keeper:
    """Saves a game as it stood at the last `mark`, even if Ctrl-C lands inside a later step."""

    def __init__(self, game: Game[Any], path: Path | None) -> None:
        self.path = path
        self._written = self._fault = ""
        self.mark(game)

    def mark(self, game: Game[Any]) -> None:
        """Note that the game is between steps. The cost does not grow with the game."""
        self._marked = game, steps_in(game)

    def save(self, name: str = "") -> None:
        """Save under `name`, or where the game was last saved, or in a new file."""
        record = self._record()
        try:
            path = Path(name).expanduser() if name else self.path
            if path is None:
                path = write_new(f"cribscore-{variant_of(self._marked[0].start).name}", record)
            elif path.exists() and not (self.path and path.resolve() == self.path.resolve()):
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

    def update(self) -> None:
        """Bring the game's file up to date, if it has one. A failure is told once."""
        try:
            if self.path and self._record() != self._written:
                self.save()
        except CribError as error:
            self._tell(error)

    def leave(self) -> None:
        """Save in the game's file, or if that fails in a new one, and say where."""
        try:
            self.save()
        except CribError as error:
            if self.path is None:
                raise
            self._tell(error)
            self.path = None
            self.save()
        note(self.saved_note())

    def saved_note(self) -> str:
        """How to go on from the file."""
        return f"Saved. To go on:\n  cribscore play --resume {self.quoted_path()}"

    def quoted_path(self) -> str:
        """The file, as one word for this system's shells."""
        name = re.sub(r"^-", "./-", str(self.path))  # or it would be read as a flag
        if sys.platform == "win32":
            return printable(name if re.fullmatch(r"[\w.:\\/-]+", name) else f'"{name}"')
        return printable(shlex.quote(name))

    def _record(self) -> str:
        game, steps = self._marked
        return write_record(Record(game.start, game.seed, game.tags, list(game.history[:steps])))

    def _tell(self, error: CribError) -> None:
        if describe(error) != self._fault:
            self._fault = describe(error)
            complain(self._fault)
