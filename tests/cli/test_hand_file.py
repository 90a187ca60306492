import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import CribError, explain_hand
from cribscore._cli.hand_file import Entry, read_entries
from tests import published, strategies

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
    "starter in the hand": "hand,crib\n5H 5D 5C JS | 5S,0\n2H 4H 8H QH | KS,1\n",
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(cli, tmp_path, name):
    data = SAVED[name]
    path = tmp_path / "hands.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    assert cli("score", "--file", path) == cli("score", "-", stdin=data) == (0, SCORED, "")


@pytest.mark.parametrize(
    "text", [LINES, f"#tonight\n\n{LINES}", "hand\n" + LINES.replace(" ", ",")]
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


@pytest.mark.parametrize("text", [f"oops\n{LINES}", f"5H 5D 5C JS | 5S\n{CSV}"])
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


@given(st.lists(strategies.any_text | st.sampled_from([*CSV.split("\n"), '"']), max_size=6))
def test_any_text_gives_entries_or_errors(lines):
    for _, entry in read_entries(io.StringIO("\n".join(lines), newline=None), True):
        assert isinstance(entry, Entry | CribError)
