"""Files in every encoding that 0.1.0 read rightly keep their scores."""

import json

import pytest

TABLE = "player,hand,starter,crib\nZoë,5H 5D 5C JS,5S,0\nAndré,2H 4H 8H QH,KS,1\n"
SYMBOLS = "5♥ 5♦ 5♣ J♠ | 5♠\n2♥ 4♥ 8♥ Q♠ | K♠\n"
DASHES = "\u2013", "\u2014", "\xa0", "\xad", " \u2013 ", "\xa0\u2013\xa0"
QUOTES = "\u201c\u201d", "\u2018\u2019", "\xab\xbb", "\u201e\u201c"


def totals(result):
    status, out, _ = result
    return status, [int(line.split("\t")[1]) for line in out.splitlines()]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TABLE, SYMBOLS], ids=["table", "symbols"])
def test_unicode(cli, text, encoding, mark):
    assert totals(cli("score", "-", stdin=(mark + text).encode(encoding))) == (0, [29, 0])


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf_32(cli, encoding):
    assert totals(cli("score", "-", stdin=f"\ufeff{TABLE}".encode(encoding))) == (0, [29, 0])


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_names_in_any_code_page(cli, encoding):
    assert totals(cli("score", "-", stdin=TABLE.encode(encoding))) == (0, [29, 0])


@pytest.mark.parametrize("dash", DASHES)
def test_windows_dashes_between_cards(cli, dash):
    assert totals(cli("score", "-", stdin=TABLE.replace(" ", dash).encode("cp1252"))) == (
        0,
        [29, 0],
    )
    ranks = dash.join("555J").encode("cp1252")
    assert totals(cli("score", "-", stdin=ranks)) == (0, [14])
    rows = "5S JS\n2C 5C\n9H 5D\nKD 5H".replace(" ", dash).encode("cp1252")
    assert json.loads(cli("solve", "--json", stdin=rows)[1])[0]["points"] == 29
    grid = "5H TC\n5S 8D".replace(" ", dash).encode("cp1252")
    assert cli("count", "--starter", "5H", stdin=grid) == cli("count", "[5H] TC / 5S 8D")


@pytest.mark.parametrize("quotes", QUOTES)
def test_windows_quotes_round_cards(cli, quotes):
    left, right = quotes
    lines = f"{left}5H{right} {left}5D{right} 5C JS | {left}5S{right}\n{left}5 5 5 J{right}"
    assert totals(cli("score", "-", stdin=lines.encode("cp1252"))) == (0, [29, 14])


def test_windows_spaces_round_cells_and_on_blank_lines(cli):
    text = TABLE.replace(",", "\xa0,").replace("\n", "\xa0\n\xa0\n")
    assert totals(cli("score", "-", stdin=text.encode("cp1252"))) == (0, [29, 0])


@pytest.mark.parametrize(
    ("written", "grid"),
    [
        ("[5H] \xb7 6H\n7H \xb7 8H", "[5H] . 6H / 7H . 8H"),
        ("[5H] 6H \u2026\n\u2026 7H 8H", "[5H] 6H . . . / . . . 7H 8H"),
    ],
)
def test_windows_dots_in_a_grid(cli, written, grid):
    assert cli("count", stdin=written.encode("cp1252")) == cli("count", grid)


def test_a_file_that_is_partly_utf_8(cli):
    data = "5♥ 5♦ 5♣ J♠ | 5♠\n".encode() + "2H\u20134H\u20138H\u2013QS | KS\n\x1a".encode("cp1252")
    assert totals(cli("score", "-", stdin=data)) == (0, [29, 0])


def test_a_file_cut_short_in_a_character_keeps_its_whole_lines(cli):
    assert totals(cli("score", "-", stdin=SYMBOLS.encode("utf-16") + b"5")) == (1, [29, 0])


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04\x14\0", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", b"\x1f\x8b\x08", b"%PDF-1.7"],
)
@pytest.mark.parametrize("command", [["score", "-"], ["count"], ["solve"]])
def test_workbooks_and_archives_are_named(cli, command, data):
    status, out, err = cli(*command, stdin=data + b"\n5H 5D 5C JS | 5S\n")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "save it as CSV" in err


def test_a_message_says_when_a_byte_is_not_utf_8(cli):
    table = "hand,starter,Größe\n5H 5D 5C JS,5S,1\n".encode("cp1252")
    assert "'Gr<byte f6, not UTF-8><byte df, not UTF-8>e'" in cli("score", "-", stdin=table)[2]
