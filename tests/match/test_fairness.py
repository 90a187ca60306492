"""Bots with memories, draws, games for one, and bots that fail."""

import json
import pickle
import time
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from math import nan
from statistics import fmean

import pytest

from cribscore import CribError, Game
from cribscore.arena import BotError, MatchResult, Sprt, round_robin, run_match, self_play
from cribscore.bots import greedy_bot, level_bot, planner_bot, random_bot
from cribscore.classic import ClassicRules, ClassicState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.match.test_contest import AtOnce, near_the_end
from tests.test_arena import BOARDLESS, Toss, crashes

ALONE = EliminatorState.start(EliminatorRules(players=1, target=40))


@dataclass(frozen=True)
class Bids:
    """Each seat names a number, which is its score. The highest wins, and equals draw."""

    num_players: int = 2
    bids: tuple = ()
    cards_due = 0
    is_over = property(lambda self: len(self.bids) == self.num_players)
    player = property(lambda self: None if self.is_over else len(self.bids))
    scores = property(lambda self: self.bids + (0,) * (self.num_players - len(self.bids)))
    drawable = draw = sample = lambda self: ()

    @property
    def winner(self):
        is_won = self.is_over and self.bids.count(max(self.bids)) == 1
        return self.bids.index(max(self.bids)) if is_won else None

    def legal_moves(self):
        return tuple(range(10))

    def play(self, move):
        return replace(self, bids=(*self.bids, range(10).index(move)))  # a plain ValueError


def bids(*numbers):
    return lambda state, rng: rng.choice(numbers)


def fails(state, rng):
    raise OSError("no model")


class Seer:
    """Counts the cards that it could have foretold from an earlier game with the same starter."""

    def __init__(self):
        self.seen, self.foretold = {}, 0

    def __call__(self, state, rng):
        cards = set(state.grid.values())
        self.foretold += any(len(cards) > 6 and cards < old for old in self.seen.values())
        self.seen[len(self.seen)] = cards
        return state.legal_moves()[0]


def plain(state, rng, memory=None):
    return state.legal_moves()[0]


@pytest.mark.parametrize("arrange", [run_match, round_robin])
def test_a_bot_with_a_memory_never_meets_the_same_cards(arrange):
    others = [random_bot] if arrange is run_match else [random_bot, plain]
    for paired in None, True:
        seer, games = Seer(), []
        result = arrange(BOARDLESS, [seer, *others], deals=3, paired=paired, on_game=games.append)
        assert result.paired is (seer.foretold > 0) is bool(paired)
        assert len({game.seed for game in games}) == (3 if paired else len(games))
        assert ("every game had its own cards" in str(result)) is not result.paired
        assert [game.tags["player 0"] for game in games[:4]] == ["Seer", "random_bot"] * 2


@pytest.mark.parametrize(
    ("bot", "paired"),
    [
        (plain, True), (Seer, True), (level_bot(1), True), (partial(plain, memory=2), True),
        (Seer(), False), (Seer().__call__, False), (partial(plain, memory={}), False),
        (partial(Seer()), False),
    ],
)  # fmt: skip
def test_which_bots_are_paired(bot, paired):
    assert run_match(BOARDLESS, [random_bot, bot], deals=1).paired is paired
    assert run_match(BOARDLESS, [random_bot, bot], deals=1, paired=not paired).paired is not paired


def test_unpaired_games_have_starts_of_their_own_on_any_executor():
    def games_on(executor):
        games, bots = [], [random_bot] * 3
        options = {"paired": False, "on_game": games.append, "executor": executor}
        round_robin(lambda rng: near_the_end(rng).sample(rng), bots, deals=2, **options)
        assert len({game.start for game in games}) == len(games) == 12
        return [game.to_json() for game in games]

    assert games_on(None) == games_on(AtOnce())


def test_a_class_gives_each_seat_of_each_game_a_new_instance():
    made = []

    class Noted(Seer):
        def __init__(self):
            super().__init__()
            made.append(self)

    assert run_match(BOARDLESS, [Noted, Noted], deals=2).names == ("Noted", "Noted")
    next(self_play(BOARDLESS, Noted, games=1))
    assert [(len(bot.seen), bot.foretold) for bot in made] == [(12, 0)] * 10
    with ProcessPoolExecutor(1) as pool:
        shared = run_match(BOARDLESS, [Seer, random_bot], deals=2, executor=pool)
    assert shared.wins == run_match(BOARDLESS, [plain, random_bot], deals=2).wins


def test_a_class_that_is_no_bot_is_refused_and_one_that_cannot_be_made_is_blamed():
    class Needy(Seer):
        def __init__(self, model):
            pass

    with pytest.raises(TypeError, match=r"a bot must be a function .* or a class"):
        run_match(BOARDLESS, [random_bot, Toss], deals=1)
    with pytest.raises(BotError, match=r"Needy in seat 1 raised TypeError.*'model'"):
        run_match(BOARDLESS, [random_bot, Needy], deals=1)


def test_a_draw_is_half_a_win():
    games, bots = [], {"a": bids(1, 2, 2), "b": bids(1, 2)}
    result = run_match(Bids(), bots, deals=100, on_game=games.append)
    assert result.draws == sum(game.state.winner is None for game in games) > 50
    assert sum(result.wins) + result.draws == result.games
    assert result.win_rates == tuple((wins + result.draws / 2) / 200 for wins in result.wins)
    (low, high), mirrored = result.win_intervals
    assert 0.5 < low < result.win_rates[0] < high
    assert mirrored == pytest.approx((1 - high, 1 - low))
    tournament = round_robin(Bids(), bots, deals=100)
    assert (tournament.win_rates, tournament.draws) == (result.win_rates, result.draws)
    for each in result, tournament:
        assert f"{result.draws} draws, each counted as half a win" in str(each)


@pytest.mark.parametrize("paired", [True, False])
def test_a_better_bot_is_proved_so_although_it_wins_under_half_its_games(paired):
    bots = [bids(0, 1, 2, 2), bids(0, 1, 1, 2)]  # the first wins 7 games in 16, and loses 4
    test = Sprt(0.5, 0.52)
    for seed in range(5):
        result = run_match(Bids(), bots, deals=5000, until=test, seed=seed, paired=paired)
        assert result.verdict == "high"


def test_a_result_that_was_pickled_without_draws_or_forfeits_gets_them():
    result = run_match(Bids(), [bids(1, 2)] * 2, deals=5)
    old = object.__new__(MatchResult)
    vars(old).update(list(vars(result).items())[:9])
    opened = pickle.loads(pickle.dumps(old))
    assert (opened, opened.seconds_per_move, result.draws > 0) == (result, (), True)


def test_eliminator_for_one_goes_to_the_fewest_turns():
    games, bots = [], [planner_bot, greedy_bot, random_bot]
    result = run_match(ALONE, bots, deals=12, on_game=games.append)
    deals = [games[at : at + 3] for at in range(0, 36, 3)]
    assert [len({game.seed for game in deal}) for deal in deals] == [1] * 12
    assert [game.tags["player 0"] for game in deals[0]] == list(result.names)
    turns = [[game.state.turns for game in deal] for deal in deals]
    bests = [[bot for bot in range(3) if each[bot] == min(each)] for each in turns]
    assert result.wins == tuple(bests.count([bot]) for bot in range(3))
    assert (result.games, result.draws) == (12, sum(len(best) > 1 for best in bests))
    assert result.draws > 0 < result.wins[0]
    for bot in range(3):
        credits = [(bot in best) / min(len(best), 2) for best in bests]
        assert result.win_rates[bot] == pytest.approx(fmean(credits))
        saved = [(sum(each) - each[bot]) / 2 - each[bot] for each in turns]
        assert result.mean_margins[bot] == pytest.approx(fmean(saved))
    assert result.mean_turns == pytest.approx(fmean(map(fmean, turns)))
    assert result == run_match(ALONE, bots, deals=12, executor=AtOnce())


def test_your_own_game_for_one_goes_to_the_highest_score():
    bots = {"low": bids(3), "high": bids(7), "same": bids(7)}
    result = run_match(Bids(1), bots, deals=4)
    assert (result.wins, result.draws, result.win_rates) == ((0, 0, 0), 4, (0, 0.5, 0.5))
    assert result.mean_margins == (-4, 2, 2)
    assert round_robin(Bids(1), bots, deals=4).win_rates == (0.75, 0.75, 0)
    test = Sprt(0.5, 0.6)
    assert run_match(Bids(1), [bids(7), bids(3)], deals=99, until=test).verdict == "high"


def test_a_bot_that_plays_alone_is_given_no_rate():
    printed = str(run_match(ALONE, [random_bot], deals=3))
    assert printed.startswith("random_bot alone: 3 games, ")
    assert "%" not in printed
    with pytest.raises(CribError, match="a game for one needs from 1 to 500 bots, not 0"):
        run_match(ALONE, [], deals=1)


@pytest.mark.parametrize("executor", [None, AtOnce()])
def test_an_error_keeps_the_result_so_far(executor):
    def tires_after(games):
        calls = count()
        return lambda state, rng: 0 if next(calls) < games else None

    with pytest.raises(BotError, match="played None") as caught:
        run_match(Bids(), {"a": bids(1), "b": tires_after(7)}, deals=9, executor=executor)
    kept = pickle.loads(pickle.dumps(caught.value)).result
    assert kept == run_match(Bids(), {"a": bids(1), "b": bids(0)}, deals=3)

    bots = {"a": bids(1), "b": bids(2), "c": tires_after(13)}
    with pytest.raises(BotError) as caught:
        round_robin(Bids(), bots, deals=5, executor=executor)
    assert [match.games for match in caught.value.result.matches] == [10, 10, 2]
    assert caught.value.result.names == ("b", "a", "c")
    with pytest.raises(BotError) as caught:
        run_match(Bids(), [fails, fails], deals=1, executor=executor)
    assert caught.value.result is None


def test_a_fault_in_a_game_is_not_the_bots():
    class Broken(Bids):
        def play(self, move):
            raise KeyError(move)

    with pytest.raises(KeyError):
        run_match(Broken(), [bids(1)] * 2, deals=1, on_error="forfeit")


@pytest.mark.parametrize("faulty", [crashes, lambda *_: "0,0"])
@pytest.mark.parametrize("executor", [None, AtOnce()])
def test_a_forfeit_loses_one_game_and_the_match_goes_on(faulty, executor):
    games, bots = [], {"sound": random_bot, "faulty": faulty}
    options = {"deals": 3, "on_error": "forfeit", "executor": executor}
    result = run_match(BOARDLESS, bots, on_game=games.append, **options)
    assert (result.wins, result.forfeits, result.draws) == ((6, 0), (0, 6), 0)
    assert str(result).endswith("faulty forfeited 6 games")
    for game in games:
        assert game.tags["forfeit"].startswith(f"the bot faulty in seat {game.state.player} ")
        assert Game.from_json(game.to_json()).tags == game.tags
    tournament = round_robin(BOARDLESS, bots | {"third": plain}, **options)
    assert (tournament.names[-1], tournament.forfeits) == ("faulty", (0, 0, 12))
    assert tournament.result("faulty", "sound").forfeits == (6, 0)
    assert str(tournament).endswith("faulty forfeited 12 games")


def test_after_a_forfeit_the_game_goes_to_the_best_of_the_other_sides():
    forfeit = {"deals": 1, "on_error": "forfeit"}
    # The first game has bids of 2 and 1, the second none, and the third only the 1.
    result = run_match(Bids(3), [bids(2), bids(1), fails], **forfeit)
    assert (result.wins, result.draws, result.win_rates) == ((1, 1, 0), 1, (0.5, 0.5, 0))
    partners = ClassicState.start(ClassicRules(players=4))
    result = run_match(partners, [fails, *[random_bot] * 3], **forfeit)
    assert (result.wins, result.forfeits) == ((0, 4, 0, 4), (4, 0, 0, 0))


def test_alone_a_forfeit_is_no_quick_finish():
    forfeit = {"deals": 2, "on_error": "forfeit"}
    result = run_match(ALONE, [fails, random_bot, greedy_bot], **forfeit)
    assert (result.wins, result.forfeits) == ((0, 0, 2), (2, 0, 0))
    assert result.mean_margins[0] == result.mean_margins[1] < 0
    for bots in [fails], [fails, fails]:
        result = run_match(ALONE, bots, **forfeit)
        assert (set(result.win_rates), result.draws) == ({0}, 0)


@pytest.fixture
def clock(monkeypatch):
    """A clock that moves only when told to."""
    now = [0.0]
    monkeypatch.setattr("cribscore._match.bot_turns.perf_counter", lambda: now[0])

    def wait(seconds):
        now[0] += seconds

    return wait


def test_moves_are_timed_and_may_be_limited(clock):
    class Slow:
        def __init__(self):
            clock(60)

        def __call__(self, state, rng):
            clock(1 + 2 * state.player)
            return 9

    bots = [lambda *_: clock(0.5) or 0, Slow]
    result = run_match(Bids(), bots, deals=2, move_time=3)
    assert (result.seconds_per_move, result.wins) == ((0.5, 2), (0, 4))
    assert json.loads(json.dumps(result.to_dict()))["seconds_per_move"] == [0.5, 2]
    assert round_robin(Bids(), bots, deals=2).seconds_per_move == (2, 0.5)
    assert {result} == {replace(result, seconds_per_move=(1, 1))}
    result = run_match(Bids(), bots, deals=2, move_time=2.5, on_error="forfeit")
    assert (result.wins, result.forfeits) == ((2, 2), (0, 2))
    with pytest.raises(BotError, match=r"Slow in seat 1 took 3 s, and a move may take 2.5"):
        run_match(Bids(), bots, deals=2, move_time=2.5)


def test_the_clock_is_the_real_one():
    result = run_match(Bids(1), [lambda *_: time.sleep(0.02) or 0], deals=1)
    assert result.seconds_per_move[0] > 0.015


@pytest.mark.parametrize("in_a_worker", [False, True])
def test_ctrl_c_names_the_bot_and_is_no_forfeit(clock, in_a_worker):
    def stuck(state, rng):
        clock(75)
        raise KeyboardInterrupt

    class Waited(Future):
        def result(self):
            raise KeyboardInterrupt

    class BothInterrupted(AtOnce):
        def submit(self, call, *args):
            task = Waited()
            with pytest.raises(KeyboardInterrupt) as theirs:
                call(*args)
            task.set_exception(pickle.loads(pickle.dumps(theirs.value)))
            return task

    executor = BothInterrupted() if in_a_worker else None
    with pytest.raises(KeyboardInterrupt) as caught:
        run_match(Bids(), [bids(1), stuck], deals=1, on_error="forfeit", executor=executor)
    assert caught.value.__notes__ == ["the bot stuck had been choosing a move for 75.0 s"]


@pytest.mark.parametrize(
    ("option", "error", "message"),
    [
        ({"paired": "no"}, TypeError, "paired must be True or False"),
        ({"on_error": "skip"}, CribError, "'raise' or 'forfeit', not 'skip'"),
        ({"on_error": None}, TypeError, "on_error must be a str"),
        *[({"move_time": time}, CribError, "more than 0 seconds") for time in (0, -1, nan)],
        *[({"move_time": time}, TypeError, "a number of seconds") for time in ("1", True)],
    ],
)
def test_bad_options(option, error, message):
    for arrange in run_match, round_robin:
        with pytest.raises(error, match=message):
            arrange(Bids(), [bids(1)] * 2, deals=1, **option)
