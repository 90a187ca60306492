"""JSON, which the `json` module parses. An object's keys are a header, and its values a row."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from cribscore._cards.card import Card
from cribscore._cards.hand import is_one_card
from cribscore._cli.reading.cells import MAX_ROW, NumberedLine
from cribscore._cli.reading.entry import Entry, Reading
from cribscore._cli.reading.looks import BLANKS, is_comment, is_ruled
from cribscore._cli.reading.names import key_of, roles_of
from cribscore._cli.reading.table import Table
from cribscore._errors import CribError, quoted

MAX_DOCUMENT = 5_000_000  # characters

# The keys of an object inside one of these stand for themselves. Others are named as "best.cut".
_WRAPPERS = "hand", "deal", "input", "options", "flags"
_DEEPEST = 20


def opens_object(line: str) -> bool:
    """Whether a line starts a JSON object, and has its first key. {"5H", "6H"} is only cards."""
    return "{" in line and bool(re.match(r'\s*+\{\s*+"[^"]*+"\s*+:', line))


def opens_document(line: str) -> bool:
    """Whether a line starts JSON that may go on over more lines. ["5H", "6H"] is only cards."""
    return bool(re.match(r'\s*+(\[\s*+(\{|\[\s*+([]["{]|\d+,|null|$))|[\[{]\s*+$)', line))


def parse_json(text: str) -> Any:
    """JSON's value."""
    try:
        return json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise CribError(f"the JSON is damaged: {error.msg} at character {error.pos + 1}") from None
    except CribError:
        raise
    except ValueError:
        raise CribError("the JSON holds a number of thousands of digits") from None
    except RecursionError:
        raise CribError("the JSON is nested too deeply") from None


def items_in(first: str, lines: Iterator[NumberedLine]) -> list[object]:
    """The items of the JSON list that starts at a line and fills the rest of the file."""
    parts, size = [first], len(first)
    for _, line in lines:
        parts.append("" if is_ruled(line) or is_comment(line) else line)
        size += len(line) + 1
        if size > MAX_DOCUMENT or len(line) > MAX_ROW:
            raise CribError("the JSON is too long to read whole", cure="write one object a line")
    value = parse_json("\n".join(parts))
    return value if isinstance(value, list) else [value]


def line_entry(line: str, reading: Reading) -> Entry:
    """The hand in a line that is one object."""
    return item_entry(parse_json(line.strip(BLANKS + ",")), reading)


def item_entry(item: object, reading: Reading) -> Entry:
    """The hand in an object, or in a list of cards."""
    if isinstance(item, list) and not is_one_card(item):
        item = {"hand": item}
    if not isinstance(item, dict):
        cure = 'write {"hand": "5H 5D 5C JS", "starter": "5S"}'
        raise CribError(f"{quoted(item)} is not a hand", cure=cure)
    cells = _unique(list(_cells(item, "", 0)))
    return _table(tuple(cells), reading).entry(list(cells.values()))


@lru_cache(maxsize=100)
def _table(keys: tuple[str, ...], reading: Reading) -> Table:
    return Table(keys, *roles_of(keys, pegging=reading.pegging), reading)


def _cells(value: dict[str, Any], outer: str, depth: int) -> Iterator[tuple[str, str]]:
    """Each key with its value as text. The keys of an inner object stand beside the outer ones."""
    for key, item in value.items():
        if isinstance(item, dict) and not is_one_card(item) and depth < _DEEPEST:
            prefix = "" if key_of(key) in _WRAPPERS else f"{key[:40]}."
            yield from _cells(item, outer + prefix, depth + 1)
        else:
            yield outer + key, cell_text(item)


def cell_text(value: object) -> str:
    """A value as the text of a cell. A list is its items, with spaces between."""
    if value is None:
        return ""
    items = value if isinstance(value, list) and not is_one_card(value) else [value]
    return " ".join(map(_item_text, items)).strip(BLANKS)


def _item_text(item: object) -> str:
    """A card may be {"rank": 11, "suit": "hearts"} or [11, "H"], and is read as in Python."""
    if not isinstance(item, dict | list):
        return "null" if item is None else str(item)
    if not is_one_card(item):
        return "list" if isinstance(item, list) else "object"
    try:
        return str(Card(item))
    except TypeError as error:
        raise CribError(str(error)) from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise CribError("a key appears twice in one object", cure="give it once")
    return fields
