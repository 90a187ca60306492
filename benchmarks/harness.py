"""Timing work against the peer, in the same run."""

import gc
import random
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from cribbage_scorer.cribbage_scorer import show_calc_score

from cribscore import DECK, Card, score_hand

ROUNDS = 9


class Result(NamedTuple):
    """A figure and its targets. `more` says that a larger figure is better."""

    name: str
    value: float
    unit: str
    must: float | None = None
    aim: float | None = None
    more: bool = False

    def meets(self, target: float | None) -> bool:
        return target is None or (self.value >= target if self.more else self.value <= target)


def _distinct_hands(count: int) -> list[tuple[list[Card], Card]]:
    rng = random.Random(1)
    deals = {frozenset(cards): cards for cards in (rng.sample(DECK, 5) for _ in range(count))}
    return [(cards[:4], cards[4]) for cards in deals.values()]


def _for_peer(card: Card) -> tuple[int, str]:
    return card.rank.value, str(card.suit)


HANDS = _distinct_hands(3000)
_PEER_HANDS = [(_for_peer(starter), list(map(_for_peer, hand))) for hand, starter in HANDS]


def check_peer() -> None:
    """The ratios mean something only if both sides give the same answers."""
    for ours, theirs in zip(HANDS, _PEER_HANDS, strict=True):
        if score_hand(*ours) != show_calc_score(*theirs)[0]:
            raise SystemExit(f"the peer scores {ours} differently")


def _peer() -> int:
    for starter, hand in _PEER_HANDS:
        show_calc_score(starter, hand)
    return len(_PEER_HANDS)


def seconds_each(work: Callable[[], int]) -> float:
    """Seconds of processor time per item. `work` returns how many items it did."""
    gc.collect()
    start = process_time()
    items = work()
    return (process_time() - start) / items


def peer_calls(work: Callable[[], int], rounds: int = ROUNDS) -> float:
    """The cost of one item in peer calls: the median over rounds, each between two of the peer."""
    ratios, before = [], seconds_each(_peer)
    for _ in range(rounds):
        ours, after = seconds_each(work), seconds_each(_peer)
        ratios.append(2 * ours / (before + after))
        before = after
    return median(ratios)


def run_suite(name: str) -> tuple[list[Result], float]:
    """A suite's figures, and the seconds of a peer call."""
    results = list(import_module(f"benchmarks.{name}").measure())
    return results, median(seconds_each(_peer) for _ in range(ROUNDS))


def new_process(code: str) -> tuple[float, float]:
    """The seconds and the peak resident megabytes of a new interpreter that runs `code`."""
    peak = "print([line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line][0])"
    start = perf_counter()
    kilobytes = subprocess.check_output([sys.executable, "-I", "-c", f"{code}\n{peak}"])
    return perf_counter() - start, int(kilobytes) * 1024 / 1e6
