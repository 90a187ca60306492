"""What lines will score on average, if each is filled at random from the unseen cards."""

from functools import cache
from math import perm

from cribscore._cards.card import DECK, Card
from cribscore._scoring.kernel import short_cut
from cribscore._scoring.pool import Pool
from cribscore._scoring.rules import Rules
from cribscore.boardless._counting import PLAIN_LINE, without
from cribscore.boardless._rules import SIDE
from cribscore.boardless._square import all_lines, cards_in


@short_cut("line_sums")
def line_sums(lines: tuple[bytes, ...], unseen: bytes, starter: Card, rules: Rules) -> list[int]:
    """Each line's mean points times `orders(unseen)`, without the starter jack.

    That makes them whole numbers, so that means which are equal compare as equal. Lines and
    `unseen` are the bytes of their cards' indexes.
    """
    pool, sums = Pool(cards_in(unseen)), {}
    for line in set(lines):
        cards = cards_in(line)
        if starter in cards:
            total, ways = pool.hand_sum(without(cards, starter), starter, False, False, rules)
        else:
            total, ways = pool.cards_sum(cards, SIDE, PLAIN_LINE)
        sums[line] = total * orders(unseen) // ways
    return [sums[line] for line in lines]


@short_cut("side_sums")
def side_sums(cells: bytes, unseen: bytes, starter: Card, rules: Rules) -> list[int]:
    """`line_sums`, added up for the square's five rows and for its five columns."""
    sums = []
    for side in all_lines(cells):
        five = sorted(side, key=len)[-SIDE:]  # all those with cards, and then enough empty ones
        sums.append(sum(line_sums(tuple(five), unseen, starter, rules)))
    return sums


def orders(unseen: bytes) -> int:
    """In how many orders five of the cards can be drawn. The ways to fill any line divide it."""
    return perm(len(unseen), SIDE)


@cache  # bounded: two seats under 8 rules
def mean_before_starter(dealer: bool, rules: Rules) -> float:
    """A player's mean total on an empty table: one hand with a starter, and four plain lines."""
    deck = Pool(DECK)
    hands, hand_ways = deck.hand_sum((), None, False, dealer, rules)
    lines, line_ways = deck.cards_sum((), SIDE, PLAIN_LINE)
    return (hands * line_ways + (SIDE - 1) * lines * hand_ways) / (hand_ways * line_ways)
