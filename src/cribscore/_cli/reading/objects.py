"""Hands in JSON: an object a line, or one list of objects."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from cribscore._cards.hand import is_one_card
from cribscore._cli.reading.cells import MAX_ROW, Lines, check_row
from cribscore._cli.reading.entry import Reading
from cribscore._cli.reading.looks import BLANKS, is_blank, is_comment
from cribscore._cli.reading.table import Found, Row, Sheet, batches
from cribscore._errors import CribError, quoted

MAX_DOCUMENT = 5_000_000  # characters
_DEEPEST = 20
_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K", "14": "A"}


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


def json_entries(lines: Lines, first: str, reading: Reading, batch: int) -> Iterator[Found]:
    """Each object's hand. Its keys are read as a header, and its values as a row."""
    if re.fullmatch(r"\s*+(\[.*|\{\s*+)", first):
        objects = (_object(f"item {at}", item) for at, item in enumerate(_document(lines), 1))
    else:
        texts = ((at, line) for at, line in lines if not is_blank(line))
        objects = (_object(f"line {at}", line, is_text=True) for at, line in texts)
    for keys, group in groupby(objects, itemgetter(0)):
        sheet = None
        for rows in batches((row for _, row in group), batch):
            try:
                sheet = sheet or Sheet(keys, reading if keys else replace(reading, chosen={}))
                yield from sheet.entries(rows)
            except CribError as error:  # the objects that follow may have other keys
                sheet = None
                yield from ((place, error) for place, _ in rows)


def _document(lines: Lines) -> list[Any]:
    parts, size = [], -1
    for _, line in lines:
        parts.append("" if is_blank(line) and "," not in line else line)
        size += len(line) + 1
        if size > MAX_DOCUMENT or len(line) > MAX_ROW:
            raise CribError("the JSON is too long to read whole", cure="write one object a line")
    value = parse_json("\n".join(parts))
    return value if isinstance(value, list) else [value]


def _object(place: str, value: Any, is_text: bool = False) -> tuple[list[str], Row]:
    """An object's keys, and its values or its fault."""
    if is_text and is_comment(value):
        return [], (place, value)
    try:
        value = parse_json(check_row(value).strip(BLANKS + ",")) if is_text else value
        if not isinstance(value, dict):
            cure = 'write {"hand": "5H 5D 5C JS", "starter": "5S"}'
            raise CribError(f"{quoted(value)} is not an object", cure=cure)
        cells = _unique(list(_cells(value, "", 0)))
    except CribError as error:
        return [], (place, error.with_traceback(None))  # which would keep the line
    return list(cells), (place, list(cells.values()))


def _cells(value: dict[str, Any], outer: str, depth: int) -> Iterator[tuple[str, str]]:
    """Each key with its value as text. The keys of an inner object stand beside the outer ones."""
    for key, item in value.items():
        if isinstance(item, dict) and _card(item) is None and depth < _DEEPEST:
            yield from _cells(item, f"{outer}{key[:40]}.", depth + 1)
        else:
            items = item if isinstance(item, list) and not _card(item) else [item]
            yield outer + key, "" if item is None else " ".join(map(_text, items)).strip(BLANKS)


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        return _card(value) or ("list" if isinstance(value, list) else "object")
    return "null" if value is None else str(value)


def _card(value: Any) -> str | None:
    """A card that is written as {"rank": 11, "suit": "hearts"} or [11, "H"]."""
    if isinstance(value, list):
        rank, suit = value if is_one_card(value) else (None, None)
    else:
        fields = {key.lower(): item for key, item in value.items()}
        rank = next((fields[key] for key in ("rank", "face", "value") if key in fields), None)
        suit = fields.get("suit")
    if not isinstance(rank, str) or not isinstance(suit, str):
        return None
    is_rank = isinstance(value, list) or "rank" in fields  # a value of 11 may be an ace's pips
    return f"{_LETTERS.get(rank, rank) if is_rank else rank} of {suit}"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise CribError("a key appears twice in one object", cure="give it once")
    return fields
