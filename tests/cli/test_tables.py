"""`cribscore count` and `cribscore solve`."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from cribscore.eliminator import EliminatorState, analyze
from tests.boardless.test_rules import FULL
from tests.eliminator.test_rules import EIGHT, LAST

commands = pytest.mark.parametrize(
    ("words", "table"), [(["count", "--starter", "KH"], FULL), (["solve"], EIGHT)]
)


@commands
def test_an_argument_a_file_and_standard_input_read_alike(cli, words, table):
    wanted = cli(*words, table)
    assert wanted[0] == 0
    lines = table.replace(" / ", "\n")
    for data in (
        lines.encode("utf-16"),
        f"# tonight\n\n{lines.lower()}\n\n".replace("\n", "\r\n").encode("utf-8-sig"),
        lines.replace(" ", ";").encode(),
        lines.replace(" ", "\t").encode(),
    ):
        Path("table.txt").write_bytes(data)
        assert cli(*words, "--file", "table.txt") == cli(*words, "table.txt") == wanted
        assert cli(*words, stdin=data) == cli(*words, "-", stdin=data) == wanted
    assert cli(*words, *table.split()) == cli(*words, *table.split(" / ")) == wanted


@commands
def test_a_title_is_skipped_with_a_note(cli, words, table):
    _, out, err = cli(*words, stdin=f"Club night\n{table}")
    assert out == cli(*words, table)[1]
    assert "'Club night' holds no card" in err


def test_count_itemises_both_players(cli):
    out = cli("count", FULL.replace("KH", "[KH]"))[1]
    assert "  row 0: JH QH [KH] AH 2H = 9\n    run    JH QH KH        3\n" in out
    assert out.endswith("Dealer (columns): 16\nNon-dealer (rows): 54\nNon-dealer wins\n")
    data = json.loads(cli("count", FULL, "--starter", "KH", "--dealer-lines", "rows", "--json")[1])
    assert (data["winner"], data["dealer"]["total"]) == ("dealer", 54)
    assert [line["total"] for line in data["non_dealer"]["lines"]] == [2, 2, 4, 4, 4]


def test_count_says_when_cards_are_missing(cli):
    assert cli("count", "[5H] TC")[1].endswith("Not finished: 2 of 25 cards\n")


def test_solve_lists_the_best_moves(cli):
    values = analyze(EliminatorState.from_rows(EIGHT, scores=[120, 95], player=1))
    words = "solve", "--player", 1, "--scores", 120, 95, EIGHT
    moves = json.loads(cli(*words, "--json", "--top", 7)[1])
    wanted = [(str(value.move), value.margin, value.win_chance) for value in values[:7]]
    assert [(move["move"], move["margin"], move["win_chance"]) for move in moves] == wanted
    assert "5C 5D 5H JS  5S           29" in cli(*words)[1]
    assert "forced win" in cli(*words)[1]
    assert "5C 5D 5H JS  drawn" in cli("solve", LAST, "--scores", "1,2,3")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["count", FULL], "which card is the starter"),
        (["count", "--starter", "5H"], "no cards"),
        (["count", "missing.txt"], "No such file"),
        (["count", FULL, "--file", "x"], "not both"),
        (["solve", "5H / 6H"], "4 rows"),
        (["solve", EIGHT, "--scores", "121", "0"], "below the target"),
        (["solve", EIGHT, "--top", "0"], "--top"),
    ],
)
def test_errors(cli, words, message):
    status, out, err = cli(*words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_a_typo_in_the_first_row_does_not_make_it_a_title(cli):
    status, _, err = cli(
        "count", "--starter", "KH", stdin=FULL.replace(" / ", "\n").replace("AC", "1C")
    )
    assert status == 1
    assert "'1C'" in err


def test_only_an_exact_chance_is_printed_as_0_or_100_percent(cli, monkeypatch):
    chances = [(1.0, False), (0.9999, True), (0.0, False), (1.0, True), (0.0, True)]
    advice = [
        SimpleNamespace(move="0,1", win_chance=chance, margin=0, exact=exact, to_dict=dict)
        for chance, exact in chances
    ]
    monkeypatch.setattr("cribscore._cli.solve.advise", lambda state: advice)
    out = cli("solve", "[5H]", "--drawn", "5D")[1]
    assert re.findall(r"\S+%", out) == [">99.9%", ">99.9%", "<0.1%", "100.0%", "0.0%"]
