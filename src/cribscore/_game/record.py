"""Saved games as JSON. docs/saved-games.md gives the format, which holds for good."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from cribscore._base.chance import check_seed
from cribscore._base.checks import check_int, check_type
from cribscore._base.plain import plain_fields, read_fields, unpack
from cribscore._draw.text import listed
from cribscore._errors import CribError, RecordError, quoted, restated, wrong_type
from cribscore._variants import find_variant, state_names, variants_by_name

FORMAT = 1
MAX_BYTES = 5_000_000


class Record(NamedTuple):
    """The parts of a saved game."""

    start: Any
    seed: int | None
    tags: dict[str, str]
    history: Sequence[Any]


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
    _check_size(text)  # never write what could not be read back
    return text


def read_record(text: str | bytes, kind: object) -> Record:
    """The parts of a saved game. Its history is left as written, for the caller to replay."""
    wanted = find_variant(kind)
    if kind is not None and (wanted is None or kind is not wanted.state):
        raise wrong_type("kind", f"None or one of {state_names()}", kind)
    saved = _parse_json(text)
    if not isinstance(saved, dict) or type(saved.get("format")) is not int:
        raise RecordError('this is not a saved game: it has no whole "format" number')
    if saved["format"] > FORMAT:
        raise RecordError(
            f"the saved game has the newer format {quoted(saved['format'])}",
            cure="upgrade cribscore",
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
    variants = variants_by_name()
    if check_type("game", name, str) not in variants:
        raise RecordError(
            f"{quoted(name)} is not a game", cure=f"there are {listed(list(variants))}"
        )
    variant = variants[name]
    for tag in check_type("tags", tags, dict).values():
        check_type("a tag", tag, str)
    return Record(
        variant.read_start(read_fields("rules", variant.rules, rules), start),
        None if seed is None else check_seed(seed),
        tags,
        check_type("history", history, list),
    )


def _check_size(text: str | bytes) -> None:
    """Refuse text over the limit, counted in UTF-8."""
    if len(text) > MAX_BYTES or (
        isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES
    ):
        raise RecordError("the saved game is over 5 MB, the limit")


def _parse_json(text: str | bytes) -> Any:
    """Parse text, in time and memory that only its size decides."""
    if not isinstance(text, str | bytes):
        raise wrong_type("a saved game", "JSON text", text)
    _check_size(text)
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_unique)
    except RecursionError:
        raise RecordError("this is not a saved game: it is nested too deeply") from None
    except ValueError as error:
        raise RecordError(f"this is not a saved game, or it is damaged: {error}") from error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {quoted(twice)} appears twice")
    return fields
