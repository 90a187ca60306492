import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from cribscore import Game
from cribscore.arena import Sprt, run_match
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.bots import greedy_bot, level_bot, random_bot
from cribscore.classic import ClassicState
from tests.cli.console import PRESS_CTRL_C, run_apart
from tests.cli.terminal import terminal

BOTS = """
import os, time
print("loading")
choose = lambda state, rng: print("thinking") or state.legal_moves()[0]
fails = lambda state, rng: 1 / 0
dies = lambda state, rng: os._exit(3)
shells = lambda state, rng: os.system("echo noise") or state.legal_moves()[0]
number = 5
calls = iter(range(10**6))
tires = lambda state, rng: state.legal_moves()[0] if next(calls) < 50 else 1 / 0
dawdles = lambda state, rng: time.sleep(0.3) or state.legal_moves()[0]

def stuck(state, rng):
    print("pondering", flush=True)
    while True:
        time.sleep(0.05)  # a sleep sits on a signal that comes just before it starts

class Counter:
    moves = 0

    def __call__(self, state, rng):
        self.moves += 1
        return state.legal_moves()[0] if self.moves <= 12 else None

class Silent:
    pass

class Keeper:
    def choose(self, state, rng):
        return state.legal_moves()[0]

keeper = Keeper()
"""


@pytest.fixture(autouse=True)
def mybot(in_an_empty_folder):
    Path("mybot.py").write_text(BOTS)


def test_the_result_is_run_matchs(cli):
    start = BoardlessState.start(BoardlessRules(touching=True))
    result = run_match(start, [greedy_bot, random_bot], deals=4, seed=2)
    words = [
        "match",
        "boardless",
        "greedy_bot",
        "random_bot",
        "--deals",
        "4",
        "--seed",
        "2",
        "--touching",
    ]
    assert cli(*words) == (0, f"{result}\n", "")
    printed = json.loads(cli(*words, "--json", "--workers", 2)[1])
    times = printed["seconds_per_move"]
    assert json.dumps(printed) == json.dumps(asdict(replace(result, seconds_per_move=times)))
    assert [0 < each < 1 for each in times] == [True, True]


def test_levels_are_named_bots(cli):
    bots = {"level1": level_bot(1), "Level5": level_bot(5)}
    result = run_match(BoardlessState.start(), bots, deals=2)
    assert cli("match", "boardless", *bots, "--deals", 2, "--workers", 2) == (0, f"{result}\n", "")


@pytest.mark.parametrize("name", ["mybot:choose", "./mybot.py:choose"])
def test_a_bot_from_the_current_folder_cannot_spoil_the_json(cli, name):
    status, out, _ = cli("match", "eliminator", name, "random", "greedy", "--deals", 2, "--json")
    assert (status, json.loads(out)["games"], json.loads(out)["names"][0]) == (0, 6, name)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_names_the_bot_and_saves_the_game(cli, workers):
    Path("cribscore-bot-error.json").write_text("older")
    status, _, err = cli("match", "boardless", "mybot:fails", "random", "--workers", workers)
    assert status == 1
    assert "mybot:fails in seat 0 raised ZeroDivisionError" in err
    assert "saved in cribscore-bot-error-2.json" in err
    assert Game.from_json(Path("cribscore-bot-error-2.json").read_text()).state.player == 0
    assert Path("cribscore-bot-error.json").read_text() == "older"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("boardless random", "2 seats, not 1"),
        ("boardless random exprt", "'exprt' is not a bot"),
        ("boardless random level6", "level1 to level5"),
        ("boardless random nobot:choose", "No module named 'nobot'"),
        ("boardless random mybot:chose", "no attribute 'chose'"),
        ("boardless random mybot:number", "not a function"),
        ("boardless random mybot:dies --workers 2", "worker process died"),
        ("boardless random random --target 5", "--target has no meaning"),
        ("eliminator random --deals 0", "--deals must be"),
        ("boardless random random --lost-by random", "without --save"),
        ("boardless random random --save out --lost-by greedy", "use random or random#2"),
        ("boardless random random --save mybot.py", "needs a folder"),
        ("boardless random --round-robin", "from 2 to"),
        ("boardless random ../absent.py:choose", "No such file"),
        ("boardless random random --sprt 50 52", "--sprt: low must be between 0 and 1"),
        ("boardless random random --sprt .6 .5", "low must be less than high"),
        ("boardless random random --sprt .5 nan", "high must be between"),
        ("boardless random random --sprt .5 .6 --round-robin", "--sprt has no meaning"),
        ("classic random random random --sprt .5 .6", "2 seats, not 3"),
        ("boardless random random --scores 1 2", "--scores has no meaning in boardless, where"),
        ("classic random random --scores 1", "each of the 2 seats, not 1"),
        ("classic random random --scores 1 121", "from 0 to 120, not 121"),
        ("eliminator random random --scores -1 0", "from 0 to 120, not -1"),
        ("boardless random mybot:Silent", "or a class with __call__"),
        ("boardless random random --move-time 0", "--move-time must be more than 0 seconds"),
        ("boardless random mybot:dawdles --move-time .2", "a move may take 0.2"),
        ("eliminator random random random --players 2", "2 seats, not 3"),
        ("eliminator random random random --players 1 --sprt .5 .6", "2 bots, not 3"),
        ("chess random", "invalid choice"),
    ],
)
def test_errors(cli, words, message):
    status, out, err = cli("match", *words.split())
    assert (bool(status), out) == (True, "")
    assert message in err.splitlines()[-1]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_result_so_far(workers):
    words = "match", "boardless", "random", "random", "--deals", "999999", "--workers", workers
    with terminal(*words) as (process, read_until):
        read_until("3 of 999999 rotations")
        os.killpg(process.pid, signal.SIGINT)
        screen = read_until("turns a game")
        assert process.wait(30) == 130
    assert "stopped after" in screen
    assert "Traceback" not in screen


@pytest.mark.parametrize("workers", [1, 2])
def test_a_sequential_test_from_given_scores(cli, workers):
    start, test = ClassicState.start(scores=(100, 105)), Sprt(0.5, 0.6)
    result = run_match(start, [greedy_bot, random_bot], deals=1000, until=test)
    words = f"match classic greedy_bot random_bot --scores 100 105 --sprt .5 .6 --workers {workers}"
    assert cli(*words.split()) == (0, f"{result}\n", "")
    assert result.verdict == "high"


@pytest.mark.parametrize("workers", [1, 2])
def test_only_a_bot_with_a_memory_unpairs_a_match(cli, workers):
    def paired(bot, *flags):
        words = "match", "boardless", bot, "level1", "--deals", 1, "--workers", workers, "--json"
        return json.loads(cli(*words, *flags)[1])["paired"]

    assert paired("mybot:Counter") is paired("mybot:keeper.choose", "--paired") is True
    assert paired("mybot:keeper.choose") is paired("random", "--no-paired") is False


def test_a_failure_still_prints_the_result_so_far(cli):
    status, out, err = cli(
        "match", "boardless", "random", "greedy", "mybot:tires", "--round-robin", "--deals", 3
    )
    assert (status, out.splitlines()[-1]) == (1, "10 games")
    assert "mybot:tires in seat" in err.splitlines()[-1]


@pytest.mark.parametrize("workers", [1, 2])
def test_forfeits_are_counted_timed_and_saved_as_losses(cli, workers):
    words = f"match boardless mybot:dawdles random --deals 1 --workers {workers} --forfeit"
    words += " --move-time 0.2 --save out --lost-by"
    status, out, err = cli(*words.split(), "mybot:dawdles")
    assert (status, out.splitlines()[-1]) == (0, "mybot:dawdles forfeited 2 games")
    assert re.search(r"milliseconds a move: mybot:dawdles [\d,]{3,}\.\d+, random \d", err)
    games = [Game.from_json(path.read_bytes()) for path in Path("out").iterdir()]
    assert ["a move may take 0.2" in game.tags["forfeit"] for game in games] == [True, True]
    assert "saved 0 games" in cli(*words.split(), "random")[2]


def test_bots_are_compared_at_eliminator_for_one(cli):
    words = "match eliminator random greedy random --players 1 --deals 2 --json --save out"
    status, out, err = cli(*words.split(), "--lost-by", "random#2")
    assert (status, json.loads(out)["wins"], "saved 2 games" in err) == (0, [0, 2, 0], True)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_names_a_bot_that_is_stuck(workers):
    words = "match", "boardless", "random", "mybot:stuck", "--workers", workers
    with terminal(*words) as (process, read_until):
        read_until("pondering")
        os.killpg(process.pid, signal.SIGINT)
        read_until("after 0 of 100 rotations; the bot mybot:stuck had been choosing a move for")
        assert process.wait(30) == 130


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_a_slow_bot_on_any_system(workers):
    Path("slow.py").write_text(
        f"{PRESS_CTRL_C}\n"
        "import time\n"
        "def choose(state, rng):\n"
        "    time.sleep(0.5)  # for the command to begin its wait\n"
        "    press_ctrl_c()\n"
        "    while True:\n"
        "        time.sleep(0.05)\n"
    )
    done = run_apart("match", "eliminator", "slow:choose", "--deals", 1, "--workers", workers)
    assert done.returncode == 130
    assert b"the bot slow:choose had been choosing a move for" in done.stderr


def test_ctrl_c_stops_a_worker_that_is_still_busy_when_the_match_is_over():
    Path("late.py").write_text(
        f"{PRESS_CTRL_C}\n"
        "import time\n"
        "from cribscore._cli.workers import workers\n"
        "def work():\n"
        "    time.sleep(0.5)  # for the command to begin its wait\n"
        "    press_ctrl_c()\n"
        "    time.sleep(1000)\n"
        "def choose(state, rng):\n"
        "    with workers(2) as pool:\n"
        "        pool.submit(work)\n"
    )
    assert run_apart("match", "eliminator", "late:choose", "--deals", 1).returncode == 130


def test_a_class_plays_in_the_terminal_too(cli):
    status, out, _ = cli("play", "boardless", "mybot:Counter", "random", "--seed", 1)
    assert (status, "wins" in out) == (0, True)


def test_a_test_that_runs_out_of_deals_says_how_far_it_came(cli):
    words = "match", "boardless", "greedy", "random", "--sprt", 0.5, 0.6, "--deals", 2
    assert cli(*words)[1].endswith("no verdict yet, with 8% of the evidence needed for high\n")
    assert json.loads(cli(*words, "--json")[1])["verdict"] is None


@pytest.mark.parametrize("game", ["classic", "eliminator"])
def test_scores_are_by_seat_and_the_deals_still_vary(cli, game):
    cli("match", game, "random", "random", "--scores", 118, 110, "--deals", 2, "--save", "out")
    games = [Game.from_json(path.read_bytes()) for path in Path("out").iterdir()]
    assert [game.start.scores for game in games] == [(118, 110)] * 4
    assert len({game.moves()[0][0] for game in games}) == 2


def test_a_terminal_shows_a_tests_progress_and_ctrl_c_its_evidence():
    with terminal("match", "boardless", "random", "random", "--sprt", ".5", ".501") as (
        process,
        read,
    ):
        read("3 of 100000 rotations, with 0% of the evidence needed for")
        os.killpg(process.pid, signal.SIGINT)
        assert "turns a game" in read("no verdict yet")
        assert process.wait(30) == 130


def test_a_bot_is_found_outside_the_current_folder(cli, monkeypatch):
    Path("random.py").write_text("from mybot import choose")
    Path("below").mkdir()
    monkeypatch.chdir("below")
    for name in ("../random.py:choose", f"{Path('../random.py').resolve()}:choose"):
        assert cli("match", "boardless", name, "random", "--deals", 1)[0] == 0


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_bots_own_subprocess_cannot_spoil_the_json(workers):
    words = "eliminator mybot:shells --target 1 --deals 1 --json --workers"
    command = [sys.executable, "-m", "cribscore", "match", *words.split(), workers]
    done = subprocess.run(command, capture_output=True, timeout=60, check=True)
    assert (json.loads(done.stdout)["games"], b"noise" in done.stderr) == (1, True)


def test_a_round_robin_prints_a_cross_table(cli):
    words = "match", "boardless", "random", "greedy", "random", "--round-robin", "--deals", 2
    header, best, *_, total = cli(*words)[1].splitlines()
    assert header.split() == ["bot", "rate", "v", "1", "v", "2", "v", "3"]
    assert (best.split(), total) == (["1", "greedy", "87.5%", "-", "75.0%", "100.0%"], "12 games")
    assert set(json.loads(cli(*words, "--json")[1])["names"]) == {"greedy", "random", "random#2"}


def test_games_are_saved_without_replacing_any(cli):
    def saved():
        return [Game.from_json(path.read_bytes()) for path in sorted(Path("out/games").iterdir())]

    words = "match", "boardless", "random", "random", "--deals", 3, "--save", "out/games", "--json"
    _, out, err = cli(*words)
    every = saved()
    assert (len(every), "saved 6 games" in err) == (6, True)
    cli(*words, "--lost-by", "random#2")
    lost = [game for game in every if game.tags[f"player {game.state.winner}"] == "random"]
    assert [game.to_json() for game in saved()] == [game.to_json() for game in every + lost]
    assert len(lost) == json.loads(out)["wins"][0] > 0


@pytest.mark.parametrize(("stop", "number"), [("kill", 9), ("terminate", 15)])
def test_workers_end_with_the_command(stop, number):
    words = "match boardless mybot:choose random --deals 999999 --workers 2"
    command = [sys.executable, "-m", "cribscore", *words.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        while b"thinking" not in process.stderr.readline():
            assert process.poll() is None
        getattr(process, stop)()
        process.communicate(timeout=30)  # the pipe closes only when no worker holds it
    assert process.returncode == (1 if os.name == "nt" else -number)


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0, 0.01, 0.03, 0.1])
def test_ctrl_c_while_workers_start_prints_no_traceback(delay):
    words = "match", "boardless", "random", "random", "--deals", "999999", "--workers", "16"
    with terminal(*words) as (process, read_until):
        read_until("0 of 999999 rotations")
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        screen = read_until("stopped after")
        assert process.wait(30) == 130
    assert "Traceback" not in screen
