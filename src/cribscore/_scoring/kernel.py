"""Handing the rules to the kernel as tables, for its short cuts through the scoring functions."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache, lru_cache
from itertools import product
from operator import attrgetter
from typing import Any, TypeVar

from cribscore._cards.card import BY_NAME, DECK, Rank
from cribscore._cards.hand import HAND_SIZE, Hand
from cribscore._cards.known import END, FORMS, PAIRS
from cribscore._cards.notation import RANK_LETTERS, SUIT_LETTERS
from cribscore._kernel import compiled, native
from cribscore._scoring.ranks import FIFTEEN, FIFTEEN_POINTS, MOST_KNOWN, pair_and_run_points
from cribscore._scoring.rules import DEFAULT_RULES, Rules, plain_flush, suit_points

F = TypeVar("F", bound=Callable[..., Any])

_RULE_NAMES = tuple(field.name for field in fields(Rules))
_GAP, _UNKNOWN = 254, 255
_MOST_PARAMETERS = 6


def short_cut(name: str, own: Callable[[], tuple[object, ...]] = tuple) -> Callable[[F], F]:
    """Let the kernel's function `name`, if there is a kernel, answer the usual calls.

    Every other call goes on to the decorated function, which `__wrapped__` also gives. Its
    parameters must be in the order that the C function reads them in. `own` makes any tables that
    only this short cut needs.
    """

    def decorate(twin: F) -> F:
        if not compiled:
            return twin
        code, named = twin.__code__, twin.__kwdefaults__ or {}
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        optional = twin.__defaults__ or ()
        # The kernel reads no Ellipsis, so a missing argument is left for Python to refuse.
        defaults = [...] * (code.co_argcount - len(optional)) + [*optional, *named.values()]
        defaults += [False] * (_MOST_PARAMETERS - len(names))
        signature = names, tuple(defaults), code.co_argcount
        made: F = getattr(native, f"make_{name}")(twin, *signature, *_shared(), own())
        return made

    return decorate


def shapes() -> list[list[int]]:
    """Counts by rank, for each way that five sorted cards can step up: by 0, by 1 or by more."""
    found = [[1]]
    for _ in range(HAND_SIZE):
        found = [after for c in found for after in ([*c[:-1], c[-1] + 1], [*c, 1], [*c, 0, 1])]
    return found


@cache
def _shared() -> tuple[object, ...]:
    """What every short cut needs. The bytes are `Tables` in twin.h."""
    ranks = _by_character(RANK_LETTERS)
    ranks[ord("1")] = ranks[ord("T")]  # the kernel then wants a "0"
    ranks[ord(" ")] = ranks[ord(",")] = _GAP
    tables = [
        *ranks,
        *_by_character(SUIT_LETTERS),
        *[card.pips for card in DECK],
        *[card._knobs.index for card in DECK],
        FIFTEEN,
        FIFTEEN_POINTS,
        *map(pair_and_run_points, shapes()),
    ]
    cards = (*DECK, *Rank), Hand, PAIRS, FORMS, END
    return *cards, DEFAULT_RULES, attrgetter(*_RULE_NAMES), _suit_table, bytes(tables)


def _by_character(letters: str) -> list[int]:
    table = [_UNKNOWN] * 128
    for number, letter in enumerate(letters):
        table[ord(letter)] = table[ord(letter.lower())] = number
    return table


@lru_cache(maxsize=256)
def _suit_table(*values: Any) -> bytes:
    """What flushes and jacks are worth under the rules that have these values in their fields.

    The kernel asks when it first needs to know, so it knows no rule by name, and a new rule costs
    the import nothing. The bytes are a `SuitPoints` for each choice of `crib` and `dealer`.
    """
    rules = Rules(**dict(zip(_RULE_NAMES, values, strict=True)))
    hearts = [BY_NAME[name] for name in ("2H", "4H", "8H", "JH")]
    heart, spade, jack = BY_NAME["KH"], BY_NAME["KS"], BY_NAME["JS"]
    table: list[int] = []
    for crib, dealer in product((False, True), repeat=2):
        hand_flush, _, _ = suit_points(hearts, spade, crib, dealer, rules)
        full_flush, knobs, _ = suit_points(hearts, heart, crib, dealer, rules)
        _, _, starter_jack = suit_points(hearts, jack, crib, dealer, rules)
        table += [hand_flush, full_flush, knobs, starter_jack]
        table += [plain_flush(size, rules) for size in range(MOST_KNOWN + 1)]
    return bytes(table)
