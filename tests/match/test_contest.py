"""Matches that stop early, starts that vary, margins' intervals, and self-play."""

import gc
import pickle
import tracemalloc
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, count, islice
from math import comb, inf
from random import Random
from statistics import fmean, stdev
from threading import Timer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import CribError
from cribscore._match import scheduler
from cribscore._match.tally import Effort, Finish, Tally
from cribscore.arena import BotError, Sprt, round_robin, run_match, self_play
from cribscore.boardless import BoardlessState
from cribscore.bots import greedy_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorState
from tests.playing import played
from tests.test_arena import BOARDLESS, Toss, crashes

TEST = Sprt(0.5, 0.6)


@dataclass(frozen=True)
class Numbered(Toss):
    number: int = 0


def numbered():
    numbers = count()
    return lambda rng: Numbered(number=next(numbers))


def mostly_wins(state, rng):
    return int(rng.random() > 0.8)


def near_the_end(rng):
    return ClassicState.start(scores=(rng.randrange(100, 121), rng.randrange(100, 121)))


class AtOnce(Executor):
    """Plays each task as it is submitted, and so runs as far ahead as it is allowed."""

    def submit(self, call, *args):
        task = Future()
        try:
            task.set_result(call(*args))
        except BotError as error:
            task.set_exception(pickle.loads(pickle.dumps(error)))
        return task


@pytest.fixture
def large_tasks(monkeypatch):
    monkeypatch.setattr(scheduler.Scheduler, "_task_size", lambda *_: 50)


def test_a_match_stops_at_its_verdict_on_any_executor(large_tasks):
    bots, games, calls = [mostly_wins, random_bot], [], []
    result = run_match(Toss(), bots, deals=10**6, until=TEST)
    deals = result.games // 2
    assert (result.verdict, str(result).splitlines()[-1]) == ("high", "verdict: high")
    assert replace(result, verdict=None) == run_match(Toss(), bots, deals=deals)
    assert run_match(Toss(), bots, deals=deals - 1, until=TEST).verdict is None
    assert run_match(Toss(), bots, deals=deals, until=TEST) == result
    assert run_match(Toss(), bots[::-1], deals=10**6, until=TEST).verdict == "low"
    with ProcessPoolExecutor(2) as pool:
        hooks = {"on_game": games.append, "progress": lambda *call: calls.append(call)}
        shared = run_match(Toss(), bots, deals=500, until=TEST, executor=pool, **hooks)
    assert (shared, shared.margin_intervals) == (result, result.margin_intervals)
    assert (len(games), calls[-1]) == (result.games, (result.games, 1000))


@pytest.mark.parametrize("culprit", ["bot", "start"])
@pytest.mark.parametrize("executor", [None, AtOnce()])
def test_an_error_counts_only_if_it_comes_before_the_verdict(large_tasks, executor, culprit):
    def match(failing):
        def check(who, state):
            if who == culprit and state.number == failing:
                raise CribError("failed")
            return state

        starts = numbered()
        bots = [lambda state, _: check("bot", state) and 0, lambda *_: 1]
        options = {"deals": 100, "until": TEST, "executor": executor}
        return run_match(lambda rng: check("start", starts(rng)), bots, **options)

    result = match(failing=None)
    assert match(failing=result.games // 2) == result
    with pytest.raises(CribError, match="failed") as caught:
        match(failing=result.games // 2 - 1)
    assert "_reports" not in vars(caught.value)


def test_a_bot_against_itself_is_no_improvement():
    def same(state, rng):
        return 0

    result = run_match(Toss(), [same, same], deals=1000, until=Sprt(0.5, 0.52))
    assert (result.verdict, result.games, result.win_rates) == ("low", 208, (0.5, 0.5))


def test_a_test_needs_two_bots():
    start = ClassicState.start(ClassicRules(players=4))
    with pytest.raises(CribError, match="2 seats, not 4"):
        run_match(start, [random_bot] * 4, deals=1, until=TEST)
    with pytest.raises(TypeError, match="until must be a Sprt"):
        run_match(BOARDLESS, [random_bot] * 2, deals=1, until=(0.5, 0.6))


def test_a_margins_interval_is_that_of_the_deals():
    games, bots = [], {"a": greedy_bot, "b": random_bot}
    result = run_match(near_the_end, bots, deals=100, on_game=games.append)
    leads = [game.state.scores[0] - game.state.scores[1] for game in games]
    by_deal = [(first - second) / 2 for first, second in zip(leads[::2], leads[1::2], strict=True)]
    (low, high), mirrored = result.margin_intervals
    assert (low + high) / 2 == pytest.approx(fmean(by_deal))
    assert 1 < (high - low) / 2 / (1.984 * stdev(by_deal) / 10) < 1.1
    assert mirrored == (-high, -low)
    tournament = round_robin(near_the_end, bots, deals=100)
    assert tournament.result("b", "a").margin_intervals == (mirrored, (low, high))


@pytest.mark.parametrize("deals", [1, 3, 10, 30])
@pytest.mark.parametrize(("won", "lost"), [(0.4, 0.1), (0.06, 0.02), (0.9, 0.01)])
def test_margins_intervals_cover_the_true_margin(deals, won, lost):
    """Exactly, over every way that the deals can go, if each game is won by 10 points."""
    ahead, behind = Finish([10, 0], [0], False, sides=2), Finish([0, 10], [1], False, sides=2)
    kinds = [
        Tally.of_rotation(games, Effort.none(2), all_games=2)
        for games in ([ahead, ahead], [behind, behind], [ahead, behind])
    ]
    runs = [[None, *accumulate([kind] * deals, Tally.plus)] for kind in kinds]
    covered = 0
    for wins in range(deals + 1):
        for losses in range(deals - wins + 1):
            splits = deals - wins - losses
            tally = reduce(
                Tally.plus, filter(None, [runs[0][wins], runs[1][losses], runs[2][splits]])
            )
            low, high = tally.result(("a", "b"), True, None).margin_intervals[0]
            assert -inf < low < high < inf
            ways = comb(deals, wins) * comb(deals - wins, losses)
            chance = ways * won**wins * lost**losses * (1 - won - lost) ** splits
            covered += chance * (low <= 10 * (won - lost) <= high)
    assert covered >= 0.94


def test_a_start_function_is_called_once_for_each_deal():
    def starts_in(arrange, bots, **options):
        chosen, games = [], []

        def start(rng):
            chosen.append(near_the_end(rng))
            return chosen[-1]

        arrange(start, bots, deals=3, on_game=games.append, **options)
        return chosen, [game.start for game in games]

    chosen, begun = starts_in(run_match, [random_bot] * 2)
    assert len(set(chosen)) == len(chosen) == 3
    assert begun[::2] == begun[1::2] == chosen
    assert starts_in(round_robin, [random_bot] * 3) == (chosen, begun * 3)
    assert starts_in(run_match, [random_bot] * 2, seed=1)[0] != chosen
    assert [game.start for game in self_play(near_the_end, random_bot, games=3, seed=0)] == chosen
    with ProcessPoolExecutor(1) as pool:
        assert starts_in(run_match, [random_bot] * 2, executor=pool) == (chosen, begun)


def test_a_start_function_changes_no_deal():
    bots = [random_bot] * 2
    chosen = run_match(lambda rng: rng.choice([BOARDLESS] * 9), bots, deals=2)
    assert chosen == run_match(BOARDLESS, bots, deals=2)


@pytest.mark.parametrize(
    ("second", "error", "message"),
    [
        (None, TypeError, "what start returns must be a game state"),
        (ClassicState, TypeError, "what start returns must be a game state"),
        (BOARDLESS, CribError, "ClassicState with 2 seats and then BoardlessState"),
        (ClassicState.start(ClassicRules(players=3)), CribError, "ClassicState with 3 seats"),
        (played(near_the_end(Random(1))).state, CribError, "finished game"),
    ],
)
def test_each_start_is_checked(second, error, message):
    starts = iter([near_the_end(Random(1)), second])
    with pytest.raises(error, match=message):
        run_match(lambda _: next(starts), [random_bot] * 2, deals=2)


def test_self_play_gives_each_game_its_own_deal_on_any_executor():
    bots = {"dice": random_bot, "grabber": greedy_bot}
    games = list(self_play(BOARDLESS, bots, games=5, seed=2))
    assert len({game.seed for game in games}) == 5
    assert all(game.state.is_over for game in games)
    assert [game.tags for game in games] == [{"player 0": "dice", "player 1": "grabber"}] * 5
    for pool in (ProcessPoolExecutor, ThreadPoolExecutor):
        with pool(2) as executor:
            shared = self_play(BOARDLESS, bots, games=5, seed=2, executor=executor)
            assert [game.to_json() for game in shared] == [game.to_json() for game in games]


def test_self_play_with_no_seed_never_repeats_a_game():
    seeds = [game.seed for _ in range(2) for game in self_play(Toss(), random_bot, games=3)]
    assert len(set(seeds)) == 6


def test_self_play_seats_one_bot_everywhere():
    start = ClassicState.start(ClassicRules(players=3, target=20))
    forms = random_bot, [random_bot], [random_bot] * 3
    assert len({next(self_play(start, bots, games=1, seed=0)).to_json() for bots in forms}) == 1
    with pytest.raises(CribError, match="3 seats, so it needs as many bots, not 2"):
        self_play(start, [random_bot] * 2, games=1)


def test_self_play_is_lazy():
    games = self_play(BOARDLESS, crashes, games=10**12)
    with pytest.raises(BotError):
        next(games)
    asked = []
    games = self_play(Toss(), lambda *_: asked.append(1) or 0, games=10**12)
    assert (len(list(islice(games, 3))), len(asked)) == (3, 3)


def test_no_wait_for_a_worker_is_long_since_windows_cannot_interrupt_one():
    waits = []

    class Slow(Future):
        def result(self, timeout=None):
            if not self.done():
                waits.append(timeout)
                if len(waits) < 3:
                    raise TimeoutError
                self.set_result(self.work())
            return super().result()

    class Lazy(Executor):
        def submit(self, call, *args):
            task = Slow()
            task.work = lambda: call(*args)
            return task

    result = run_match(Toss(), [random_bot] * 2, deals=1, executor=Lazy())
    assert result == run_match(Toss(), [random_bot] * 2, deals=1)
    assert [wait is not None and wait < 1 for wait in waits] == [True] * 3


def test_a_tasks_own_timeout_is_not_taken_for_a_slow_worker():
    class TimedOut(Executor):
        def submit(self, *_):
            task = Future()
            Timer(0.01, task.set_exception, [TimeoutError("the cluster is gone")]).start()
            return task

    with pytest.raises(TimeoutError, match="the cluster is gone"):
        run_match(Toss(), [random_bot] * 2, deals=1, executor=TimedOut())


def test_closing_self_play_cancels_what_waits():
    tasks = []

    class Stalled(AtOnce):
        def submit(self, *call):
            tasks.append(Future() if tasks else super().submit(*call))
            return tasks[-1]

    games = self_play(Toss(), random_bot, games=10**12, executor=Stalled())
    assert next(games).state.is_over
    games.close()
    assert 1 < len(tasks) <= 256
    assert all(task.cancelled() for task in tasks[1:])


@pytest.mark.slow
@pytest.mark.parametrize("executor", [None, AtOnce()])
def test_self_plays_memory_does_not_grow_with_the_games(monkeypatch, executor):
    monkeypatch.setattr(scheduler, "_MOST_TASKS", 4)  # so that a few games fill the queue
    games = self_play(numbered(), random_bot, games=10**12, executor=executor)

    def held_after(more):
        assert sum(1 for _ in islice(games, more)) == more
        gc.collect()  # which also empties Python's own store of spare tuples
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(200), held_after(2000)
    finally:
        tracemalloc.stop()
    assert late < early + 10_000


JUNK = st.sampled_from(
    [None, True, -1, 0, 1, 2, 0.5, 0.6, float("nan"), 10**400, "2", b"", [], {}, object(), TEST,
     Sprt, EliminatorState, EliminatorState.start, BoardlessState.start, Toss(), Toss(0), numbered,
     lambda rng: Toss(), lambda rng: None, random_bot, [random_bot], [random_bot] * 2, [None] * 2]
)  # fmt: skip


@given(st.dictionaries(st.sampled_from(["start", "bots", "count", "seed", "until"]), JUNK))
def test_junk_gives_only_our_errors(junk):
    good = {"start": Toss(), "bots": [random_bot] * 2, "count": 2, "seed": 0, "until": TEST}
    start, bots, number, seed, until = (good | junk).values()
    for call in (
        lambda: run_match(start, bots, deals=number, seed=seed, until=until).games / 2,
        lambda: round_robin(start, bots, deals=number, seed=seed).matches[0].games / 2,
        lambda: len(list(self_play(start, bots, games=number, seed=seed))),
    ):
        try:
            deals = call()
        except (CribError, TypeError):
            continue
        assert deals == number
