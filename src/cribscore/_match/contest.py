"""Arranging a match, a round robin or self-play: who enters, and adding up their deals."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from itertools import combinations, islice
from typing import Any, Self

from cribscore._base.checks import check_int, check_type
from cribscore._errors import CribError, plural, wrong_type
from cribscore._game.game import Game
from cribscore._match.deals import Deals, Entrant, Match, Scheduler
from cribscore._match.sprt import Evidence, Sprt, Verdict
from cribscore._match.tally import MatchResult, Tally, told_apart
from cribscore._variants import sides

MOST_DEALS = 10**12
_MOST_BOTS = 500


class Contest:
    """Matches on the same deals. Whenever it stops, `results` has all that was finished."""

    def __init__(
        self, deals: Deals, tables: list[tuple[Entrant, ...]], until: Sprt | None = None
    ) -> None:
        self.seats = deals.first.num_players
        self.labels = list(dict.fromkeys(each.label for table in tables for each in table))
        self.deals_done, self.deals_in_all = 0, deals.count * len(tables)
        self.evidence = None if until is None else Evidence.begin(until)
        self._deals = deals
        self._matches = [Match(entrants, deals.seed, rotations=self.seats) for entrants in tables]
        self._tallies = [Tally.empty(self.seats)] * len(tables)
        self._scheduler: Scheduler | None = None

    @classmethod
    def match(
        cls, start: object, bots: object, deals: int, seed: int, until: Sprt | None = None
    ) -> Self:
        """One match, with a bot for each seat."""
        dealt = Deals(start, check_int("deals", deals, 1, MOST_DEALS), seed)
        seats = dealt.first.num_players
        entrants = _one_for_each_seat(_read_bots(bots, seats), seats)
        if until is not None:
            check_type("until", until, Sprt)
            if seats != 2:
                raise CribError(f"a sequential test is for a game of 2 seats, not {seats}")
        return cls(dealt, [entrants], until)

    @classmethod
    def round_robin(cls, start: object, bots: object, deals: int, seed: int) -> Self:
        """A match for each pair of bots."""
        dealt = Deals(start, check_int("deals", deals, 1, MOST_DEALS), seed)
        if (seats := dealt.first.num_players) != 2:
            raise CribError(f"a round robin is for a game of 2 seats, not {seats}")
        named = _read_bots(bots, _MOST_BOTS)
        if not 2 <= len(named) <= _MOST_BOTS:
            given = "more" if len(named) > _MOST_BOTS else len(named)
            raise CribError(f"a round robin needs from 2 to {_MOST_BOTS} bots, not {given}")
        entrants = [each._replace(name=each.label) for each in _entrants(named)]
        return cls(dealt, list(combinations(entrants, 2)))

    @property
    def verdict(self) -> Verdict | None:
        """What the sequential test has found, if there is one."""
        return None if self.evidence is None else self.evidence.verdict

    def play(
        self,
        executor: Executor | None,
        progress: Callable[[int, int], object] | None,
        on_game: Callable[[Game[Any]], object] | None,
    ) -> None:
        """Play every deal, or until a verdict.

        If this raises, the executor may hold work that `cancel` takes back.
        """
        self._scheduler = Scheduler(executor, keep_games=on_game is not None)
        matches = zip(self._matches, self._deals.repeated(len(self._matches)), strict=True)
        for place, tally, games in self._scheduler.play(matches):
            self._add(place, tally)
            if on_game is not None:
                for game in games:
                    on_game(game)
            if progress is not None:
                progress(self.deals_done * self.seats, self.deals_in_all * self.seats)
            if self.verdict is not None:
                self.cancel()
                break

    def cancel(self) -> None:
        """Take back the tasks that have not begun."""
        if self._scheduler is not None:
            self._scheduler.cancel()

    def results(self) -> list[MatchResult]:
        """The figures of each match that has begun."""
        count = len(set(sides(self._deals.first)))
        return [
            tally.result(tuple(each.name for each in match.entrants), count, self.verdict)
            for match, tally in zip(self._matches, self._tallies, strict=True)
            if tally.deals
        ]

    def _add(self, place: int, deal: Tally) -> None:
        tally, evidence = self._tallies[place].plus(deal), self.evidence
        if evidence is not None:
            evidence = evidence.after(deal.wins[0] / self.seats)
        # The work is done first, so that Ctrl-C finds these three in step.
        self._tallies[place] = tally
        self.evidence = evidence
        self.deals_done += 1


def arrange_self_play(
    start: object, bots: object, games: int, seed: int, executor: Executor | None
) -> Iterator[Game[Any]]:
    """Check the arguments now, and play the games when they are asked for."""
    scheduler = Scheduler(executor, keep_games=True)
    dealt = Deals(start, check_int("games", games, 1, MOST_DEALS), seed)
    seats = dealt.first.num_players
    named = _read_bots([bots] if callable(bots) else bots, seats)
    entrants = _one_for_each_seat(named * seats if len(named) == 1 else named, seats)
    match = Match(entrants, dealt.seed, rotations=1)

    def play() -> Iterator[Game[Any]]:
        try:
            for outcome in scheduler.play([(match, iter(dealt))]):
                yield from outcome.games
        finally:
            scheduler.cancel()

    return play()


def _read_bots(bots: Any, most: int) -> list[tuple[str, Any]]:
    """The names and bots of a list or a mapping.

    It stops one past `most`, so that an endless iterable fails fast.
    """
    if isinstance(bots, Mapping):
        named = list(islice(bots.items(), most + 1))
    elif isinstance(bots, Iterable):
        named = [(_own_name(bot), bot) for bot in islice(bots, most + 1)]
    else:
        raise wrong_type("bots", "a list or a dict of functions (state, rng) -> move", bots)
    for name, bot in named:
        check_type("a bot's name", name, str)
        if not callable(bot):
            raise wrong_type("a bot", "a function (state, rng) -> move", bot)
    return named


def _entrants(named: list[tuple[str, Any]]) -> tuple[Entrant, ...]:
    labels = told_apart([name for name, _ in named])
    return tuple(
        Entrant(bot, name, label) for (name, bot), label in zip(named, labels, strict=True)
    )


def _one_for_each_seat(named: list[tuple[str, Any]], seats: int) -> tuple[Entrant, ...]:
    if len(named) != seats:
        given = "more" if len(named) > seats else len(named)
        raise CribError(
            f"the game has {plural(seats, 'seat')}, so it needs as many bots, not {given}"
        )
    return _entrants(named)


def _own_name(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))
