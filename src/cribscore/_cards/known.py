"""Other programs' cards that have been read before, so that reading one again takes a few lookups.

foreign.py decides what a card is from its fields alone, so cards with the same fields are the same
card. Cards themselves are not kept, and may change. What is kept is a tree of dicts, with two steps
for each field. The first is its type, because 5, 5.0 and a member of an IntEnum are equal, and may
mean different things:

    PAIRS[int][5][str]["H"]  is the five of hearts.

A card that is no tuple or list has a form: a function that fetches its fields, their tree, their
names, and whether its `str` follows them. The form depends on the card's class, and on its keys if
it is a dict or has one:

    fetch, tree, names, is_printed = FORMS[dict]["rank"]["suit"][END]

A class's form is worked out once, so a field or a `__str__` that is patched into the class later is
not checked against its cards.

The kernel walks the same trees, in known.c. tests/cards/test_known.py holds both to foreign.py.
"""

from collections.abc import Callable, Collection, Iterable
from enum import Enum
from operator import attrgetter, itemgetter
from typing import Any, TypeAlias

from cribscore._kernel import compiled, native

_Fetch: TypeAlias = Callable[[Any], tuple[object, ...]]
_Form: TypeAlias = tuple[_Fetch, dict[Any, Any], tuple[str, ...], bool]

PAIRS: dict[Any, Any] = {}
FORMS: dict[Any, Any] = {}
END = object()  # follows the last key

READERS: dict[type, Callable[[Any], Any]] = {}
"""For each class, the quickest way from one of its cards to ours. It raises if that is unknown."""

_PAIR = "rank", "suit"

# A deck takes a few hundred steps. A program that never repeats a card starts the trees afresh.
_MOST_STEPS = 20_000
_MOST_KEYS = 50
_LONGEST_TEXT = 200
_steps = 0


def recall(cards: Iterable[object]) -> list[Any]:
    """Our card for each of these, if all have been read before. Otherwise an empty list."""
    try:
        return [READERS[type(card)](card) for card in cards]
    except Exception:  # a field may be a property, and raise anything
        return []


def _read_pair(card: Any) -> Any:
    rank, suit = card
    return PAIRS[type(rank)][rank][type(suit)][suit]


def _read_by_form(card: Any) -> Any:
    form = FORMS[type(card)]
    if type(form) is dict:
        for key in card if type(card) is dict else card.__dict__:
            form = form[key]
        form = form[END]
    fetch, node, _, _ = form
    for value in fetch(card):
        node = node[type(value)][value]
    return node


def _quick_reader(kind: type, keys: Collection[str] | None, form: _Form) -> Callable[[Any], Any]:
    """`_read_by_form`, but it tries one form first, since a program's cards are mostly alike."""
    fetch, tree, names, is_printed = form
    size = None if keys is None else len(keys)
    # A card has these keys if it has as many, and has each. Fetching a field shows that it has that
    # one, unless the class could have given it.
    unfetched = {key for key in keys or () if key not in names or hasattr(kind, key)}

    def read_any(card: Any) -> Any:
        try:
            if size is not None:
                its_keys = card if kind is dict else card.__dict__
                if len(its_keys) != size or (unfetched and not its_keys.keys() >= unfetched):
                    return _read_by_form(card)
            node = tree
            for value in fetch(card):
                node = node[type(value)][value]
            return node
        except (AttributeError, KeyError):
            return _read_by_form(card)

    def read_rank_and_suit(card: Any) -> Any:
        """The same with no loop, for the usual card that has nothing else."""
        try:
            if kind is dict:
                if len(card) == size:
                    rank, suit = card["rank"], card["suit"]
                    return tree[type(rank)][rank][type(suit)][suit]
            elif size is None or len(card.__dict__) == size:
                rank, suit = card.rank, card.suit
                return tree[type(rank)][rank][type(suit)][suit]
        except (AttributeError, KeyError):
            pass
        return _read_by_form(card)

    return read_rank_and_suit if names == _PAIR and not (is_printed or unfetched) else read_any


def remember_pair(pair: Any, values: list[object], ours: object) -> None:
    """Note which of our cards a tuple or a list with these two values is."""
    if all(map(_is_lasting, values)):
        _make_room(len(values))
        _plant(PAIRS, values, ours)
        READERS[type(pair)] = _read_pair


def remember(card: Any, fields: dict[str, object], printed: object, ours: object) -> None:
    """Note which of our cards a dict or an object is, given its fields.

    `printed` is its `str`, or None if that need not be asked for again.
    """
    kind = type(card)
    keys = card if kind is dict else getattr(card, "__dict__", None)
    is_printed = printed is not None
    names = _PAIR if fields.keys() == set(_PAIR) else tuple(fields)
    values = [fields[name] for name in names] + ([printed] if is_printed else [])
    if len(keys or ()) > _MOST_KEYS or not all(map(_is_lasting, [*(keys or ()), *values])):
        return

    _make_room(len(keys or ()) + len(values))
    fetch = itemgetter(*names) if kind is dict else _fetcher(names, is_printed)
    *steps, last = [kind] if keys is None else [kind, *keys, END]
    form = _branch(FORMS, steps).setdefault(last, (fetch, {}, names, is_printed))
    if form[2:] != (names, is_printed):
        return  # the class has changed
    _plant(form[1], values, ours)
    # The kernel learns a form only when Python misses it, and a quick reader takes the keys in any
    # order. So with the kernel, it would hide the other orders.
    READERS[kind] = _read_by_form if compiled else _quick_reader(kind, keys, form)


def _fetcher(names: tuple[str, ...], is_printed: bool) -> _Fetch:
    get: _Fetch = (
        attrgetter(*names)
        if len(names) > 1  # only then does it give a tuple
        else lambda card: tuple([getattr(card, name) for name in names])
    )
    return (lambda card: (*get(card), str(card))) if is_printed else get


def _plant(tree: dict[Any, Any], values: list[object], ours: object) -> None:
    """Threads that race here store the same card."""
    *steps, last = [step for value in values for step in (type(value), value)]
    _branch(tree, steps)[last] = ours


def _branch(tree: dict[Any, Any], steps: Iterable[object]) -> dict[Any, Any]:
    for step in steps:
        tree = tree.setdefault(step, {})
    return tree


def _is_lasting(value: Any) -> bool:
    """Whether a value is small, cannot change, and means the same as any equal one of its type."""
    kind = type(value)
    if kind.__hash__ is None:
        return False
    if isinstance(value, Enum):
        # A cribbage program may well make its king equal to its queen.
        return sum(bool(other == value) for other in kind) == 1
    if kind.__module__ not in ("builtins", "numpy"):
        return False
    if isinstance(value, str):
        return len(value) <= _LONGEST_TEXT
    return value is None or kind is float or hasattr(value, "__index__")


def _make_room(steps: int) -> None:
    global _steps
    _steps += steps
    if _steps > _MOST_STEPS:
        _steps = steps
        for table in PAIRS, FORMS, READERS:
            table.clear()
        if compiled:
            native.forget_steps()
