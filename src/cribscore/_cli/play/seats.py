"""Who sits where. A saved game keeps it in the tags "player 0", "player 1" and so on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cribscore._cli.games import BOT_NAMES, NamedBot, built_in_bot
from cribscore._errors import CribError, printable, quoted
from cribscore._game.game import Game

_LONGEST_NAME = 16


class Seat(NamedTuple):
    """A player's name, and the bot that plays unless a person does."""

    name: str
    bot: NamedBot | None


def default_players(seats: int) -> list[str]:
    """One person, and experts in the other seats."""
    return ["human", *["expert"] * (seats - 1)]


def saved_players(game: Game[Any]) -> list[str]:
    """The players of a saved game, if it names them all. A file never makes us import code."""
    players = _tagged(game)
    if not all(players):
        return []
    for player in players:
        if not _is_human(player) and not built_in_bot(player):
            raise CribError(
                f"the saved game was played by {quoted(player)}, and a file cannot load a bot",
                cure="name every player on the command line",
            )
    return players


def take_seats(game: Game[Any], players: Sequence[str]) -> list[Seat]:
    """Seat the players, with distinct names, and note them in the game's tags."""
    bots = [_bot(player) for player in players]
    for number, player in enumerate(players):
        game.tags[f"player {number}"] = player
    return list(map(Seat, saved_names(game), bots))


def saved_names(game: Game[Any]) -> list[str]:
    """What to call each player that a game's tags name. No two are called the same."""
    names = [_name(player) for player in _tagged(game)]
    return [
        f"{name or 'Player'} {number}" if not name or names.count(name) > 1 else name
        for number, name in enumerate(names)
    ]


def with_scores(names: Sequence[str], scores: Sequence[int]) -> str:
    """Such as "North 12, South 7". A colon parts a score from a name that ends in a digit."""
    colon = ":" if any(name[-1].isdigit() for name in names) else ""
    return ", ".join(f"{name}{colon} {score}" for name, score in zip(names, scores, strict=False))


def _tagged(game: Game[Any]) -> list[str]:
    return [game.tags.get(f"player {seat}", "") for seat in range(game.state.num_players)]


def _is_human(player: str) -> bool:
    return player.partition("=")[0].lower() == "human"


def _name(player: str) -> str:
    if _is_human(player):
        return printable(player.partition("=")[2])[:_LONGEST_NAME] or "Human"
    if built_in_bot(player):
        return player.lower().removesuffix("_bot").capitalize()
    return printable(player)[:_LONGEST_NAME]


def _bot(player: str) -> NamedBot | None:
    if _is_human(player):
        return None
    if ":" not in player and not built_in_bot(player):
        raise CribError(
            f"{quoted(player)} is not a player", cure=f"use human, human=NAME, {BOT_NAMES}"
        )
    return NamedBot(player)
