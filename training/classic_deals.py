"""Deals that the two-player expert plays against itself, as arrays to learn from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from cribscore import Card, ComboKind, Rules, score_hand
from cribscore._scoring.discards import RANK_PAIRS
from cribscore.classic import ClassicState, ClassicView, Count, Lay
from cribscore.classic._expert import quick_move
from cribscore.classic._solver.pegging_rule import stage_of
from cribscore.classic._solver.pile import Pile
from cribscore.classic._solver.tables import Tables, number_of

Array = np.ndarray[Any, Any]

SEATS = 0, 1  # the non-dealer and the dealer
KINDS = "starter_jack", "play", "hand", "crib"
EVENTS = 12  # the most counts in a deal: the starter jack, eight cards, two hands and the crib


class Deals(NamedTuple):
    """A row for each deal."""

    needs: Array  # by seat, as the deal began
    keeps: Array  # by seat: a hand's number
    throws: Array  # by seat: a pair's number
    shows: Array  # by seat: the hand's score, even if the game ended before it was counted
    leads: Array  # the first rank played, or -1 if the starter jack ended the game
    counts: Array  # by event: the seat, the kind, the points, and of those the knobs and 4-flush


class Choice(NamedTuple):
    """A turn of the play at which a seat could choose between ranks."""

    seat: int
    stage: int
    pile: Pile
    held: tuple[int, ...]
    own_need: int
    other_need: int
    rank: int  # the one chosen


def self_play(
    tables: Tables, dealt: Iterable[tuple[ClassicState, Any]], light: float
) -> tuple[Deals, list[Choice]]:
    """Play one deal from each state, which has seat 1 to deal, with its generator for the cards."""
    rows, choices = [], []
    for start, rng in dealt:
        state, thrown = start.sample(rng), []
        for seat in SEATS:
            move = quick_move(state.seen_by(seat), tables)
            state = state.play(move)
            thrown.append(RANK_PAIRS.index(ranks_of(move.cards)))
        hands, state = state.hands, state.sample(rng)
        shows = [score_hand(hand, state.starter) for hand in hands]
        counts, cards = [*state.counts], []
        while state.player is not None:
            view = state.seen_by(state.player)
            move = quick_move(view, tables, light)
            if len({each.cards[0].rank for each in view.legal_moves()}) > 1:
                choices.append(choice_of(view, move))
            state = state.play(move)
            cards += move.cards
            counts += state.counts
        events = [(0, 0, 0, 0, 0)] * (EVENTS - len(counts)) + [event(count) for count in counts]
        needs = [start.rules.target - score for score in start.scores]
        keeps = [number_of(ranks_of(hand)) for hand in hands]
        rows.append((needs, keeps, thrown, shows, ranks_of(cards)[0] if cards else -1, events))
    return Deals(*[np.array(column, np.int16) for column in zip(*rows, strict=True)]), choices


def joined(batches: Iterable[Deals]) -> Deals:
    """Several batches as one."""
    return Deals(*map(np.concatenate, zip(*batches, strict=True)))


def ranks_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.index // 4 for card in cards)


def choice_of(view: ClassicView, move: Lay) -> Choice:
    after_go = bool(view.played) and view.played[-1][0] == view.seat
    return Choice(
        seat=view.seat,
        stage=stage_of(len(view.hand), after_go),
        pile=(view.count, *ranks_of(reversed(view.pile))),
        held=ranks_of(view.hand),
        own_need=view.rules.target - view.scores[view.seat],
        other_need=view.rules.target - view.scores[1 - view.seat],
        rank=move.cards[0].index // 4,
    )


def event(count: Count) -> tuple[int, ...]:
    knobs, flush = map(count.score.subtotal, (ComboKind.KNOBS, ComboKind.FLUSH))
    return count.player, KINDS.index(count.kind), count.score.total, knobs, flush * (flush == 4)


def scored(deals: Deals, rules: Rules) -> Array:
    """The points of each count, had these been the rules."""
    _, kinds, points, knobs, flush = deals.counts.transpose(2, 0, 1)
    points = points - knobs * (not rules.knobs) - flush * (not rules.four_card_flush)
    return points * ((kinds != KINDS.index("starter_jack")) | rules.starter_jack)


def total(deals: Deals, seat: int, kind: str, rules: Rules) -> Array:
    mine = (deals.counts[..., 0] == seat) & (deals.counts[..., 1] == KINDS.index(kind))
    return (scored(deals, rules) * mine).sum(axis=1)
