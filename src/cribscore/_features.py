"""Cards as numbers from 0 to 1, from which each game builds its observation."""

from collections.abc import Iterable

from cribscore._cards.card import DECK, Card, Rank, Suit

_CARD: dict[Card | None, tuple[float, ...]] = {
    card: tuple(
        float(card is not None and each in (card.rank, card.suit)) for each in (*Rank, *Suit)
    )
    for card in (*DECK, None)
}


def places(cards: Iterable[Card | None]) -> list[float]:
    """17 numbers for each place: the rank and the suit of its card, or zeros if it is empty."""
    return [number for card in cards for number in _CARD[card]]


def subset(cards: Iterable[Card]) -> list[float]:
    """52 numbers: 1 for each of these cards, by index."""
    members = set(cards)
    return [float(card in members) for card in DECK]
