"""Asking a bot for a move, and blaming it if that fails."""

from contextlib import suppress
from math import inf
from random import Random
from time import perf_counter
from traceback import extract_tb
from typing import Any

from cribscore._base.naming import public
from cribscore._errors import CribError, RecordError, printable, quoted
from cribscore._game.game import Game
from cribscore._match.entrants import BotSource
from cribscore._protocol.state import mover, seen_by
from cribscore.bots import Bot


@public("cribscore.arena")
class BotError(CribError):
    """A bot raised an error, moved illegally or took too long."""

    record: str
    """The game's JSON up to that move, or "" for a game that has no saved form."""

    result: Any = None
    """What `run_match` or `round_robin` would give for the rotations that were finished. It is None
    if none was, and in `self_play`."""

    def __init__(self, message: str, record: str = "", *, cure: str = "") -> None:
        super().__init__(message, cure=cure)
        self.record = record


class SeatedBot:
    """A bot in one game, whose tags name it, and the time that it has taken.

    A class is made into an instance when it is first to move, and that is not timed.
    """

    def __init__(self, source: BotSource, move_time: float = inf) -> None:
        self._source, self._move_time = source, move_time
        self._bot: Bot | None = None
        self.moves, self.seconds = 0, 0.0

    def play(self, game: Game[Any], rng: Random) -> None:
        """Make the next move, from the mover's own view."""
        view, began = seen_by(game.state, mover(game.state)), perf_counter()
        try:
            if self._bot is None:
                self._bot = self._source.for_a_game()
                began = perf_counter()
            move = self._bot(view, rng)
        except (Exception, SystemExit) as error:
            frame = extract_tb(error.__traceback__)[-1]
            fault = f"raised {quoted(error, 1000)} at {frame.filename}:{frame.lineno}"
            raise _blame(game, fault) from error
        except KeyboardInterrupt as stop:
            stop.add_note(still_thinking(_name(game), perf_counter() - began))
            raise
        seconds = perf_counter() - began
        self.moves += 1
        self.seconds += seconds
        if seconds > self._move_time:
            raise _blame(game, f"took {seconds:.3g} s, and a move may take {self._move_time:g}")
        try:
            game.play(move)
        except Exception as error:
            # A game of someone else's may refuse a move with any error, or may itself be at fault.
            if not isinstance(error, CribError | TypeError) and move in game.state.legal_moves():
                raise
            raise _blame(game, f"played {quoted(move)}, but {error}") from error


def still_thinking(name: str, seconds: float) -> str:
    """What to say of the bot that Ctrl-C interrupted."""
    return f"the bot {printable(name)} had been choosing a move for {seconds:.1f} s"


def _name(game: Game[Any]) -> str:
    return game.tags[f"player {game.state.player}"]


def _blame(game: Game[Any], fault: str) -> BotError:
    error = BotError(f"the bot {printable(_name(game))} in seat {game.state.player} {fault}")
    with suppress(RecordError):
        error.record = game.to_json()
    return error
