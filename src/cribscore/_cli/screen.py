"""Showing cards in a terminal."""

import os
import re
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from textwrap import TextWrapper, fill, indent

from cribscore._cards.hand import spell
from cribscore._cli.options import Parser
from cribscore._draw.text import table
from cribscore._scoring.score import Score

WIDTH = 79
_CARD = r"(?<![\w/.'-])([A2-9TJQK])([CDHS])(?![\w/'-]|\.\w)"  # but not in a path or in quotes
_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
# The second page is the one that editors use: it has no scrollback, and leaves the first as it was.
_SECOND_PAGE, _FIRST_PAGE, _WIPE = "\x1b[?1049h", "\x1b[?1049l", "\x1b[H\x1b[J"
_STD_OUTPUT_HANDLE, _VIRTUAL_TERMINAL_PROCESSING = -11, 4  # from the Windows API


class Screen:
    """Prints text, with suit symbols and red cards where the terminal can show them."""

    def __init__(self, args: Namespace) -> None:
        fancy = not args.ascii and sys.stdout.isatty()
        self._symbols = fancy and b"?" not in "♣♦♥♠".encode(sys.stdout.encoding, "replace")
        self._colour = self._symbols and not os.environ.get("NO_COLOR") and _obeys_codes()

    @staticmethod
    def add_flag(parser: Parser) -> None:
        """Add the flag that the constructor reads."""
        parser.add_argument("--ascii", action="store_true", help="no suit symbols and no colour")

    def show(self, text: str = "") -> None:
        """Print text whose lines are already laid out."""
        print(self.paint(text))

    def say(self, text: str) -> None:
        """Print sentences, wrapped to fit."""
        self.show(wrapped(text))

    @contextmanager
    def private(self) -> Iterator[None]:
        """A page for one person's eyes, of which nothing stays on the screen or can be recalled."""
        codes = sys.stdout.isatty() and _obeys_codes()
        if codes:
            print(f"{_SECOND_PAGE}{_WIPE}", end="")
        try:
            yield
        finally:
            if readline := sys.modules.get("readline"):
                readline.clear_history()
            with suppress(OSError):  # the terminal may be gone
                if codes:
                    print(f"{_WIPE}{_FIRST_PAGE}", end="", flush=True)
                elif sys.stdin.isatty():
                    print("\n" * shutil.get_terminal_size().lines)

    def paint(self, text: str, colour: bool = True) -> str:
        """Dress each card in the text. It stays two columns wide."""
        if not self._symbols:
            return text

        def dress(card: re.Match[str]) -> str:
            face = card[1] + _SYMBOLS[card[2]]
            return f"\x1b[31m{face}\x1b[0m" if colour and self._colour and card[2] in "DH" else face

        return re.sub(_CARD, dress, text)


def _obeys_codes() -> bool:
    """Whether the terminal obeys escape codes. A Windows console does once it is asked to."""
    if sys.platform == "win32":
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        output = ctypes.c_void_p(console.GetStdHandle(_STD_OUTPUT_HANDLE))
        console.GetConsoleMode(output, ctypes.byref(mode))
        if not console.SetConsoleMode(output, mode.value | _VIRTUAL_TERMINAL_PROCESSING):
            return False
    return os.environ.get("TERM") != "dumb"


def wrapped(text: str) -> str:
    """Each line of text, wrapped to fit."""
    lines = text.split("\n")
    return "\n".join(
        fill(line, WIDTH, break_on_hyphens=False, break_long_words=False) for line in lines
    )


def hanging(text: str, margin: str = "") -> str:
    """Each line of text, wrapped with an indent that shows where the next one begins."""
    wrapper = TextWrapper(WIDTH, margin, f"{margin}  ", break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def itemised(heading: str, score: Score) -> str:
    """A heading with the total, then each combination with its points."""
    combos = [(str(c.kind), spell(c.cards), str(c.points)) for c in score.combos]
    return (
        f"{heading} = {score.total}\n{indent(table(combos, '<<>'), '    ')}"
        if combos
        else f"{heading} = 0"
    )
