"""Filling in the cards that a seat has not seen."""

from bisect import bisect_left
from math import floor
from random import Random

from cribscore._chance import pick
from cribscore._errors import CardsError
from cribscore.classic._goes import least_pips, missed_turn
from cribscore.classic._packed import BELOW, BYTE, FITS, packed
from cribscore.classic._state import ClassicState
from cribscore.classic._table import shown_crib, sizes
from cribscore.classic._view import ClassicView, packed_unseen


def guess(view: ClassicView, rng: Random) -> ClassicState:
    """A state with this view, all equally likely.

    The seat whose goes rule out most is dealt first. Whatever it gets, the next seat then has the
    same number of cards to choose from, so no deal is likelier than another. A deal that leaves
    the mover with no card that fits is thrown back.
    """
    (held, thrown), least, unseen = sizes(view), least_pips(view), packed_unseen(view)
    others, movers, fits = _neediest_first(view, least), _movers(view), FITS[view._count]
    hands = [view._hand] * len(held)
    pick(rng, 1)  # refuses what is no generator
    random = rng.random

    def take(pool: bytearray, size: int, low: int = 0) -> bytes:
        """Some cards from those at `low` and above, sorted."""
        if size == 1:
            return BYTE[pool.pop(low + floor(random() * (len(pool) - low)))]
        cards: list[int] = []
        while len(cards) < size:
            cards.append(pool.pop(low + floor(random() * (len(pool) - low))))
        cards.sort()
        return bytes(cards)

    stuck = True
    while stuck:
        stock, stuck = bytearray(unseen), bool(movers)
        for seat in others:
            hands[seat] = take(stock, held[seat], bisect_left(stock, BELOW[least[seat]]))
        for seat in movers:
            if hands[seat] and hands[seat][0] < fits:
                stuck = False
    shown = shown_crib(view)
    pool = bytearray(packed(shown).translate(None, view._thrown)) if shown else stock
    state = object.__new__(ClassicState)
    state._copy_table(view)
    state._thrown = tuple(
        [view._thrown if at == view._seat else take(pool, size) for at, size in enumerate(thrown)]
    )
    state._hands, state._stock = tuple(hands), bytes(stock)
    return state


def check_guessable(view: ClassicView) -> None:
    """Refuse a view for which the unseen cards cannot make the hands that the goes call for."""
    (held, _), least, unseen = sizes(view), least_pips(view), packed_unseen(view)

    def can_play(seat: int) -> bool:
        # Whoever else had the lowest card that the seat may hold could swap it for a higher one.
        cards = view._hand if seat == view._seat else unseen
        low, high = BELOW[least[seat]], FITS[view._count]
        return held[seat] > 0 and any(low <= card < high for card in cards)

    if view._hand and view.hand[0].pips < least[view._seat]:
        raise missed_turn(view._seat, view.hand[0], least[view._seat])
    needed = 0
    for seat in _neediest_first(view, least):
        needed += held[seat]
        if needed > sum(card >= BELOW[least[seat]] for card in unseen):
            raise missed_turn(seat, None, least[seat])
    if (movers := _movers(view)) and not any(map(can_play, movers)):
        who = "nobody can" if view._player is None else f"player {view._player} cannot"
        raise CardsError(f"{who} have a card to play at a count of {view._count}")


def _neediest_first(view: ClassicView, least: list[int]) -> list[int]:
    seats = sorted(range(len(least)), key=least.__getitem__, reverse=True)
    seats.remove(view._seat)
    return seats


def _movers(view: ClassicView) -> range:
    """The seats of which at least one is known to hold a card that fits."""
    if view._player is not None:
        return range(view._player, view._player + 1)
    return range(view._rules.players if view._count else 0)  # the winning card was not the last
