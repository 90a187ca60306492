"""Which column holds what. In the cases, ";;" ends a line."""

import json

import pytest

BEST, FLUSH, JACK = "5H 5D 5C JS", "2H 4H 8H QH", "2C 4D 8H KS"  # JACK scores 0 with JH


@pytest.mark.parametrize(
    "name",
    ["turn_up", "Turn-Up", "turnup", "TurnUpCard", "flip", "flipped card", "start", "start_card",
     "CUT", "cutCard", "Cut Card:", "the cut", "starter (suit last)", "upcard", "StArTeR",
     "community"],
)  # fmt: skip
def test_the_usual_names_of_a_starter(score, name):
    assert score(f"hand,{name};;4D 6C 6H JS,5S") == (0, [15], "")


def test_starters_without_suits_are_refused_and_not_ignored(score):
    status, totals, err = score(f"hand,flip;;{BEST},K;;{BEST},4")
    assert (status, totals) == (1, [])
    assert "'K' has no suit" in err


@pytest.mark.parametrize(
    "names",
    ["card1,card2,card3,card4", "Card 1,Card 2,Card 3,Card 4", "c1,c2,c3,c4", "H1,H2,H3,H4",
     "hand_0,hand_1,hand_2,hand_3", "1st card,2nd card,3rd card,4th card", "c0,c1,c2,c3",
     "First Card,Second Card,Third Card,Fourth Card", "cardA,cardB,cardC,cardD",
     "handCard1,handCard2,handCard3,handCard4", "card,card,card,card", "hand,,,",
     "Karte1,Karte2,Karte3,Karte4"],
)  # fmt: skip
def test_a_column_for_each_card(score, names):
    assert score(f"{names},flip;;4D,6C,6H,JS,5S;;" * 2) == (0, [15, 15], "")


@pytest.mark.parametrize(
    "text",
    [
        "card1,suit1,card2,suit2,card3,suit3,card4,suit4,cut,cut suit;;4,D,6,C,6,H,J,S,5,S",
        "s1,r1,s2,r2,s3,r3,s4,r4,starter_suit,starter_rank;;D,4,C,6,H,6,S,J,S,5",
        "rank1,rank2,rank3,rank4,suit1,suit2,suit3,suit4,cut;;4,6,6,J,D,C,H,spades,5S",
        "hand,starter rank,starter suit;;4D 6C 6H JS,5,S",
        "hand,cut_suit,cut_rank;;4D 6C 6H JS,spades,5",
    ],
)
def test_ranks_and_suits_in_columns_of_their_own(score, text):
    assert score(text) == (0, [15], "")


@pytest.mark.parametrize(
    "name",
    ["isCrib", "IsCrib", "ISCRIB", "is_crib", "Crib (Y/N)", "Crib? (1/0)", "crib flag", "in crib",
     "cribHand", "Box"],
)  # fmt: skip
def test_the_usual_names_of_a_crib_flag(score, name):
    assert score(f"hand,starter,{name};;{FLUSH},KS,Y;;{FLUSH},KS,n") == (0, [0, 4], "")


@pytest.mark.parametrize("name", ["isDealer", "Dealer?", "dealer (true/false)", "dealer's hand"])
def test_the_usual_names_of_a_dealer_flag(score, name):
    assert score(f"hand,starter,{name};;{JACK},JH,true;;{JACK},JH,false") == (0, [2, 0], "")


@pytest.mark.parametrize(
    ("yes", "no"),
    [("1.0", "0.0"), ("WAHR", "FALSCH"), ("x", ""), ("✔\ufe0f", "-"), ("Yes.", "no."), ("T", "F")],
)
def test_the_ways_to_say_yes_and_no(score, yes, no):
    assert score(f"hand,cut,crib;;{FLUSH},KS,{no};;{FLUSH},KS,{yes}") == (0, [4, 0], "")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Dealer", ["Ann", "Bob"]),
        ("Dealer", ["N", "S", "E", "W"]),
        ("dealer", ["1", "2"]),
        ("crib", ["0", "4", "1", "12"]),
        ("crib", ["0", "0", "4"]),
        ("crib", ["AC 2C"]),
        ("crib points", ["1", "0"]),
        ("dealer_score", ["1", "0"]),
        ("non-dealer", ["1", "0"]),
        ("start time", ["10:30"]),
        ("start", ["0", "12"]),
        ("best cut", ["5D"]),
        ("last_card", ["1"]),
    ],
)
def test_a_column_whose_cells_belie_its_name_is_ignored_and_named_once(score, name, cells):
    rows = "".join(f";;{cell},{FLUSH},JS" for cell in cells)
    assert score(f"{name},Hand,Starter{rows}") == (
        0,
        [4] * len(cells),
        f"ignored column: {name!r}\n",
    )


@pytest.mark.parametrize(
    ("name", "cells", "totals"),
    [
        ("crib", ["maybe"], []),
        ("crib", ["0", "1", "2"], [4, 0]),
        ("dealer", ["yes", "yse"], [6]),
        ("dealer", ["no", "yse"], [4]),
    ],
)
def test_a_typo_among_flags_is_refused(score, name, cells, totals):
    status, scored, err = score(f"hand,cut,{name}" + "".join(f";;{FLUSH},JS,{x}" for x in cells))
    assert (status, scored) == (1, totals)
    assert err.startswith(f"line {len(cells) + 1}: {cells[-1]!r} in the {name} column")
    assert f"--column {name}=" in err


def test_an_empty_flag_follows_the_command_line(score):
    assert score(f"hand,cut,crib;;{FLUSH},KS,;;{FLUSH},KS,0", "--crib") == (0, [0, 4], "")


def test_two_flag_columns_must_agree(score):
    status, totals, err = score(f"hand,cut,crib,isCrib;;{FLUSH},KS,1,y;;{FLUSH},KS,1,n")
    assert (status, totals) == (1, [0])
    assert "line 3: the crib columns disagree" in err


def test_cells_that_say_crib_or_dealer_are_flags(score):
    rows = "".join(f";;{kind},{FLUSH},JS" for kind in ("hand", "Crib", "box", "dealer", "pone"))
    assert score(f"type,cards,cut{rows}") == (0, [4, 0, 0, 6, 4], "")
    assert score(f"type,cards,cut{rows}", "--column", "crib=")[1] == [4, 4, 4, 6, 4]


@pytest.mark.parametrize(
    ("header", "row", "cure", "flags", "total"),
    [
        ("hand,cut,own_crib", f"{FLUSH},KS,1", "--column crib=own_crib", "crib=own_crib", 0),
        ("hand,cut,own_crib", f"{FLUSH},KS,1", "if not --column crib=", "crib=", 4),
        (
            "hand,cut,I was dealer",
            f"{JACK},JH,y",
            'dealer="I was dealer"',
            "dealer=I was dealer",
            2,
        ),
        ("crib,cut", f"{FLUSH},KS", "if so use --crib", "crib=", 4),
        ("dealer hand,cut", f"{JACK},JH", "if so use --dealer", "dealer=", 0),
    ],
)
def test_a_flag_in_doubt_is_refused_if_it_matters(score, header, row, cure, flags, total):
    status, totals, err = score(f"{header};;{row}")
    assert (status, totals) == (1, [])
    assert cure in err
    assert score(f"{header};;{row}", "--column", flags)[:2] == (0, [total])
    harmless = row.replace(FLUSH, BEST).replace("JH", "QH")
    assert score(f"{header};;{harmless}")[0] == 0


def test_a_note_that_says_crib_is_in_doubt(score):
    status, totals, err = score(f"hand,cut,note;;{FLUSH},KS,lucky;;{FLUSH},KS,crib")
    assert (status, totals) == (1, [4])
    assert "line 3: 'crib' in column 'note' may mark the crib's cards" in err


@pytest.mark.parametrize(
    ("text", "name", "total"),
    [
        ("hand,extra;;4D 6C 6H JS,5S", "extra", 15),
        ("Main,Retourne;;4D 6C 6H JS,5S", "Retourne", 15),
        ("card1,card2,card3,card4,;;4D,6C,6H,JS,5S", "5", 15),
        ("hand,extra;;4 6 6 J,5", "extra", 14),
        ("hand,turn;;4 6 6 J,5", "turn", 14),
        ("c1,c2,c3,c4,card;;4D,6C,6H,JS,5S", "card", 15),
        ("hand,card 5;;4D 6C 6H JS,5S", '"card 5"', 15),
        ("hand,id;;4D 6C 6H JS,5S", "id", 15),
        ("Tuesday club,hands;;4D 6C 6H JS,5S", "hands", 15),
    ],
)
def test_an_unread_column_of_cards_is_refused_until_it_is_settled(score, text, name, total):
    status, totals, err = score(text)
    assert (status, totals, err.count("\n")) == (1, [], 1)
    assert f"use --column starter={name}, or --column starter= for none" in err
    assert score(text, "--column", f"starter={name.strip(chr(34))}")[:2] == (0, [total])
    status, totals, err = score(text, "--column", "starter=")
    assert (status, totals) == (0, [2])
    assert "ignored column" in err


def test_a_typo_does_not_hide_a_column_of_cards(score):
    assert score(f"hand,extra;;{BEST},5Z;;{BEST},;;{BEST},5S")[:2] == (1, [])
    status, totals, err = score(f"hand,flip;;{BEST},1S")
    assert (status, totals) == (1, [])
    assert "'1S' could be an ace" in err


@pytest.mark.parametrize(
    ("text", "flags", "total"),
    [
        (f"hand,starter,best;;{BEST},5S,KD", [], 29),
        (f"hand,best;;{BEST} | 5S,KD", [], 29),
        (f"hand,flip;;{BEST} | 5S,KD", [], 29),
        (f"hand,best;;{BEST},KD", ["--starter", "5S"], 29),
        (f"hand,flip;;{BEST},KD", ["--starter", "5S"], 29),
        (f"hand,hands won;;{BEST} | 5S,3", [], 29),
        (f"hand,kept,cut;;{BEST},{FLUSH},5S", [], 29),
        (f"dealt,kept,cut;;{BEST} AC 2C,{BEST},5S", [], 29),
        ("hand,won;;5 5 5 J,0", [], 14),
        ("id,hand,score;;2,5 5 5 J,4", [], 14),
        (f"hand,seat;;{BEST},2", [], 14),
        (f"hand,box,cut;;{BEST},B,5S", [], 29),
        (f"hand,turn;;{BEST},2", [], 14),
        ("card1,held,card2,card3,card4,cut;;5,4,5,5,J,5", [], 28),
        ("card1,s1,card2,card3,card4,cut;;5,4,5,5,J,5", [], 28),
        ("played,card1,card2,card3,card4,cut;;AC 2C,5H,5D,5C,JS,5S", [], 29),
        ("hand,card1,card2,card3,card4,cut;;23,5,5,5,J,5", [], 28),
    ],
)
def test_other_columns_do_no_harm(score, text, flags, total):
    status, totals, err = score(text, *flags)
    assert (status, totals) == (0, [total])
    assert err.startswith("ignored column")


def test_two_hands_in_a_row_are_never_merged(score):
    text = f"hand 1,hand 2,cut;;{BEST},{FLUSH},5S"
    status, totals, err = score(text)
    assert (status, totals) == (1, [])
    assert 'each hold a hand; choose one, as with --column hand="hand 1"' in err
    assert score(text, "--column", "hand=HAND_2") == (0, [4 + 4], "ignored column: 'hand 1'\n")


def test_columns_are_chosen_by_name_or_number(score):
    flags = "--column", "hand=b", "--column", "starter=1", "--column", "crib=C"
    assert score(f"a,b,c;;KS,{FLUSH},1", *flags) == (0, [0], "")
    flags = "--column", "starter=1", "--column", "dealer=3"
    assert score(f"JH,{JACK},1", *flags) == (0, [2], "")
    flags = [word for name in "wxyz" for word in ("--column", f"hand={name}")]
    assert score("w,x,y,z,cut;;4D,6C,6H,JS,5S", *flags) == (0, [15], "")
    assert score(f"hand,cut,crib;;{FLUSH},KS,1", "--column", "crib=")[:2] == (0, [4])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["starter=nope"], "no column 'nope'; give --column a number, or one of 'hand' or 'cut'"),
        (["starter=3"], "no column '3'"),
        (["starter=0"], "no column '0'"),
        (["starter"], "is not ROLE=NAME; the role is hand, starter, crib or dealer"),
        (["colour=cut"], "is not ROLE=NAME"),
        (["hand="], "nothing to score"),
        (["hand=cut", "starter=cut"], "names 'cut' twice"),
    ],
)
def test_a_bad_choice_of_column(score, flags, message):
    status, totals, err = score(f"hand,cut;;{BEST},5S", *(f"--column={flag}" for flag in flags))
    assert (status, totals, err.count("\n")) == (1, [], 1)
    assert message in err


def test_a_choice_is_checked_under_a_header_of_one_name(score):
    assert "no column 'cut'" in score(f"hand;;{BEST}", "--column", "starter=cut")[2]
    assert score("mine;;5H,5D,5C,JS | 5S", "--column", "hand=mine") == (0, [29], "")


def test_names_between_single_spaces(score):
    assert score("card1 card2 card3 card4 cut crib;;2H 4H 8H QH KS 1") == (0, [0], "")
    assert score(f"Crib hands cut cards;;hand,cut;;{BEST},5S") == (0, [29], "")


@pytest.mark.parametrize(
    ("name", "cells", "totals", "status"),
    [
        ("dealer", ["N", "S"], [4, 4], 0),
        ("crib", ["0", "8", "1"], [4, 4, 4], 0),
        ("crib", ["", "1", "8"], [4, 0], 1),
        ("dealer", ["n/a", "yes"], [4], 1),
    ],
)
def test_from_a_pipe_flags_are_judged_as_they_come(score, monkeypatch, name, cells, totals, status):
    monkeypatch.setattr("cribscore._cli.reading.hands._BATCH", 1)
    rows = "".join(f";;{FLUSH},JS,{cell}" for cell in cells)
    assert score(f"hand,cut,{name}{rows}")[:2] == (status, totals)


def test_cards_that_come_late_in_an_unread_column_are_still_refused(score):
    status, totals, err = score("hand,extra" + f";;{BEST},none" * 200 + f";;{BEST},5S")
    assert (status, len(totals)) == (1, 200)
    assert "--column starter=extra" in err


def test_a_table_with_no_hand_names_its_columns(score):
    status, _, err = score("w,x,y,z;;4D,6C,6H,JS")
    assert status == 1
    assert "no hand was found in column 'w', 'x', 'y' or 'z'" in err


def test_a_row_that_ends_before_its_starter(score):
    status, totals, err = score(f"hand,starter;;{BEST},5S;;5H 5D 5C;;{BEST} | 5S")
    assert (status, totals) == (1, [29, 29])
    assert err.startswith("line 3: the row ends before its cell in column 'starter'")


def test_pegging_tables(score):
    assert score("sequence,last_card;;9H 6C,0;;9H 6C,1", "--pegging") == (0, [2, 3], "")
    assert score("Cards Played,Go?;;9 6,;;9 6,no", "--pegging", "--last-card") == (0, [3, 2], "")
    assert score("cards,cut;;9H 6C,5S", "--pegging") == (0, [2], "ignored column: 'cut'\n")
    assert score("c1,c2,c3,points;;9,6,,2;;4,6,5,5", "--pegging")[:2] == (0, [2, 5])
    status, totals, err = score("pile,last_card;;9H,6C", "--pegging")
    assert (status, totals) == (1, [])
    assert "use --column hand=pile --column hand=last_card, and if not --column hand=pile" in err
    both = "--column", "hand=pile", "--column", "hand=last_card"
    assert score("pile,last_card;;9H,6C", "--pegging", *both) == (0, [2], "")


def test_notes_are_given_once(score):
    _, _, err = score("id,hand,who,empty" + "".join(f";;{n},{BEST},Ann," for n in range(500)))
    ignored, starter = err.splitlines()
    assert ignored == "ignored columns: 'id' and 'who'"
    assert starter.startswith("line 2: no starter")
    assert starter.endswith("(also line 3, line 4 and 497 more)")


def test_only_the_first_of_many_ignored_columns_are_named(score):
    names = ",".join(f"z{n}" for n in range(30))
    assert score(f"hand,{names};;{BEST} | 5S{',z' * 30}")[2].endswith("'z19' and others\n")


@pytest.mark.parametrize(
    ("value", "total"),
    [
        ({"hand": ["4D", "6C", "6H", "JS"], "starter": "5S"}, 15),
        ({"cards": "4D 6C 6H JS", "turnUp": "5S", "id": 7}, 15),
        ({"hand": FLUSH.split(), "cut": "KS", "isCrib": True}, 0),
        ({"hand": FLUSH.split(), "cut": "KS", "crib": None}, 4),
        ({"hand": {"cards": FLUSH.split(), "starter": "KS", "crib": 1}}, 0),
        ({"input": {"hand": FLUSH, "cut": "KS"}, "options": {"is_crib": True}}, 0),
        ({"hand": [{"rank": x[0], "suit": x[1]} for x in BEST.split()],
          "starter": {"Value": 5, "Suit": "Spades"}}, 29),
    ],
)  # fmt: skip
def test_json_as_lines_or_as_a_list(score, value, total):
    line = json.dumps(value)
    for text in f"{line}\n\n# two\n{line}", f"[{line}, {line}]", json.dumps([value] * 2, indent=2):
        assert score(text)[:2] == (0, [total] * 2)
    assert score(json.dumps(value, indent=1))[:2] == (0, [total])


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"hand": "4D 6C 6H JS", "extra": "5S"}', "--column starter=extra"),
        ('{"hand": "4D 6C', "the JSON is damaged"),
        ('{"hand": "4D", "hand": "5D"}', "appears twice"),
        ('{"total": 2, "combos": [{"cards": ["7", "8"]}]}', "no hand was found"),
        ('{"hand": [23, 45, 7, 38]}', "'23' is no rank"),
        ('{"hand": ["4D", "6C", "6H", ["JS"]]}', "is not a card"),
        ('{"hand": ["4D", "6C", "6H", null]}', "is not a card"),
        ('["4D"]', "not an object"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_json_line_is_reported_and_the_rest_are_scored(score, bad, message):
    good = '{"hand": "4D 6C 6H JS | 5S"}'
    status, totals, err = score(f"{good};;{bad};;{good}")
    assert (status, totals) == (1, [15, 15])
    assert err.startswith("line 2: ")
    assert message in err


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"hand,cut,crib,dealer;;{BEST},5S,0,0;;{FLUSH},KS,1,0;;{JACK},JH,0,1;;{FLUSH},,0,0", []),
        ("5 5 5 J;;A 2 3 4 | J;;7 8", []),
        ("cards,last;;9 6,1;;9H 6C,0;;5,0", ["--pegging"]),
    ],
)
def test_our_own_json_lines_give_the_same_totals(cli, score, text, flags):
    lines = cli("score", "-", "--json", *flags, stdin=text.replace(";;", "\n"))[1]
    assert score(lines, *flags)[:2] == score(text, *flags)[:2]
    assert cli("score", "-", "--json", *flags, stdin=lines)[1] == lines
