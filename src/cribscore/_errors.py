"""The errors that bad input raises."""

from typing import TypeVar

from cribscore._base.naming import public

_SHOWN = 40

# The cures that name something in Python. The command line has its own words for each.
ADD_SUITS = "give every card one, like 5H, or count ranks alone with score_ranks"
ANY_SIZE = "any_size=True allows 1 to 51"
FIRST_OR_LAST = 'if one of the five is the starter, pass "last" or "first" to say which'
TOTAL_ONLY = "score_hand, score_cards and score_ranks give the total"

# For another program's card. To ask for a number would mislead a program that counts from 0.
AS_TEXT = "pass each card as text like '5H' or 'KS', with the rank that its face shows"


@public("cribscore")
class CribError(ValueError):
    """The base of every error that cribscore raises for a bad value.

    Its message says what was wrong, and then gives the `cure` if there is one.

    >>> print(CribError("5H appears twice", cure="give it once"))
    5H appears twice; give it once
    """

    # Defaults stand on the classes, since older pickles lack these fields.
    cure: str = ""
    """What to do about it, or "" if there is nothing to add."""

    _problem: str = ""

    def __init__(self, *args: object, cure: str = "") -> None:
        if cure and args:
            self._problem = str(args[0])
            args = (f"{args[0]}; {cure}", *args[1:])
        super().__init__(*args)
        self.cure = cure


@public("cribscore")
class NotationError(CribError):
    """Text that cannot be read."""

    token: str
    """The part at fault, as it was written."""

    def __init__(self, message: str, token: str = "", *, cure: str = "") -> None:
        super().__init__(message, cure=cure)
        self.token = token


@public("cribscore")
class CardsError(CribError):
    """A card twice, a wrong number of cards, no starter, or an impossible position."""


@public("cribscore")
class IllegalMoveError(CribError):
    """A step that the game does not allow now."""

    move: object = None
    """The move refused, or None if the step was no move."""

    def __init__(self, *args: object, cure: str = "", move: object = None) -> None:
        super().__init__(*args, cure=cure)
        self.move = move


@public("cribscore")
class RecordError(CribError):
    """A saved game or a dictionary that cannot be read or written."""


ErrorT = TypeVar("ErrorT", bound=CribError)


def problem_and_cure(error: Exception) -> tuple[str, str]:
    """What was wrong, and the cure."""
    if isinstance(error, CribError) and error._problem:
        return error._problem, error.cure
    return str(error), ""


def restated(kind: type[ErrorT], opening: str, error: Exception) -> ErrorT:
    """An error of `kind` that says where `error` arose, and keeps its cure."""
    problem, cure = problem_and_cure(error)
    return kind(f"{opening}{problem}", cure=cure)


def quoted(value: object, most: int = _SHOWN) -> str:
    """Quote a value for a message: short, on one line, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a huge number"  # repr refuses the largest ints
    try:
        text = printable(repr(value)[: most + 1])
    except Exception:  # anyone's repr may fail, and must not hide the error being reported
        return f"<{printable(type(value).__name__)}>"
    return text if len(text) <= most else f"{text[:most]}..."


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__} ({quoted(value)})")


def plural(count: int, noun: str) -> str:
    """Say "1 card" or "3 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
