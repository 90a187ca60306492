"""Exact odds."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import median

from benchmarks.harness import HANDS, Result, peer_calls, seconds_each
from cribscore import DECK, compiled, expected_cards, hand_distribution, rank_discards


def measure() -> Iterator[Result]:
    cost = peer_calls(lambda: len([hand_distribution(hand) for hand, _ in HANDS]))
    yield Result("hand_distribution, four cards", cost, "peer calls", 5, 1)

    rng = Random(1)
    deals = [rng.sample(DECK, 6) for _ in range(100)]
    unseen = rng.sample(DECK, 44)

    def ranking(**options: object) -> int:
        return len([rank_discards(six, own_crib=True, **options) for six in deals])

    targets = (8, 2) if compiled else (120, 30)
    yield Result("rank_discards", peer_calls(ranking), "peer calls", *targets)
    ratio = median(
        seconds_each(lambda: ranking(unseen=unseen)) / seconds_each(ranking) for _ in range(9)
    )
    yield Result("rank_discards with unseen", ratio, "x the cost without", 1.5, 1)
    cost = peer_calls(lambda: ranking(opponent="skilled"), 3)
    targets = (20, 5) if compiled else (None, None)
    yield Result("rank_discards, a skilled opponent", cost, "peer calls", *targets)

    lines = list(combinations(DECK, 2))
    cost = peer_calls(lambda: len([expected_cards(line) for line in lines]))
    yield Result("expected_cards of two cards", cost, "peer calls", 15, 3)
    pools = [(cards[:2], cards[2:]) for cards in (rng.sample(DECK, 42) for _ in range(2000))]
    cost = peer_calls(lambda: len([expected_cards(line, unseen=pool) for line, pool in pools]))
    targets = (0.5, 0.1) if compiled else (None, None)
    yield Result("expected_cards of two cards, with 40 unseen", cost, "peer calls", *targets)
