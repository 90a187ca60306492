"""Saved games as JSON. docs/saved-games.md gives the format, which holds for good."""

import json
from typing import Any, NamedTuple

from cribscore._checks import check_int, check_type
from cribscore._draw.text import listed
from cribscore._errors import CribError, RecordError, restated, show, wrong_type
from cribscore._game.dealer import check_seed
from cribscore._game.parsing import check_size, parse_json
from cribscore._plain import plain_fields, read_fields, unpack
from cribscore._variants import VARIANTS, find_variant, state_names

FORMAT = 1


class Record(NamedTuple):
    """The parts of a saved game."""

    start: Any
    seed: int | None
    tags: dict[str, str]
    history: list[Any]


def write_record(record: Record) -> str:
    """JSON with a line for each field."""
    variant = find_variant(type(record.start))
    if variant is None:
        raise RecordError(
            f"only the built-in games can be saved, not {type(record.start).__name__}"
        )
    saved = {
        "format": FORMAT,
        "game": variant.name,
        "rules": plain_fields(record.start.rules),
        "start": variant.write_start(record.start),
        "seed": record.seed,
        "tags": record.tags,
        "history": [
            plain_fields(step) if type(step) is variant.settlement else str(step)
            for step in record.history
        ],
    }
    lines = ",\n".join(f'  "{field}": {json.dumps(value)}' for field, value in saved.items())
    text = f"{{\n{lines}\n}}\n"
    check_size(text)  # never write what could not be read back
    return text


def read_record(text: str | bytes, kind: object) -> Record:
    """The parts of a saved game. Its history is left as written, for the caller to replay."""
    wanted = find_variant(kind)
    if kind is not None and (wanted is None or kind is not wanted.state):
        raise wrong_type("kind", f"None or one of {state_names()}", kind)
    saved = parse_json(text)
    if not isinstance(saved, dict) or type(saved.get("format")) is not int:
        raise RecordError('this is not a saved game: it has no "format" number')
    if saved["format"] > FORMAT:
        raise RecordError(
            f"the saved game has the newer format {show(saved['format'])}", cure="upgrade cribscore"
        )
    try:
        record = _read_parts(saved)
    except (CribError, TypeError) as error:
        raise restated(RecordError, "the saved game is damaged: ", error) from error
    if wanted is not None and wanted.name != saved["game"]:
        raise RecordError(f"the saved game is {saved['game']}, not {wanted.name}")
    return record


def _read_parts(saved: dict[str, Any]) -> Record:
    names = "format", "game", "rules", "start", "seed", "tags", "history"
    version, name, rules, start, seed, tags, history = unpack("it", saved, *names)
    check_int("format", version, 1, FORMAT)
    if check_type("game", name, str) not in VARIANTS:
        raise RecordError(f"{show(name)} is not a game", cure=f"there are {listed(list(VARIANTS))}")
    variant = VARIANTS[name]
    for tag in check_type("tags", tags, dict).values():
        check_type("a tag", tag, str)
    return Record(
        variant.read_start(read_fields("rules", variant.rules, rules), start),
        None if seed is None else check_seed(seed),
        tags,
        check_type("history", history, list),
    )
