"""How a game turns its moves and positions into numbers.

An observation has hundreds of numbers, and nearly all are zeros that stand for cards. So a game
packs what a seat knows into a short record of bytes, and its `FeatureLayout` says where each goes.
`FeatureLayout.expand` turns one record into numbers, and `expander.py` turns many at once with
NumPy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import Any, NamedTuple

from cribscore._cards.card import DECK, Rank, Suit

# In a record, a card is the byte of its index, and the next byte up means no card.
NO_CARDS = bytes([len(DECK)]) * len(DECK)

_RANKS = len(Rank)
_PLACE = _RANKS + len(Suit)


class Places(NamedTuple):
    """17 numbers for each place: 1 for the rank and 1 for the suit of its card, if it has one."""

    length: int


class Subset(NamedTuple):
    """52 numbers: 1 for each of up to `length` cards, by index."""

    length: int


class Numbers(NamedTuple):
    """Numbers that go into the observation as they are."""

    length: int


class FeatureLayout:
    """The parts of a game's observation, in order.

    `pack` makes a record. It takes the bytes of each `Places` and `Subset` in order, and after
    those all the numbers. It cuts each run of bytes to the length of its part, so where cards may
    be missing, add `NO_CARDS` to them.

    >>> layout = FeatureLayout(Numbers(1), Places(1))
    >>> two_of_clubs = bytes([4])
    >>> numbers = layout.expand(layout.pack(two_of_clubs, 0.5))
    >>> len(numbers), {at: number for at, number in enumerate(numbers) if number}
    (18, {0: 0.5, 2: 1.0, 14: 1.0})
    """

    def __init__(self, *parts: Places | Subset | Numbers) -> None:
        self.size = 0  # of the observation
        self.numbers_at: list[int] = []  # where each number of the record goes
        self._cards_at: list[tuple[int, bool]] = []  # where each card goes, and if to a place
        for part in parts:
            if isinstance(part, Numbers):
                self.numbers_at += range(self.size, self.size + part.length)
                self.size += part.length
            elif isinstance(part, Subset):
                self._cards_at += [(self.size, False)] * part.length
                self.size += len(DECK)
            else:
                for _ in range(part.length):
                    self._cards_at.append((self.size, True))
                    self.size += _PLACE
        cards = "".join(f"{part.length}s" for part in parts if not isinstance(part, Numbers))
        self._numbers = Struct(f"{len(self.numbers_at)}d")
        record = Struct(cards + self._numbers.format)
        self.pack = record.pack
        self.record_size = record.size
        self.numbers_start = record.size - self._numbers.size

    @cached_property
    def ones(self) -> list[list[tuple[int, ...]]]:
        """Which numbers a card makes 1: by its byte's place in the record, and then its index."""
        in_subset = [(card.index,) for card in DECK]
        in_place = [(card.rank.value - 1, _RANKS + card.suit.value) for card in DECK]
        return [
            [tuple([start + at for at in ones]) for ones in (in_place if is_place else in_subset)]
            for start, is_place in self._cards_at
        ]

    def expand(self, record: bytes) -> tuple[float, ...]:
        """The observation that a record stands for."""
        observation = [0.0] * self.size
        for ones, index in zip(self.ones, record, strict=False):
            if index < len(DECK):
                for at in ones[index]:
                    observation[at] = 1.0
        numbers = self._numbers.unpack_from(record, self.numbers_start)
        for at, number in zip(self.numbers_at, numbers, strict=True):
            observation[at] = number
        return tuple(observation)


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """A game's moves, positions and results as numbers. An action is the number of a move."""

    actions: int
    move_to_action: Callable[[Any], int]
    action_to_move: Callable[[Any, int], Any]  # in a state or a view
    mask: Callable[[Any], bytes | bytearray]  # for each action, 1 if it is in `legal_moves`, or 0
    layout: FeatureLayout
    record: Callable[[Any, int], bytes]  # what a seat knows, from a state or that seat's view
    solo_reward: Callable[[Any], float] = lambda state: 1.0
    longest: Callable[[Any], tuple[int, int]]  # from the rules: the most moves, and cards drawn
