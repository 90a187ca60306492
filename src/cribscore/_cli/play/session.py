"""What playing any game in a terminal has in common: turns, prompts, undo, hints and review."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from random import Random, SystemRandom
from typing import Any, ClassVar, TypeVar

from cribscore._base.chance import SEEDS, pick
from cribscore._cards.card import Card, table_cards
from cribscore._cards.hand import spell
from cribscore._cli.output import complain, describe
from cribscore._cli.play.corrections import corrected
from cribscore._cli.play.keeper import Keeper
from cribscore._cli.play.opinions import Said, outlook, review_text
from cribscore._cli.play.seats import Seat
from cribscore._cli.screen import Screen, hanging, wrapped
from cribscore._errors import CribError, IllegalMoveError, printable
from cribscore._game.game import Game, rewind, steps_in
from cribscore._match.bot_turns import SeatedBot
from cribscore._protocol.events import Event
from cribscore._variants import game_name, movers_view
from cribscore.advice import advise, explain_move, review

T = TypeVar("T")

_COMMANDS = "At any prompt: hint, why [MOVE], undo, rules, save [FILE], quit."
_CORRECTIONS = (
    "Undo takes back what you last typed. For a card mistyped earlier, type fix, that card and "
    "the real one: fix 5H 5D."
)


class _Quit(Exception):  # noqa: N818
    """Leaves the game from any prompt."""


class _Undone(Exception):  # noqa: N818
    """Leaves a prompt whose position has been taken back, with anything to say once it is left."""


class Session(ABC):
    """One sitting. A subclass shows its game, and asks for its moves."""

    game: Game[Any]
    instead_of_manual: ClassVar[str] = ""
    """If the game cannot be begun with real cards, the reason and what to use."""

    def __init__(
        self, game: Game[Any], seats: list[Seat], screen: Screen, keeper: Keeper, seed: int | None
    ) -> None:
        """`seed` is the one that was given on the command line, if any."""
        self.seats, self.screen, self.keeper = seats, screen, keeper
        self._later_seeds = SystemRandom() if seed is None else Random(f"after {seed}")
        self.names = tuple(seat.name for seat in seats)
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.take_up(game)

    @abstractmethod
    def rules_text(self) -> str:
        """How to play, under the rules in force."""

    @abstractmethod
    def ask_move(self) -> Any:
        """Show the table, and get a legal move from the person to move."""

    @abstractmethod
    def read_move(self, answer: str) -> Any:
        """The legal move that some words name, for the person to move."""

    @abstractmethod
    def report(self, events: Sequence[Event]) -> None:
        """Tell the events of the latest step. They hold no card that is anyone's secret."""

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

    @staticmethod
    def as_tagged(game: Game[Any]) -> Game[Any]:
        """The game to play or review, where its tags say how it is to be played."""
        return game

    def run(self) -> None:
        """Play until the end. If anything cuts it short, the game is saved."""
        try:
            ended = self._play()
        except BaseException:
            try:
                self.keeper.leave(self.game.state.is_over)
            except CribError as error:  # it must not hide what stopped the game
                complain(describe(error))
            raise
        if not ended or self.keeper.has_own_file:
            self.keeper.leave(self.game.state.is_over)
        else:
            self.keeper.remove_spare()

    def take_up(self, game: Game[Any]) -> None:
        """Go on from a game as it stands, perhaps after an undo. Its past is not told."""
        self.game = self.as_tagged(game)
        self._bots = [seat.bot and SeatedBot(seat.bot) for seat in self.seats]
        self._events_told = len(self.game.events())
        self.keeper.mark(self.game)

    def begin_next(self, start: Any, tags: dict[str, str]) -> None:
        """Go on to another game. Only a seed that the user chose decides its cards."""
        if self.game.seed is None:
            game = Game.manual(start, tags)
        else:
            game = Game(start, pick(self._later_seeds, SEEDS), tags)
        self.keeper.begin_next()
        self.take_up(game)

    def greet(self) -> None:
        """Introduce the game."""
        self.screen.say(f"{title(self.game)}. T is a ten.")
        if self.people or self.game.seed is None:
            self.screen.say(self._commands())

    def ask_cards(self) -> None:
        """Ask for the real cards that are due, and enter them in the game."""
        prompt = f"Cards turned up ({self.game.state.cards_due} due)"
        self.ask(prompt, self.enter_cards, lambda: "Name the real cards as they come, like 5H.")

    def enter_cards(self, answer: str) -> None:
        """Enter the real cards that an answer names."""
        cards, due = table_cards(answer), self.game.state.cards_due
        if not 1 <= len(cards) <= due:
            raise CribError(f"name {'one card' if due == 1 else f'up to {due} cards'}, like 5H")
        self.game.draw(*cards)

    def begins_entry(self, state: Any) -> bool:
        """Whether `undo` stops at this state, in which real cards are due."""
        return True

    def ask(
        self,
        prompt: str,
        read: Callable[[str], T],
        hint: Callable[[], str],
        *,
        why: Callable[[str], str] | None = None,
        undo: Callable[[], None] | None = None,
    ) -> T:
        """Ask until `read` accepts the answer. The commands work at every prompt.

        Only a prompt for a move gives `why`. One that gives `undo` has something of its own to
        take back first.
        """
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
                    case "why" | "why?" if why:
                        self.screen.show(hanging(why(rest)))
                    case "why" | "why?":
                        raise CribError("why explains a move, and none is asked for here")
                    case "undo" if undo:
                        undo()
                        raise _Undone
                    case "undo":
                        raise _Undone(self._undo())
                    case "fix":
                        raise _Undone(self._fix(rest))
                    case "rules" | "help" | "?":
                        self.screen.say(f"\n{self.rules_text()}\n{self._commands()}\n")
                    case "save":
                        self.keeper.save(rest.strip().strip("'\""))
                        print(self.keeper.saved_note(self.game.state.is_over))
                    case _:
                        return read(answer)
            except CribError as error:
                self.screen.say(f"Sorry, {describe(error)}.")

    def hint(self, verb: str) -> str:
        """The expert's move for the person to move, and the chance that it gives."""
        view = movers_view(self.game.state)
        best = advise(view)[0]
        return f"The expert would {verb} {self.said(view, best.move).move}. {outlook(best)}"

    def why(self, words: str) -> str:
        """The reasons for the move that the words name, or with no words for the expert's."""
        move = self.read_move(words) if words else None
        return str(explain_move(movers_view(self.game.state), move))

    def tell_seed(self) -> None:
        """Say how to have a finished game's cards again."""
        if self.game.seed is not None:
            self.screen.say(f"The seed of this game was {self.game.seed}.")

    def show_review(self) -> None:
        """Show the people's moves that cost most."""
        self.screen.show(f"\n{review_text(review(self.game), self.people, self.names, self)}\n")

    def offer_review(self) -> None:
        """Offer it after a game that has no prompt at its end, where a script expects none."""
        if not self.people:
            return
        if not sys.stdin.isatty():
            file = self.keeper.quoted_path() if self.keeper.has_own_file else "FILE"
            when = "" if self.keeper.has_own_file else ", play with --save FILE, and then"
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
                try:
                    going = self._step()
                except _Undone as undone:
                    for message in undone.args:
                        self.screen.say(message)
        return not going

    def _step(self) -> bool:
        state = self.game.state
        if state.is_over:
            return self.finish()
        if state.cards_due:
            self.ask_cards()
        elif (bot := self._bots[state.player]) is None:
            self.game.play(self.ask_move())
        else:
            bot.play(self.game, Random(f"{self.game.seed} {steps_in(self.game)}"))
        self.keeper.mark(self.game)
        if self._is_typed(state):  # a bot may think long before the next prompt
            self.keeper.protect()
        events = self.game.events(since=self._events_told)
        self._events_told += len(events)
        self.report(events)
        return True

    def _commands(self) -> str:
        return f"{_COMMANDS}\n{_CORRECTIONS}" if self._can_fix() else _COMMANDS

    def _can_fix(self) -> bool:
        return self.game.seed is None and not self.instead_of_manual

    def _is_typed(self, state: Any) -> bool:
        """Whether a person types the step that follows this state."""
        return self.game.seed is None if state.cards_due else state.player in self.people

    def _undo(self) -> str:
        """Take back the last move or real cards that were typed, and all that followed. Say so."""
        states, steps = self.game.states()[:-1], self.game.history
        stops = [
            at
            for at, state in enumerate(states)
            if self._is_typed(state) and (not state.cards_due or self.begins_entry(state))
        ]
        if not stops:
            raise IllegalMoveError("there is no move to undo")
        keep = stops[-1]
        rewind(self.game, keep)
        self.take_up(self.game)
        if not states[keep].cards_due:
            return "Move taken back."
        return f"Taken back: {spell(step for step in steps[keep:] if isinstance(step, Card))}."

    def _fix(self, words: str) -> str:
        """Put right a real card that was mistyped, and say so."""
        if not self._can_fix():
            raise CribError("fix is for the real cards of a game begun with --manual")
        cards = table_cards(words)
        if len(cards) != 2 or cards[0] is cards[1]:
            raise CribError("name the mistyped card and then the real one", cure="like fix 5H 5D")
        typed, real = cards
        self.take_up(corrected(self.game, typed, real))
        return f"{real} takes the place of {typed}."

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
    """Which game it is, and how it is dealt. The seed gives away the cards, so it waits."""
    name = game_name(game.start).capitalize()
    if game.seed is None:
        return f"{name}, real cards"
    return f"{name}, seed {game.seed}" if game.state.is_over else name


def yes_or_no(answer: str, choices: str = "y or n") -> bool:
    """Read the answer to a question."""
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise CribError(f"answer {choices}")
    return answer[0] in "yY"


def _wants_review(answer: str) -> bool:
    return answer.lower() == "review" or yes_or_no(answer or "n")


def session_for(game: Game[Any]) -> type[Session]:
    """A game's screen: the `SESSION` of the module here that has the game's name."""
    kind: type[Session] = import_module(f"{__package__}.{game_name(game.start)}").SESSION
    return kind
