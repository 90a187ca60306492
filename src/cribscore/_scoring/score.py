"""An itemised count, and the ways to show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic

from cribscore._base.naming import public
from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import spell
from cribscore._draw.text import in_words, listed, table
from cribscore._errors import CribError, quoted, wrong_type
from cribscore._scoring.ranks import SHORTEST_RUN

if TYPE_CHECKING:  # checkers bring their own typing_extensions, and only they need the default
    from typing_extensions import TypeVar

    Counted = TypeVar("Counted", bound=Card | Rank, covariant=True, default=Card | Rank)
else:
    from typing import TypeVar

    Counted = TypeVar("Counted", bound=Card | Rank, covariant=True)


@public("cribscore")
class ComboKind(Enum):
    """The kinds of combination that score, in the order that they are counted.

    >>> ComboKind.STARTER_JACK.value, str(ComboKind.STARTER_JACK)
    ('starter_jack', 'starter jack')
    """

    FIFTEEN = "fifteen"
    THIRTY_ONE = "thirty_one"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    KNOBS = "knobs"
    STARTER_JACK = "starter_jack"
    LAST_CARD = "last_card"

    def __str__(self) -> str:
        return "thirty-one" if self is ComboKind.THIRTY_ONE else self.value.replace("_", " ")

    def __repr__(self) -> str:
        return f"ComboKind.{self.name}"


@public("cribscore")
@dataclass(frozen=True, slots=True, repr=False)
class Combo(Generic[Counted]):
    """One scoring combination.

    Attributes:
        kind: What it is.
        cards: The cards that make it, or ranks when only ranks were given.
        points: What it scores.

    >>> from cribscore import explain_hand
    >>> knobs = explain_hand("2H 4D 6D JH | TH").combos[0]
    >>> knobs.kind, knobs.cards[0].suit, knobs.points
    (ComboKind.KNOBS, Suit.HEARTS, 1)
    """

    kind: ComboKind
    cards: tuple[Counted, ...]
    points: int

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with cards as text."""
        return {"kind": self.kind.value, "cards": list(map(str, self.cards)), "points": self.points}

    def __repr__(self) -> str:
        return f"<Combo {self.kind}: {spell(self.cards)} for {self.points}>"


@public("cribscore")
@dataclass(frozen=True, slots=True)
class Score(Generic[Counted]):
    """A total, and the combinations that make it.

    To a type checker, a `Score[Card]` holds cards, a `Score[Rank]` ranks, and a `Score` either.

    Attributes:
        total: The points in all.
        combos: The combinations, by kind and then by cards.

    >>> from cribscore import explain_hand
    >>> print(explain_hand("7C 8D 8H KS | 2C"))
    fifteen  7C 8D  2  2
    fifteen  7C 8H  2  4
    pair     8D 8H  2  6
    total              6
    """

    total: int
    combos: tuple[Combo[Counted], ...]

    def subtotal(self, kind: ComboKind | str) -> int:
        """The points from one kind of combination.

        Args:
            kind: A `ComboKind`, or its text, such as "fifteen" or "starter_jack".

        Raises:
            CribError: If the text names no kind.

        >>> from cribscore import explain_ranks
        >>> explain_ranks("7 8 8").subtotal("fifteen")
        4
        """
        wanted = _read_kind(kind)
        return sum(combo.points for combo in self.combos if combo.kind is wanted)

    def spoken(self) -> str:
        """The count as a player would say it.

        >>> from cribscore import explain_ranks
        >>> explain_ranks("7 8 8").spoken()
        'Fifteen two, fifteen four and a pair is six.'
        >>> explain_ranks("6 7 7 8").spoken()
        'Fifteen two, fifteen four and a double run is twelve.'
        """
        phrases, running = [], 0
        for kind, call, points in _calls(self.combos):
            running += points
            if kind in (ComboKind.FIFTEEN, ComboKind.THIRTY_ONE):
                phrases.append(f"{call} {in_words(running)}")
            elif kind in _SAY_THEIR_POINTS and running == points:
                phrases.append(call)
            else:
                phrases.append(f"{call} is {in_words(running)}")
        return f"{listed(phrases) or 'no points'}.".capitalize()

    def to_dict(self) -> dict[str, Any]:
        """The count as plain values, ready for JSON."""
        return {"total": self.total, "combos": [combo.to_dict() for combo in self.combos]}

    def __str__(self) -> str:
        return table(count_rows(self), "<<>>")

    def _repr_svg_(self) -> str:
        from cribscore._draw.svg import count_svg  # only notebooks need it

        return count_svg(count_rows(self))


def _read_kind(kind: object) -> ComboKind:
    """A kind, from itself, its value or the words that a count prints for it."""
    if isinstance(kind, ComboKind):
        return kind
    if not isinstance(kind, str):
        raise wrong_type("kind", "a ComboKind or text like 'fifteen'", kind)
    for known in ComboKind:
        if kind.lower() in (known.value, str(known)):
            return known
    names = listed([repr(known.value) for known in ComboKind], "or")
    raise CribError(f"{quoted(kind)} is not a kind of combination", cure=f"write {names}")


_SAY_THEIR_POINTS = {
    ComboKind.KNOBS: "one for knobs",
    ComboKind.STARTER_JACK: "two for his heels",
    ComboKind.LAST_CARD: "one for last",
}
_CALLS = _SAY_THEIR_POINTS | {
    ComboKind.FIFTEEN: "fifteen",
    ComboKind.THIRTY_ONE: "thirty-one for",
    ComboKind.FLUSH: "a flush of {}",
}
OF_A_KIND = {1: "a pair", 3: "three of a kind", 6: "four of a kind"}  # by the number of pairs

# By the number of runs in one stretch of ranks, and of pairs among its cards. 4-4-5-5-6 has four
# runs and two pairs. A player who calls it "a double-double run" has counted the pairs too.
_RUNS_WITH_PAIRS = {
    (2, 1): "a double run",
    (3, 3): "a triple run",
    (4, 2): "a double-double run",
    (4, 6): "a quadruple run",
}


def _calls(combos: Sequence[Combo]) -> Iterator[tuple[ComboKind, str, int]]:
    """The kind, the words and the points of each thing that a player calls."""
    groups: dict[tuple[ComboKind, Rank], list[Combo]] = {}
    for combo in combos:
        groups.setdefault((combo.kind, rank_of(combo.cards[0])), []).append(combo)
    # Runs come first here, though not in speech, since they may take pairs with them.
    run_calls = {
        lowest: _call_runs(runs, groups)
        for (kind, lowest), runs in list(groups.items())
        if kind is ComboKind.RUN
    }
    for (kind, rank), group in groups.items():
        if kind is ComboKind.RUN:
            yield kind, *run_calls[rank]
        elif kind is ComboKind.PAIR:
            yield kind, OF_A_KIND.get(len(group), "a pair"), _points(group)
        else:
            for combo in group:
                yield kind, _CALLS[kind].format(in_words(len(combo.cards))), combo.points


def _call_runs(
    runs: list[Combo], groups: dict[tuple[ComboKind, Rank], list[Combo]]
) -> tuple[str, int]:
    """The words and points for the runs of one stretch. Pairs that they include leave `groups`."""
    length = len(runs[0].cards)
    keys = [(ComboKind.PAIR, rank_of(card)) for card in runs[0].cards]
    pairs = [pair for key in keys for pair in groups.get(key, ())]
    name = _RUNS_WITH_PAIRS.get((len(runs), len(pairs)))
    if name is None:
        name = "a run" if len(runs) == 1 else f"{in_words(len(runs))} runs"
        return f"{name} of {in_words(length)}", _points(runs)
    for key in keys:
        groups.pop(key, None)
    if length > SHORTEST_RUN:
        name += f" of {in_words(length)}"
    return name, _points(runs + pairs)


def _points(combos: Sequence[Combo]) -> int:
    return sum(combo.points for combo in combos)


def count_rows(score: Score) -> list[tuple[str, ...]]:
    """Each combination's kind, cards, points and running total, and last the total."""
    rows: list[tuple[str, ...]] = []
    running = 0
    for combo in score.combos:
        running += combo.points
        rows.append((str(combo.kind), spell(combo.cards), str(combo.points), str(running)))
    return [*rows, ("total", "", "", str(score.total))]


def rank_of(card: Card | Rank) -> Rank:
    """The rank of a card, or a bare rank itself."""
    return card.rank if isinstance(card, Card) else card
