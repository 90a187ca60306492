"""Saved games as JSON. docs/saved-games.md gives the format, which holds for good."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, fields
from typing import Any, NamedTuple

from cribscore._cards.card import Card
from cribscore._checks import check_int, check_type
from cribscore._errors import CribError, RecordError, show, wrong_type
from cribscore._game import positions
from cribscore._game.dealer import check_seed
from cribscore._game.fields import check_size, parse_json, unpack
from cribscore.boardless import BoardlessRules, BoardlessState, Cell, Muggins
from cribscore.eliminator import EliminatorRules, EliminatorState, Take

FORMAT = 1


class Record(NamedTuple):
    """The parts of a saved game."""

    start: Any
    seed: int | None
    tags: dict[str, str]
    history: Iterable[Any]


class _Saved(NamedTuple):
    state: type[Any]
    rules: type[Any]
    write_start: Callable[[Any], dict[str, Any]]
    read_start: Callable[[Any, object], Any]
    read_move: Callable[[str], Any]


_GAMES = {
    "boardless": _Saved(
        BoardlessState,
        BoardlessRules,
        positions.write_boardless,
        positions.read_boardless,
        Cell.parse,
    ),
    "eliminator": _Saved(
        EliminatorState,
        EliminatorRules,
        positions.write_eliminator,
        positions.read_eliminator,
        Take.parse,
    ),
}


def game_name(kind: object) -> str | None:
    """The name of the built-in game with this class of state."""
    return next((name for name, game in _GAMES.items() if game.state is kind), None)


def write_record(record: Record) -> str:
    """JSON with a line for each field."""
    name = game_name(type(record.start))
    if name is None:
        raise RecordError(
            f"only Boardless and Eliminator can be saved, not {type(record.start).__name__}"
        )
    saved = {
        "format": FORMAT,
        "game": name,
        "rules": asdict(record.start.rules),
        "start": _GAMES[name].write_start(record.start),
        "seed": record.seed,
        "tags": record.tags,
        "history": [asdict(s) if isinstance(s, Muggins) else str(s) for s in record.history],
    }
    lines = ",\n".join(f'  "{field}": {json.dumps(value)}' for field, value in saved.items())
    text = f"{{\n{lines}\n}}\n"
    check_size(text)  # never write what could not be read back
    return text


def read_record(text: str | bytes, kind: object) -> Record:
    """The parts of a saved game. Its history is read step by step, as the caller replays it."""
    wanted = game_name(kind)
    if kind is not None and wanted is None:
        raise wrong_type("kind", "BoardlessState, EliminatorState or None", kind)
    saved = parse_json(text)
    if not isinstance(saved, dict) or type(saved.get("format")) is not int:
        raise RecordError('this is not a saved game: it has no "format" number')
    if saved["format"] > FORMAT:
        raise RecordError(
            f"the saved game has the newer format {show(saved['format'])}; upgrade cribscore"
        )
    try:
        record = _read_parts(saved)
    except (CribError, TypeError) as error:
        raise RecordError(f"the saved game is damaged: {error}") from error
    if wanted not in (None, saved["game"]):
        raise RecordError(f"the saved game is {saved['game']}, not {wanted}")
    return record


def _read_parts(saved: dict[str, Any]) -> Record:
    names = "format", "game", "rules", "start", "seed", "tags", "history"
    version, name, rules, start, seed, tags, history = unpack("it", saved, *names)
    check_int("format", version, 1, FORMAT)
    if check_type("game", name, str) not in _GAMES:
        raise RecordError(f"{show(name)} is not a game; there are boardless and eliminator")
    game = _GAMES[name]
    unpack("rules", rules, *(field.name for field in fields(game.rules)))
    for tag in check_type("tags", tags, dict).values():
        check_type("a tag", tag, str)
    return Record(
        game.read_start(game.rules(**rules), start),
        None if seed is None else check_seed(seed),
        tags,
        (_read_step(game, step) for step in check_type("history", history, list)),
    )


def _read_step(game: _Saved, step: object) -> object:
    if isinstance(step, dict):
        return positions.read_muggins(step)
    text = check_type("a step", step, str)
    return Card.parse(text) if any(map(str.isalpha, text[:3])) else game.read_move(text)
