"""Whose turn it is in the play, when the count restarts, and what the goes give away.

`_turn_order` is the rule. `next_turn` applies it to hands that are known, and `least_pips` reads
it backward, to learn about hidden hands from the cards that were played.
"""

from collections.abc import Sequence
from typing import TypeAlias

from cribscore._cards.card import Card
from cribscore._errors import CardsError
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._move import BYTE, FITS
from cribscore.classic._rules import FROM_LEFT

Plays: TypeAlias = tuple[tuple[int, Card], ...]  # each card played in a deal, after its seat
NextToPlay: TypeAlias = tuple[int, int]  # a seat, and the count that it would play on


def _turn_order(players: int, last: int, count: int) -> tuple[NextToPlay, ...]:
    """The turns on offer once the seat `last` has made the count. The first that can be taken is.

    Say that seat 0 of two has made 25. Seat 1 may play on 25, or else seat 0. If neither can, the
    count restarts: seat 1 may lead, or else seat 0. Before the first lead, `last` is the dealer.
    """
    seats = FROM_LEFT[players][last]
    going_on = [(seat, count) for seat in seats if 0 < count < LIMIT]
    restarting = [(seat, 0) for seat in seats]
    return (*going_on, *restarting)


_TURN_ORDERS = {
    players: [
        [_turn_order(players, last, count) for count in range(LIMIT + 1)] for last in range(players)
    ]
    for players in FROM_LEFT
}


def next_turn(hands: Sequence[bytes], last: int, count: int) -> tuple[int | None, int]:
    """Who plays after the seat `last` has made the count, and on what count: 0 if it restarts.

    `hands` are packed. Once they are all empty, the seat is None.
    """
    for turn in _TURN_ORDERS[len(hands)][last][count]:
        seat, offered = turn
        hand = hands[seat]
        if hand and hand[0] < FITS[offered]:
            return turn
    return None, 0


def last_pile(players: int, played: Plays) -> tuple[Card, ...]:
    """The pile that the last card went on, with that card."""
    pile: list[Card] = []
    count = 0
    for seat, card in played:
        # The next card to be played settles whether the count restarted, whoever held it.
        _, count = next_turn([BYTE[card.index]] * players, seat, count)
        if count == 0:
            pile = []
        pile.append(card)
        count += card.pips
    return tuple(pile)


def least_pips(players: int, dealer: int, played: Plays, mover: int | None, now: int) -> list[int]:
    """By seat, the fewest pips that a card still held can have.

    A seat that was passed over at 24 holds nothing under 8. The figure is 1 for a seat that was
    never passed over, and means nothing for a seat with no cards.

    Args:
        players: How many play.
        dealer: The seat that dealt.
        played: The play so far.
        mover: The seat that is to play a card, if any is.
        now: The count as it stands, which is 0 if it has restarted since the last card.

    Raises:
        CardsError: If a seat played a card that it should have played before.
    """
    orders = _TURN_ORDERS[players]
    least = [1] * players
    last, count = dealer, 0
    for player, card in played:
        for seat, offered in orders[last][count]:
            if seat == player and offered + card.pips <= LIMIT:
                break
            if least[seat] + offered <= LIMIT:
                least[seat] = LIMIT + 1 - offered
        if card.pips < least[player]:
            raise missed_turn(player, card, least[player])
        last, count = player, offered + card.pips
    for seat, offered in orders[last][count]:
        if offered == now and (mover is None or seat == mover):
            break
        if least[seat] + offered <= LIMIT:
            least[seat] = LIMIT + 1 - offered
    return least


def missed_turn(seat: int, card: Card | None, least: int) -> CardsError:
    """The error for a seat that was passed over, though it held this card or some other."""
    return CardsError(
        f"player {seat} was passed over at a count of {LIMIT + 1 - least}, "
        f"but {'must have held a card that fits' if card is None else f'could have played {card}'}",
        cure="play goes to the left, and a player who can play must",
    )
