"""Boardless Cribbage with muggins: the same cards, and then the players count their own lines."""

from cribscore.boardless._counting import Muggins

__all__ = ["Muggins"]  # the pickles of 0.1.0 look for it here
