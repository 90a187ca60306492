"""What playing any game in a terminal has in common: turns, prompts, undo, hints and review."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from cribscore._cards.hand import parse_cards
from cribscore._cli.output import complain, describe
from cribscore._cli.play.keeper import Keeper
from cribscore._cli.play.opinions import Said, outlook, review_text
from cribscore._cli.play.seats import Seat
from cribscore._cli.screen import Screen, wrapped
from cribscore._errors import CribError, IllegalMoveError, printable
from cribscore._game.game import Game, steps_in
from cribscore._match.deals import play_bot
from cribscore._variants import movers_view, variant_of
from cribscore.advice import advise, review

T = TypeVar("T")

_COMMANDS = "At any prompt: hint, undo, rules, save [FILE], quit."


class _Quit(Exception):  # noqa: N818
    """Leaves the game from any prompt."""


class _Undone(Exception):  # noqa: N818
    """Leaves a prompt whose position has been taken back, with anything to say once it is left."""


class Session(ABC):
    """One sitting. A subclass shows its game, and asks for its moves."""

    def __init__(
        self, game: Game[Any], seats: list[Seat], screen: Screen, path: Path | None
    ) -> None:
        self.game, self.seats, self.screen = game, seats, screen
        self.names = tuple(seat.name for seat in seats)
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.keeper = Keeper(game, path)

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

    @staticmethod
    @abstractmethod
    def moment(view: Any, /) -> str:
        """For a review: where in the game a move was made, from the mover's view."""

    @staticmethod
    @abstractmethod
    def said(view: Any, move: Any, /) -> Said:
        """For a hint or a review: a move in a player's words."""

    def run(self) -> None:
        """Play until the end. If anything cuts it short, the game is saved."""
        try:
            ended = self._play()
        except BaseException:
            try:
                self.keeper.leave()
            except CribError as error:  # it must not hide what stopped the game
                complain(describe(error))
            raise
        if not ended or self.keeper.path:
            self.keeper.leave()

    def greet(self) -> None:
        """Introduce the game."""
        self.screen.say(f"{title(self.game)}. T is a ten.")
        if self.people:
            self.screen.say(_COMMANDS)

    def ask(
        self,
        prompt: str,
        read: Callable[[str], T],
        hint: Callable[[], str],
        undo: Callable[[], None] | None = None,
    ) -> T:
        """Ask until `read` accepts the answer. The commands work at every prompt."""
        self.keeper.update()
        while True:
            answer = self._input(prompt)
            command, _, rest = answer.partition(" ")
            try:
                match command.lower():
                    case "quit" | "exit":
                        raise _Quit
                    case "hint":
                        self.screen.say(hint())
                    case "undo" if undo:
                        undo()
                        raise _Undone
                    case "undo":
                        self._undo()
                        raise _Undone("Move taken back.")
                    case "rules" | "help" | "?":
                        self.screen.say(f"\n{self.rules_text()}\n{_COMMANDS}\n")
                    case "save":
                        self.keeper.save(rest.strip().strip("'\""))
                        print(self.keeper.saved_note())
                    case _:
                        return read(answer)
            except CribError as error:
                self.screen.say(f"Sorry, {describe(error)}.")

    def hint(self, verb: str) -> str:
        """The expert's move for the person to move, and the chance that it gives."""
        view = movers_view(self.game.state)
        best = advise(view)[0]
        return f"The expert would {verb} {self.said(view, best.move).move}. {outlook(best)}"

    def show_review(self) -> None:
        """Show the people's moves that cost most."""
        self.screen.show(f"\n{review_text(review(self.game), self.people, self.names, self)}\n")

    def offer_review(self) -> None:
        """Offer it after a game that has no prompt at its end, where a script expects none."""
        if not self.people:
            return
        if not sys.stdin.isatty():
            file = self.keeper.quoted_path() if self.keeper.path else "FILE"
            when = "" if self.keeper.path else ", play with --save FILE, and then"
            print(f"To see the moves that cost most{when}:\n  cribscore review {file}")
            return
        hint = "Type y to see the moves that cost most, or n to stop."
        with suppress(EOFError, _Quit):  # the game is over, so this is no reason to save it
            if self.ask("Review the game? y/n", _wants_review, lambda: hint):
                self.show_review()

    def _play(self) -> bool:
        """True if it was played to the end, and False if someone left."""
        going = True
        with suppress(_Quit, EOFError):
            self.greet()
            while going:
                self.keeper.mark(self.game)
                try:
                    going = self._step()
                except _Undone as undone:
                    for message in undone.args:
                        self.screen.say(message)
        return not going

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
            play_bot(self.game, bot, Random(f"{self.game.seed} {steps_in(self.game)}"))
        self.keeper.mark(self.game)
        if before.player in self.people:  # a bot may think long before the next prompt
            self.keeper.update()
        self.report(before)
        return True

    def _draw(self, answer: str) -> None:
        self.game.draw(*parse_cards(answer))

    def _undo(self) -> None:
        """Take back the latest move by a person, and all that followed."""
        moves = [at for at, s in enumerate(self.game.states()[:-1]) if s.player in self.people]
        if not moves:
            raise IllegalMoveError("there is no move to undo")
        while steps_in(self.game) > moves[-1]:
            self.game.undo()

    def _input(self, prompt: str) -> str:
        # The prompt has no colour, because line editing would count its codes as columns.
        *above, last = wrapped(f"{prompt}>").split("\n")
        try:
            answer = input(self.screen.paint("\n".join([*above, f"{last} "]), colour=False))
        except (EOFError, KeyboardInterrupt):
            with suppress(OSError):  # the terminal may be gone
                print()
            raise
        if not sys.stdin.isatty():
            print(printable(answer))  # a terminal would have echoed it
        return " ".join(answer.lstrip("\ufeff").split(None, 1)).strip()


def title(game: Game[Any]) -> str:
    """Which game it is, and how it is dealt."""
    deal = "real cards" if game.seed is None else f"seed {game.seed}"
    return f"{variant_of(game.start).name.capitalize()}, {deal}"


def yes_or_no(answer: str, choices: str = "y or n") -> bool:
    """Read the answer to a question."""
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise CribError(f"answer {choices}")
    return answer[0] in "yY"


def _wants_review(answer: str) -> bool:
    return answer.lower() == "review" or yes_or_no(answer or "n")


def session_for(game: Game[Any]) -> type[Session]:
    """A game's screen: the `SESSION` of the module here that has the game's name."""
    kind: type[Session] = import_module(f"{__package__}.{variant_of(game.start).name}").SESSION
    return kind
