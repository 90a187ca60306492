"""The errors that bad input raises."""

_SHOWN = 40


class CribError(ValueError):
    """The base of every error that cribscore raises for a bad value."""

    __module__ = "cribscore"  # so that tracebacks show the name that people import


class NotationError(CribError):
    """Text that cannot be read. `token` is the part at fault."""

    __module__ = "cribscore"

    def __init__(self, message: str, token: str = "") -> None:
        super().__init__(message)
        self.token = token


class CardsError(CribError):
    """A card twice, a wrong number of cards, no starter, or an impossible position."""

    __module__ = "cribscore"


class IllegalMoveError(CribError):
    """A step that the game does not allow now."""

    __module__ = "cribscore"


class RecordError(CribError):
    """A saved game that cannot be read or written."""

    __module__ = "cribscore"


def show(value: object) -> str:
    """Quote a value for a message: short, on one line, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a huge number"  # repr refuses the largest ints
    text = printable(repr(value))
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__} ({show(value)})")


def plural(count: int, noun: str) -> str:
    """Say "1 card" or "3 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
