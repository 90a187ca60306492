"""Cribbage scoring, and three cribbage games for bots to play.

>>> score_hand("5H 5D 5C JS | 5S")
29
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from cribscore._cards.card import DECK, Card, Rank, Suit
from cribscore._cards.hand import CardLike, CardsLike, Hand, parse_cards
from cribscore._errors import CardsError, CribError, IllegalMoveError, NotationError, RecordError
from cribscore._kernel import compiled
from cribscore._scoring.rules import Rules
from cribscore._scoring.totals import score_cards, score_hand, score_ranks

if _TYPE_CHECKING:
    from cribscore._cards.deck import Deck
    from cribscore._game.game import Game
    from cribscore._protocol.events import Event
    from cribscore._protocol.opinions import MoveValue
    from cribscore._protocol.state import BuiltInState, GameState
    from cribscore._scoring.discards import Discard, rank_discards
    from cribscore._scoring.explain import explain_cards, explain_hand, explain_ranks
    from cribscore._scoring.odds import (
        Distribution,
        expected_cards,
        expected_hand,
        hand_distribution,
    )
    from cribscore._scoring.pegging import explain_pegging, score_pegging
    from cribscore._scoring.play import explain_play
    from cribscore._scoring.score import Combo, ComboKind, Score
else:
    # The same names, loaded on first use, so that a first score waits for nothing else.
    _LAZY = {
        name: module
        for module, names in {
            "_cards.deck": ["Deck"],
            "_game.game": ["Game"],
            "_protocol.events": ["Event"],
            "_protocol.opinions": ["MoveValue"],
            "_protocol.state": ["BuiltInState", "GameState"],
            "_scoring.discards": ["Discard", "rank_discards"],
            "_scoring.explain": ["explain_cards", "explain_hand", "explain_ranks"],
            "_scoring.odds": [
                "Distribution",
                "expected_cards",
                "expected_hand",
                "hand_distribution",
            ],
            "_scoring.pegging": ["explain_pegging", "score_pegging"],
            "_scoring.play": ["explain_play"],
            "_scoring.score": ["Combo", "ComboKind", "Score"],
        }.items()
        for name in names
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _LAZY:
            raise AttributeError(f"module 'cribscore' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"cribscore.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__version__ = "0.4.0"

__all__ = [
    "DECK",
    "BuiltInState",
    "Card",
    "CardLike",
    "CardsError",
    "CardsLike",
    "Combo",
    "ComboKind",
    "CribError",
    "Deck",
    "Discard",
    "Distribution",
    "Event",
    "Game",
    "GameState",
    "Hand",
    "IllegalMoveError",
    "MoveValue",
    "NotationError",
    "Rank",
    "RecordError",
    "Rules",
    "Score",
    "Suit",
    "compiled",
    "expected_cards",
    "expected_hand",
    "explain_cards",
    "explain_hand",
    "explain_pegging",
    "explain_play",
    "explain_ranks",
    "hand_distribution",
    "parse_cards",
    "rank_discards",
    "score_cards",
    "score_hand",
    "score_pegging",
    "score_ranks",
]
