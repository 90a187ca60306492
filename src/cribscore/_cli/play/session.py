"""What playing either game in a terminal has in common: turns, prompts, undo and saving."""

import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from cribscore._cards.hand import parse_cards
from cribscore._cli.output import describe
from cribscore._cli.play.seats import Seat
from cribscore._cli.saving import write_atomically, write_new
from cribscore._cli.screen import Screen, wrapped
from cribscore._errors import CribError, IllegalMoveError, printable
from cribscore._game.game import Game
from cribscore._match.deals import play_bot
from cribscore._variants import variant_of

T = TypeVar("T")

_COMMANDS = "At any prompt: hint, undo, rules, save [FILE], quit."


class _Quit(Exception):  # noqa: N818
    """Leaves the game from any prompt."""


class _Undone(Exception):  # noqa: N818
    """Leaves a prompt whose position has been taken back."""


class Session(ABC):
    """One sitting. A subclass shows its game, and asks for its moves."""

    def __init__(
        self, game: Game[Any], seats: list[Seat], screen: Screen, path: Path | None
    ) -> None:
        self.game, self.seats, self.screen = game, seats, screen
        self.names = tuple(seat.name for seat in seats)
        self._path = path
        self._record = game.to_json()  # always whole, even if Ctrl-C lands inside a step

    @abstractmethod
    def rules_text(self) -> str:
        """How to play, under the rules in force."""

    @abstractmethod
    def ask_move(self) -> Any:
        """Show the table, and get a legal move from the person to move."""

    @abstractmethod
    def report(self, before: Any) -> None:
        """Say what the latest step did to the state `before`."""

    @abstractmethod
    def finish(self) -> bool:
        """Wrap up a game that is over. True if another has begun."""

    def run(self) -> None:
        """Play until the end. If anything cuts it short, the game is saved."""
        going = True
        try:
            self.greet()
            while going:
                self.checkpoint()
                with suppress(_Undone):
                    going = self._step()
        except _Quit:
            pass
        except (EOFError, KeyboardInterrupt) as stop:
            print()
            if isinstance(stop, KeyboardInterrupt):
                raise
        finally:
            if going or self._path:
                self._save_on_leaving()

    def greet(self) -> None:
        """Introduce the game."""
        deal = "real cards" if self.game.seed is None else f"seed {self.game.seed}"
        self.screen.say(f"{self._game_name().capitalize()}, {deal}. T is a ten.")
        if any(seat.bot is None for seat in self.seats):
            self.screen.say(_COMMANDS)

    def checkpoint(self) -> None:
        """Note the game as it stands, for the next save."""
        self._record = self.game.to_json()

    def ask(
        self,
        prompt: str,
        read: Callable[[str], T],
        hint: Callable[[], str],
        undo: Callable[[], None] | None = None,
    ) -> T:
        """Ask until `read` accepts the answer. The commands work at every prompt."""
        while True:
            answer = self._input(prompt)
            command, _, rest = answer.partition(" ")
            try:
                match command.lower():
                    case "quit" | "exit":
                        raise _Quit
                    case "hint":
                        self.screen.say(hint())
                    case "undo":
                        (undo or self._undo)()
                        raise _Undone
                    case "rules" | "help" | "?":
                        self.screen.say(f"\n{self.rules_text()}\n{_COMMANDS}\n")
                    case "save":
                        self.save(rest.strip().strip("'\""))
                        print(self._saved_note())
                    case _:
                        return read(answer)
            except CribError as error:
                self.screen.say(f"Sorry, {describe(error)}.")

    def save(self, name: str = "") -> None:
        """Save under `name`, or where the game was last saved, or in a new file."""
        try:
            path = Path(name).expanduser() if name else self._path
            if path is None:
                path = write_new(f"cribscore-{self._game_name()}", self._record)
            elif path.exists() and not (self._path and path.resolve() == self._path.resolve()):
                raise CribError(f"{path} already exists", cure="save under another name")
            else:
                write_atomically(path, self._record)
        except CribError:
            raise
        except (OSError, RuntimeError, ValueError) as error:  # the last two: an impossible name
            raise CribError(f"the game could not be saved: {error}") from error
        self._path = path

    def _step(self) -> bool:
        before = self.game.state
        if before.is_over:
            return self.finish()
        if before.cards_due:
            prompt = f"Cards turned up ({before.cards_due} due)"
            self.ask(prompt, self._draw, lambda: "Name the real cards as they come, like 5H.")
        elif (bot := self.seats[before.player].bot) is None:
            self.game.play(self.ask_move())
        else:
            play_bot(self.game, bot, Random(f"{self.game.seed} {len(self.game.history)}"))
        self.report(before)
        return True

    def _draw(self, answer: str) -> None:
        self.game.draw(*parse_cards(answer))

    def _undo(self) -> None:
        """Take back the latest move by a person, and all that followed."""
        movers = [state.player for state in self.game.states()[:-1]]
        people = [at for at, s in enumerate(movers) if s is not None and not self.seats[s].bot]
        if not people:
            raise IllegalMoveError("there is no move to undo")
        while len(self.game.history) > people[-1]:
            self.game.undo()
        self.screen.say("Move taken back.")

    def _input(self, prompt: str) -> str:
        # The prompt has no colour, because line editing would count its codes as columns.
        *above, last = wrapped(f"{prompt}>").split("\n")
        answer = input(self.screen.paint("\n".join([*above, f"{last} "]), colour=False))
        if not sys.stdin.isatty():
            print(printable(answer))  # a terminal would have echoed it
        return " ".join(answer.lstrip("\ufeff").split(None, 1)).strip()

    def _save_on_leaving(self) -> None:
        try:
            self.save()
        except CribError:  # its usual place is gone, so find another
            self._path = None
            self.save()
        print(self._saved_note(), file=sys.stderr)

    def _saved_note(self) -> str:
        return (
            f"Saved. To go on:\n  cribscore play --resume {printable(shlex.quote(str(self._path)))}"
        )

    def _game_name(self) -> str:
        return variant_of(self.game.state).name
