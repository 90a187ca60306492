"""Boardless positions for tests."""

from cribscore.boardless import BoardlessState
from tests.playing import played


def position(rules, seed, empty):
    """A state after random moves, with a card to lay and this many cells empty."""
    return played(BoardlessState.start(rules, dealer=seed % 2), seed, 24 - empty).state
