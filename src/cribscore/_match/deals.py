"""Playing the deals of a match. This is the part that runs in a worker."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from random import Random
from time import perf_counter
from traceback import extract_tb
from typing import Any, NamedTuple

from cribscore._errors import CribError, RecordError, show
from cribscore._game.dealer import SEEDS
from cribscore._game.game import Game
from cribscore._match.entrants import Entrant
from cribscore._match.tally import Tally
from cribscore._naming import public
from cribscore._protocol import GameState
from cribscore._steps import mover, seen_by
from cribscore._variants import sides


@public("cribscore.arena")
class BotError(CribError):
    """A bot raised an error or moved illegally."""

    record: str
    """The game's JSON up to that move, or "" for a game that has no saved form."""

    def __init__(self, message: str, record: str = "", *, cure: str = "") -> None:
        super().__init__(message, cure=cure)
        self.record = record


class Match(NamedTuple):
    """All that decides the games of a match."""

    start: GameState[Any]
    entrants: tuple[Entrant, ...]
    seed: int


class Played(NamedTuple):
    """What a run of deals sends back. A game's moves are far smaller than the game."""

    tally: Tally
    seconds: float
    moves: list[list[Any]]


def play_deals(match: Match, first: int, count: int, keep: bool, unique: str = "") -> Played:
    """Play some deals, each in every rotation of the seats, and `keep` the moves if asked.

    `unique` makes every call differ. Dask takes equal calls for one task, and would answer with
    an earlier match's result or its cancellation.
    """
    seats, side_of = len(match.entrants), sides(match.start)
    tally, began, kept = Tally.empty(seats), perf_counter(), []
    for deal in range(first, first + count):
        wins, points, turns = [0] * seats, [0] * seats, 0
        for rotation in range(seats):
            game, seated = _new_game(match, deal, rotation)
            rngs = [Random(_seed("bot", match.seed, deal, *each)) for each in enumerate(seated)]
            while (seat := game.state.player) is not None:
                play_bot(game, match.entrants[seated[seat]].bot, rngs[seat])
                turns += 1
            for seat, bot in enumerate(seated):
                wins[bot] += side_of[seat] == game.state.winner
                points[bot] += game.state.scores[seat]
            if keep:
                kept.append([move for _, move in game.moves()])
        tally = tally.plus(Tally(1, turns, wins, [won * won for won in wins], points))
    return Played(tally, perf_counter() - began, kept)


def replay(match: Match, first: int, played: Played) -> Iterator[Game[Any]]:
    """The games of a run that began with the deal `first`."""
    for number, moves in enumerate(played.moves):
        deal, rotation = divmod(number, len(match.entrants))
        game, _ = _new_game(match, first + deal, rotation)
        for move in moves:
            game.play(move)
        yield game


def _new_game(match: Match, deal: int, rotation: int) -> tuple[Game[Any], list[int]]:
    """A game not yet played, and the number of the bot in each seat."""
    seats = len(match.entrants)
    seated = [(seat - rotation) % seats for seat in range(seats)]
    tags = {f"player {seat}": match.entrants[bot].label for seat, bot in enumerate(seated)}
    return Game(match.start, _seed("deal", match.seed, deal), tags), seated


def _seed(*parts: object) -> int:
    """A hash, so that neighbouring matches share no deal and a bot's numbers tell it nothing."""
    return int.from_bytes(sha256(" ".join(map(str, parts)).encode()).digest()) % SEEDS


def play_bot(game: Game[Any], bot: Callable[[Any, Random], Any], rng: Random) -> None:
    """Have a bot make the next move from its own view. The game's tags name it if it fails."""
    view = seen_by(game.state, mover(game.state))
    try:
        move = bot(view, rng)
    except (Exception, SystemExit) as error:
        frame = extract_tb(error.__traceback__)[-1]
        raise _blame(
            game, f"raised {show(error, 1000)} at {frame.filename}:{frame.lineno}"
        ) from error
    try:
        game.play(move)
    except (CribError, TypeError) as error:
        raise _blame(game, f"played {show(move)}, but {error}") from error


def _blame(game: Game[Any], fault: str) -> BotError:
    seat = game.state.player
    error = BotError(f"the bot {game.tags[f'player {seat}']} in seat {seat} {fault}")
    with suppress(RecordError):
        error.record = game.to_json()
    return error
