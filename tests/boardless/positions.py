"""Boardless positions for tests."""

from random import Random

from cribscore.boardless import BoardlessState
from tests.playing import played


def position(rules, seed, empty):
    """A state after random moves, with a card to lay and this many cells empty."""
    return played(BoardlessState.start(rules, dealer=seed % 2), seed, 24 - empty).state


def suited(rules, seed, empty):
    """A position that is rich in flushes and jacks."""
    rng, state = Random(seed), BoardlessState.start(rules, dealer=seed % 2)
    while len(state.grid) < 25 - empty or state.cards_due:
        if cards := state.drawable():
            odds = [
                (12 if c.index % 4 == 2 else 1) * (6 if c.rank.value == 11 else 1) for c in cards
            ]
            state = state.draw(*rng.choices(cards, odds))
        else:
            state = state.play(rng.choice(state.legal_moves()))
    return state
