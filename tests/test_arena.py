import gc
import json
import os
import pickle
import random
import tracemalloc
from collections import Counter
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from dataclasses import dataclass, replace
from itertools import combinations, repeat
from statistics import fmean

import pytest

from cribscore import CribError, Game, RecordError
from cribscore._match.result import told_apart
from cribscore.arena import BotError, round_robin, run_match, self_play
from cribscore.boardless import BoardlessState, Cell
from cribscore.bots import greedy_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.playing import played

BOARDLESS = BoardlessState.start()
MATCH = {"start": EliminatorState.start(EliminatorRules(players=3, target=10)), "deals": 300}
BOTS = [random_bot, greedy_bot, random_bot]


@dataclass(frozen=True)
class Toss:
    """A game of someone else's: seat 0 names the winner."""

    winner: int | None = None
    num_players, cards_due = 2, 0
    is_over = property(lambda self: self.winner is not None)
    player = property(lambda self: None if self.is_over else 0)
    scores = property(lambda self: (int(self.winner == 0), int(self.winner == 1)))
    drawable = draw = sample = lambda self: ()

    def legal_moves(self):
        return (0, 1)

    def play(self, move):
        return replace(self, winner=move)


def crashes(state, rng):
    return 1 / 0 if len(state.grid) > 5 else state.legal_moves()[0]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_rotation_is_played_from_every_seat_and_added_up(players):
    log = []

    def spy(number):
        def bot(state, rng):
            move = rng.choice(state.legal_moves())
            log.append((number, state, state.play(move)))
            return move

        return bot

    start = EliminatorState.start(EliminatorRules(players=players, target=8))
    result = run_match(start, map(spy, range(players)), deals=5)
    openers = [(bot, state.rows) for bot, state, _ in log if state.turns == 0]
    assert len(set(openers)) == result.games == 5 * players
    assert len({rows for _, rows in openers}) == 5
    ends = [(bot, end) for bot, _, end in log if end.is_over]
    assert result.wins == tuple(sum(bot == each for bot, _ in ends) for each in range(players))
    assert result.win_rates == tuple(wins / result.games for wins in result.wins)
    assert result.mean_turns == len(log) / result.games
    for each in range(players):
        own = fmean(end.scores[(end.winner + each - bot) % players] for bot, end in ends)
        rest = fmean(sum(end.scores) for _, end in ends) - own
        assert result.mean_margins[each] == pytest.approx(own - rest / max(players - 1, 1))


def test_what_bots_draw_from_their_generators_changes_no_card():
    def hungry(state, rng):
        rng.getrandbits(1000)
        return greedy_bot(state, rng)

    before = random.getstate()
    one, other = (run_match(BOARDLESS, [b, random_bot], deals=3) for b in (hungry, greedy_bot))
    assert (
        replace(one, names=other.names) == other != run_match(BOARDLESS, BOTS[1:], deals=3, seed=1)
    )
    assert random.getstate() == before


def test_intervals_stay_honest_at_a_clean_sweep():
    result = run_match(Toss(), [lambda *_: 0, lambda *_: 1], deals=20)
    assert result.win_rates == (1.0, 0.0)
    (low, high), (none, some) = result.win_intervals
    assert (high, none) == (1.0, 0.0)
    assert 0.78 < low < 0.025 ** (1 / 20)  # the exact bound for 20 rotations out of 20
    assert some == pytest.approx(1 - low)


@pytest.mark.parametrize("chance", [0.5, 0.97])
def test_intervals_cover_the_true_rate(chance):
    bots = [lambda _, rng: int(rng.random() > chance), lambda _, rng: int(rng.random() < chance)]
    spans = [run_match(Toss(), bots, deals=30, seed=seed).win_intervals[0] for seed in range(200)]
    assert fmean(low <= chance <= high for low, high in spans) >= 0.92
    assert fmean(high - low for low, high in spans) < 0.28


@pytest.mark.parametrize("pool", [ProcessPoolExecutor, ThreadPoolExecutor])
def test_a_pool_gives_the_same_result(pool):
    calls = []
    with pool(2) as executor:
        result = run_match(
            bots=BOTS, executor=executor, progress=lambda *a: calls.append(a), **MATCH
        )
    assert result == run_match(bots=BOTS, **MATCH) == pickle.loads(pickle.dumps(result))
    assert calls == sorted(set(calls))
    assert calls[-1] == (900, 900)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    short = MATCH | {"bots": BOTS, "deals": 20}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        for _ in range(3):  # a stopped match must leave nothing behind for the next
            with pytest.raises(ZeroDivisionError):
                run_match(**short, executor=client.get_executor(), progress=lambda *_: 1 / 0)
        assert run_match(**short, executor=client.get_executor()) == run_match(**short)
        result = run_match(bots=BOTS, executor=client.get_executor(), **MATCH)
        with pytest.raises(BotError) as caught:
            run_match(BOARDLESS, [crashes, random_bot], deals=2, executor=client.get_executor())
    assert result == run_match(bots=BOTS, **MATCH)
    assert Game.from_json(caught.value.record).state.player == 0


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    def peak(deals):
        tracemalloc.start()
        run_match(Toss(), [random_bot] * 2, deals=deals, on_game=repr)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # CPython keeps up to 2,000 spare tuples of each size, and a full collection drops them. So make
    # them first, and allow no collection, or they would count as growth.
    gc.disable()
    try:
        peak(3000)
        assert peak(3000) < peak(30) + 20_000
    finally:
        gc.enable()


def test_few_tasks_wait_at_once_and_a_failure_cancels_them():
    tasks = []

    class Stalled(Executor):
        def submit(self, *_):
            tasks.append(Future())
            if len(tasks) == 1:
                tasks[0].set_exception(OSError("lost"))
            return tasks[-1]

    with pytest.raises(OSError, match="lost"):
        run_match(BOARDLESS, [random_bot] * 2, deals=10**9, executor=Stalled())
    assert 1 < len(tasks) <= 256
    assert all(task.cancelled() for task in tasks[1:])


def dies_at_61(state, rng):
    return os._exit(1) if state.rules.target == 61 else random_bot(state, rng)


@pytest.mark.parametrize("play", [run_match, round_robin])
def test_a_worker_that_dies_leaves_the_finished_rotations(play):
    def starts():
        targets = iter([10, 10, 10, 61, 10])
        return lambda rng: ClassicState.start(ClassicRules(target=next(targets)))

    bots = [dies_at_61, random_bot]
    with ProcessPoolExecutor(1) as pool, pytest.raises(BrokenExecutor) as caught:
        play(starts(), bots, deals=5, executor=pool)
    assert caught.value.result == play(starts(), bots, deals=3)


class Breaking(Executor):
    """It finishes three tasks, and then refuses more, as a pool does that has lost a worker."""

    tasks = 0

    def submit(self, work, *args):
        self.tasks += 1
        if self.tasks > 3:
            raise BrokenExecutor
        done = Future()
        done.set_result(work(*args))
        return done


def test_what_a_pool_finished_before_it_refused_a_task_is_collected():
    bots, games = [greedy_bot, random_bot], []
    with pytest.raises(BrokenExecutor) as caught:
        run_match(BOARDLESS, bots, deals=10, executor=Breaking())
    assert caught.value.result == run_match(BOARDLESS, bots, deals=3)
    with pytest.raises(BrokenExecutor):
        games.extend(self_play(BOARDLESS, bots, games=10, executor=Breaking()))
    assert len(games) == 3


def stopped_by(error, games):
    """The error, after it has been raised in a match that has played this many games."""

    def progress(done, total):
        if done == games:
            raise error

    with pytest.raises(type(error)) as caught:
        run_match(BOARDLESS, [random_bot] * 2, deals=10, progress=progress)
    return caught.value


@pytest.mark.parametrize("kind", [KeyboardInterrupt, OSError])
def test_any_other_stop_leaves_them_too(kind):
    assert stopped_by(kind(), games=4).result == run_match(BOARDLESS, [random_bot] * 2, deals=2)


def test_an_error_keeps_a_result_of_its_own():
    error = ValueError()
    error.result = "mine"
    assert stopped_by(error, games=2).result == "mine"


def test_a_failure_names_the_bot_and_keeps_the_game():
    with ProcessPoolExecutor(1) as pool:
        for executor in (None, pool):
            with pytest.raises(
                BotError, match="crashes in seat 0 raised ZeroDivisionError"
            ) as caught:
                run_match(BOARDLESS, [crashes, random_bot], deals=3, executor=executor)
            with pytest.raises(ZeroDivisionError):
                crashes(Game.from_json(caught.value.record).state, None)


@pytest.mark.parametrize("move", [Cell(0, 0), None, "0,0", "here"])
def test_an_illegal_move_is_the_bots_fault(move):
    with pytest.raises(BotError, match="<lambda> in seat 1 played"):
        run_match(BOARDLESS, [random_bot, lambda *_: move], deals=1)


def test_other_games_have_no_record():
    with pytest.raises(BotError) as caught:
        run_match(Toss(), [crashes] * 2, deals=1)
    assert caught.value.record == ""
    with pytest.raises(RecordError, match="not Toss"):
        Game(Toss()).to_json()


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"bots": [random_bot]}, CribError), ({"deals": 0}, CribError), ({"seed": -1}, CribError),
        ({"start": played(BOARDLESS).state}, CribError), ({"bots": random_bot}, TypeError),
        ({"bots": ["random", "random"]}, TypeError), ({"start": None}, TypeError),
        ({"executor": 2}, TypeError), ({"progress": True}, TypeError),
        ({"on_game": []}, TypeError), ({"bots": {1: random_bot, 2: random_bot}}, TypeError),
    ],
)  # fmt: skip
def test_bad_arguments(change, error):
    with pytest.raises(error):
        run_match(**{"start": BOARDLESS, "bots": [random_bot] * 2, "deals": 1} | change)


def test_an_endless_iterable_of_bots_is_refused():
    for arrange in (run_match, round_robin):
        with pytest.raises(CribError, match="not more"):
            arrange(BOARDLESS, repeat(random_bot), deals=1)


def test_no_two_tasks_are_equal_calls():
    calls = []

    class Noting(ThreadPoolExecutor):
        def submit(self, *call):
            calls.append(pickle.dumps(call))
            return super().submit(*call)

    with Noting(1) as pool:
        for _ in range(2):
            run_match(Toss(), [random_bot] * 2, deals=3, executor=pool)
    assert len(set(calls)) == len(calls) == 6


def test_on_game_gets_each_game_in_order_on_any_executor():
    def games_on(executor):
        games = []
        bots = {"dice": random_bot, "grabber": greedy_bot}
        result = run_match(BOARDLESS, bots, deals=4, executor=executor, on_game=games.append)
        winners = Counter(game.tags[f"player {game.state.winner}"] for game in games)
        assert (result.names, result.wins) == (tuple(bots), (winners["dice"], winners["grabber"]))
        assert [game.tags["player 0"] for game in games] == ["dice", "grabber"] * 4
        assert [game.seed for game in games[::2]] == [game.seed for game in games[1::2]]
        return [game.to_json() for game in games]

    with ProcessPoolExecutor(2) as pool:
        assert games_on(pool) == games_on(None)


def test_bots_with_one_name_are_told_apart():
    games = []
    result = run_match(Toss(), [random_bot] * 2, deals=1, on_game=games.append)
    assert list(games[0].tags.values()) == ["random_bot", "random_bot#2"]
    assert "random_bot#2" in str(result)
    assert told_apart(["a", "a", "a#2", "a"]) == ["a", "a#3", "a#2", "a#4"]
    assert len(set(round_robin(Toss(), [random_bot] * 3, deals=1).names)) == 3


def test_a_round_robin_is_each_pairs_match():
    bots = {"dice": random_bot, "first": lambda s, _: s.legal_moves()[0], "grabber": greedy_bot}
    games, calls = [], []
    with ThreadPoolExecutor(2) as pool:
        options = {"on_game": games.append, "progress": lambda *a: calls.append(a)}
        tournament = round_robin(BOARDLESS, bots, deals=2, seed=3, executor=pool, **options)
    assert (len(games), calls[-1], tournament.names[0]) == (12, (12, 12), "grabber")
    for a, b in combinations(bots, 2):
        result = run_match(BOARDLESS, {a: bots[a], b: bots[b]}, deals=2, seed=3)
        assert tournament.result(a, b) == result
        turned = tournament.result(b, a)
        assert (turned.names, turned.wins) == ((b, a), result.wins[::-1])
        assert turned.win_intervals == result.win_intervals[::-1]
    winners = Counter(game.tags[f"player {game.state.winner}"] for game in games)
    assert tournament.win_rates == tuple(winners[name] / 8 for name in tournament.names)
    assert list(tournament.win_rates) == sorted(tournament.win_rates, reverse=True)
    assert json.loads(json.dumps(tournament.to_dict()))["matches"][0]["names"] == ["dice", "first"]
    assert hash(pickle.loads(pickle.dumps(tournament))) == hash(tournament)
    for names, cause in ((("dice", "Dice"), "no bot is named"), (("dice", "dice"), "did not meet")):
        with pytest.raises(CribError, match=cause):
            tournament.result(*names)


def test_a_round_robin_needs_two_seats_and_two_bots():
    for start, bots, cause in ((MATCH["start"], BOTS, "2 seats"), (BOARDLESS, BOTS[:1], "not 1")):
        with pytest.raises(CribError, match=cause):
            round_robin(start, bots, deals=1)


def test_partners_win_together():
    start = ClassicState.start(ClassicRules(players=4, target=31))
    result = run_match(start, [greedy_bot, random_bot] * 2, deals=2)
    assert (result.wins[:2], sum(result.wins)) == (result.wins[2:], 2 * result.games)
    assert result.mean_margins[0] == result.mean_margins[2] == -result.mean_margins[1] > 0
