"""Make the tables of the classic expert by self-play. Needs `cribscore[train]` and the kernel.

    python training/classic.py

It rewrites classic/_solver/tables.bin and _scoring/throws.bin in the installed package, so install
the project as editable. It starts from tables that know nothing. In each round the expert plays
first deals against itself, and the tables are made afresh from what it kept, threw and scored.
It never meets another bot.
"""

import argparse
import zlib
from importlib.resources import files
from itertools import product
from math import comb, prod
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from cribscore import ComboKind, Rules, Score
from cribscore._scoring import throws
from cribscore.classic import ClassicState, Count, _expert
from cribscore.classic._solver import tables
from cribscore.classic._solver.play import THEIRS, Table, weigh_plays
from cribscore.classic._solver.race import race
from cribscore.classic._solver.tables import HANDS, NEEDS, PEGS, SCALE, SETTINGS, SHOWS

Array = np.ndarray[Any, Any]

ROUNDS = (10_000, 6000, 50_000)  # deals
ROUGH = 1 / 50  # the search's `light`, before the last round
HELD = np.array([[hand.count(rank) for rank in range(13)] for hand in HANDS])
WAYS = np.array([prod(comb(4, n) for n in held) for held in HELD])
# For smoothing: which two ranks a hand has, and how many of each rank.
PAIRS = [[(a in hand and hand.count(b) > (a == b)) for a, b in throws.RANK_PAIRS] for hand in HANDS]
FEATURES = np.column_stack([PAIRS, HELD]).astype(float)
KINDS = "starter_jack", "play", "hand", "crib"
EVENTS = 12  # the most counts in a deal: the starter jack, eight cards, two hands and the crib


class Deals(NamedTuple):
    """A row for each deal. Seat 0 is the non-dealer."""

    keeps: Array  # by seat: a hand's number
    throws: Array  # by seat: a pair's number
    leads: Array  # the first rank played
    counts: Array  # by event: the seat, the kind, the points, and of those the knobs and 4-flush


def self_play(deals: int, rng: Random) -> Deals:
    rows, start = [], ClassicState.start(dealer=1)
    for _ in range(deals):
        state, keeps, thrown, counts = start.sample(rng), [], [], []
        for seat in 0, 1:
            move = _expert.expert(state.seen_by(seat))
            state = state.play(move)
            keeps.append(tables.number_of(card.index // 4 for card in state.hands[seat]))
            thrown.append(throws.RANK_PAIRS.index(tuple(card.index // 4 for card in move.cards)))
        state = state.sample(rng)
        counts, lead = [*state.counts], None
        while state.player is not None:
            move = _expert.expert(state.seen_by(state.player))
            state, lead = state.play(move), lead or move.cards[0]
            counts += state.counts
        events = [(0, 0, 0, 0, 0)] * (EVENTS - len(counts)) + [event(count) for count in counts]
        rows.append((keeps, thrown, lead.index // 4, events))
    return Deals(*map(np.array, zip(*rows, strict=True)))


def event(count: Count) -> tuple[int, ...]:
    knobs, flush = (points_of(count.score, kind) for kind in (ComboKind.KNOBS, ComboKind.FLUSH))
    return count.player, KINDS.index(count.kind), count.score.total, knobs, flush * (flush == 4)


def points_of(score: Score, kind: ComboKind) -> int:
    return sum(combo.points for combo in score.combos if combo.kind is kind)


def scored(deals: Deals, rules: Rules) -> Array:
    """The points of each count, had these been the rules."""
    _, kinds, points, knobs, flush = deals.counts.transpose(2, 0, 1)
    points = points - knobs * (not rules.knobs) - flush * (not rules.four_card_flush)
    return points * ((kinds != KINDS.index("starter_jack")) | rules.starter_jack)


def total(deals: Deals, seat: int, kind: str, rules: Rules) -> Array:
    mine = (deals.counts[..., 0] == seat) & (deals.counts[..., 1] == KINDS.index(kind))
    return (scored(deals, rules) * mine).sum(axis=1)


def keep_odds(deals: Deals, seat: int) -> Array:
    """How often four cards of each hand's ranks are kept, against any four. It is never 0."""
    expected = len(deals.keeps) * WAYS / WAYS.sum()
    kept = np.bincount(deals.keeps[:, seat], minlength=len(HANDS))
    return (kept + 0.2) / (expected + 0.2) + 0.02


def peg_chances(deals: Deals, seat: int) -> Array:
    """By hand, the chances of our pegging points and of theirs, as a ridge regression has them."""
    features, fitted = FEATURES[deals.keeps[:, seat]], []
    for who in seat, 1 - seat:
        seen = np.eye(PEGS)[total(deals, who, "play", Rules()).clip(max=PEGS - 1)]
        mean = seen.mean(axis=0)
        gram = features.T @ features + 100 * np.eye(features.shape[1])
        slopes = np.linalg.solve(gram, features.T @ (seen - mean))
        fitted.append(np.maximum(mean + FEATURES @ slopes, mean / 5))
    return np.stack(fitted, axis=1)


def searched_leads(deals: Deals, seat: int, light: float) -> Array:
    """Each hand's pegging lead by the search, which has none of the noise of a sample."""
    dealer, rules = bool(seat), Rules()
    known = tables.model(dealer)
    pegging = tables.Model(known.keeps, throws.throw_weights(not dealer), known.pegs)
    pegging.shows = bytes(len(known.shows))
    level, leads = race(dealer, 1000, 1000, rules), np.zeros(len(HANDS))
    for number, hand in enumerate(HANDS):
        firsts = np.bincount(deals.leads, minlength=13) * (4 - HELD[number]) if dealer else [1]
        for first in np.flatnonzero(firsts):
            played = bytes([THEIRS + first] * dealer)
            unseen = 4 - HELD[number] - dealer * (np.arange(13) == first)
            thrown = bytes(np.argsort(-unseen, kind="stable")[:2].tolist())
            table = Table(bytes(hand), thrown, 0, played, bytes(unseen.tolist()), *[0] * 8, light)
            best = max(lead for _, lead in weigh_plays(pegging, level, table))
            leads[number] += best * firsts[first] / sum(firsts)
    pegged = total(deals, seat, "play", rules) - total(deals, 1 - seat, "play", rules)
    return leads + pegged.mean() - leads[deals.keeps[:, seat]].mean()


def tilted(chances: Array, leads: Array) -> Array:
    """The nearest chances that have these leads, in whole 1,024ths that add up."""
    points = np.array([[1], [-1]]) * np.arange(PEGS)
    for _ in range(20):  # Newton's method, on the rate of an exponential tilt
        chances = chances / chances.sum(axis=2, keepdims=True)
        means = (chances * points).sum(axis=2)
        variance = ((chances * points**2).sum(axis=2) - means**2).sum(axis=1)
        rate = ((leads - means.sum(axis=1)) / variance).clip(-0.1, 0.1)
        chances = chances * np.exp(rate[:, None, None] * points)
    below = np.rint(SCALE * chances.cumsum(axis=2) / chances.sum(axis=2, keepdims=True))
    return np.diff(below, axis=2, prepend=0) / SCALE


def hand_logs(deals: Deals, seat: int, rules: Rules) -> Array:
    counts = np.bincount(total(deals, seat, "hand", rules), minlength=SHOWS) + 0.01
    return np.log(counts / counts.sum())


def win_odds(deals: Deals, rules: Rules) -> Array:
    """The dealer's log odds by both needs, if every deal is like one of these, counted in order."""
    points, dealers = scored(deals, rules), deals.counts[..., 0]
    ours, theirs = (points * dealers).cumsum(axis=1), (points * (1 - dealers)).cumsum(axis=1)
    # A count wins for every need that it passes, against every need that they have not reached.
    edges, totals = np.zeros((2, NEEDS + 1, NEEDS + 1))
    np.add.at(edges, (ours - points * dealers, theirs), 1)
    np.add.at(edges, (ours, theirs), -1)
    np.add.at(totals, (ours[:, -1], theirs[:, -1]), 1)
    wins = edges.cumsum(axis=0).cumsum(axis=1)[:NEEDS, :NEEDS] / len(points)
    # The dealer always pegs, so a deal leads only to scores whose needs add up to less.
    for a, b in sorted(product(range(NEEDS), repeat=2), key=sum):
        later = 1 - wins[b::-1, a::-1].T
        wins[a, b] += (totals[: a + 1, : b + 1] * later).sum() / len(points)
    wins = wins.clip(1e-7, 1 - 1e-7)
    return np.log(wins / (1 - wins))


def write(thrown: list[Array], blocks: list[Array]) -> None:
    """Write both files, and have the expert read them again."""
    numbers = np.rint(SCALE * np.concatenate([block.ravel() for block in blocks])).astype("<i2")
    Path(str(files(tables.__package__) / "tables.bin")).write_bytes(zlib.compress(numbers, 9))
    counts = b"".join(throws.LAYOUT.pack(*each) for each in thrown)
    Path(str(files(throws.__package__) / "throws.bin")).write_bytes(counts)
    for module in throws, tables, _expert:
        for function in vars(module).values():
            getattr(function, "cache_clear", lambda: None)()


def write_blank() -> None:
    """Any throw and any keep are as likely as another, and each point is worth the same."""
    thrown = np.array([6 if low == high else 16 for low, high in throws.RANK_PAIRS])
    pegs = np.broadcast_to(np.arange(PEGS) == 2, (2, len(HANDS), 2, PEGS))
    hands = np.broadcast_to(-abs(np.arange(SHOWS) - 8) / 3, (len(SETTINGS), 2, SHOWS))
    wins = (np.arange(NEEDS) - np.arange(NEEDS)[:, None]) / 16
    write([thrown] * 2, [np.zeros(2 * len(HANDS)), pegs, hands, *[wins] * len(SETTINGS)])


def throw_counts(deals: Deals, first: Deals, seat: int) -> Array:
    """Half from `deals`, and half from the first round, whose players threw for the show alone.

    Good players differ in how far they keep cards for the pegging, and few go as far as the expert.
    """
    late, early = (
        np.bincount(each.throws[:, seat], minlength=len(throws.RANK_PAIRS))
        for each in (deals, first)
    )
    return late + early * len(deals.throws) // len(first.throws) + 1


def write_learned(deals: Deals, first: Deals, light: float) -> None:
    seats = 0, 1
    thrown = [throw_counts(deals, first, seat) for seat in seats]
    keeps = [np.log(keep_odds(deals, seat)) for seat in seats]
    pegs = [tilted(peg_chances(deals, seat), searched_leads(deals, seat, light)) for seat in seats]
    hands = [hand_logs(deals, seat, rules) for rules in SETTINGS for seat in seats]
    write(thrown, [*keeps, *pegs, *hands, *[win_odds(deals, rules) for rules in SETTINGS]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=15)
    parser.add_argument("--rounds", type=int, nargs="+", default=ROUNDS, help="the deals in each")
    args = parser.parse_args()
    rng = Random(args.seed)
    write_blank()
    first = None
    for number, size in enumerate(args.rounds, 1):
        deals = self_play(size, rng)
        first = first or deals
        write_learned(deals, first, 0 if number == len(args.rounds) else ROUGH)
        means = [
            f"{kind} {total(deals, 1, kind, Rules()).mean():.2f} to "
            f"{total(deals, 0, kind, Rules()).mean():.2f}"
            for kind in KINDS[1:]
        ]
        print(f"{size:,} deals, dealer first: {', '.join(means)}", flush=True)


if __name__ == "__main__":
    main()
