"""Scoring one hand at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate
from statistics import median
from typing import Any, NamedTuple

import cribscore
from benchmarks.harness import HANDS, Result, new_process, peer_calls, seconds_each
from cribscore import Card, Hand, Rank, Rules, Suit, compiled, score_hand

_OURS = "import cribscore; cribscore.score_hand('5H 5D 5C JS', '5S')"
_THEIRS = (
    "from cribbage_scorer.cribbage_scorer import show_calc_score\n"
    "show_calc_score((5, 'S'), [(5, 'H'), (5, 'D'), (5, 'C'), (11, 'S')])"
)

# Each call is written out in its loop, since passing `**options` would cost more than the call.
_LOOP = """
def work(score, hands, rules, times):
    for _ in range(times):
        for hand, starter in hands:
            score({})
    return times * len(hands)
"""


class TupleCard(NamedTuple):
    rank: int
    suit: str


@dataclass(frozen=True)
class DataCard:
    rank: int
    suit: str


TheirRank = Enum("TheirRank", [rank.name for rank in Rank])
TheirSuit = Enum("TheirSuit", [suit.name for suit in Suit])


@dataclass(frozen=True)
class EnumCard:
    rank: TheirRank
    suit: TheirSuit


class PrintedCard(DataCard):
    def __str__(self) -> str:
        return "A23456789TJQK"[self.rank - 1] + self.suit


@dataclass(frozen=True)
class FlippedCard(PrintedCard):
    """It holds more than its rank and suit, so its `str` is asked for each time."""

    face_up: bool = True


def _theirs(make: Callable[[int, str], object]) -> list[tuple[Any, Any]]:
    """The hands as another program has them, with a new object for every card."""
    made = [[make(card.rank.value, str(card.suit)) for card in (*hand, s)] for hand, s in HANDS]
    hands = [(cards[:4], cards[4]) for cards in made]
    if [score_hand(*hand) for hand in hands] != [score_hand(*hand) for hand in HANDS]:
        raise SystemExit(f"cards like {made[0][0]!r} are misread")
    return hands


def _enum_card(rank: int, suit: str) -> EnumCard:
    return EnumCard(TheirRank(rank), TheirSuit[Suit.parse(suit).name])


def _labelled_card(rank: int, suit: str) -> dict[str, object]:
    return {"rank": rank, "suit": suit, "label": f"{Rank(rank)}{suit}"}


def _speedup(function: str, arguments: str, hands: Sequence[tuple[Any, Any]]) -> float:
    names: dict[str, Any] = {}
    exec(_LOOP.format(arguments), names)
    work, given = names["work"], (getattr(cribscore, function), hands, Rules(knobs=False))
    work(*given, 1)  # fill the table of ranks
    times = max(3, round(0.02 / len(hands) / seconds_each(lambda: work(*given, 1))))
    return 1 / peer_calls(lambda: work(*given, times))


def _play(cards: list[Card]) -> list[Card]:
    """As many of the cards as can be played before the count passes 31."""
    return cards[: sum(count <= 31 for count in accumulate(card.pips for card in cards))]


def measure() -> Iterator[Result]:
    forms: dict[str, Sequence[tuple[Any, Any]]] = {
        "Cards": HANDS,
        "a Hand": [(Hand(hand, starter), None) for hand, starter in HANDS],
        "text": [(" ".join(map(str, hand)), str(starter)) for hand, starter in HANDS],
        "pairs": _theirs(lambda rank, suit: (rank, suit)),
        "named tuples": _theirs(TupleCard),
        "dataclasses": _theirs(DataCard),
        "dicts": _theirs(lambda rank, suit: {"rank": rank, "suit": suit}),
        "dataclasses of enums": _theirs(_enum_card),
        "dataclasses with a __str__": _theirs(PrintedCard),
        "dataclasses with a __str__ and another field": _theirs(FlippedCard),
        "dicts with a label": _theirs(_labelled_card),
        "five Cards": [([*hand, starter], None) for hand, starter in HANDS],
        "a play": [(_play([*hand, starter]), None) for hand, starter in HANDS],
    }
    untargeted = None, None
    for function, form, option, with_kernel, without in (
        ("score_hand", "Cards", "", (200, 500), (50, 100)),
        ("score_hand", "a Hand", "", (200, 500), (50, 100)),
        ("score_hand", "text", "", (200, 500), (20, 40)),
        ("score_hand", "Cards", "crib=True", (120, 300), untargeted),
        ("score_hand", "Cards", "dealer=True", (120, 300), untargeted),
        ("score_hand", "Cards", "rules=rules", (120, 300), untargeted),
        ("score_hand", "pairs", "", (30, 200), (15, 25)),
        ("score_hand", "named tuples", "", (15, 50), (8, 25)),
        ("score_hand", "dataclasses", "", (15, 50), (8, 25)),
        ("score_hand", "dicts", "", (15, 50), (8, 25)),
        ("score_hand", "dicts with a label", "", untargeted, untargeted),
        ("score_hand", "dataclasses of enums", "", untargeted, untargeted),
        ("score_hand", "dataclasses with a __str__", "", untargeted, untargeted),
        ("score_hand", "dataclasses with a __str__ and another field", "", untargeted, untargeted),
        ("score_cards", "five Cards", "", (150, 400), untargeted),
        ("score_pegging", "a play", "", (150, 400), (15, 30)),
        ("explain_hand", "Cards", "", (6, 20), (4, 10)),
        ("explain_hand", "text", "", (6, 20), (4, 10)),
    ):
        arguments = f"hand, starter, {option}" if function.endswith("hand") else "hand"
        name = ", ".join(filter(None, (function, form, option)))
        speedup = _speedup(function, arguments, forms[form])
        yield Result(
            name, speedup, "x the peer", *(with_kernel if compiled else without), more=True
        )
    runs = [(new_process(_OURS), new_process(_THEIRS)) for _ in range(31)]
    time = median(ours[0] / theirs[0] for ours, theirs in runs)
    memory = median(ours[1] - theirs[1] for ours, theirs in runs)
    yield Result("import and first score", time, "of the peer's time", 1.5, 1)
    yield Result("import and first score", memory, "MB more than the peer", 5)
