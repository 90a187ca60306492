"""The rotations of a match: where each game begins, and the seed of its cards."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import tee
from random import Random
from typing import Any, NamedTuple

from cribscore._base.chance import SEEDS
from cribscore._base.checks import check_int
from cribscore._game.dealer import Starts
from cribscore._protocol.state import GameState


class Luck(NamedTuple):
    """All the luck of one game."""

    start: GameState[Any]
    seed: int


class Rotation(NamedTuple):
    """The games in which each bot has each seat once. If they are paired, all have equal cards."""

    number: int
    games: tuple[Luck, ...]


class Rotations:
    """The rotations of a seed. Starts are chosen in this process, so a lambda can do it."""

    def __init__(self, start: object, count: int, seed: int) -> None:
        self.count, self.seed = count, check_int("seed", seed, 0, SEEDS - 1)
        self._starts = Starts(start)
        self.first = self._starts.choose(Random(seed_of("start", self.seed, 0)))

    def paired(self, games: int, matches: int) -> list[Iterator[Rotation]]:
        """The same rotations for each of some matches. The games of each have the same cards."""

        def rotations() -> Iterator[Rotation]:
            for number in range(self.count):
                yield Rotation(number, (self._luck(number),) * games)

        if self._starts.varies and matches > 1:  # a function is called once for them all
            return list(tee(rotations(), matches))
        return [rotations() for _ in range(matches)]

    def unpaired(self, games: int, matches: int) -> list[Iterator[Rotation]]:
        """The same, but no two games have the same cards, even in different matches."""

        def rotations(match: int) -> Iterator[Rotation]:
            for number in range(self.count):
                first = (number * matches + match) * games
                yield Rotation(number, tuple(map(self._luck, range(first, first + games))))

        return [rotations(match) for match in range(matches)]

    def _luck(self, number: int) -> Luck:
        start = self.first
        if number and self._starts.varies:
            start = self._starts.choose(Random(seed_of("start", self.seed, number)))
        return Luck(start, seed_of("deal", self.seed, number))


def seed_of(*parts: object) -> int:
    """A hash, so that neighbouring matches share no cards and a bot's numbers tell it nothing."""
    return int.from_bytes(sha256(" ".join(map(str, parts)).encode()).digest()) % SEEDS
