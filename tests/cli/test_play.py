"""Scripted games."""

import os
import re
import signal
from contextlib import suppress
from pathlib import Path
from subprocess import TimeoutExpired
from time import sleep

import pytest

from cribscore import Card, Game
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.cli.terminal import terminal
from tests.playing import played

BOARDLESS = played(BoardlessState.start(), 1)
ELIMINATOR = played(EliminatorState.start(EliminatorRules(target=50)), 1)
CELLS = [str(step) for step in BOARDLESS.history if not isinstance(step, Card)]
COUNTS = [[line.score.total for line in BOARDLESS.state.lines(seat)] for seat in (0, 1)]
HANDS = [
    state.hand_for(step)
    for state, step in zip(ELIMINATOR.states(), ELIMINATOR.history, strict=False)
    if not isinstance(step, Card)
]
TWO_PEOPLE = "human=North human=South --seed 1"


@pytest.fixture
def play(cli):
    def run(words, *answers):
        status, out, err = cli("play", *words.split(), stdin="".join(f"{a}\n" for a in answers))
        assert status == 0, err
        assert out.isascii()
        assert max(len(line.partition(">")[0]) for line in out.splitlines()) < 80
        return out

    return run


def load(name="game.json"):
    return Game.from_json(Path(name).read_text())


def test_a_whole_game_of_boardless(play):
    out = play(f"boardless {TWO_PEOPLE} --save game.json", *CELLS[:-1], "", "n")
    assert load().history == BOARDLESS.history
    assert "North (columns, dealer): 30\nSouth (rows): 16\nNorth wins\n" in out
    assert out.count(" = ") == 10


def test_another_game_passes_the_deal_and_keeps_the_tally_across_a_save(play):
    play(f"boardless {TWO_PEOPLE}", *CELLS, "maybe", "hint", "y", "quit")
    assert load("cribscore-boardless.json").state.dealer == 1
    second = played(BoardlessState.start(dealer=1), 2)
    cells = [step for step in second.history if not isinstance(step, Card)]
    wins = "North 1, South 1" if second.state.winner else "North 2, South 0"
    assert f"Games won: {wins}" in play("--resume cribscore-boardless.json", *cells, "n")


@pytest.mark.parametrize("style", ["whole", "one at a time"])
def test_a_whole_game_of_eliminator_by_naming_cards(play, style):
    answers = HANDS
    if style != "whole":
        states = [state for state in ELIMINATOR.states() if state.player is not None]
        answers = [
            card
            for state, hand in zip(states, HANDS, strict=True)
            for card in [*(c for c in sum(state.rows, ())[::-1] if c in hand), hand.starter]
            if card
        ]
    out = play(f"eliminator {TWO_PEOPLE} --target 50 --save game.json", *answers)
    assert load().history == ELIMINATOR.history
    assert out.count(" = ") == len(HANDS) > 13
    assert "and draws" in out
    assert "Round 2: the cards are dealt again" in out


@pytest.mark.parametrize("words", ["boardless greedy random", "eliminator greedy random random"])
def test_bots_alone_play_to_the_end_and_leave_no_file(play, words):
    assert " wins" in play(words)
    assert not os.listdir()


@pytest.mark.parametrize(
    ("game", "answer", "reason"),
    [
        ("boardless", "0,0", "already holds"),
        ("boardless", "9,9", "from -4 to 4"),
        ("boardless", "", "not a cell"),
        ("boardless", "undo", "no move to undo"),
        ("eliminator", ELIMINATOR.history[0], "is covered by"),
        ("eliminator", "5Z\x1b[2J", "not a card"),
        ("eliminator", "", "name four cards"),
        ("eliminator", "save no/such/folder.json", "could not be saved"),
        ("eliminator", "save \0", "could not be saved"),
    ],
)
def test_a_mistake_is_explained_and_asked_again(play, game, answer, reason):
    move = CELLS[0] if game == "boardless" else HANDS[0]
    out = play(f"{game} {TWO_PEOPLE} --save game.json", answer, move)
    assert reason in out
    assert "\x1b" not in out
    assert sum(not isinstance(step, Card) for step in load().history) == 1


@pytest.mark.parametrize(
    ("words", "before"),
    [
        ("boardless", CELLS[:3]),
        ("boardless", CELLS),
        ("boardless --muggins", [*CELLS, 0]),
        ("boardless --muggins", [*CELLS, *[0] * 6]),
        ("eliminator", HANDS[:8]),
        ("eliminator", [*HANDS[:8], " ".join(map(str, HANDS[8])), "undo"]),
    ],
)
def test_the_commands_work_at_any_prompt(play, words, before):
    out = play(
        f"{words} {TWO_PEOPLE}", *before, "hint", "RULES", "save a game.json", "undo", "quit"
    )
    assert "Sorry" not in out
    assert "2 for each" in out
    assert re.search("--resume ['\"]a game.json", out)
    moves = len([answer for answer in before if answer in CELLS or answer in HANDS])
    assert sum(not isinstance(step, Card) for step in load("a game.json").history) == moves - 1


def test_undo_goes_back_past_the_bots_reply(play):
    play("boardless greedy human --seed 1 --save game.json", "1,1", "undo")
    assert load().history == BOARDLESS.history[:2]


def test_a_hint_can_be_played(play):
    hint = (
        play("boardless greedy human --seed 1", "hint").split("would lay QC at ")[1].split(".")[0]
    )
    assert f"Human lays QC at {hint}" in play("boardless greedy human --seed 1", hint)


def test_muggins_between_people(play):
    south = [COUNTS[1][0], COUNTS[1][1] - 2, *COUNTS[1][2:]]
    answers = *CELLS, "six", *south, "", 2, "", "", "", COUNTS[0][0] + 1, *COUNTS[0][1:], *[""] * 5
    out = play(f"boardless {TWO_PEOPLE} --muggins --save game.json", *answers, "n")
    assert load().state.scores == (32, 15)
    assert "South counts 4 of 6 and keeps 4; North calls 2 and gets 2." in out
    assert "dealer): " not in out.partition("South counts.")[0]  # no totals to copy from


@pytest.mark.parametrize(("jack", "most"), [(False, 29), (True, 30)])
def test_a_claim_that_no_line_could_hold_is_asked_again(play, jack, most):
    game = played(BoardlessState.from_grid("JS" if jack else "5S", starter="JS" if jack else "5S"))
    Path("game.json").write_text(game.to_json())
    out = play("--resume game.json --muggins greedy human", 99, 100, most + 1, most, *[0] * 4, "n")
    assert out.count(f"points; the most is {most}") == 3
    assert load().state.muggins.claims[1] == (most, 0, 0, 0, 0)


def test_a_bot_calls_what_a_person_misses_after_a_resume(play):
    play(f"boardless {TWO_PEOPLE} --muggins --save game.json", *CELLS, 2)
    play("--resume game.json greedy human", *[0] * 5, "n")
    assert load().state.scores == (46, 0)


def test_the_end_of_input_saves_without_touching_other_files(play):
    for moves in (2, 4):
        play(f"boardless {TWO_PEOPLE}", *CELLS[:moves])
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:6]
    assert "already exists" in play(
        "--resume cribscore-boardless-2.json", "save cribscore-boardless.json"
    )
    play("--resume cribscore-boardless.json", *CELLS[2:])
    assert load("cribscore-boardless.json").history == BOARDLESS.history


def test_leaving_between_games_keeps_the_last_one_unless_the_answer_is_no(play):
    play(f"boardless {TWO_PEOPLE}", *CELLS, "n")
    assert not os.listdir()
    play(f"boardless {TWO_PEOPLE}", *CELLS)
    assert load("cribscore-boardless.json").history == BOARDLESS.history


def test_cards_already_held_may_be_named_again(play):
    top = next(card for card in ELIMINATOR.states()[52].uncovered() if card in HANDS[0])
    play(f"eliminator {TWO_PEOPLE} --save game.json", top, HANDS[0])
    assert load().history == ELIMINATOR.history[:53]


def test_a_failed_save_leaves_the_old_file_whole(cli, play, monkeypatch):
    play(f"boardless {TWO_PEOPLE} --save game.json")
    real_replace = os.replace

    def replace(source, target):
        if target.name == "game.json":
            raise OSError(28, "No space left on device")
        real_replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    assert "No space" in play("--resume game.json", CELLS[0], "save")
    assert (len(load().history), len(load("cribscore-boardless.json").history)) == (2, 4)
    assert len(os.listdir()) == 2


def test_a_manual_game_asks_for_its_cards(play):
    Path("game.json").write_text(Game.manual(BoardlessState.start()).to_json(), encoding="utf-16")
    play("--resume game.json human human", "5H", "5H", "6H", "1,1")
    assert list(map(str, load().history)) == ["5H", "6H", "1,1"]


def test_a_saved_game_cannot_load_code_or_steer_the_terminal(cli, play):
    def save(player):
        game = Game(BoardlessState.start(), 1, {"player 0": "human", "player 1": player})
        Path("game.json").write_text(game.to_json())

    save("mybot:choose")
    assert "a file cannot load a bot" in cli("play", "--resume", "game.json")[2]
    save("human=\x1b[2J")
    assert "\\x1b[2J to lay" in play("--resume game.json")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "name a game"),
        ("boardless human", "2 seats"),
        ("boardless human exprt", "not a player"),
        ("eliminator --muggins", "no meaning"),
        ("eliminator --save game.json", "already exists"),
        ("eliminator --resume game.json", "is boardless"),
        ("--resume game.json --seed 0", "--seed has no meaning"),
        ("--resume none.json", "No such file"),
    ],
)
def test_errors(cli, words, message):
    Path("game.json").write_text(BOARDLESS.to_json())
    status, out, err = cli("play", *words.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("env", "flags", "starter"),
    [
        ({}, [], "[\x1b[31m2♥\x1b[0m]"),
        ({"NO_COLOR": "1"}, [], "[2♥]"),
        ({"PYTHONIOENCODING": "ascii"}, [], "[2H]"),
        ({}, ["--ascii"], "[2H]"),
    ],
)
def test_a_terminal_gets_what_it_can_show(env, flags, starter):
    with terminal("play", "boardless", *TWO_PEOPLE.split(), *flags, **env) as (_, read_until):
        assert starter in read_until("Row,column")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_loses_no_game(name):
    with terminal("play", "boardless", *TWO_PEOPLE.split()) as (process, read_until):
        read_until("Row,column")
        for _ in range(5):
            sleep(0.1)  # readline sits on a signal that comes just before it starts to wait
            process.send_signal(getattr(signal, name))
            with suppress(TimeoutExpired):
                process.wait(5)
        assert process.returncode == 130
        assert "Traceback" not in read_until("--resume")
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:2]
