"""Whole columns of hands."""

import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from benchmarks.harness import Result, peer_calls
from cribscore import DECK, compiled
from cribscore.batch import explain_hands, score_hands

_MILLION = 1_000_000


def _work(score: Callable[..., object], hands: Any, starters: Any = None) -> Callable[[], int]:
    def work() -> int:
        score(hands, starters)
        return len(hands)

    work()  # builds the tables
    return work


def _indexes(cards: Any) -> Iterator[Result]:
    one = cards[:, :4].copy(), cards[:, 4].copy()
    ten = np.tile(one[0], (10, 1)), np.tile(one[1], 10)
    totals = (4000, 10_000) if compiled else (1200, 3000)
    for score, outputs, must, aim in (score_hands, 1, *totals), (explain_hands, 7, 400, 1500):
        name, cost, work = score.__name__, peer_calls(_work(score, *one)), _work(score, *ten)
        yield Result(f"{name}, a million hands", 1 / cost, "x the peer", must, aim, more=True)
        yield Result(f"{name}, ten million", 10 * peer_calls(work, 3) / cost, "x the time of one")
        tracemalloc.start()
        output = 2 * outputs * work()
        spare = (tracemalloc.get_traced_memory()[1] - output) / 1e6
        tracemalloc.stop()
        yield Result(f"{name}, ten million", spare, "MB beyond input and output", 50)


def _texts(cards: Any) -> Iterator[Result]:
    rows = [[str(DECK[index]) for index in row] for row in cards.tolist()]
    hands, starters = [" ".join(row[:4]) for row in rows], [row[4] for row in rows]
    whole = [f"{hand} | {starter}" for hand, starter in zip(hands, starters, strict=True)]
    tens = [hand.replace("T", "10") for hand in whole]
    for name, columns, must, aim in (
        ("pandas columns", (pd.Series(hands), pd.Series(starters)), 25, 200),
        ("one pandas column", (pd.Series(whole),), 25, 200),
        ("one pandas column, tens as 10", (pd.Series(tens),), None, None),
        ("polars columns", (pl.Series(hands), pl.Series(starters)), None, None),
    ):
        speed = 1 / peer_calls(_work(score_hands, *columns))
        name = f"score_hands, {len(hands):,} text hands in {name}"
        yield Result(name, speed, "x the peer", must, aim, more=True)


def measure() -> Iterator[Result]:
    decks = np.tile(np.arange(52, dtype=np.uint8), (_MILLION, 1))
    cards = np.random.default_rng(1).permuted(decks, axis=1)[:, :5]
    yield from _indexes(cards)
    yield from _texts(cards[:200_000])
