import json

import pytest

from cribscore import explain_hand
from tests import published

CSV = "hand,starter,crib\n5H 5D 5C JS,5S,0\n2H 4H 8H QH,KS,1\n"
LINES = "5H 5D 5C JS | 5S\n2H 4H 8H QS | KS\n"
SCORED = "5C 5D 5H JS | 5S\t29\n2H 4H 8H QH | KS\t0\n"

SAVED = {
    "clean": CSV,
    "bom": CSV.encode("utf-8-sig"),
    **{name: CSV.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "windows": CSV.replace(" ", "\u2013").encode("cp1252"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last newline": CSV.strip(),
    "blank lines": "\n" + CSV.replace("\n", "\n \n,,\n"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "padded": CSV.replace(",", " , "),
    "title": "Club night hands,,\n2026\n\n" + CSV,
    "title that looks like a header": "Hands\n\n" + CSV,
    "title that looks like cards": "As\n" + CSV,
    "case": CSV.swapcase(),
    "header again": CSV.replace("0\n", "0\nhand,starter,crib\n"),
    "no header": CSV.partition("\n")[2],
    "other columns": 'Crib?,Note,Cut,Cards\nno,"a\nb",5S,"5H,5D,5C,JS" \nTRUE,,KS,2H4H8HQH,\n',
    "card columns": "card1,card2,card3,card4,starter,crib\n5H,5D,5C,JS,5S\n2H,4H,8H,QH,KS,y\n",
    "numbered": "Hand #,Hand,Cut,Crib\n1,5H 5D 5C JS,5S,0\n2,2H 4H 8H QH,KS,1\n",
    "named": "Hand,Cards,Cut,Crib\nbest,5H 5D 5C JS,5S,0\nworst,2H 4H 8H QH,KS,1\n",
    "#": "#,Hand,Cut,Crib\n#1,5H 5D 5C JS,5S,0\n#2,2H 4H 8H QH,KS,1\n",
    "comments": "# Tuesday club, hands\n"
    + CSV.replace("0\n", '0\n#AC 2C,3C\n#\tAC,3C\n#gone\n"# a, b",,\n'),
    "a comment like a header": "# hand, starter\n" + CSV.partition("\n")[2],
    "sep with no header": "sep=;\n" + CSV.partition("\n")[2].replace(",", ";"),
    "details above": "Exported,2026-03-04\nRows,25\n4/3/2026\n2025-2026\nStats\nRound 2\n" + CSV,
    "names of groups": "Cards,,Flags\n" + CSV,
    "two headers": "Hand,Cut,\n" + CSV,
    "a name on two lines": CSV.replace("starter", '"starter\ncard"'),
    "two tables": CSV.replace("2H 4H 8H QH,KS,1", "Hands\ncrib;cut;hand\n1;KS;2H 4H 8H QH"),
    "fenced": f"```csv\n{CSV}```\n",
    "coloured": CSV.replace("5H", "\x1b[31m5H\x1b[0m"),
    "joined files": "\ufeff" + CSV.replace("0\n", "0\n\ufeffhand,starter,crib\n"),
    "bars": CSV.replace(",", "|"),
    "quoted bars": 'hand|crib\n"5H 5D 5C JS | 5S"|0\n"2H 4H 8H QH | KS"|1',
    "aligned": "       hand  starter   crib\n5H 5D 5C JS       5S  False\n2H 4H 8H QH  KS  True",
    "markdown": (
        "## Hands\n\nFrom Tuesday.\n\n| **Hand** | Starter | Crib |\n|:--|:-:|--:|\n"
        "| `5H 5D 5C JS` | **5S** | |\n| 2H 4H 8H QH | KS | yes |\n\nThat is all.\n"
    ),
    "markdown with no edges": (
        "Hand | Crib\n--- | ---\n5H 5D 5C JS \\| 5S | no\n2H 4H 8H QH \\| KS | yes"
    ),
    "markdown with no header": "| 5H 5D 5C JS | 5S | 0 |\n| 2H 4H 8H QH | KS | 1 |",
    "starter in the hand": "hand,crib\n5H 5D 5C JS | 5S,0\n2H 4H 8H QH | KS,1\n",
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(cli, tmp_path, name):
    data = SAVED[name]
    path = tmp_path / "hands.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    ignored = {"other columns": "Note", "numbered": "Hand #", "named": "Hand", "#": "#"}
    note = f"cribscore: ignored column: {ignored[name]!r}\n" if name in ignored else ""
    assert cli("score", "--file", path) == cli("score", "-", stdin=data) == (0, SCORED, note)


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        f"#tonight\n\n{LINES}",
        "hand\n" + LINES.replace(" ", ","),
        "Club night\nHands\n" + LINES.replace("5S\n", "5S  # the best\ncards\n#\n"),
        LINES.replace("5H 5D 5C JS", '{"5H", "5D", "5C", "JS"}'),
    ],
)
def test_one_hand_a_line(cli, text):
    assert cli("score", "--file", "-", stdin=text) == (0, SCORED.replace("QH", "QS"), "")


def test_the_published_table_is_read_as_it_is(cli):
    _, out, _ = cli("score", "--file", published.DATA / "hands.tsv")
    totals = [line.split("\t")[1] for line in out.splitlines()]
    assert totals == [row["expected"] for row in published.rows("hands")]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("5H 5D 5C ZZ,5S,0", "'ZZ' is not a card"),
        ("5H 5D 5C,5S,0", "not 3"),
        ("5H,5D,5C,JS,5S,0", "6 cells"),
        ("5H 5D 5C JS,5S,maybe", "'maybe' in the crib column"),
        ('"5H 5D 5C JS,5S,0', "not closed"),
        (",5S,0", "no cards"),
        ("5H " * 100_000, "10,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_reported_and_the_rest_are_scored(cli, bad, message):
    status, out, err = cli("score", "-", stdin=CSV.replace("0\n", f"0\n{bad}\n"))
    assert (status, out, err.count("\n")) == (1, SCORED, 1)
    assert err.startswith("cribscore: line 3: ")
    assert message in err


@pytest.mark.parametrize(
    "text", [f"oops 5H\n{LINES}", "oops\n5 5 5 J\n7 8", f"5H 5D 5C JS | 5S\n{CSV}"]
)
def test_no_hand_or_fault_is_taken_for_a_title(cli, text):
    status, out, err = cli("score", "-", stdin=text)
    assert status == 1
    assert "line" in err
    assert out.count("\n") >= 2


def test_flags_apply_to_every_line(cli):
    assert cli("score", "-", "--starter", "first", stdin="5S,5H,5D,5C,JS")[1].endswith("\t29\n")
    assert cli("score", "-", "--pegging", stdin="4 6 5\n7 7\n")[1] == "4 6 5\t5\n7 7\t2\n"


def test_a_missing_starter_is_noted_with_its_line(cli):
    status, out, err = cli("score", "-", stdin="hand,starter\n5H 5D,\n")
    assert (status, out) == (0, "5D 5H\t2\n")
    assert "line 2: no starter" in err


def test_json_lines(cli):
    first = json.loads(cli("score", "-", "--json", stdin=CSV)[1].splitlines()[0])
    assert first == {"hand": "5C 5D 5H JS | 5S", **explain_hand("5H 5D 5C JS | 5S").to_dict()}


@pytest.mark.parametrize(("data", "message"), [(b"\n", "no hands"), (b"PK\x03\x04", "as CSV")])
def test_files_with_nothing_to_score(cli, data, message):
    status, _, err = cli("score", "-", stdin=data)
    assert status == 1
    assert message in err


def totals(result):
    return result[0], [int(line.split("\t")[1]) for line in result[1].splitlines()]


@pytest.mark.parametrize(
    "line",
    ["5 5 5 J", "555J", "5 5 5 Z", "5,5,5,J,Ann", "Ann: 5 5 J", "Best: 5H 5D", "Starter 5S", "1♦",
     "five of hearts!", "5? 5?", "ahkhqhjh", "7 8", "C2,C3,C4,C5", "hand,5H"],
)  # fmt: skip
@pytest.mark.parametrize("header", ["Hands\nA 2 3 4", CSV])
def test_a_line_with_cards_is_scored_or_refused_but_never_a_title(cli, line, header):
    _, out, err = cli("score", "-", stdin=f"{line}\n{header}")
    assert out.count("\n") + err.count("line 1: '") == 1 + header.count("\n") - (header == CSV)


def test_a_heading_among_hands_is_passed_over(cli):
    assert totals(cli("score", "-", stdin="5 5 5 J\nHands\nA 2 3 4")) == (0, [14, 4])


@pytest.mark.parametrize(
    ("line", "flags", "total", "ignored"),
    [
        ("Ann,5H 5D 5C JS,5S", [], 29, "column: 1"),
        ("7,Ann,2H 4H 8H QH,KS,1,0", [], 0, "columns: 1, 2 and 6"),
        ("5H 5D 5C JS;5S;29", [], 29, "column: 3"),
        ("5C 5D 5H JS | 5S\t29", [], 29, "totals"),
        ("2H 4H 8H QH\t4", [], 4, "totals"),
        ("7C 8D 8H KS\t6", [], 6, "totals"),
        ("5 5 5 J\t14", [], 14, "totals"),
        ("7 8\t2", [], 2, "totals"),
        ("4 6 5\t5", ["--pegging"], 5, "totals"),
        ("5\t0", ["--pegging"], 0, "totals"),
        ("5 5 5 J\t5", [], 28, ""),
        ("5\t5\t5\t10", [], 14, ""),
        ("5\t5", [], 2, ""),
        ("5\t5", ["--pegging"], 2, ""),
        ("4 6, 5", ["--pegging"], 5, ""),
        ("2H 4H 8H QH,JS", ["--starter", "first"], 0, ""),
        ("5♠ | 4♦ 6♣ 6♥ J♠", ["--starter", "first"], 15, ""),
    ],
)
def test_lines_with_no_header(cli, line, flags, total, ignored):
    result = cli("score", "-", *flags, stdin=line)
    assert totals(result) == (0, [total])
    assert ignored in result[2]
    assert ("ignored" in result[2]) == bool(ignored)


@pytest.mark.parametrize(
    ("line", "flags", "message"),
    [
        ("2H,4H,8H,QH,KS,0", [], "'0' has no suit"),
        ("2H 4H 8H QH,10", [], "'10' has no suit"),
        ("2H 4H 8H QH\t5", [], "'5' has no suit"),
        ("A 2 3 4\t4", [], "'4' could be the starter or the total"),
        ("my crib: 2H 4H 8H QH,KS", [], "'my crib:' may mark the crib's cards"),
        ("5Z 6H,2H 4H 8H QH,KS", [], "'5Z' is not a card"),
        ("2H 4H 8H QH,KS,0,1", [], "'1' could be"),
        ("2H 4H 8H QH,KS,0,crib", [], "is not a card"),
        ("2H 4H 8H QH | KS # a crib", [], "'a crib' may mark the crib's cards"),
        ("2H 4H 8H QH,KS,maybe", [], "'maybe' in the crib column"),
        ("9 6,0", ["--pegging"], "'0' could be a card or a cell"),
        ("5S | 4D 6C 6H JS", [], "use --starter first"),
        ("hand,starter\n5? 5? 5? J?,5?", [], "lost on saving, so save the file as UTF-8"),
        ("5♥ 5♦ 5♣ J♠".encode().decode("cp1252"), [], "lost on saving"),
        ("5♥ 5♣ J♠".encode("cp949"), [], "lost on saving"),
        ("| hand | crib |\n| 5H 5D 5C JS | 5S | 0 |", [], "write \\| for a bar"),
        ("hand  cut  crib  dealer\n2H 4H 8H QH  KS    1", [], "3 cells and the header 4"),
    ],
)
def test_what_could_be_misread_is_refused(cli, line, flags, message):
    status, out, err = cli("score", "-", *flags, stdin=line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize("note", ['"' + "a, b\n" * 60 + '"', "z" * 10_001, "z" * 500_000], ids=len)
def test_a_long_note_is_only_ignored(cli, note):
    text = f"note,hand,starter,crib\n{note},5H 5D 5C JS,5S,0\n,2H 4H 8H QH,KS,1"
    assert cli("score", "-", stdin=text) == (0, SCORED, "cribscore: ignored column: 'note'\n")


@pytest.mark.parametrize(
    ("text", "total", "line"),
    [
        ('hand,starter,note\n2H 4H 8H QH,KS,"\n6C 7D 8H 8S,9C,"', 4, 3),
        ('a,hand,starter,note\n"\nb",2H 4H 8H QH,KS,"\n,6C 7D 8H 8S,9C,"', 4, 4),
        ('note,hand,starter\n",2H 4H 8H QH,KS\n",6C 7D 8H 8S,9C', 16, 2),
    ],
)
def test_a_row_inside_a_quoted_cell_is_noted(cli, text, total, line):
    result = cli("score", "-", stdin=text)
    assert totals(result) == (0, [total])
    assert f"line {line}: a quoted cell holds" in result[2]


def test_a_stray_quote_does_not_spoil_a_later_note(cli):
    text = 'hand,cut,note\nAC,2C,"\n5H 5D 5C JS,5S,\n2H 4H 8H QH,KS,"a\nb"'
    assert totals(cli("score", "-", stdin=text)) == (1, [29, 4])
