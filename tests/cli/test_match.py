import json
import os
import signal
from dataclasses import asdict
from pathlib import Path

import pytest

from cribscore import Game
from cribscore.arena import run_match
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.bots import greedy_bot, random_bot
from tests.cli.terminal import terminal

BOTS = """
import os
print("loading")
choose = lambda state, rng: print("thinking") or state.legal_moves()[0]
fails = lambda state, rng: 1 / 0
dies = lambda state, rng: os._exit(3)
number = 5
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
    assert cli(*words, "--json", "--workers", 2)[1] == json.dumps(asdict(result)) + "\n"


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
        ("boardless random nobot:choose", "No module named 'nobot'"),
        ("boardless random mybot:chose", "no attribute 'chose'"),
        ("boardless random mybot:number", "not a function"),
        ("boardless random mybot:dies --workers 2", "worker process died"),
        ("boardless random random --target 5", "--target has no meaning"),
        ("eliminator random --deals 0", "--deals must be"),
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
        read_until("3 of 999999 deals")
        os.killpg(process.pid, signal.SIGINT)
        screen = read_until("turns a game")
        assert process.wait(30) == 130
    assert "stopped after" in screen
    assert "Traceback" not in screen
