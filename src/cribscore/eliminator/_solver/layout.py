"""Every position that a layout can reach in its round, and what each take from it scores.

The cards never move, so a position is just the four rows' lengths, held as one number. Its level
is the number of turns left.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from operator import getitem, itemgetter
from typing import TypeAlias

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules, hand_flush, knobs_points, starter_jack_points
from cribscore._scoring.totals import score_hand
from cribscore.eliminator._move import SPLITS
from cribscore.eliminator._rows import Rows, turns_left
from cribscore.eliminator._rules import MOST_IN_A_TURN, ROW_LENGTH, TURNS

_BASE = ROW_LENGTH + 1
SLOTS = _BASE**3  # positions to a level, which is a number of turns left
POSITIONS = (TURNS + 1) * SLOTS
STARTERS = len(DECK) - HAND_SIZE  # in turn 13


# A position, a picker, and the points of each take from the position. Given any list by position,
# the picker returns the items for the positions that those takes lead to. So a pass over all takes
# runs inside `map` and `max` instead of in Python.
Node: TypeAlias = tuple[int, Callable[[list[int]], Sequence[int]], bytes]


def position_of(lengths: Sequence[int]) -> int:
    """The level and the first three lengths, as the digits of a number in base 14.

    Rows of 3, 2, 2 and 1 cards have two turns left, so their digits are 2, 3, 2, 2. The take
    (1, 1, 2, 0) has the digits 1, 1, 1, 2, and subtracting those gives the position after it.
    """
    a, b, c, d = lengths
    return (a + b + c + d) // HAND_SIZE * SLOTS + (a * _BASE + b) * _BASE + c


def rows_at(rows: Rows, position: int) -> Rows:
    """What is left of a layout's rows in a position."""
    some = [position // _BASE**place % _BASE for place in (2, 1, 0)]
    lengths = *some, position // SLOTS * HAND_SIZE - sum(some)
    return tuple([row[:length] for row, length in zip(rows, lengths, strict=True)])


def last_points(rows: Rows, position: int, rules: Rules) -> list[int]:
    """What turn 13 scores with each starter, from a position at level 1."""
    hand = [card for row in rows_at(rows, position) for card in row]
    return [score_hand(hand, card, dealer=True, rules=rules) for card in DECK if card not in hand]


class Layout:
    """The positions of one round. `levels[n]` has a `Node` for each with n turns left.

    The starter stays in its row, so it changes nothing but the points, and a take is listed once,
    with its best starter. Turn 13's starter is drawn, so it is listed with its worst, and
    `last_sums` has its points summed over all 48.
    """

    def __init__(self, rows: Rows, rules: Rules) -> None:
        self.levels: list[list[Node]] = [[] for _ in range(turns_left(rows) + 1)]
        self.last_sums: dict[int, int] = {}
        spreads, offers = _Spreads(rules), [0] * POSITIONS
        ends = [[_row_end(row[:n]) for n in range(len(row) + 1)] for row in rows]
        for lengths in _lengths(rows):
            at = position_of(lengths)
            level = at // SLOTS
            # a[2] is the code of the last two cards of the first row, and so on.
            (a, offer_a), (b, offer_b), (c, offer_c), (d, offer_d) = map(getitem, ends, lengths)
            offers[at] = offer_a | offer_b | offer_c | offer_d
            splits, steps = _splits(*map(_DEPTH.__getitem__, lengths))
            nexts = _picker([at - step for step in steps])
            if level == 1:
                drawn = last_points(rows, at, rules)
                points, self.last_sums[at] = [min(drawn)], sum(drawn)
            else:
                points = [
                    (spreads[a[i] + b[j] + c[k] + d[m] & _SCORES] & offer).bit_length() // _LANE
                    for (i, j, k, m), offer in zip(splits, nexts(offers), strict=True)
                ]
            self.levels[level].append((at, nexts, bytes(points)))


def _lengths(rows: Rows) -> Iterator[tuple[int, ...]]:
    """The row lengths at which a player can be to move, each after all that it leads to."""
    for some in product(*(range(len(row) + 1) for row in rows[:-1])):
        for last in range(-sum(some) % HAND_SIZE, len(rows[-1]) + 1, HAND_SIZE):
            if last or any(some):
                yield *some, last


_DEPTH = [min(length, HAND_SIZE) for length in range(ROW_LENGTH + 1)]


@cache  # bounded: 625 entries
def _splits(*depths: int) -> tuple[list[tuple[int, ...]], list[int]]:
    """The splits that fit, and how far each lowers the position."""
    fits = [split for split in SPLITS if all(map(int.__le__, split, depths))]
    return fits, list(map(position_of, fits))


def _picker(places: list[int]) -> Callable[[list[int]], Sequence[int]]:
    if len(places) == 1:  # itemgetter would give the bare item
        return itemgetter(slice(places[0], places[0] + 1))
    return itemgetter(*places)


# A round has 250,000 takes, so finding the best starter must cost next to nothing. A hand's
# "spread" has a lane of bits for each total, and in it a bit for each starter that gives that
# total. An "offer" has a card's bit in every lane. The top bit of their AND is in the best lane.
# For 5C 5D 5H JS, the bit of 5S is in lane 29, so an offer with 5S leaves its top bit there.
_LANE = len(DECK) + 1
_EVERY_LANE = sum(1 << _LANE * total for total in range(MOST_IN_A_TURN + 1))

# A hand's code is the sum of its cards' codes. From the top down, it holds the key of the ranks,
# three bits for each suit that count its cards, and one bit for each jack.
_SUIT_BITS = 3
_JACKS = len(Suit)
_RANKS_AT = _JACKS + _SUIT_BITS * len(Suit)
# Of a suit's count only the bit for four can score. Without the others, hands share their spreads.
_SCORES = ((1 << 30 + _RANKS_AT) - 1) - sum(0b11 << _JACKS + _SUIT_BITS * n for n in range(4))


def _code(card: Card) -> int:
    rank, suit = divmod(card.index, len(Suit))
    one_of_suit = 1 << _JACKS + _SUIT_BITS * suit
    jack = (card.rank is Rank.JACK) << suit
    key: int = RANK_KEYS[rank]
    return (key << _RANKS_AT) + one_of_suit + jack


def _row_end(row: tuple[Card, ...]) -> tuple[list[int], int]:
    """The codes of a row's last 0 to 4 cards, and the offer of its uncovered card."""
    codes = [sum(map(_code, row[::-1][:count])) for count in range(HAND_SIZE + 1)]
    return codes, _EVERY_LANE << row[-1].index if row else 0


@cache  # bounded: four cards have 1,820 keys
def _rank_spread(key: int) -> int:
    spread = 0
    for place, starter in enumerate(RANK_KEYS):
        if key != HAND_SIZE * starter:
            spread |= 0b1111 << _LANE * small_points(key + starter) + len(Suit) * place
    return spread


def suit_bonus(jacks: int, flush: Suit | None, starter: Card, rules: Rules) -> int:
    """The points beyond ranks, from a bit for each jack held and the hand's one suit, if any."""
    points = starter_jack_points(starter.rank, False, True, rules)
    points += knobs_points(rules) if jacks >> starter.suit.value & 1 else 0
    if flush is not None:
        points += hand_flush(HAND_SIZE, starter.suit is flush, False, rules)
    return points


@cache  # bounded: 80 patterns for each of the 8 rule settings
def _suit_bonuses(suits: int, rules: Rules) -> list[tuple[int, int]]:
    """Offers of the starters that add points for this part of a code, and how far they shift."""
    counts = {suits >> _JACKS + _SUIT_BITS * suit.value & 0b111: suit for suit in Suit}
    bonuses: dict[int, int] = {}
    for card in DECK:
        points = suit_bonus(suits, counts.get(HAND_SIZE), card, rules)
        bonuses[points] = bonuses.get(points, 0) | _EVERY_LANE << card.index
    return [(offer, _LANE * points) for points, offer in bonuses.items()]


class _Spreads(dict[int, int]):
    """Spreads by hand code, made on demand."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, code: int) -> int:
        ranks, spread = _rank_spread(code >> _RANKS_AT), 0
        for offer, shift in _suit_bonuses(code & (1 << _RANKS_AT) - 1, self._rules):
            spread |= (ranks & offer) << shift
        self[code] = spread
        return spread
