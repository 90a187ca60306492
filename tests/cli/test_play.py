"""Scripted games."""

import json
import os
import re
import signal
from contextlib import suppress
from itertools import product
from pathlib import Path
from subprocess import TimeoutExpired
from time import sleep

import pytest

from cribscore import Card, Game
from cribscore.advice import explain_move
from cribscore.boardless import BoardlessState, Muggins, MugginsState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.cli.terminal import terminal
from tests.playing import played
from tests.published import DATA
from tests.samples import by_hand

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
    return Game.from_json(Path(name).read_text("utf-8"))


def test_a_whole_game_of_boardless(play):
    out = play(f"boardless {TWO_PEOPLE} --save game.json", *CELLS[:-1], "", "n")
    assert load().history == BOARDLESS.history
    assert "North (columns, dealer): 30\nSouth (rows): 16\nNorth wins\n" in out
    assert len(re.findall(r"(?m)^\w+'s (row|column) -?\d, .*, scores ", out)) == 10


def test_another_game_passes_the_deal_and_keeps_the_tally_across_a_save(play):
    play(f"boardless {TWO_PEOPLE}", *CELLS, "maybe", "hint", "y", "quit")
    second = played(BoardlessState.start(dealer=1), load("cribscore-boardless.json").seed)
    assert load("cribscore-boardless.json").state == second.states()[2]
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
    assert out.count("'s hand, ") == len(HANDS) > 13
    assert "The starter, drawn from the discards, is " in out
    assert "Round 2 is dealt, and South begins." in out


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
        ("boardless", "why 0,0", "already holds"),
        ("boardless", "fix 2H 3H", "fix is for the real cards"),
        ("eliminator", "why 7 4", "takes 4 cards, not 2; name four cards"),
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
    is_finished = (words, before) == ("boardless", CELLS)
    assert re.search(f"{'review' if is_finished else '--resume'} ['\"]a game.json", out)
    moves = len([answer for answer in before if answer in [0, *CELLS, *HANDS]])
    assert sum(not isinstance(step, Card) for step in load("a game.json").history) == moves - 1


def test_undo_goes_back_past_the_bots_reply(play):
    play("boardless greedy human --seed 1 --save game.json", "1,1", "undo")
    assert load().history == BOARDLESS.history[:2]


def test_a_hint_can_be_played(play):
    hint = (
        play("boardless greedy human --seed 1", "hint").split("would lay QC at ")[1].split(".")[0]
    )
    assert f"Human lays QC at {hint}" in play("boardless greedy human --seed 1", hint)


def words_of(text):
    return " ".join(str(text).split())


@pytest.mark.parametrize(("typed", "move"), [("", None), ("1,1", "1,1"), ("qc at 1 1", "1,1")])
def test_why_explains_the_hint_or_a_named_move_and_plays_neither(play, typed, move):
    out = play(f"boardless {TWO_PEOPLE} --save game.json", f"why {typed}")
    assert words_of(explain_move(load().state, move)) in words_of(out)
    assert load().history == BOARDLESS.history[:2]


@pytest.mark.parametrize(
    "answers", [["why 9 K 5H 5D J"], ["5H K", "why 5D 9 J"], ["5C", "why 0022/0"]]
)
def test_why_names_the_cards_of_the_take_that_the_expert_prefers(play, answers):
    state = eight_cards("5S JS / 2C 5C / 9H 5D / KD 5H")
    out = play("--resume game.json human human", *answers)
    assert words_of(explain_move(state, "0022/0")) in words_of(out)
    assert "The expert prefers 5C 5D 5H JS with 5S: " in out


def test_a_review_gives_the_reasons_for_the_better_move(cli):
    game = Game(eight_cards("5S JS / 2C 5C / 9H 5D / KD 5H"), 1)
    facts = explain_move(game.state).facts
    game.play(game.state.move_for("KD 5H 9H 5D", "JS"))
    Path("game.json").write_text(game.to_json())
    out = words_of(cli("review", "game.json")[1])
    assert f"Why: {' '.join(facts)} Your gain over the move played: hand +19.0, " in out


@pytest.mark.parametrize("level", range(1, 6))
def test_a_level_is_an_opponent_that_a_saved_game_keeps(play, level):
    play(f"eliminator human level{level} --seed 1 --save game.json")
    assert f"Level{level} takes " in play("--resume game.json", HANDS[0])


def eight_cards(rows):
    game = Game(EliminatorState.from_rows(rows), 1)
    Path("game.json").write_text(game.to_json())
    return game.state


TWOS = "2S 3S / 7C 2C / 9H 2D / KD 4H"


@pytest.mark.parametrize(
    ("answers", "cards", "starter"),
    [
        (["2 2", "7 9", "3"], "2C 2D 7C 9H", "3S"),
        (["2 2 4 k with 7 as starter"], "2C 2D 4H KD", "7C"),
        (["2247", "9"], "2C 2D 4H 7C", "9H"),
        (["2C", "2", "4 K", "9"], "2C 2D 4H KD", "9H"),  # the second two is another one
        (["4 K", "4 K 2 2 3"], "2C 2D 4H KD", "3S"),  # what is held is named again
        (["2 2 2 3 4"], "2C 2D 2S 3S", "4H"),
        (["2 7 4 K 2"], "2C 4H 7C KD", "2D"),  # only the 2C uncovers the seven
    ],
)
def test_eliminator_takes_ranks_where_they_are_clear(play, answers, cards, starter):
    state = eight_cards(TWOS)
    assert "Sorry" not in play("--resume game.json human human", *answers)
    assert load().history == (state.move_for(cards, starter),)


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (["2"], "the 2 could be 2C or 2D; give the suit too"),
        (["2 2 3"], "the 2 could be 2C, 2D or 2S; give the suit too"),
        (["2C 7 4 3", "2"], "the 2 could be 2D or 2S"),
        (["2 3 4 K 2S"], "the 2 could be 2C or 2D"),
        (["q"], "no Q is left in the rows"),
        (["9"], "9 cannot be taken now; the uncovered cards are 3S 2C 2D 4H"),
        (["2C 7 4 3", "9"], "9 cannot be the starter now"),
        (["2 2 2 2 2 2"], "name four cards"),
    ],
)
def test_eliminator_says_what_is_unclear_about_a_rank(play, answers, reason):
    eight_cards(TWOS)
    assert reason in play("--resume game.json human human", *answers)
    assert load().history == ()


@pytest.mark.parametrize("ending", ["as", "with as", "with AS as starter.", "starter as"])
def test_the_ace_of_spades_is_not_taken_for_a_word(play, ending):
    state = eight_cards("AS 3S / 7C 2C / 9H 2D / KD 4H")
    play("--resume game.json human human", f"3S 2C 2D 4H {ending}")
    assert load().history == (state.move_for("3S 2C 2D 4H", "AS"),)


@pytest.mark.parametrize("flag", ["", "--centered", "--touching"])
def test_the_cell_suggested_is_beside_a_card(play, flag):
    cells = []
    for _ in range(3):
        out = play(f"boardless {TWO_PEOPLE} {flag}", *cells)
        cells.append(re.findall(r"\(like (\S+)\)", out)[-1])
    assert cells == ["1,0", "0,1", "0,-1"]


def test_only_a_game_with_something_left_to_do_says_how_to_go_on(cli):
    for number, (flag, answers) in enumerate(
        [("", [*CELLS, "n"]), ("", CELLS), ("--muggins", CELLS)]
    ):
        words = f"play boardless {TWO_PEOPLE} {flag} --save {number}.json".split()
        err = cli(*words, stdin="\n".join(answers))[2]
        assert ("To go on" in err, "cribscore review" in err) == (bool(flag), not flag)


def test_muggins_between_people(play):
    south = [COUNTS[1][0], COUNTS[1][1] - 2, *COUNTS[1][2:]]
    claims, calls = [*south, COUNTS[0][0] + 1, *COUNTS[0][1:]], ["", 2, *[""] * 8]
    answers = [answer for line in zip(claims, calls, strict=True) for answer in line]
    out = play(f"boardless {TWO_PEOPLE} --muggins --save game.json", *CELLS, "six", *answers, "n")
    assert load().state.scores == (32, 15)
    assert re.search(r"South counts 4 in row .*, which is worth 6.\nNorth gets 2 for a call", out)
    assert "'six' is not a count; say a number from 0 to 30" in out
    assert "scores" not in out.partition("North calls ")[0]
    assert "dealer): " not in out.partition("South to lay")[2].rpartition(" to lay")[0]


def test_a_claim_that_no_line_could_hold_is_asked_again(play):
    game = played(BoardlessState.from_grid("JS", starter="JS"))
    Path("game.json").write_text(game.to_json())
    out = play("--resume game.json --muggins greedy human", 99, -1, 31, "", 30, *[0] * 9, "n")
    assert out.count("; say a number from 0 to 30") == 4
    assert load().state.muggins.claims[1] == (30, 0, 0, 0, 0)


def test_a_bot_calls_what_a_person_misses_after_a_resume(play):
    play(f"boardless {TWO_PEOPLE} --muggins", *CELLS, 0)
    play("boardless --resume cribscore-boardless.json level1 human", *[0] * 9, "y")
    assert load("cribscore-boardless.json").state.scores == (46, 0)
    assert type(load("cribscore-boardless-2.json").state) is MugginsState


def test_at_the_count_a_hint_counts_the_line(play):
    out = play(f"boardless {TWO_PEOPLE} --muggins", *CELLS, "hint", "why 1")
    assert BOARDLESS.state.lines(1)[0].score.spoken() in words_of(out)
    assert "A claim of 1 gives you 1, and your opponent 1." in out


OLD_TAGS = {"muggins": "yes", "player 0": "human", "player 1": "human"}


@pytest.mark.parametrize("moves", [0, 7, 24])
@pytest.mark.parametrize("real_cards", [False, True])
def test_a_save_that_has_muggins_only_in_its_tags_goes_on_to_the_count(play, moves, real_cards):
    game = played(BoardlessState.start(), 1, moves, tags=OLD_TAGS)
    rest = CELLS[moves:]
    if real_cards:
        rest, game = BOARDLESS.history[len(game.history) :], by_hand(game, len(game.history))
        game.tags = OLD_TAGS
    Path("game.json").write_text(game.to_json())
    play("--resume game.json", *rest, *[0] * 20, "n")
    assert (load().history, load().seed) == ((*BOARDLESS.history, *[0] * 20), game.seed)
    assert os.listdir() == ["game.json"]


def test_a_review_of_such_a_save_does_not_do_the_count(cli):
    out = cli("review", DATA / "saved/1-boardless-awaiting-muggins.json")[1]
    assert out.startswith("Boardless, not finished: North 0, South 0.")


def test_a_save_that_was_settled_all_at_once_stays_so_until_it_is_undone(cli, play):
    game = played(BoardlessState.start(), 1, tags=OLD_TAGS)
    game.settle(Muggins([[99] * 5, [0] * 5], [[0] * 5] * 2))  # 0.1.0 took such claims
    Path("game.json").write_text(game.to_json())
    assert "Muggins: nine lines are in dispute." in play("--resume game.json", "y")
    assert Path("game.json").read_text() == game.to_json()
    assert type(load("game-2.json").state) is MugginsState
    assert "of 12 moves" in cli("review", "game.json")[1]
    play("--resume game.json", "undo", "")
    assert load().state.asked.kind == "claim"


def test_the_other_commands_read_a_game_with_muggins(cli):
    game = played(MugginsState.start(), 1, moves=22)
    Path("game.json").write_text(game.to_json())
    Path("plain.json").write_text(played(BoardlessState.start(), 1, moves=22).to_json())
    Path("dict.json").write_text(json.dumps(game.state.to_dict()))
    for command, name in product(("count", "solve"), ("game.json", "dict.json")):
        assert cli(command, name) == (0, cli(command, "plain.json")[1], "")
    Path("game.json").write_text(played(MugginsState.start(), 1).to_json())
    out = cli("review", "game.json", "--top", 22)[1]
    assert re.search(r"The count of \w+ -?\d: cost .*\n +played  claim \d+ +for .. .. ", out)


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
        ("eliminator --muggins", "--muggins is not offered here"),
        ("classic --muggins", "--muggins is not offered here"),
        ("classic --manual", "cribscore discard and cribscore peg, and afterwards"),
        ("boardless --manual --seed 0", "--seed has no meaning with --manual"),
        ("--resume game.json --manual", "deals its own cards"),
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
