"""What all games have in common: states, events, opinions of moves, and feature layouts."""

from cribscore._protocol.opinions import MoveValue

__all__ = ["MoveValue"]  # the pickles of 0.1.0 look for it here
