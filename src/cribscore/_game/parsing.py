"""Reading JSON that may be damaged, in bounded time and memory."""

import json
import re
from collections import Counter
from typing import Any

from cribscore._errors import RecordError, show, wrong_type

MAX_BYTES = 5_000_000
_MAX_CONTAINERS = 100  # a saved game has about 20 lists and objects


def check_size(text: str | bytes) -> None:
    """Refuse text over the limit, counted in UTF-8."""
    if len(text) > MAX_BYTES or (
        isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES
    ):
        raise RecordError("the saved game is over 5 MB, the limit")


def parse_json(text: str | bytes) -> Any:
    """Parse text, in time and memory that only its size decides."""
    if not isinstance(text, str | bytes):
        raise wrong_type("a saved game", "JSON text", text)
    check_size(text)
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        # Counted before parsing, since deep nesting would exhaust the parser's stack.
        bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text)
        if bare.count("[") + bare.count("{") > _MAX_CONTAINERS:
            raise ValueError("it has too many nested lists or objects")
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_unique)
    except ValueError as error:
        raise RecordError(f"this is not a saved game, or it is damaged: {error}") from error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {show(twice)} appears twice")
    return fields
