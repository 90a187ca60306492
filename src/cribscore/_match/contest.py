"""Arranging a match, a round robin or self-play: who meets whom, and adding up their rotations."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from itertools import combinations
from math import inf
from numbers import Real
from sys import float_info
from typing import Any, NamedTuple, Self

from cribscore._base.checks import check_flag, check_int, check_type
from cribscore._errors import CribError, plural, quoted, wrong_type
from cribscore._game.game import Game
from cribscore._match.entrants import BotSource, Entrant, entrants_of, read_bots
from cribscore._match.referee import Match, Played
from cribscore._match.result import MatchResult
from cribscore._match.rotations import Rotations
from cribscore._match.scheduler import Scheduler
from cribscore._match.sprt import Evidence, Sprt, Verdict
from cribscore._match.tally import Tally

MOST_ROTATIONS = 10**12
_MOST_BOTS = 500


class Terms(NamedTuple):
    """The arguments of the same names, as a caller gave them to `run_match` or `round_robin`."""

    deals: int
    seed: int
    paired: bool | None
    on_error: str
    move_time: float | None

    def rotations_from(self, start: object) -> Rotations:
        return Rotations(start, check_int("deals", self.deals, 1, MOST_ROTATIONS), self.seed)


class Contest:
    """One match or many. Whenever it stops, `results` has all that was finished."""

    def __init__(
        self,
        rotations: Rotations,
        tables: list[tuple[Entrant, ...]],
        terms: Terms,
        until: Sprt | None = None,
    ) -> None:
        entrants = {each.label: each for table in tables for each in table}
        self.seats, self.labels = rotations.first.num_players, list(entrants)
        self.rotations_done, self.rotations_in_all = 0, rotations.count * len(tables)
        self.evidence = None if until is None else Evidence.begin(until)
        if terms.paired is None:
            self._paired = not any(each.source.may_remember for each in entrants.values())
        else:
            self._paired = check_flag("paired", terms.paired)
        forfeit, move_time = _is_forfeit(terms.on_error), check_time("move_time", terms.move_time)
        self._matches = [Match(table, rotations.seed, forfeit, move_time) for table in tables]
        arrange = rotations.paired if self._paired else rotations.unpaired
        self._rotations = arrange(games=len(tables[0]), matches=len(tables))
        self._tallies: dict[int, Tally] = {}
        self._scheduler: Scheduler | None = None

    @classmethod
    def match(cls, start: object, bots: object, terms: Terms, until: Sprt | None = None) -> Self:
        """One match, with a bot for each seat. A game for one takes any number."""
        rotations = terms.rotations_from(start)
        if (seats := rotations.first.num_players) == 1:
            entrants = _any_number("a game for one", bots, least=1)
        else:
            entrants = _one_for_each_seat(read_bots(bots, seats), seats)
        if until is not None:
            check_type("until", until, Sprt)
            if seats > 2:
                raise CribError(f"a sequential test is for a game of 1 or 2 seats, not {seats}")
            if len(entrants) != 2:
                raise CribError(f"a sequential test is for 2 bots, not {len(entrants)}")
        return cls(rotations, [entrants], terms, until)

    @classmethod
    def round_robin(cls, start: object, bots: object, terms: Terms) -> Self:
        """A match for each pair of bots."""
        rotations = terms.rotations_from(start)
        if (seats := rotations.first.num_players) > 2:
            raise CribError(f"a round robin is for a game of 1 or 2 seats, not {seats}")
        entrants = _any_number("a round robin", bots, least=2)
        renamed = [each._replace(name=each.label) for each in entrants]
        return cls(rotations, list(combinations(renamed, 2)), terms)

    @property
    def verdict(self) -> Verdict | None:
        """What the sequential test has found, if there is one."""
        return None if self.evidence is None else self.evidence.verdict

    def play(
        self,
        executor: Executor | None,
        progress: Callable[[int, int], object] | None,
        on_game: Callable[[Played], object] | None,
    ) -> None:
        """Play every rotation, or until a verdict.

        If this raises, the executor may hold work that `cancel` takes back.
        """
        self._scheduler = Scheduler(executor, keep_games=on_game is not None)
        matches = zip(self._matches, self._rotations, strict=True)
        for place, tally, games in self._scheduler.play(matches):
            self._add(place, tally)
            if on_game is not None:
                for game in games:
                    on_game(game)
            if progress is not None:
                progress(self.rotations_done * self.seats, self.rotations_in_all * self.seats)
            if self.verdict is not None:
                self.cancel()
                break

    def cancel(self) -> None:
        """Take back the tasks that have not begun."""
        if self._scheduler is not None:
            self._scheduler.cancel()

    def results(self) -> list[MatchResult]:
        """The figures of each match that has finished a rotation."""
        names = [tuple(each.name for each in match.entrants) for match in self._matches]
        return [
            tally.result(names[place], self._paired, self.verdict)
            for place, tally in self._tallies.items()
        ]

    def _add(self, place: int, rotation: Tally) -> None:
        tally = self._tallies[place].plus(rotation) if place in self._tallies else rotation
        evidence = self.evidence
        if evidence is not None:
            evidence = evidence.after(rotation.credits[0] / rotation.games)
        # The work is done first, so that Ctrl-C finds these three in step.
        self._tallies[place] = tally
        self.evidence = evidence
        self.rotations_done += 1


def arrange_self_play(
    start: object, bots: object, games: int, seed: int, executor: Executor | None
) -> Iterator[Game[Any]]:
    """Check the arguments now, and play the games when they are asked for."""
    scheduler = Scheduler(executor, keep_games=True)
    rotations = Rotations(start, check_int("games", games, 1, MOST_ROTATIONS), seed)
    seats = rotations.first.num_players
    named = read_bots([bots] if callable(bots) else bots, seats)
    match = Match(
        _one_for_each_seat(named * seats if len(named) == 1 else named, seats), rotations.seed
    )
    (one_game_each,) = rotations.unpaired(games=1, matches=1)

    def play() -> Iterator[Game[Any]]:
        try:
            for outcome in scheduler.play([(match, one_game_each)]):
                yield from (played.game for played in outcome.games)
        finally:
            scheduler.cancel()

    return play()


def check_time(name: str, seconds: Any) -> float:
    """Accept a limit in seconds, or None for none."""
    if seconds is None:
        return inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise wrong_type(name, "a number of seconds", seconds)
    limit: Any = seconds
    if not limit > 0:  # as NaN is not
        raise CribError(f"{name} must be more than 0 seconds, not {quoted(seconds)}")
    return float(min(limit, float_info.max))


def _is_forfeit(on_error: object) -> bool:
    if check_type("on_error", on_error, str) not in ("raise", "forfeit"):
        raise CribError(f"on_error must be 'raise' or 'forfeit', not {quoted(on_error)}")
    return on_error == "forfeit"


def _any_number(contest: str, bots: object, least: int) -> tuple[Entrant, ...]:
    named = read_bots(bots, _MOST_BOTS)
    if not least <= len(named) <= _MOST_BOTS:
        given = "more" if len(named) > _MOST_BOTS else len(named)
        raise CribError(f"{contest} needs from {least} to {_MOST_BOTS} bots, not {given}")
    return entrants_of(named)


def _one_for_each_seat(named: list[tuple[str, BotSource]], seats: int) -> tuple[Entrant, ...]:
    if len(named) != seats:
        given = "more" if len(named) > seats else len(named)
        raise CribError(
            f"the game has {plural(seats, 'seat')}, so it needs as many bots, not {given}"
        )
    return entrants_of(named)
