"""No way of leaving a game loses it, and a save that fails says why."""

import errno
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from cribscore import Game
from cribscore._cli import saving
from cribscore._cli.play import keeper
from cribscore._game.dealer import Dealer
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState
from tests.cli.terminal import terminal
from tests.cli.test_play import BOARDLESS, CELLS, TWO_PEOPLE, load
from tests.playing import played

NEW_GAME = ["play", "boardless", *TWO_PEOPLE.split()]


@pytest.fixture
def full_disk(monkeypatch, tmp_path):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr(os, "fsync", fsync)


def test_a_game_between_bots_without_a_file_is_not_written_out(cli, monkeypatch):
    monkeypatch.setattr(Game, "to_json", None)
    assert cli("play", "eliminator", "random", "random")[0] == 0


def test_a_game_between_bots_is_in_its_file_before_each_move(cli):
    Path("mybot.py").write_text(
        "from pathlib import Path\n"
        "from cribscore import Game\n"
        "def choose(state, rng):\n"
        "    assert Game.from_json(Path('game.json').read_text()).state == state\n"
        "    return state.legal_moves()[0]\n"
    )
    status, _, err = cli("play", "boardless", "mybot:choose", "mybot:choose", "--save", "game.json")
    assert (status, load().state.is_over) == (0, True), err


def test_a_long_game_is_saved_all_along_but_in_a_tenth_of_the_time(monkeypatch):
    """By this clock a move takes 100 ticks, and a save takes one for each step that it writes."""
    clock, saves = [0], []

    def update(kept):
        saves.append(len(game.history))
        clock[0] += saves[-1]

    monkeypatch.setattr(keeper, "monotonic", lambda: clock[0])
    monkeypatch.setattr(keeper.Keeper, "update", update)
    game = Game(EliminatorState.start(EliminatorRules(target=10_000)), 1)
    kept, moves = keeper.Keeper(game, Path("game.json")), 2000
    for _ in range(moves):
        game.play(game.state.legal_moves()[0])
        clock[0] += 100
        kept.mark(game)
    late = [steps for steps in saves if steps > 1000]
    assert late[-1] > len(game.history) / 2
    assert sum(late[:-1]) <= moves * 100 / 10


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "workers"), [("SIGTERM", 1), ("SIGHUP", 2), ("SIGINT", 1)])
def test_a_match_that_is_stopped_while_it_saves_leaves_only_whole_games(name, workers):
    Path("mybot.py").write_text(
        "import os, signal\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"os.fsync = lambda file: os.kill(os.getpid(), signal.{name})\n"
        "choose = lambda state, rng: state.legal_moves()[0]\n"
    )
    words = f"match boardless mybot:choose random --deals 2 --save out --workers {workers}"
    command = [sys.executable, "-m", "cribscore", *words.split()]
    done = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert done.returncode == (130 if name == "SIGINT" else -getattr(signal, name))
    assert os.listdir("out") == ["game-000001.json"]
    assert load("out/game-000001.json").state.is_over
    assert name != "SIGINT" or b"saved 1 game " in done.stderr


@pytest.mark.parametrize(
    ("flags", "name"), [(["--save", "game.json"], "game.json"), ([], "cribscore-boardless.json")]
)
def test_a_killed_process_loses_no_move(flags, name):
    command = [sys.executable, "-m", "cribscore", *NEW_GAME, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{a}\n" for a in [*CELLS[:4], "undo"]).encode())
        process.stdin.flush()
        screen = b""
        while screen.count(b"Row,column") < 6:
            screen += process.stdout.read1()
            assert process.poll() is None
        process.kill()
    assert (os.listdir(), load(name).history) == ([name], BOARDLESS.history[:8])


def test_ctrl_break_while_a_bot_thinks_loses_no_move():
    """Elsewhere there is no Ctrl-Break, and SIGKILL gives as little warning."""
    Path("mybot.py").write_text(
        "import os, signal\n"
        "def choose(state, rng):\n"
        "    signal.raise_signal(signal.SIGBREAK if os.name == 'nt' else signal.SIGKILL)\n"
    )
    words = "play boardless mybot:choose human --seed 1"
    command = [sys.executable, "-m", "cribscore", *words.split()]
    done = subprocess.run(command, input=CELLS[0].encode(), capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (3 if os.name == "nt" else -9, b"")
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:4]


def test_the_spare_file_gives_way_to_a_named_one(cli):
    cli(*NEW_GAME, stdin="\n".join([CELLS[0], "save game.json", CELLS[1]]))
    assert (os.listdir(), load().history) == (["game.json"], BOARDLESS.history[:6])


@pytest.mark.parametrize("save", ["save", "save cribscore-boardless.json"])
def test_the_spare_file_stays_once_the_game_is_saved_in_it(cli, save):
    cli(*NEW_GAME, stdin="\n".join([CELLS[0], save, *CELLS[1:], "n"]))
    assert os.listdir() == ["cribscore-boardless.json"]
    assert load("cribscore-boardless.json").history == BOARDLESS.history


def test_a_spare_file_that_has_been_changed_is_not_removed():
    kept = keeper.Keeper(BOARDLESS, None)
    kept.protect()
    Path("cribscore-boardless.json").write_text("my notes")
    kept.remove_spare()
    assert Path("cribscore-boardless.json").read_text() == "my notes"


def test_a_spare_file_that_cannot_be_made_is_told_once_and_the_game_goes_on(cli, full_disk):
    status, out, err = cli(*NEW_GAME, stdin="\n".join([*CELLS, "n"]))
    assert (status, "North wins" in out, err.count("No space left")) == (0, True, 1)


@pytest.fixture
def hold_open(monkeypatch):
    """Open a file as another program might. Other systems are made to refuse as Windows does."""
    held, replace = [], os.replace

    def refusing(source, target):
        if any(not file.closed and os.path.samefile(file.name, target) for file in held):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    def hold(name):
        held.append(open(name, "rb"))  # noqa: SIM115
        return held[-1]

    if os.name != "nt":
        monkeypatch.setattr(os, "replace", refusing)
    yield hold
    for file in held:
        file.close()


def test_a_save_waits_for_a_program_that_has_the_file_open(cli, hold_open, monkeypatch):
    cli(*NEW_GAME, "--save", "game.json")
    file = hold_open("game.json")
    monkeypatch.setattr(saving, "sleep", lambda seconds: file.close())
    _, _, err = cli("play", "--resume", "game.json", stdin=CELLS[0])
    assert (file.closed, "cribscore:" in err) == (True, False)
    assert (os.listdir(), load().history) == (["game.json"], BOARDLESS.history[:4])


def test_a_game_whose_file_stays_open_goes_on_beside_it(cli, hold_open, monkeypatch):
    cli(*NEW_GAME, "--save", "game.json")
    hold_open("game.json")
    pauses = []
    monkeypatch.setattr(saving, "sleep", pauses.append)
    status, _, err = cli("play", "--resume", "game.json", stdin="\n".join(CELLS[:3]))
    assert (status, sum(pauses)) == (0, pytest.approx(1))
    assert err.count("another program has it open, so this game is saved in game-2.json") == 1
    steps = {name: load(name).history for name in os.listdir()}
    assert steps == {"game.json": BOARDLESS.history[:2], "game-2.json": BOARDLESS.history[:8]}


def test_a_game_whose_file_cannot_even_be_read_goes_on_beside_it(monkeypatch):
    Path("game.json").write_text(BOARDLESS.to_json())
    monkeypatch.setattr(keeper, "open_text", Mock(side_effect=PermissionError))
    monkeypatch.setattr(saving, "sleep", Mock())
    keeper.Keeper(BOARDLESS, Path("game.json")).save()
    assert load("game-2.json").history == BOARDLESS.history


@pytest.mark.skipif(os.name == "nt", reason="a file's mode there says only if it is read-only")
@pytest.mark.parametrize("mode", [0o600, 0o664])  # whatever the umask, one is not a new file's
def test_a_save_keeps_the_files_permissions(cli, mode):
    cli(*NEW_GAME, "--save", "game.json")
    os.chmod("game.json", mode)
    cli("play", "--resume", "game.json", stdin=CELLS[0])
    assert (len(load().moves()), stat.S_IMODE(os.stat("game.json").st_mode)) == (1, mode)


def test_ctrl_c_inside_a_step_saves_the_game_as_it_was_before(cli, monkeypatch):
    deal = Dealer.card

    def interrupted(dealer, nth, drawable):
        if nth == 3:  # the second move is made, and its next card not yet dealt
            raise KeyboardInterrupt
        return deal(dealer, nth, drawable)

    with monkeypatch.context() as patch:
        patch.setattr(Dealer, "card", interrupted)
        assert cli(*NEW_GAME, stdin="\n".join(CELLS))[0] == 130
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:4]


def test_a_full_disk_is_named_and_leaves_no_file(cli, full_disk):
    status, out, err = cli(*NEW_GAME, stdin="save\nsave other.json\nquit\n")
    assert (status, out.replace("\n", " ").count("No space left on device")) == (1, 2)
    assert err == (
        "cribscore: the game could not be saved in cribscore-boardless.json: "
        "No space left on device\n"
    )
    assert [path.name for path in Path().rglob("*")] == ["temp"]


def test_the_cause_is_not_the_lack_of_a_temporary_folder(cli, full_disk, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "nowhere")
    assert "No space left" in cli(*NEW_GAME)[2]


def test_a_failed_save_does_not_hide_a_bots_error(cli, full_disk):
    Path("mybot.py").write_text("def choose(state, rng):\n    return 1 / 0\n")
    status, _, err = cli("play", "boardless", "mybot:choose", "random")
    assert (status, "No space left" in err, "ZeroDivisionError" in err) == (1, True, True)


def test_a_read_only_save_is_not_replaced(cli):
    cli(*NEW_GAME, "--save", "game.json")
    Path("game.json").chmod(0o444)
    status, _, err = cli("play", "--resume", "game.json", stdin="\n".join(CELLS[:3]))
    assert (status, err.count("game.json: The file is read-only")) == (0, 1)
    assert load().history == BOARDLESS.history[:2]
    assert load("cribscore-boardless.json").history == BOARDLESS.history[:8]


@pytest.mark.skipif(sys.platform == "win32", reason="its paths are short")
def test_the_longest_name_can_be_saved(cli):
    assert cli(*NEW_GAME, "--save", "x" * 255)[0] == 0
    assert os.listdir() == ["x" * 255]


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "a game.json", "'a game.json'"),
        ("linux", "-a.json", "./-a.json"),
        ("win32", "a game.json", '"a game.json"'),
        ("win32", "Tom&Jo's.json", '"Tom&Jo\'s.json"'),
        ("win32", r"C:\games\a.json", r"C:\games\a.json"),
    ],
)
def test_the_way_to_resume_suits_the_shell(monkeypatch, platform, name, quoted):
    kept = keeper.Keeper(BOARDLESS, Path(name))
    monkeypatch.setattr(sys, "platform", platform)
    assert kept.saved_note().endswith(f"--resume {quoted}")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_save_resumes_after_an_editor_has_had_it(cli, encoding):
    game = Game(BoardlessState.start(), 1, {"player 0": "human", "player 1": "human=Zoe"})
    text = game.to_json().replace("Zoe", "Zoë").replace("\n", "\r\n")
    Path("game.json").write_bytes(text.encode(encoding))
    status, out, _ = cli("play", "--resume", "game.json", stdin=CELLS[0])
    assert (status, f"lays QC at {CELLS[0]}" in out) == (0, True)
    assert "Zoë lays" in out or encoding == "cp1252"
    assert (os.listdir(), len(load().moves())) == (["game.json"], 1)


@pytest.mark.parametrize(
    ("name", "next_names"),
    [
        ("game.json", ["game-2.json", "game-3.json"]),
        ("may-12.json", ["may-12-2.json", "may-12-3.json"]),
    ],
)
def test_each_game_of_a_series_keeps_its_own_file(cli, name, next_names):
    Path("club").mkdir()
    path = Path("club", name)
    path.write_text(BOARDLESS.to_json())
    for following in (Path("club", each) for each in next_names):
        finished = load(path).history
        status, _, err = cli("play", "--resume", path, "human", "human", stdin="y\n0,1\n")
        assert (status, load(path).history, len(load(following).moves())) == (0, finished, 1)
        assert f"{path} keeps the last game, so this game is saved in {following}" in err
        path = following
        path.write_text(played(load(path).start).to_json())
    assert len(os.listdir("club")) == 3


def test_a_game_that_could_not_be_saved_is_not_lost_to_the_next(cli):
    cli(*NEW_GAME, "--save", "game.json")
    Path("game.json").chmod(0o444)
    cli("play", "--resume", "game.json", stdin="\n".join([*CELLS, "y"]))
    assert load("cribscore-boardless.json").history == BOARDLESS.history
    assert load("cribscore-boardless-2.json").state.dealer == 1


def test_only_a_seed_that_was_given_decides_the_next_game(cli):
    def next_seed(*words, answers=()):
        cli("play", *words, stdin="\n".join([*answers, "y"]))
        seed = load("game-2.json").seed
        os.remove("game-2.json")
        os.remove("game.json")
        return seed

    new = [*NEW_GAME[1:], "--save", "game.json"]
    assert next_seed(*new, answers=CELLS) == next_seed(*new, answers=CELLS)
    seeds = set()
    for _ in range(3):
        Path("game.json").write_text(BOARDLESS.to_json())
        seeds.add(next_seed("--resume", "game.json"))
    assert len(seeds) == 3


@pytest.mark.parametrize("second_moves", [True, False])
def test_two_terminals_with_one_file_lose_neither_game(cli, second_moves):
    cli(*NEW_GAME, "--save", "game.json")
    resume = "play", "--resume", "game.json"
    with terminal(*resume) as (first, read_first), terminal(*resume) as (second, read_second):
        read_first("Row,column")
        read_second("Row,column")
        read_first("Row,column", typed="0,1\n")
        if second_moves:
            assert "game.json has been changed" in read_second("Row,column", typed="1,0\n")
        read_first("Row,column", typed="0,2\n")
        read_second("--resume game-2.json", typed="quit\n")
        read_first("--resume game.json", typed="quit\n")
        assert (first.wait(60), second.wait(60)) == (0, 0)
    moves = {name: [str(move) for _, move in load(name).moves()] for name in os.listdir()}
    assert moves == {"game.json": ["0,1", "0,2"], "game-2.json": ["1,0"] * second_moves}


@pytest.mark.parametrize("data", [b"my notes", b"\xff"])
def test_a_file_that_has_become_something_else_is_not_replaced(data):
    Path("game.json").write_bytes(data)
    keeper.Keeper(BOARDLESS, Path("game.json")).save()
    assert Path("game.json").read_bytes() == data
    assert load("game-2.json").history == BOARDLESS.history
