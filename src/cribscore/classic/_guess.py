"""Filling in the cards that a seat has not seen: in a position, and in the steps that led to it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import floor
from random import Random

from cribscore._base.chance import pick
from cribscore._cards.card import DECK, Card
from cribscore._errors import CardsError
from cribscore._scoring.rules import is_skilled
from cribscore.classic._move import BELOW, BYTE, FITS, PACKED_DECK, Lay, packed, unpacked
from cribscore.classic._position import FaceDown, FaceUp, OwnCards
from cribscore.classic._rules import FROM_LEFT
from cribscore.classic._skilled import take_keep, take_throw
from cribscore.classic._turns import missed_turn


def unseen_cards(face_up: FaceUp, own: bytes) -> bytes:
    """The cards not seen in this deal by a seat that holds or has thrown `own`, packed."""
    seen = own
    for _, card in face_up.played:
        seen += BYTE[card.index]
    if face_up.starter is not None:
        seen += BYTE[face_up.starter.index]
        for card in face_up.shown_crib():
            seen += BYTE[card.index]
    return PACKED_DECK.translate(None, seen)


def guess_face_down(face_up: FaceUp, own: OwnCards, rng: Random, opponent: str) -> FaceDown:
    """One of the ways that the hidden cards may lie. For a "random" `opponent`, all are alike.

    The seat whose goes rule out most is dealt first. Whatever it gets, the next seat then has the
    same number of cards to choose from, so no deal is likelier than another. A deal that leaves
    the mover with no card that fits is thrown back.

    With a "skilled" `opponent`, each other seat that has thrown gets what a good player would have
    kept, and then thrown, out of the cards that are left.
    """
    skilled = is_skilled(opponent)
    held, least, throw_sizes = face_up.hand_sizes(), face_up.least_pips(), face_up.throw_sizes()
    unseen = unseen_cards(face_up, own.hand + own.thrown)
    others, movers, fits = _neediest_first(own.seat, least), _movers(face_up), FITS[face_up.count]
    hands = [own.hand] * len(held)
    pick(rng, 1)  # refuses what is no generator
    random = rng.random

    stuck = True
    while stuck:
        stock = bytearray(unseen)
        for seat in others:
            if skilled and throw_sizes[seat] and held[seat]:
                hands[seat] = take_keep(face_up, seat, least[seat], stock, random)
            else:
                lowest = bisect_left(stock, BELOW[least[seat]])
                hands[seat] = _take(stock, held[seat], lowest, random)
        stuck = bool(movers)
        for seat in movers:
            if hands[seat] and hands[seat][0] < fits:
                stuck = False

    # A crib that has been counted is known, though not who threw which card.
    crib = face_up.shown_crib()
    pool = bytearray(packed(crib).translate(None, own.thrown)) if crib else stock
    thrown = []
    for seat, size in enumerate(throw_sizes):
        if seat == own.seat:
            thrown.append(own.thrown)
        elif skilled and size and seat in others and not crib:
            thrown.append(take_throw(face_up, seat, stock, random))
        else:
            thrown.append(_take(pool, size, 0, random))
    return FaceDown(hands, thrown, bytes(stock))


def _take(pool: bytearray, size: int, start: int, random: Callable[[], float]) -> bytes:
    """Remove `size` cards at random from `pool[start:]`, and give them packed."""
    if size == 1:
        return BYTE[pool.pop(start + floor(random() * (len(pool) - start)))]
    cards: list[int] = []
    while len(cards) < size:
        cards.append(pool.pop(start + floor(random() * (len(pool) - start))))
    cards.sort()
    return bytes(cards)


def check_guessable(face_up: FaceUp, own: OwnCards) -> None:
    """Refuse a view for which the unseen cards cannot make the hands that the goes call for."""
    held, least = face_up.hand_sizes(), face_up.least_pips()
    unseen = unseen_cards(face_up, own.hand + own.thrown)

    def can_play(seat: int) -> bool:
        # Whoever else had the lowest card that the seat may hold could swap it for a higher one.
        cards = own.hand if seat == own.seat else unseen
        low, high = BELOW[least[seat]], FITS[face_up.count]
        return held[seat] > 0 and any(low <= card < high for card in cards)

    if own.hand and (lowest := DECK[own.hand[0]]).pips < least[own.seat]:
        raise missed_turn(own.seat, lowest, least[own.seat])
    needed = 0
    for seat in _neediest_first(own.seat, least):
        needed += held[seat]
        if needed > sum(card >= BELOW[least[seat]] for card in unseen):
            raise missed_turn(seat, None, least[seat])
    if (movers := _movers(face_up)) and not any(map(can_play, movers)):
        who = "nobody can" if face_up.player is None else f"player {face_up.player} cannot"
        raise CardsError(f"{who} have a card to play at a count of {face_up.count}")


def _neediest_first(own_seat: int, least: list[int]) -> list[int]:
    """The other seats, beginning with the one whose goes rule out the most cards."""
    seats = sorted(range(len(least)), key=least.__getitem__, reverse=True)
    seats.remove(own_seat)
    return seats


def _movers(face_up: FaceUp) -> Sequence[int]:
    """The seats of which at least one is known to hold a card that fits."""
    if face_up.player is not None:
        return (face_up.player,)
    # If the game was won in the play and the count has not restarted, someone could have gone on.
    return range(face_up.rules.players) if face_up.count else ()


def guess_steps(
    face_up: FaceUp, own: OwnCards, steps: Sequence[Card | Lay], rng: Random
) -> list[Card | Lay]:
    """The steps that led to a view, with this deal's hidden cards replaced by a guess."""
    guess = guess_face_down(face_up, own, rng, "random")
    # The cards dealt to each seat, whether held, thrown or played. The last item is the crib's.
    dealt = [
        list(unpacked(hand + thrown))
        for hand, thrown in zip((*guess.hands, b""), guess.thrown, strict=True)
    ]
    for seat, card in face_up.played:
        dealt[seat].append(card)
    receivers = face_up.dealing_order()[: sum(map(len, dealt))]
    throws = [
        Lay(unpacked(guess.thrown[seat]))
        for seat in FROM_LEFT[face_up.rules.players][face_up.dealer]
        if guess.thrown[seat]
    ]

    # The steps end with this deal's cards, its throws, its cut and its play, as far as it has got.
    cut_at = len(steps) - len(face_up.played) - (face_up.starter is not None)
    throws_at = cut_at - len(throws)
    retold = list(steps)
    retold[throws_at:cut_at] = throws
    for at, seat in enumerate(receivers, throws_at - len(receivers)):
        if seat != own.seat:
            retold[at] = dealt[seat].pop(pick(rng, len(dealt[seat])))
    return retold
