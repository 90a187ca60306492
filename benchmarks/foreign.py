"""Scoring hands of other programs' cards, one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from benchmarks.harness import HANDS, Result
from benchmarks.scoring import speedup
from cribscore import Rank, Suit, compiled, score_hand

TheirRank = Enum("TheirRank", [rank.name for rank in Rank])
TheirSuit = Enum("TheirSuit", [suit.name for suit in Suit])


class TupleCard(NamedTuple):
    rank: int
    suit: str


@dataclass(frozen=True)
class DataCard:
    rank: Any
    suit: Any


class PrintedCard(DataCard):
    def __str__(self) -> str:
        return "A23456789TJQK"[self.rank - 1] + self.suit


@dataclass(frozen=True)
class FlippedCard(PrintedCard):
    """It holds more than its rank and suit, so its `str` is asked for each time."""

    face_up: bool = True


def _enum_card(rank: int, suit: str) -> DataCard:
    return DataCard(TheirRank(rank), TheirSuit[Suit.parse(suit).name])


def _labelled_card(rank: int, suit: str) -> dict[str, object]:
    return {"rank": rank, "suit": suit, "label": f"{Rank(rank)}{suit}"}


def _theirs(make: Callable[[int, str], object]) -> list[tuple[Any, Any]]:
    """The hands as another program has them, with a new object for every card."""
    made = [[make(card.rank.value, str(card.suit)) for card in (*hand, s)] for hand, s in HANDS]
    hands = [(cards[:4], cards[4]) for cards in made]
    if [score_hand(*hand) for hand in hands] != [score_hand(*hand) for hand in HANDS]:
        raise SystemExit(f"cards like {made[0][0]!r} are misread")
    return hands


def measure() -> Iterator[Result]:
    pairs, objects = ((30, 200), (15, 50)) if compiled else ((15, 25), (8, 25))
    untargeted = None, None
    for name, make, targets in (
        ("pairs", lambda rank, suit: (rank, suit), pairs),
        ("named tuples", TupleCard, objects),
        ("dataclasses", DataCard, objects),
        ("dataclasses of enums", _enum_card, objects),
        ("dataclasses with a __str__", PrintedCard, objects),
        ("dataclasses with a __str__ and another field", FlippedCard, untargeted),
        ("dicts", lambda rank, suit: {"rank": rank, "suit": suit}, objects),
        ("dicts with a label", _labelled_card, objects),
    ):
        speed = speedup("score_hand", "hand, starter", _theirs(make))
        yield Result(f"score_hand, {name}", speed, "x the peer", *targets, more=True)
