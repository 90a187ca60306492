import json
import os
import subprocess
import sys

import pytest

from cribscore import DECK, Rules, __version__, compiled, explain_hand, hand_distribution

BEST = "5H 5D 5C JS | 5S"
COMMAND = [sys.executable, "-m", "cribscore", "score"]
NO_FILE_WITH_ESCAPE = "Invalid argument" if os.name == "nt" else "No such file"  # ESC is forbidden


@pytest.mark.parametrize(
    "words",
    [
        [BEST],
        ["5H", "5D", "5C", "JS", "[5S]"],
        ["5♥", "5♦", "5♣", "J♠", "with", "5♠"],
        ["5H", "5D", "5C", "JS", "--starter", "5S"],
        ["5H", "5D", "--starter", "5S", "5C", "JS"],
        ["5S 5H 5D 5C JS", "--starter", "first"],
        ["5H 5D 5C JS 5S", "--starter", "LAST"],
    ],
)
def test_the_ways_to_name_a_starter(cli, words):
    assert cli("score", *words) == (0, f"{explain_hand(BEST)}\n", "")


def test_json_is_the_scores_dict(cli):
    assert json.loads(cli("score", BEST, "--json")[1]) == explain_hand(BEST).to_dict()


@pytest.mark.parametrize(
    ("cards", "flags", "total", "caveat"),
    [
        ("2H 4H 8H QH | JS", "", 4, ""),
        ("2H 4H 8H QH | JS", "--crib", 0, ""),
        ("2H 4H 8H QH | JS", "--dealer", 6, ""),
        ("2H 4H 8H QH | JS", "--dealer --no-starter-jack", 4, ""),
        ("2H 4H 8H QH | JS", "--no-four-card-flush", 0, ""),
        (BEST, "--no-knobs", 28, ""),
        ("5H | 5S", "--any-size", 2, ""),
        ("2H 4H 8H with KH", "--any-size --three-card-flush", 4, ""),
        ("4 6 5", "--pegging --last-card", 6, ""),
        ("4 6, 5", "--pegging", 5, ""),
        ("2H 4H 8H QH", "", 4, "no starter"),
        ("2H 4H 8H QH", "--crib", 0, "no starter"),
        ("2H 4H 6H 8H KS", "--starter none", 0, ""),
        ("6C 7D 8H 8S 9C", "", 16, ""),
        ("A 4 K 2 8 4", "--any-size", 10, "no suits"),
        ("5♠ | 4♦ 6♣ 6♥ J♠", "--starter first", 15, ""),
        ("6-7-7-8-9", "", 16, "no suits"),
        ("2 4 8 Q | J", "--dealer", 2, "no suits"),
        (" ".join(map(str, DECK[1:])), "--any-size --starter AC", 872_449_917, "combinations"),
    ],
)
def test_flags_and_partial_hands(cli, cards, flags, total, caveat):
    status, out, err = cli("score", cards, *flags.split())
    assert (status, out.split()[-1]) == (0, str(total))
    assert caveat in err
    assert err.count("\n") == bool(caveat)
    assert json.loads(cli("score", cards, *flags.split(), "--json")[1])["total"] == total


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["score"], "give either cards"),
        (["score", BEST, "--file", "x"], "give either cards"),
        (["score", "5H 5D 5C 1S | 5S"], "'1S' could be an ace"),
        (["score", "5H", "5D", "5C", "JS", "5S"], "which of the five cards is the starter"),
        (["score", "2H 4H 8H QH KS", "--any-size"], "--starter none"),
        (["score", "5H 5D 5C JS 5S", "--starter", ""], "'' is not one card"),
        (["score", "5H|5D|5C|JS|5S"], "--starter last"),
        (["score", "KH 5H 5D 5C JS 5S", "--starter", "none"], "5 cards, not 6; --any-size allows"),
        (["score", "A 4 K 2 8 4"], "5 cards, not 6; --any-size allows"),
        (["score", "--pegging", "--all", "10 K go 2"], "any card could be played"),
        (["score", "5H 5D 5C | 5S"], "--any-size allows"),
        (["score", "5H 5D 5C JS | 5H"], "in the hand and as the starter"),
        (["score", "5H 5D 5C JS | 5"], "give every card a suit"),
        (["score", "5555 | 5"], "5 times"),
        (["score", ",", "--starter", "first"], "no cards"),
        (["score", BEST, "--starter", "last"], "given twice"),
        (["score", "5H 5D 5C JS", "--starter", "6S 7S"], "not one card"),
        (["score", "5H", "--pegging", "--no-knobs"], "no meaning in pegging"),
        (["score", BEST, "--last-card"], "without --pegging"),
        (["score", "--file", "no-such-\x1b[2J"], f"no-such-\\x1b[2J: {NO_FILE_WITH_ESCAPE}"),
        (["score", "--file", "no-such-\x9b2J"], "no-such-\\x9b2J: No such file"),
        (["score", "Jx 5x Qx Kx"], "any suit or a ten"),
        (["score", "23 45 7 38"], "programs number cards differently"),
        (["score", "2H 4H 8H QH", "--starter", "0"], "'0' has no suit"),
        (["score", "--pegging", "2 A 3 (6)"], "running count"),
        (["score", "--pegging", "7 8 (2)"], "'(2)' looks like a count or a score"),
        (["score", "--pegging", "--all", ","], "no card has been played"),
        (["score", "7 8", "--all"], "without --pegging"),
        (["score", "7 8", "--pegging", "--odds"], "no meaning in pegging"),
        (["score", "5 5 5 J", "--odds"], "no suits"),
        (["score", "5H 5D 5C JS 5S", "--odds"], "at most 4 cards"),
        (["score", "5H", "--odds", "--any-size"], "with --odds"),
        (["score", "-", "--odds"], "with --file"),
        (["score", BEST, "--column", "crib="], "without --file"),
        (["score", "--crb\n"], "--crb"),
        (["scoer"], "not a command"),
    ],
)
def test_errors_are_one_line(cli, words, message):
    status, out, err = cli(*words)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert message in err


def test_a_whole_play(cli):
    assert cli("score", "--pegging", "--all", "K 5 5 5 6 4 4")[1].splitlines() == [
        "card  count  points  for",
        "K        10       0",
        "5        15       2  fifteen 2",
        "5        20       2  pair 2",
        "5        25       6  pair 6",
        "6        31       2  thirty-one 2",
        "4         4       0",
        "4         8       3  pair 2, last card 1",
    ]
    cards = json.loads(cli("score", "--pegging", "--all", "--json", "KH QD 9C 5S")[1])
    assert [(x["card"], x["count"], x["total"]) for x in cards] == [
        ("KH", 10, 0), ("QD", 20, 0), ("9C", 29, 1), ("5S", 5, 1)
    ]  # fmt: skip


@pytest.mark.parametrize("play", ["K 5 5 9, 4 4", "K 5 5 9 go 4 4", "K, 5, 5, 9, Go!, 4, 4"])
def test_a_whole_play_may_have_groups_or_goes(cli, play):
    words = "score", "--pegging", "--all"
    assert cli(*words, play) == cli(*words, "K 5 5 9 4 4")


@pytest.mark.parametrize("flags", [[], ["--all"]])
@pytest.mark.parametrize("noted", ["(6-2)", "(6, 2)", "[6 2]", "6-2", "- 2", "  2", "(2)"])
def test_a_count_or_points_in_pegging_are_refused(cli, noted, flags):
    words, play = ("score", "--pegging", *flags), f"3 3 {noted}"
    for status, out, err in cli(*words, play), cli(*words, "-", stdin=play):
        assert (status, out) == (1, "")
        assert f"{noted.strip(' -')!r}" in err
        assert "leave it out" in err


def test_a_file_of_whole_plays(cli):
    words = "score", "--pegging", "--all", "-"
    out = cli(*words, stdin="K 5 5 9 4 4\n7H 8D")[1]
    assert out == cli(*words, stdin=out)[1] == "K 5 5 9 4 4\t0 2 2 1 0 3\n7H 8D\t0 3\n"
    lines = cli(*words, "--json", stdin=out)[1]
    assert [x["total"] for x in json.loads(lines.splitlines()[1])["scores"]] == [0, 3]
    assert cli(*words, stdin=lines)[1] == out


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--crib", {"crib": True}),
        ("--dealer --no-knobs", {"dealer": True, "rules": Rules(knobs=False)}),
        ("--starter 5H", {"starter": "5H"}),
    ],
)
def test_odds(cli, flags, options):
    odds, words = hand_distribution("2H 4H JH", **options), ["2H 4H JH", "--odds", *flags.split()]
    assert cli("score", *words) == (0, f"{odds}\n", "")
    assert json.loads(cli("score", *words, "--json")[1]) == odds.to_dict()


def test_version_and_help(cli):
    version = f"cribscore {__version__} ({'compiled kernel' if compiled else 'pure Python'})\n"
    assert cli("--version") == cli("score", "--version") == (0, version, "")
    assert "count a hand" in cli()[1]
    assert "--no-knobs" in cli("score", "--help")[1]


def test_a_terminal_without_suit_symbols():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "1♥"], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "ace or a ten" in done.stderr


def test_a_closed_pipe_is_quiet(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(f"{BEST}\n" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--file", path], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("header", "line"),
    [("", BEST), ("hand,crib", f"{BEST},0"), ("", json.dumps({"hand": BEST}))],
    ids=["lines", "table", "json"],
)
def test_standard_input_is_answered_line_by_line(header, line):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "--file", "-"], **pipes) as process:
        print(header, file=process.stdin)
        for _ in range(2):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline().endswith("\t29\n")


def test_no_standard_output_at_all(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert cli("score", "-", stdin=BEST) == (0, "", "")
