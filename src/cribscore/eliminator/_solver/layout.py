"""Every position that a layout can reach in its round, and what each take from it scores."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from operator import getitem, itemgetter
from typing import TypeAlias

from cribscore._cards.card import DECK, RANK_KEYS, Card, Rank, Suit
from cribscore._cards.hand import HAND_SIZE
from cribscore._scoring.ranks import small_points
from cribscore._scoring.rules import Rules, hand_flush, knobs_points, starter_jack_points
from cribscore.eliminator._rows import Rows, turns_left
from cribscore.eliminator._rules import MOST_IN_A_TURN, ROW_LENGTH
from cribscore.eliminator._solver.positions import POSITIONS, SLOTS, last_points, position_of
from cribscore.eliminator._take import SPLITS

# A position; a picker, from any list by position, of where its takes lead; and their points.
# With a picker, a pass over all takes runs in `map` and `max` instead of in Python.
Node: TypeAlias = tuple[int, Callable[[list[int]], Sequence[int]], bytes]


class Layout:
    """`levels[n]` has the positions with n turns left.

    The starter stays in its row, so it changes nothing but the points, and a take is listed once,
    with its best starter. Turn 13 has its worst, and the sum over all in `last_sums`.
    """

    def __init__(self, rows: Rows, rules: Rules) -> None:
        self.levels: list[list[Node]] = [[] for _ in range(turns_left(rows) + 1)]
        self.last_sums: dict[int, int] = {}
        spreads, offers = _Spreads(rules), [0] * POSITIONS
        ends = [[_row_end(row[:n]) for n in range(len(row) + 1)] for row in rows]
        for lengths in _lengths(rows):
            at = position_of(lengths)
            level = at // SLOTS
            (a, p), (b, q), (c, r), (d, s) = map(getitem, ends, lengths)
            offers[at] = p | q | r | s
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
_LANE = len(DECK) + 1
_EVERY_LANE = sum(1 << _LANE * total for total in range(MOST_IN_A_TURN + 1))

# A hand is known by a sum of card codes: the rank key, then a count a suit, then a bit a jack.
_SUIT_BITS = 3
_JACKS = len(Suit)
_RANKS_AT = _JACKS + _SUIT_BITS * len(Suit)
# Of a suit's count only the bit for four can score. Without the others, hands share their spreads.
_SCORES = ((1 << 30 + _RANKS_AT) - 1) - sum(0b11 << _JACKS + _SUIT_BITS * n for n in range(4))


def _code(card: Card) -> int:
    suit = card.suit.value
    jack = (card.rank is Rank.JACK) << suit
    return (card._rank_key << _RANKS_AT) + (1 << _JACKS + _SUIT_BITS * suit) + jack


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
