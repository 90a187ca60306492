"""Scoring one hand at a time."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.harness import HANDS, Result, new_process, peer_calls
from cribscore import Hand, explain_hand, score_hand

_OURS = "import cribscore; cribscore.score_hand('5H 5D 5C JS', '5S')"
_THEIRS = (
    "from cribbage_scorer.cribbage_scorer import show_calc_score\n"
    "show_calc_score((5, 'S'), [(5, 'H'), (5, 'D'), (5, 'C'), (11, 'S')])"
)


def _speedup(score: Callable[[Any, Any], object], hands: Sequence[tuple[Any, Any]]) -> float:
    def work() -> int:
        for _ in range(20):
            for hand, starter in hands:
                score(hand, starter)
        return 20 * len(hands)

    work()  # fill the table of ranks
    return 1 / peer_calls(work)


def measure() -> Iterator[Result]:
    whole = [(Hand(hand, starter), None) for hand, starter in HANDS]
    texts = [(" ".join(map(str, hand)), str(starter)) for hand, starter in HANDS]
    for name, score, hands, must, aim in (
        ("score_hand, Cards", score_hand, HANDS, 50, 100),
        ("score_hand, a Hand", score_hand, whole, 50, 100),
        ("score_hand, text", score_hand, texts, 20, 40),
        ("explain_hand, Cards", explain_hand, HANDS, 4, 10),
        ("explain_hand, text", explain_hand, texts, 4, 10),
    ):
        yield Result(name, _speedup(score, hands), "x the peer", must, aim, more=True)
    runs = [(new_process(_OURS), new_process(_THEIRS)) for _ in range(31)]
    time = median(ours[0] / theirs[0] for ours, theirs in runs)
    memory = median(ours[1] - theirs[1] for ours, theirs in runs)
    yield Result("import and first score", time, "of the peer's time", 1.5, 1)
    yield Result("import and first score", memory, "MB more than the peer", 5)
