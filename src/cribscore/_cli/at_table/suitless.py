"""Cards that were given as ranks alone.

The library needs whole cards, so each rank gets a stand-in suit, chosen to make no flush and no
knobs. `hide_suits` takes the suits off again, just before anything is printed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from cribscore._cards.card import DECK, Card, Rank, card_of
from cribscore._cards.hand import HAND_SIZE
from cribscore._cards.notation import Token
from cribscore._errors import CardsError, NotationError, plural, quoted

NOTE_BEFORE_CUT = "Without suits, flushes are left out. A jack's chance of knobs is counted."
NOTE_AFTER_CUT = "Without suits, flushes are left out, and no jack that you name is knobs."


class Split(NamedTuple):
    """The cards that you were dealt, once you have thrown."""

    keep: tuple[Card, ...]
    throw: tuple[Card, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.keep + self.throw


def lacks_suits(tokens: Sequence[Token]) -> bool:
    """Whether these are all bare ranks. A mixture of ranks and cards is refused."""
    bare = [token for token in tokens if token.suit is None]
    suited = [token for token in tokens if token.suit is not None]
    if bare and suited:
        raise NotationError(
            f"{quoted(bare[0].text)} has no suit but {card_of(suited[0])} has one",
            bare[0].text,
            cure="give every card a suit, or none",
        )
    return bool(bare)


def ranks_of(tokens: Iterable[Token]) -> list[Rank]:
    return [Rank(token.rank) for token in tokens]


def stand_in_starter(rank: Rank) -> Card:
    """The starter takes the last suit. Jacks take the first that is free, so they are not knobs."""
    return max(card for card in DECK if card.rank is rank)


def stand_in(rank: Rank, taken: Collection[Card], beside: Iterable[Card]) -> Card:
    """A card of this rank that is not taken, in the suit that is rarest among those `beside` it."""
    free = [card for card in DECK if card.rank is rank and card not in taken]
    if not free:
        raise CardsError(f"the rank {rank} appears too often", cure="a deck has four of each")
    in_suit = Counter(card.suit for card in beside)
    return free[0] if rank is Rank.JACK else min(free, key=lambda card: in_suit[card.suit])


def stand_ins(ranks: Iterable[Rank], taken: Collection[Card] = ()) -> tuple[Card, ...]:
    """Cards of these ranks, sorted, with their suits spread as evenly as may be."""
    cards: list[Card] = []
    for rank in sorted(ranks, key=lambda rank: rank is not Rank.JACK):  # jacks have no choice
        cards.append(stand_in(rank, [*taken, *cards], cards))
    return tuple(sorted(cards))


def split(dealt: Sequence[Rank], thrown: Sequence[Rank], taken: Collection[Card] = ()) -> Split:
    """Stand-ins for one way to throw. Neither the keep nor the throw is all of one suit."""
    for rank, times in Counter(thrown).items():
        if times > (held := dealt.count(rank)):
            raise CardsError(
                f"you throw {plural(times, 'card')} of the rank {rank}, but were dealt {held}"
            )
    throw = stand_ins(thrown, taken)
    kept = Counter(dealt) - Counter(thrown)
    return Split(stand_ins(kept.elements(), [*taken, *throw]), throw)


def every_split(dealt: Sequence[Rank]) -> list[Split]:
    """Each way to keep four, once. Each has its own suits, as no one choice would do for all."""
    in_order = sorted(dealt, key=lambda rank: rank.value)
    throws = dict.fromkeys(combinations(in_order, len(dealt) - HAND_SIZE))
    return [split(dealt, thrown) for thrown in throws]


def hide_suits(text: str) -> str:
    """Text with each card cut down to its rank."""
    return re.sub(r"\b([A2-9TJQK])[CDHS]\b", r"\1", text)
