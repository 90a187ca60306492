"""Reading people's text files, whatever program saved them."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from cribscore._errors import CribError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 most likely come from Windows' Western code page."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cribscore-windows", _as_windows)


@contextmanager
def open_text(path: str) -> Iterator[TextIO]:
    """Open a file, or standard input for "-", in the encoding that its first bytes show."""
    if path != "-":
        with open(path, "rb") as file:
            yield from _decoded(file, path)
    elif sys.stdin is None:
        raise CribError("standard input is closed", cure="name a file")
    else:
        yield from _decoded(sys.stdin.buffer, "standard input")


def _decoded(raw: BinaryIO, name: str) -> Iterator[TextIO]:
    start = raw.peek(64)[:64] if isinstance(raw, io.BufferedReader) else b""
    if start.startswith(_BINARY):
        raise CribError(
            f"{name} is a workbook, archive or PDF", cure="save it as CSV or plain text"
        )
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and start.count(0) * 4 > len(start):  # UTF-16 with no mark
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    errors = "cribscore-windows" if encoding == "utf-8-sig" else "replace"
    text = io.TextIOWrapper(raw, encoding, errors)
    try:
        yield text
    finally:
        text.detach()  # standard input must stay open


def numbered_lines(file: TextIO, longest: int) -> Iterator[tuple[int, str]]:
    """Each line with its number. One over `longest` is cut to just over, so memory is bounded."""
    for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(longest)
        yield number, line.rstrip("\n\x1a")
