"""Exact odds and arrays."""

import tracemalloc
from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random

import numpy as np

from benchmarks.harness import Result, peer_calls
from cribscore import DECK, expected_cards, rank_discards
from cribscore.batch import score_hands

_MILLION = 1_000_000


def _arrays(millions: int) -> Callable[[], int]:
    decks = np.tile(np.arange(52, dtype=np.uint8), (_MILLION, 1))
    cards = np.tile(np.random.default_rng(1).permuted(decks, axis=1)[:, :5], (millions, 1))
    hands, starters = cards[:, :4].copy(), cards[:, 4].copy()
    return lambda: len(score_hands(hands, starters))


def measure() -> Iterator[Result]:
    one, ten = _arrays(1), _arrays(10)
    one()
    cost = peer_calls(one)
    yield Result("score_hands, a million hands", 1 / cost, "x the peer", 1200, 3000, more=True)
    yield Result("score_hands, ten million", 10 * peer_calls(ten) / cost, "x the time of one")
    tracemalloc.start()
    output = 2 * ten()
    spare = (tracemalloc.get_traced_memory()[1] - output) / 1e6
    tracemalloc.stop()
    yield Result("score_hands, ten million", spare, "MB beyond input and output", 50)

    rng = Random(1)
    deals = [rng.sample(DECK, 6) for _ in range(100)]
    cost = peer_calls(lambda: len([rank_discards(six, own_crib=True) for six in deals]))
    yield Result("rank_discards", cost, "peer calls", 120, 30)

    # expected_cards remembers nothing, so every call costs what the first does.
    lines = list(combinations(DECK, 2))
    cost = peer_calls(lambda: len([expected_cards(line) for line in lines]))
    yield Result("expected_cards, a new two-card line", cost, "peer calls", 15, 3)
