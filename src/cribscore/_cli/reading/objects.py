"""Hands in JSON: an object a line, or one list of objects."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from cribscore._cli.reading.cells import LONG_ROW, MAX_ROW, Line, check_row
from cribscore._cli.reading.entry import Found, Reading
from cribscore._cli.reading.looks import BLANKS, is_blank, is_comment
from cribscore._cli.reading.table import Table
from cribscore._errors import CribError, show

MAX_DOCUMENT = 5_000_000  # characters
_DEEPEST = 20

_Row = dict[str, str]
_Found = tuple[str, _Row | CribError]


def starts_json(line: str) -> bool:
    """Whether a line opens a JSON object, or a list of them. {"5H", "6H"} is only cards."""
    return bool(re.match(r'\s*+(\[\s*+)?(\{\s*+("[^"]*+"\s*+:|$)|(?<=\[)$)', line))


def parse_json(text: str, whole: Callable[[str], object] = str) -> Any:
    """JSON's value. Numbers stay as they were written, unless `whole` reads the whole ones."""
    try:
        return json.loads(
            text, parse_int=whole, parse_float=str, parse_constant=str, object_pairs_hook=_unique
        )
    except json.JSONDecodeError as error:
        raise CribError(f"the JSON is damaged: {error.msg} at character {error.pos + 1}") from None
    except RecursionError:
        raise CribError("the JSON is nested too deeply") from None


def json_entries(
    lines: Iterator[Line], first: Line, reading: Reading, batch: int
) -> Iterator[Found]:
    """Each object's hand. Its keys are read as a header, and its values as a row."""
    if re.fullmatch(r"\s*+(\[.*|\{\s*+)", first[1]):
        rows = _document(first[1], lines)
    else:
        rows = _json_lines(chain([first], lines))
    table = None
    for some in _batches(rows, batch):
        for keys, group in groupby(some, lambda x: list(x[1]) if isinstance(x[1], dict) else None):
            found = [
                (at, row if isinstance(row, CribError) else [*row.values()]) for at, row in group
            ]
            if keys is None:
                yield from ((at, row) for at, row in found if isinstance(row, CribError))
                continue
            try:
                table = table if table and table.names == keys else Table(keys, reading)
                yield from table.entries(found)
            except CribError as error:  # the objects that follow may have other keys
                table = None
                yield from ((at, error) for at, _ in found)


def _batches(rows: Iterable[_Found], most: int) -> Iterator[list[_Found]]:
    """Lists of `most` rows, or of fewer if they are long."""
    some: list[_Found] = []
    for place, row in rows:
        some.append((place, row))
        size = 0 if isinstance(row, CribError) else sum(map(len, chain(*row.items())))
        if len(some) == most or size > LONG_ROW:
            yield some
            some = []
    yield some


def _json_lines(lines: Iterable[Line]) -> Iterator[_Found]:
    for number, line in lines:
        if not is_blank(line) and not is_comment(line):
            try:
                yield f"line {number}", _row(parse_json(check_row(line).strip(BLANKS + ",")))
            except CribError as error:
                yield f"line {number}", error.with_traceback(None)  # which would keep the line


def _document(first: str, lines: Iterator[Line]) -> Iterator[_Found]:
    parts, size = [first], len(first)
    while size <= MAX_DOCUMENT and len(parts[-1]) <= MAX_ROW and (line := next(lines, None)):
        parts.append("" if is_blank(line[1]) and "," not in line[1] else line[1])
        size += len(line[1]) + 1
    if size > MAX_DOCUMENT or len(parts[-1]) > MAX_ROW:
        raise CribError("the JSON is too long to read whole", cure="write one object a line")
    value = parse_json("\n".join(parts))
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        try:
            yield f"item {number}", _row(item)
        except CribError as error:
            yield f"item {number}", error


def _row(value: object) -> _Row:
    if not isinstance(value, dict):
        raise CribError(
            f"{show(value)} is not an object", cure='write {"hand": "5H 5D 5C JS", "starter": "5S"}'
        )
    return _unique(list(_cells(value, "", 0)))


def _cells(value: dict[str, Any], outer: str, depth: int) -> Iterator[tuple[str, str]]:
    """Each key with its value as text. The keys of an inner object stand beside the outer ones."""
    for key, item in value.items():
        if isinstance(item, dict) and _card(item) is None and depth < _DEEPEST:
            yield from _cells(item, f"{outer}{key[:40]}.", depth + 1)
        else:
            texts = map(_text, item if isinstance(item, list) else [] if item is None else [item])
            yield outer + key, " ".join(texts).strip(BLANKS)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return _card(value) or "object"
    return "null" if value is None else "list" if isinstance(value, list) else str(value)


def _card(value: dict[str, Any]) -> str | None:
    """A card that is written as {"rank": "5", "suit": "hearts"}."""
    fields = {key.lower(): item for key, item in value.items()}
    rank = next((fields[key] for key in ("rank", "face", "value") if key in fields), None)
    suit = fields.get("suit")
    return f"{rank} of {suit}" if isinstance(rank, str) and isinstance(suit, str) else None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise CribError("a key appears twice in one object", cure="give it once")
    return fields
