"""The record of one count."""

from dataclasses import dataclass

from cribscore._cards.hand import Hand
from cribscore._scoring.score import Score


@dataclass(frozen=True)
class Turn:
    """Who counted which hand, and its itemised score."""

    player: int
    hand: Hand
    score: Score
