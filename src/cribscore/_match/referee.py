"""Playing one rotation between bots, and saying who won."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from cribscore._game.game import Game
from cribscore._match.bot_turns import BotError, SeatedBot
from cribscore._match.entrants import Entrant
from cribscore._match.rotations import Rotation, seed_of
from cribscore._match.tally import Effort, Finish, Tally
from cribscore._variants import find_variant, sides


class Match(NamedTuple):
    """Who plays, and how. With a rotation, it is all that decides that rotation's games."""

    entrants: tuple[Entrant, ...]
    seed: int
    forfeit: bool = False  # whether a bot that fails loses the game, or stops the match
    move_time: float = inf


class Played(NamedTuple):
    """A game that has ended, and the labels of the bots that lost it."""

    game: Game[Any]
    losers: list[str]


class Transcript(NamedTuple):
    """The same as a worker sends it back. A game's moves are far smaller than the game."""

    moves: list[Any]
    tags: dict[str, str]
    losers: list[str]

    @staticmethod
    def of(played: Played) -> "Transcript":
        game, losers = played
        return Transcript([move for _, move in game.moves()], game.tags, losers)


def replay(rotation: Rotation, transcripts: list[Transcript]) -> Iterator[Played]:
    """The games of a rotation, from those of its transcripts that were kept."""
    for cards, (moves, tags, losers) in zip(rotation.games, transcripts, strict=False):
        game = Game(cards.start, cards.seed, tags)
        for move in moves:
            game.play(move)
        yield Played(game, losers)


class _PlayedGame(NamedTuple):
    """A game that has been played."""

    game: Game[Any]
    bots: list[int]  # for each seat, its bot's place among the entrants
    forfeiter: int | None  # the seat whose bot failed, which ended the game


def play_rotation(match: Match, rotation: Rotation) -> tuple[Tally, list[Played]]:
    """Play each game of a rotation, with all the bots one seat along each time."""
    effort = Effort.none(len(match.entrants))
    tables = [_play_game(match, rotation, turn, effort) for turn in range(len(rotation.games))]
    if len(tables[0].bots) < len(match.entrants):
        finishes = [_compare_alone(tables)]
        by_table = finishes * len(tables)
    else:
        by_table = finishes = [_judge(table) for table in tables]
    played = [
        Played(game, [match.entrants[bot].label for bot in bots if bot not in finish.best])
        for (game, bots, _), finish in zip(tables, by_table, strict=True)
    ]
    return Tally.of_rotation(finishes, effort, len(tables)), played


def _play_game(match: Match, rotation: Rotation, turn: int, effort: Effort) -> _PlayedGame:
    """Play one of a rotation's games, and add the bots' moves, times and forfeits to `effort`."""
    start, seed = rotation.games[turn]
    seats = start.num_players
    bots = [turn] if seats == 1 else [(seat - turn) % seats for seat in range(seats)]
    tags = {f"player {seat}": match.entrants[bot].label for seat, bot in enumerate(bots)}
    game, forfeiter = Game(start, seed, tags), None
    players = [SeatedBot(match.entrants[bot].source, match.move_time) for bot in bots]
    rngs = [Random(seed_of("bot", match.seed, rotation.number, *each)) for each in enumerate(bots)]
    while (seat := game.state.player) is not None:
        try:
            players[seat].play(game, rngs[seat])
        except BotError as error:
            if not match.forfeit:
                raise
            game.tags["forfeit"], forfeiter = str(error), seat
            effort.forfeits[bots[seat]] += 1
            break
    for bot, player in zip(bots, players, strict=True):
        effort.moves[bot] += player.moves
        effort.seconds[bot] += player.seconds
    return _PlayedGame(game, bots, forfeiter)


def _judge(table: _PlayedGame) -> Finish:
    """How a game ended. After a forfeit, it goes to the other side that has the most points."""
    state, side_of = table.game.state, sides(table.game.state)
    if table.forfeiter is not None:
        rest = [side for side in set(side_of) if side != side_of[table.forfeiter]]
        best = _highest(rest, state.scores)
        drawn = len(best) > 1
    else:
        drawn = state.winner is None
        best = list(side_of) if drawn else [state.winner]
    seat_of = sorted(range(len(table.bots)), key=table.bots.__getitem__)
    return Finish(
        points=[state.scores[seat] for seat in seat_of],
        best=[bot for bot, seat in enumerate(seat_of) if side_of[seat] in best],
        drawn=drawn,
        sides=len(set(side_of)),
    )


def _compare_alone(tables: list[_PlayedGame]) -> Finish:
    """How the bots did at a game for one. A bot that forfeited has the points of the worst."""
    variant = find_variant(type(tables[0].game.state))
    is_race = variant is not None and variant.is_race_alone
    points = [-len(game.moves()) if is_race else game.state.scores[0] for game, _, _ in tables]
    finished = [bot for bot, table in enumerate(tables) if table.forfeiter is None]
    worst = min((points[bot] for bot in finished), default=0)
    points = [each if bot in finished else worst for bot, each in enumerate(points)]
    best = _highest(finished, points)
    return Finish(points, best, drawn=len(best) > 1, sides=len(tables))


def _highest(candidates: list[int], points: Sequence[int]) -> list[int]:
    most = max((points[each] for each in candidates), default=0)
    return [each for each in candidates if points[each] == most]
