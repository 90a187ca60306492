"""Cribbage scoring, and two cribbage games for bots to play.

>>> score_hand("5H 5D 5C JS | 5S")
29
"""

from cribscore._cards.card import DECK, Card, Rank, Suit
from cribscore._cards.hand import Hand, parse_cards
from cribscore._errors import CardsError, CribError, IllegalMoveError, NotationError, RecordError
from cribscore._scoring.explain import explain_cards, explain_hand, explain_ranks
from cribscore._scoring.pegging import explain_pegging, score_pegging
from cribscore._scoring.rules import Rules
from cribscore._scoring.score import Combo, ComboKind, Score
from cribscore._scoring.totals import score_cards, score_hand, score_ranks

__version__ = "0.1.0"

__all__ = [
    "DECK",
    "Card",
    "CardsError",
    "Combo",
    "ComboKind",
    "CribError",
    "Hand",
    "IllegalMoveError",
    "NotationError",
    "Rank",
    "RecordError",
    "Rules",
    "Score",
    "Suit",
    "explain_cards",
    "explain_hand",
    "explain_pegging",
    "explain_ranks",
    "parse_cards",
    "score_cards",
    "score_hand",
    "score_pegging",
    "score_ranks",
]
