"""The forms of file in docs/commands/hand-files.md, as people write and save them."""

import json

import pytest

from cribscore import explain_hand
from tests import published

BEST, FLUSH, JACK = "5H 5D 5C JS", "2H 4H 8H QH", "2C 4D 8H KS"  # JACK scores 0 with JH
CSV = f"hand,starter,crib\n{BEST},5S,0\n{FLUSH},KS,1\n"
SCORED = "5C 5D 5H JS | 5S\t29\n2H 4H 8H QH | KS\t0\n"

SAVED = {
    "clean": CSV,
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r").strip(),
    "blank lines": "\n" + CSV.replace("\n", "\n \n,,\n"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "padded": CSV.replace(",", " , ").replace("\n", ",,\n"),
    "case": CSV.swapcase(),
    "titles": "Crib night hands,,\n2026\nHands\nAs\n\n" + CSV,
    "details above": "Exported,2026-03-04\nRows,25\n4/3/2026\n2025-2026\nBy,Ann\nRound 2\n" + CSV,
    "names of groups": "Cards,,Flags\n" + CSV,
    "two headers": "Hand,Cut,\n" + CSV,
    "joined files": "\ufeff" + CSV.replace("0\n", "0\n\ufeffhand,starter,crib\n"),
    "two tables": CSV.replace(f"{FLUSH},KS,1", f"Hands\ncrib;cut;hand\n1;KS;{FLUSH}"),
    "a name on two lines": CSV.replace("starter", '"starter\ncard"'),
    "comments": "# Tuesday, hands\n" + CSV.replace("0\n", '0\n#\tAC,3C\n#gone\n"# a, b",,\n'),
    "fenced": f"```csv\n{CSV}```\n",
    "coloured": CSV.replace("5H", "\x1b[31m5H\x1b[0m"),
    "no header": "sep=;\n" + CSV.partition("\n")[2].replace(",", ";"),
    "starter in the hand": f"hand,crib\n{BEST} | 5S,0\n{FLUSH} with KS,1\n",
    "quoted bars": f'hand|crib\n"{BEST} | 5S"|0\n"{FLUSH} | KS"|1',
    "card columns": "card1,card2,card3,card4,starter,crib\n5H,5D,5C,JS,5S\n2H,4H,8H,QH,KS,y\n",
    "single spaces": "card1 card2 card3 card4 cut crib\n5H 5D 5C JS 5S 0\n2H 4H 8H QH KS 1",
    "aligned": f"       hand  starter   crib\n{BEST}       5S  False\n{FLUSH}  KS  True",
    "markdown": "## Hands\n\nFrom Tuesday.\n\n| **Hand** | Starter | Crib |\n|:--|:-:|--:|\n"
    f"| `{BEST}` | **5S** | |\n| {FLUSH} | KS | yes |\n",
    "markdown with no edges": f"Hand | Crib\n--- | ---\n{BEST} \\| 5S | no\n{FLUSH} \\| KS | yes",
    "markdown with no header": f"| {BEST} | 5S | 0 |\n| {FLUSH} | KS | 1 |",
    "lines": 'Hands\n{"5H", "5D", "5C", "JS"} | 5S  # the best\ncrib: 2H,4H,8H,QH [KS]\n',
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(cli, tmp_path, name):
    path = tmp_path / "hands.csv"
    path.write_bytes(SAVED[name].encode())
    assert cli("score", "--file", path) == cli("score", "-", stdin=SAVED[name]) == (0, SCORED, "")


def test_the_published_table_is_read_as_it_is(cli):
    _, out, _ = cli("score", "--file", published.DATA / "hands.tsv")
    totals = [line.split("\t")[1] for line in out.splitlines()]
    assert totals == [row["expected"] for row in published.rows("hands")]


@pytest.mark.parametrize("gap", ",;\t")
@pytest.mark.parametrize(
    "names",
    ["card1,card2,card3,card4,turn_up", "Card 1,Card 2,Card 3,Card 4,Cut card",
     "Card 1,Card 2,Card 3,Card 4,Turn up", "c1,c2,c3,c4,TurnUpCard", "H1,H2,H3,H4,flip",
     "hand_0,hand_1,hand_2,hand_3,flipped card", "1st card,2nd card,3rd card,4th card,start",
     "First Card,Second Card,Third Card,Fourth Card,start_card", "cardA,cardB,cardC,cardD,the cut",
     "handCard1,handCard2,handCard3,handCard4,Cut Card:", "card,card,card,card,upcard",
     "Karte1,Karte2,Karte3,Karte4,StArTeR", "c0,c1,c2,c3,community",
     "c1,c2,c3,c4,starter (suit last)", "hand,,,,cut", "Card 01,Card 02,Card 03,Card 04,Cut"],
)  # fmt: skip
def test_names_of_the_cards_and_the_starter(score, names, gap):
    assert score(f"{names}\n4D,6C,6H,JS,5S".replace(",", gap)) == (0, [15], "")


@pytest.mark.parametrize(
    "text",
    [
        "card1,suit1,card2,suit2,card3,suit3,card4,suit4,cut,cut suit\n4,D,6,C,6,H,J,S,5,S",
        "s1,r1,s2,r2,s3,r3,s4,r4,starter_suit,starter_rank\nD,4,C,6,H,6,S,J,S,5",
        "rank1,rank2,rank3,rank4,suit1,suit2,suit3,suit4,cut\n4,6,6,J,D,C,H,spades,5S",
    ],
)
def test_ranks_and_suits_in_columns_of_their_own(score, text):
    assert score(text) == (0, [15], "")


@pytest.mark.parametrize(
    ("crib", "dealer", "yes", "no"),
    [("isCrib", "isDealer", "1", "0"), ("Crib (Y/N)", "Dealer?", "Y", "n"),
     ("Crib? (1/0)", "dealer (true/false)", "1.0", "0.0"), ("crib flag", "dealer", "ja", "NEIN"),
     ("in crib", "dealer's hand", "x", ""), ("cribHand", "Dealer", "✔\ufe0f", "-"),
     ("Box", "DEALER", "Yes.", "no."), ("ISCRIB", "is dealer", "T", "F")],
)  # fmt: skip
def test_names_of_flags_and_ways_to_say_yes_and_no(score, crib, dealer, yes, no):
    rows = "".join(f"\n{FLUSH},JS,{one},{two}" for one in (no, yes) for two in (no, yes))
    assert score(f"hand,cut,{crib},{dealer}{rows}") == (0, [4, 6, 0, 0], "")


def test_an_empty_flag_follows_the_command_line(score):
    assert score(f"hand,cut,crib\n{FLUSH},KS,\n{FLUSH},KS,0", "--crib") == (0, [0, 4], "")


def test_a_column_of_types_holds_labels(score):
    rows = "".join(f"\n{kind},{FLUSH},JS" for kind in ("hand", "Crib", "box", "dealer", "pone"))
    assert score(f"type,cards,cut{rows}") == (0, [4, 0, 0, 6, 4], "")
    assert score(f"type,cards,cut{rows}", "--column crib=")[1] == [4, 4, 4, 6, 4]


@pytest.mark.parametrize(
    ("name", "cell"),
    [("#", "#1"), ("Hand #", "7"), ("Cut by", "JD"), ("best cut", "5D"), ("Start", "10:30"),
     ("crib points", "1"), ("dealer_score", "1"), ("last_card", "1"), ("15s", "4"), ("ts", "2026"),
     ("Player", "Katja"), ("dealt", f"{FLUSH} AC 2C"), ("note", '"kept 5H,\nnot 6D"'),
     ("note", "cribbage by mailbox"), ("note", '5" board'), ("note", '"' + "a, b\n" * 60 + '"'),
     ("note", "z" * 500_000)],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_other_columns_are_ignored_and_named_once(score, name, cell):
    text = f"{name},Hand,Cut" + f"\n{cell},{FLUSH},JS" * 2
    assert score(text) == (0, [4, 4], f"ignored column: {name!r}\n")


@pytest.mark.parametrize(
    ("text", "flags", "total"),
    [
        (f"Hand,Cards,Cut\nbest,{BEST},5S", "", 29),
        ("hand,card1,card2,card3,card4,cut\n23,5,5,5,J,5", "", 28),
        ("id,hand,score\n2,5 5 5 J,4", "", 14),
        (f"Cut by,Hand\nJD,{BEST}", "--starter 5S", 29),
        (f"a,b,c\nKS,{FLUSH},1", "--column hand=b --column starter=1 --column crib=C", 0),
        (f"Owner,Hand,Cut\nMy crib,{FLUSH},KS", "--column crib=owner", 0),
        (f"Owner,Hand,Cut\nMy hand,{FLUSH},KS", "--column crib=owner --crib", 4),
        ("w,x,y,z,cut\n4D,6C,6H,JS,5S", " ".join(f"--column hand={x}" for x in "wxyz"), 15),
        (f"JH,{JACK},1", "--column starter=1 --column dealer=3", 2),
        ("Hand,Sequence,Go?\n7,9 6,", "--pegging --last-card", 3),
        ("who,c1,c2,c3,points\nAnn,9,6,,2", "--pegging", 2),
        ("cards,cut\n9H 6C,5S", "--pegging", 2),
        (f"KH: {BEST} | 5S = 29", "", 29),
        (f"2) Ann: {BEST} with 5S = 29 points", "", 29),
        (f"#1 {BEST} with 5S", "", 29),
        (f"* [19:02] Ann: {BEST},5S", "", 29),
        (f"{FLUSH} with KS (crib)", "", 0),
        (f"{FLUSH} | KS # crib", "", 0),
        (f"box,{FLUSH},KS", "", 0),
        (f"```{BEST} | 5S```", "", 29),
        (f"dealer: {JACK} | JH", "", 2),
        (f"# cribs\n# hands\n{FLUSH} | KS", "", 4),
        (f"Tuesday, week 2\n{BEST} | 5S", "", 29),
        (f"1,T,2026,Jack,{FLUSH},KS,4,best ever", "", 4),
        (f"7,Ann,{FLUSH},KS,1,0", "", 0),
        ("Ann  2h4h8hqh  ks", "", 4),
        (f"Ann - {BEST} - 5S", "", 29),
        (f"KH - {BEST} | 5S", "--any-size", 29),
        ("Ann,5H,5D,5C,JS,5S", "--starter last", 29),
        (",0,1,2,3,4\n0,5S,5H,5D,5C,JS", "--starter first", 29),
        ("Ann,2H 4H 8H,KS", "--any-size --three-card-flush", 3),
        ("2: 6 7 8 8 9", "", 16),
        ("Max,6 7 8 8,9", "", 16),
        ("5 5 5 J,5,no,8", "", 28),
        ("A 4 K 2 8 = 4", "", 4),
        ("Ann: 3 3 = 2", "--pegging", 2),
        ("456", "--pegging", 5),
    ],
)
def test_rows_that_leave_no_doubt(score, text, flags, total):
    assert score(text, flags)[:2] == (0, [total])


@pytest.mark.parametrize("header", ["Player,Hand,Cut,Crib\n", ""])
@pytest.mark.parametrize(
    "row", ["Count,2,,33", "Grand total,4,8,2,6", "Game 2,,", "Max,10,5,", ",2,,33", "Ann,no crib"]
)
def test_totals_and_subtitles_are_skipped_with_one_note(score, header, row):
    status, totals, err = score(f"{header}Ann,{FLUSH},KS,1\n{row}\nBob,{FLUSH},KS\n{row}")
    assert (status, totals, err.count("skipped")) == (0, [0, 4], 1)


def test_a_comment_that_holds_a_hand_is_noted(score):
    _, totals, err = score(f"# {FLUSH} | KS\n{BEST} | 5S")
    assert (totals, err) == ([29], "line 1: skipped as a comment, though it holds cards\n")


@pytest.mark.parametrize(
    "line",
    ["5 5 5 J", "555J", "5 5 5 Z", "Ann: 5 5 J", "Best: 5H 5D", "Starter 5S", "1♦", "5? 5?", "7 8",
     "five of hearts!", "ahkhqhjh", "C2,C3,C4,C5", "hand,5H"],
)  # fmt: skip
def test_a_line_with_cards_is_scored_or_refused_but_never_a_title(score, line):
    _, totals, err = score(f"{line}\n{CSV}")
    assert (len(totals), "line 1: '" in err) in [(3, False), (2, True)]


def test_notes_are_given_once(score):
    names = ",".join(f"z{n}" for n in range(30))
    ignored, starter = score(f"hand,{names}" + f"\n{BEST}{',z' * 30}" * 500)[2].splitlines()
    assert ignored.endswith("'z19' and others")
    assert starter.startswith("line 2: no starter")
    assert starter.endswith("(also line 3, line 4 and 497 more)")


@pytest.mark.parametrize(
    ("value", "total"),
    [
        ({"cards": "4D 6C 6H JS", "turnUp": "5S", "id": 7}, 15),
        ({"hand": FLUSH.split(), "cut": "KS", "isCrib": True}, 0),
        ({"hand": FLUSH.split(), "cut": "KS", "crib": None, "best": {"cut": "5H"}}, 4),
        ({"hand": {"cards": FLUSH.split(), "starter": "KS", "crib": 1}}, 0),
        ({"input": {"hand": FLUSH, "cut": "KS"}, "options": {"is_crib": True}}, 0),
        ({"hand": [[5, "H"], "5D", "5C", {"rank": 11, "suit": "S"}], "cut": [5, "S"]}, 29),
    ],
)
def test_json_as_lines_or_as_a_list(score, value, total):
    line, indented = json.dumps(value), json.dumps([value] * 2, indent=2)
    for text in f"{line}\n\n# two\n{line}", f"[{line}, {line}]", f"```json\n{indented}\n```":
        assert score(text)[:2] == (0, [total] * 2)
    assert score(json.dumps(value, indent=1))[:2] == (0, [total])


def test_json_output(cli):
    first = json.loads(cli("score", "-", "--json", stdin=CSV)[1].splitlines()[0])
    assert first == {"hand": "5C 5D 5H JS | 5S", **explain_hand(BEST, "5S").to_dict()}


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"{BEST} | 5S\n{FLUSH}\n7C 8D 8H KS\n5H 5D\n5 5 5 J\nA 2 3 4 | J\n7 8\nA 4 K 2 8", ""),
        (f"{BEST} 5S\nA 2 3 4", "--starter none"),
        (f"{BEST} 5S 6S\n5H | 5S", "--any-size"),
        ("9 6\n4 6 5\n9H 6C\n5", "--pegging --last-card"),
    ],
)
def test_what_is_printed_can_be_read_again(cli, text, flags):
    words = "score", "-", *flags.split()
    status, printed, _ = cli(*words, stdin=text)
    assert (status, printed.count("\n")) == (0, text.count("\n") + 1)
    for again in printed, cli(*words, "--json", stdin=text)[1]:
        assert cli(*words, stdin=again)[:2] == (0, printed)


def test_json_output_keeps_each_rows_flags(cli, score):
    lines = cli("score", "-", "--json", stdin=f"crib: {FLUSH} | KS\ndealer: {JACK} | JH")[1]
    assert score(lines)[:2] == (0, [0, 2])
