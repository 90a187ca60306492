"""A whole game that a seat cannot tell from the real one, for toolkits that keep histories."""

from collections.abc import Sequence
from random import Random

from cribscore._cards.card import Card
from cribscore._chance import pick
from cribscore.classic._lay import Lay
from cribscore.classic._packed import unpacked
from cribscore.classic._rules import FROM_LEFT
from cribscore.classic._table import card_places
from cribscore.classic._view import ClassicView


def retell(view: ClassicView, steps: Sequence[Card | Lay], rng: Random) -> list[Card | Lay]:
    """The steps that led to a view, with this deal's hidden cards replaced by a guess."""
    state, retold = view.guess(rng), list(steps)
    # Each place's cards: those held, thrown and played. The last place is the crib.
    places = [
        list(unpacked(hand + thrown))
        for hand, thrown in zip((*state._hands, b""), state._thrown, strict=True)
    ]
    for seat, card in view._played:
        places[seat].append(card)
    order = card_places(view._rules, view._dealer)[: sum(map(len, places))]
    throws = [
        Lay(unpacked(state._thrown[seat]))
        for seat in FROM_LEFT[view._rules.players][view._dealer]
        if state._thrown[seat]
    ]
    cut = len(steps) - len(view._played) - (view._starter is not None)
    retold[cut - len(throws) : cut] = throws
    for at, place in enumerate(order, cut - len(throws) - len(order)):
        if place != view._seat:
            retold[at] = places[place].pop(pick(rng, len(places[place])))
    return retold
