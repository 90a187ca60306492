"""An itemised count, and the ways to show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import groupby
from typing import TYPE_CHECKING, Any, Generic

from cribscore._cards.card import Card, Rank
from cribscore._cards.hand import spell
from cribscore._checks import check_type
from cribscore._draw.text import in_words, listed, table
from cribscore._naming import public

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

    def subtotal(self, kind: ComboKind) -> int:
        """The points from one kind of combination.

        >>> from cribscore import explain_ranks
        >>> explain_ranks("7 8 8").subtotal(ComboKind.FIFTEEN)
        4
        """
        check_type("kind", kind, ComboKind)
        return sum(combo.points for combo in self.combos if combo.kind is kind)

    def spoken(self) -> str:
        """The count as a player would say it.

        >>> from cribscore import explain_ranks
        >>> explain_ranks("7 8 8").spoken()
        'Fifteen two, fifteen four and a pair is six.'
        """
        phrases, running = [], 0
        for phrase, points in self._calls():
            running += points
            phrases.append(f"{phrase} {in_words(running)}")
        return f"{listed(phrases) or 'no points'}.".capitalize()

    def to_dict(self) -> dict[str, Any]:
        """The count as plain values, ready for JSON."""
        return {"total": self.total, "combos": [combo.to_dict() for combo in self.combos]}

    def __str__(self) -> str:
        return table(count_rows(self), "<<>>")

    def _repr_svg_(self) -> str:
        from cribscore._draw.svg import count_svg  # only notebooks need it

        return count_svg(count_rows(self))

    def _calls(self) -> Iterator[tuple[str, int]]:
        """What is said before each running total. The pairs of one rank are called together."""
        for (kind, _), group in groupby(self.combos, lambda c: (c.kind, rank_of(c.cards[0]))):
            combos = list(group)
            if kind is ComboKind.PAIR:
                name = {3: "three of a kind", 6: "four of a kind"}.get(len(combos), "a pair")
                yield f"{name} is", sum(combo.points for combo in combos)
            else:
                for combo in combos:
                    yield _CALLS[kind].format(in_words(len(combo.cards))), combo.points


_CALLS = {
    ComboKind.FIFTEEN: "fifteen",
    ComboKind.THIRTY_ONE: "thirty-one for",
    ComboKind.RUN: "a run of {} is",
    ComboKind.FLUSH: "a flush of {} is",
    ComboKind.KNOBS: "one for knobs is",
    ComboKind.STARTER_JACK: "two for the starter jack is",
    ComboKind.LAST_CARD: "one for last is",
}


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
