"""Cases at the edge of each of the readers' rules."""

import json
from pathlib import Path

import pytest

from cribscore import DECK
from cribscore._cards.hand import spell
from cribscore._cli.main import main
from cribscore.boardless import BoardlessState

BEST, FLUSH = "5H 5D 5C JS", "2H 4H 8H QH"
OBJECT = '{"hand": "5H 5D 5C JS | 5S"}'
PEG = "--pegging"


def nested(depth):
    return OBJECT[:-1] + ', "z": ' + '{"z": ' * depth + '"y"' + "}" * (depth + 1)


# The file, its flags, the totals, and part of the messages. After "!" the status is 1.
CASES = [
    ("oops\t29", "", [], "!'oops' is not a card"),
    (f"{BEST} | 5S\tgood", "", [], "!'good' is not a card"),
    ("5H\t2", PEG, [0], "totals after a tab"),
    ("2 3 4 6\t11", "", [5], "totals after a tab"),
    ("5 5 5 J,Ann 5", "", [], "!'Ann'"),
    (f"2,{BEST},5S", "", [29], "ignored column: 1"),
    (f"hand,cut,cut suit\n{BEST},5S", "", [29], ""),
    (f",hand,cut\n1,{BEST},5S", "--column crib=?", [], "!no column '?'"),
    (f"hand,other\n,5S\n{BEST} | 5S,", "", [29], "!line 2: there are no cards"),
    ("hand,other\nZZ,5S", "", [], "!'ZZ' is not a card"),
    (f"hand,discard,cut\n555,{FLUSH},5", "--any-size", [20], "ignored column: 'discard'"),
    ("n,w,x,y,z,cut\n2,4D,6C,6H,JS,5S", "", [15], "ignored column: 'n'"),
    ("hand,,cut\n5H,Ann,5S", "--any-size", [2], "ignored column: 2"),
    ("hand1,hand2\n5H 5D 5C,2H 4H 8H", "", [], "!each hold a hand"),
    ("hand1,hand2,cut\n5H 5D,5C JS,5S", "", [29], ""),
    ("cards,type\n9 6,crib", PEG, [2], "ignored column: 'type'"),
    ("pile,next\n9H,6C", f"{PEG} --column hand=pile", [0], "ignored column: 'next'"),
    (f"hand,cut,crib\n{FLUSH},KS,1\n{FLUSH},KS,yse", "", [0], "!line 3: 'yse'"),
    (f"# from Ann\n{OBJECT}", "", [29], ""),
    (f"// from Ann\n[{OBJECT}]", "", [29], ""),
    (f'hand,cut,note\n{BEST},5S,"kept 5H\nnot 6D"', "", [29], "ignored column: 'note'"),
    (f"# 5H is best\nhand,cut\n{BEST},5S", "", [29], ""),
    (f"hand,note\nx,y\n{BEST} | 5S,z", "", [29], "line 2: skipped"),
    (f"hand;a  b  c\n{BEST} | 5S;z", "", [29], "ignored column: 'a  b  c'"),
    ("Ann;Bob;555J\nhand\n5 5", "", [14, 2], "ignored columns: 1 and 2"),
    ("Ann did not play H6 or H7 or H8\nhand\n5 5", "", [2], "!line 1: 'Ann'"),
    (f"{BEST}\n" * 3, "", [14] * 3, "(also line 2 and line 3)"),
    (f"[{OBJECT}, 5]", "", [29], "!item 2: "),
    (nested(900), "", [29], "ignored column: 'z.z.z"),
    (OBJECT[:-1] + ', "z": {"value": 3, "crib": true}}', "", [29], "'z.value' and 'z.crib'"),
    ("23 45", "", [4], "no suits"),
    ("20 5 5 A", "", [6], "no suits"),
    ("21 5 5 4", "", [], "!'21' is no rank"),
    ("5 | 5 J", "", [], "!use --starter first"),
    ("w,x,y,z,a1,a2,a3,a4,a5,a6,a7,a8,a9\n5H" + ",z" * 12, "", [], "!'a8' or others"),
    ("\t29", "", [0], "no suits"),
    ("4 3 2 A\t4", "", [10], "no suits"),
    ("5 5 5 J\t5\nA 2 3 4\t4", "", [28, 10], "no suits"),
    ("5 5 5 J\t14\nA 2 3 4\t4", "", [14, 4], "totals after a tab"),
    ("5 5 5 J\t14\n5 5 5 J\t5\nA 2 3 4\t4", "", [14, 28], "!line 3: '4' could be"),
    (f"hand,cut,H2\n{BEST},5S,z", "", [29], "ignored column: 'H2'"),
    ("oops\t5", "", [], "!'oops' is not a card"),
    (f"J,{BEST},5S", "", [], "!'J' has no suit"),
    (f"hand,cut,note\n{BEST},5S," + "z" * 1_000_000, "", [], "!over 1,000,000 characters"),
    (f"hand,a\x7fb\n{BEST},5S", "", [], "!--column starter=2,"),
    (f"hand,flip,x\n{BEST},,5S", "", [14], "no starter"),
    (f"hand,extra,y\n{BEST},,5S", "", [], "!--column starter=y,"),
    ("w,x,y\n5H,5D,5C,JS", "", [14], "line 1: skipped"),
    ("cut,x\n" + f"{BEST},{FLUSH}", "--column starter=cut", [], "!is not one card"),
    ("hand,note\n7 8,5H 6H 7H", "", [2], "ignored column: 'note'"),
    (f"hand,x\n{BEST},5S\n{BEST},no\n{BEST},no", "", [14] * 3, "ignored column: 'x'"),
    (f"hand,flip\n{BEST},1S\n{BEST},none", "", [], "!'1S' could be"),
    (f"hand,cut,own crib\n{FLUSH},KS,crib", "", [], "!may mark the crib's"),
    (f"hand,id\n{BEST},5S\n{BEST},7", "", [], "!--column starter=id"),
    (f"hand,cut,dealer\n{FLUSH},KS,crib", "", [], "!'crib' in the dealer column"),
    (f"hand,cut,crib\n{FLUSH},KS,Dealer", "", [], "!'Dealer' in the crib column"),
    (f"hand,flip\n{BEST} | 5S,\n{BEST},5S", "", [29, 29], ""),
    (f"hand,Ann's $5\n{BEST},5S", "", [], "!--column starter=2,"),
    (f"hand,\n{BEST},5S", "", [], "!--column starter=2,"),
    (f"Club night\n# 5H is best\nhand,cut\n{BEST},5S", "", [29], ""),
    ("c1,c2,note\n7H,8H,5H 6H", "", [2], "ignored column: 'note'"),
    ("cut,w\n5S,5H 5D,5C", "--column starter=cut --column hand=w", [], "!3 cells"),
    (f"hand,cut,crib\n{BEST},5S,{FLUSH}\n{BEST},5S,maybe", "", [], "!each hold a hand"),
    (f"hand,cut,crib\n{BEST},5S,2H 4H\n{BEST},5S,maybe", "", [], "!in the crib column"),
    ("5 5\nhand,note\n7 8,z", "", [2, 2], "!line 2: this header comes after cards"),
    (f"hand,cut\nhands,by Ann\n{BEST},5S", "", [29], "line 2: skipped"),
    (f"# Tuesday,hand,cut\n{BEST},5S", "", [29], ""),
    (f"hand,cut\n{BEST},5S\n#x,cut,hand\n{BEST},5S", "", [29, 29], "!line 3: the row has 3"),
    (f"Crib hands cut cards\n{BEST} | 5S", "", [29], "line 1: skipped"),
    (f'hand,cut,"my\nnote"\n{BEST},5S,z', "", [29], "ignored column: 'my\\nnote'"),
    (f'hand|cut|"my\nnote"\n{BEST}|5S|z', "", [29], "ignored column: 'my\\nnote'"),
    (f"# 5H is best\nClub night\nhand,cut\n{BEST},5S", "", [29], ""),
    (f"mine  cut\n{BEST}  5S", "--column starter=cut --column hand=mine", [29], ""),
    ("5 6 7 is it\nhand\n5 5", "", [2], "!line 1: 'is' is not"),
    ("Club night, H2\nhand\n5 5", "", [2], "no suits"),
    ("Ann did not play at all well with H6 or H7\nhand\n5 5", "", [2], "!line 1: 'Ann'"),
    ("AJ\nhand\n5 5", "", [2], "no suits"),
    ("5 5 0 20", "", [12], "no suits"),
    ("5 | 5", "--any-size", [2], "no suits"),
    ("5 | 5 J", "--starter last", [], "!use --starter first"),
    ("5 | 5 J", "--starter first --any-size", [6], "no suits"),
    ("211", "", [], "!'211' is not a card"),
    ("hand" + ",z" * 2000 + "\n5H", "", [], "!over 2,000 columns"),
    ("hand,cut" + "," * 3000 + f"\n{BEST},5S" + "," * 3000, "", [29], ""),
]  # fmt: skip


@pytest.mark.parametrize(("text", "flags", "totals", "said"), CASES, ids=lambda x: str(x)[:24])
def test_hand_files(cli, text, flags, totals, said):
    status, out, err = cli("score", "-", *flags.split(), stdin=text)
    assert [int(line.split("\t")[1]) for line in out.splitlines()] == totals
    assert status == said.startswith("!")
    assert said.removeprefix("!") in err
    assert bool(said) == bool(err)
    assert "quoted" not in err


def test_a_header_that_comes_again_does_not_undo_what_its_columns_showed(cli):
    text = f"hand,cut,dealer\n{FLUSH},JS,2\nhand,cut,dealer\n{FLUSH},JS,1"
    assert cli("score", "-", stdin=text)[1].count("\t4\n") == 2


def test_the_limits_of_a_json_list(cli, monkeypatch):
    text = f"[\n{OBJECT}\n]"
    for most, status in (len(text), 0), (len(text) - 1, 1):
        monkeypatch.setattr("cribscore._cli.reading.objects.MAX_DOCUMENT", most)
        assert cli("score", "-", stdin=text)[0] == status
    assert "too long to read whole" in cli("score", "-", stdin=text)[2]


def test_closed_standard_input(monkeypatch, capsys):
    Path("grid").write_text("[5H] TC")
    monkeypatch.setattr("sys.stdin", None)
    assert (main(["count", "grid"]), main(["count"])) == (0, 1)
    assert capsys.readouterr().err == "cribscore: standard input is closed; name a file\n"


def test_the_most_lines_of_a_table(cli):
    assert [cli("count", stdin="#\n" * n + "[5H]")[0] for n in (9_999, 10_000)] == [0, 1]


def test_a_bar_is_a_cells_edge_only_in_markdown(cli):
    assert "marks a starter" in cli("count", stdin="Grid\n----\n[5H] 6H | 7H 8H")[2]
    assert cli("count", stdin="|---|---|\n| [5H] | 6H |\n\n") == cli("count", "[5H] 6H")


def test_rows_may_be_numbered_from_any_start(cli):
    assert cli("count", stdin="-1: [5H]\n0: 6H\n1: 7H")[1] == cli("count", "[5H] / 6H / 7H")[1]


@pytest.mark.parametrize(
    ("words", "grid"),
    [
        (["[5H]\t6H\n7H"], "[5H] 6H / 7H ."),
        (["\t\n[5H]\t6H\n\t\n7H\t"], "[5H] 6H / . . / 7H ."),
        (["[5H] 6H", "7H 8H"], "[5H] 6H / 7H 8H"),
        (["[5H] 6H", "7H", "/", "8H 9H", "TH"], "[5H] 6H 7H / 8H 9H TH"),
        (["[5H] 6H", "7H8H"], "[5H] 6H / 7H 8H"),
    ],
)
def test_grids(cli, words, grid):
    assert cli("count", *words) == cli("count", grid)


def test_layouts(cli):
    assert "4 rows, not 2" in cli("solve", f"{spell(DECK)} / .")[2]
    assert "4 rows, not 3" in cli("solve", stdin="\t\n5S\tJS\n5C\n5D\n")[2]
    assert "Player 2" not in cli("solve", "5S / JS / 5C / 5D")[1]


def test_a_player_may_be_called_dealer(cli):
    state = BoardlessState.from_grid("5H TC", starter="5H")
    named = str(state).replace("Player 1", "Dealer")
    assert cli("count", named) == cli("count", state)


@pytest.mark.parametrize("index", [5, -5, 0])
def test_counted_lines_that_make_no_grid(cli, index):
    data = json.loads(cli("count", "[5H] TC", "--json")[1])
    data["dealer"]["lines"][1]["index"] = index
    assert "holds no position" in cli("count", stdin=json.dumps(data))[2]


@pytest.mark.parametrize(("depth", "status"), [(19, 1), (20, 0)])
def test_objects_are_opened_to_a_depth_of_20(cli, depth, status):
    text = nested(depth).replace('"y"', '{"crib": true}').replace(BEST, FLUSH).replace('"z"', '"y"')
    assert cli("score", "-", stdin=text)[0] == status


@pytest.mark.parametrize("number", ["Infinity", "NaN", "9" * 5000, "1e999"], ids=lambda x: x[:8])
def test_numbers_that_python_cannot_read(cli, number):
    counted = cli("count", "[5H] TC", "--json")[1].replace('"index": 1', f'"index": {number}')
    state = json.dumps(BoardlessState.start().to_dict()).replace(
        '"dealer": 0', f'"dealer": {number}'
    )
    for text in counted, state:
        assert cli("count", stdin=text)[:2] == (1, "")
