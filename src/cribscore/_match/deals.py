"""Playing the deals of a match. This is the part that runs in a worker."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from random import Random
from time import perf_counter
from traceback import extract_tb
from typing import Any, NamedTuple

from cribscore._errors import CribError, RecordError, show
from cribscore._game.dealer import SEEDS
from cribscore._game.game import Game
from cribscore._match.tally import Tally
from cribscore._naming import public
from cribscore._protocol import GameState


@public("cribscore.arena")
class BotError(CribError):
    """A bot raised an error or moved illegally.

    `record` is the game's JSON up to that move, or "" for a game that has no saved form.
    """

    def __init__(self, message: str, record: str = "") -> None:
        super().__init__(message)
        self.record = record


class Match(NamedTuple):
    """All that decides the games of a match."""

    start: GameState[Any]
    bots: tuple[Callable[[Any, Random], Any], ...]
    names: tuple[str, ...]
    seed: int


def play_deals(match: Match, first: int, count: int) -> tuple[Tally, float]:
    """The tally of some deals, each played in every rotation of the seats, and the time taken."""
    seats = len(match.bots)
    tally, began = Tally(seats), perf_counter()
    for deal in range(first, first + count):
        wins, points, turns = [0] * seats, [0] * seats, 0
        for rotation in range(seats):
            seated = [(seat - rotation) % seats for seat in range(seats)]
            end, moves = _play_game(match, deal, seated)
            turns += moves
            for seat, bot in enumerate(seated):
                wins[bot] += seat == end.winner
                points[bot] += end.scores[seat]
        tally.add_deal(wins, points, turns)
    return tally, perf_counter() - began


def _play_game(match: Match, deal: int, seated: list[int]) -> tuple[GameState[Any], int]:
    tags = {f"player {seat}": match.names[bot] for seat, bot in enumerate(seated)}
    game = Game(match.start, _seed("deal", match.seed, deal), tags)
    rngs = [Random(_seed("bot", match.seed, deal, seat, bot)) for seat, bot in enumerate(seated)]
    moves = 0
    while (seat := game.state.player) is not None:
        play_bot(game, match.bots[seated[seat]], rngs[seat])
        moves += 1
    return game.state, moves


def _seed(*parts: object) -> int:
    """A hash, so that neighbouring matches share no deal and a bot's numbers tell it nothing."""
    return int.from_bytes(sha256(" ".join(map(str, parts)).encode()).digest()) % SEEDS


def play_bot(game: Game[Any], bot: Callable[[Any, Random], Any], rng: Random) -> None:
    """Have a bot make the next move. The game's tags name it if it fails."""
    try:
        move = bot(game.state, rng)
    except (Exception, SystemExit) as error:
        frame = extract_tb(error.__traceback__)[-1]
        raise _blame(game, f"raised {error!r} at {frame.filename}:{frame.lineno}") from error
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
