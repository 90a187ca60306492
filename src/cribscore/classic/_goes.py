"""What the goes have shown: a seat that is passed over holds no card that fits."""

from cribscore._cards.card import Card
from cribscore._errors import CardsError
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._rules import FROM_LEFT
from cribscore.classic._table import PLAY, Table


def least_pips(table: Table) -> list[int]:
    """By seat, the fewest pips that a card still held can have: 1 until the seat is passed over.

    The figure means nothing for a seat with no cards. Besides this, the seat to move is known to
    hold a card that fits.

    Raises:
        CardsError: If a seat played a card that it should have played before.
    """
    players, last, count = table._rules.players, table._dealer, 0
    least, from_left = [1] * players, FROM_LEFT[players]

    def pass_over(until: int | None) -> None:
        for seat in from_left[last]:
            if seat == until:
                return
            least[seat] = max(least[seat], LIMIT + 1 - count)

    for seat, card in table._played:
        if count + card.pips > LIMIT:
            pass_over(None)
            count = 0
        if seat != from_left[last][0]:
            pass_over(seat)
        if card.pips < least[seat]:
            raise missed_turn(seat, card, least[seat])
        last, count = seat, count + card.pips
    if count != table._count:
        pass_over(None)
        count = 0
    if table._phase == PLAY:
        pass_over(table._player)
    return least


def missed_turn(seat: int, card: Card | None, least: int) -> CardsError:
    """The error for a seat that was passed over, though it held this card or some other."""
    return CardsError(
        f"player {seat} was passed over at a count of {LIMIT + 1 - least}, "
        f"but {'must have held a card that fits' if card is None else f'could have played {card}'}",
        cure="play goes to the left, and a player who can play must",
    )
