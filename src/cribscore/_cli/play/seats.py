"""Who sits where. A saved game keeps it in the tags "player 0", "player 1" and so on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cribscore._cli.games import BOT_NAMES, NamedBot, built_in_bot
from cribscore._errors import CribError, printable, show
from cribscore._game.game import Game
from cribscore.bots import Bot

_LONGEST_NAME = 16


class Seat(NamedTuple):
    """A player's name, and the bot that plays unless a person does."""

    name: str
    bot: Bot | None


def default_players(seats: int) -> list[str]:
    """One person, and experts in the other seats."""
    return ["human", *["expert"] * (seats - 1)]


def saved_players(game: Game[Any]) -> list[str]:
    """The players of a saved game, if it names them all. A file never makes us import code."""
    players = [game.tags.get(f"player {seat}", "") for seat in range(game.state.num_players)]
    if not all(players):
        return []
    for player in players:
        if not _is_human(player) and not built_in_bot(player):
            raise CribError(
                f"the saved game was played by {show(player)}, and a file cannot load a bot",
                cure="name every player on the command line",
            )
    return players


def take_seats(game: Game[Any], players: Sequence[str]) -> list[Seat]:
    """Seat the players, with distinct names, and note them in the game's tags."""
    seats = [_seat(player) for player in players]
    for number, player in enumerate(players):
        game.tags[f"player {number}"] = player
    names = [seat.name for seat in seats]
    return [
        seat._replace(name=f"{seat.name} {number}") if names.count(seat.name) > 1 else seat
        for number, seat in enumerate(seats)
    ]


def _is_human(player: str) -> bool:
    return player.partition("=")[0].lower() == "human"


def _seat(player: str) -> Seat:
    if _is_human(player):
        return Seat(printable(player.partition("=")[2])[:_LONGEST_NAME] or "Human", None)
    if built_in_bot(player):
        return Seat(player.lower().removesuffix("_bot").capitalize(), NamedBot(player))
    if ":" not in player:
        raise CribError(
            f"{show(player)} is not a player", cure=f"use human, human=NAME, {BOT_NAMES}"
        )
    return Seat(printable(player)[:_LONGEST_NAME], NamedBot(player))
