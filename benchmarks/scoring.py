"""Scoring one hand at a time."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import median
from typing import Any

import cribscore
from benchmarks.harness import HANDS, Result, new_process, peer_calls, seconds_each
from cribscore import Card, Hand, Rules, compiled

_OURS = "import cribscore; cribscore.score_hand('5H 5D 5C JS', '5S')"
_THEIRS = (
    "from cribbage_scorer.cribbage_scorer import show_calc_score\n"
    "show_calc_score((5, 'S'), [(5, 'H'), (5, 'D'), (5, 'C'), (11, 'S')])"
)

_ROUND = 0.03  # seconds of our own work in each round

# Each call is written out in its loop, since passing `**options` would cost more than the call.
_LOOP = """
def work(score, hands, rules, times):
    for _ in range(times):
        for hand, starter in hands:
            score({})
    return times * len(hands)
"""


def speedup(function: str, arguments: str, hands: Sequence[tuple[Any, Any]]) -> float:
    """How many calls of one of our functions take as long as one of the peer."""
    names: dict[str, Any] = {}
    exec(_LOOP.format(arguments), names)
    work, given = names["work"], (getattr(cribscore, function), hands, Rules(knobs=False))
    work(*given, 1)  # fill the table of ranks
    times = max(3, round(_ROUND / len(hands) / seconds_each(lambda: work(*given, 1))))
    return 1 / peer_calls(lambda: work(*given, times))


def _play(cards: list[Card]) -> list[Card]:
    """As many of the cards as can be played before the count passes 31."""
    return cards[: sum(count <= 31 for count in accumulate(card.pips for card in cards))]


def measure() -> Iterator[Result]:
    forms: dict[str, Sequence[tuple[Any, Any]]] = {
        "Cards": HANDS,
        "a Hand": [(Hand(hand, starter), None) for hand, starter in HANDS],
        "text": [(" ".join(map(str, hand)), str(starter)) for hand, starter in HANDS],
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
        ("score_cards", "five Cards", "", (150, 400), untargeted),
        ("score_pegging", "a play", "", (150, 400), (15, 30)),
        ("explain_hand", "Cards", "", (6, 20), (4, 10)),
        ("explain_hand", "text", "", (6, 20), (4, 10)),
    ):
        arguments = f"hand, starter, {option}" if function.endswith("hand") else "hand"
        name = ", ".join(filter(None, (function, form, option)))
        speed = speedup(function, arguments, forms[form])
        yield Result(name, speed, "x the peer", *(with_kernel if compiled else without), more=True)
    runs = [(new_process(_OURS), new_process(_THEIRS)) for _ in range(31)]
    time = median(ours[0] / theirs[0] for ours, theirs in runs)
    memory = median(ours[1] - theirs[1] for ours, theirs in runs)
    yield Result("import and first score", time, "of the peer's time", 1.5, 1)
    yield Result("import and first score", memory, "MB more than the peer", 5)
