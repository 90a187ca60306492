"""The rules that docs/commands/hand-files.md states, and the cures that messages name."""

import re
import shlex

import pytest

BEST, FLUSH, OTHER = "5H 5D 5C JS", "2H 4H 8H QH", "2D 4D 8D QD"  # with KS, 4 or as a crib 0
PEG = "--pegging"


@pytest.fixture
def score(score):
    """The same, with flags written as a message names them."""
    return lambda text, flags="": score(text, *shlex.split(flags))


@pytest.mark.parametrize("gap", [",", ";", ", ", "\t", "  ", "     ", " - "])
@pytest.mark.parametrize(
    "cells",
    [
        ["KH", BEST, "5S"],
        ["KH", f"{BEST} | 5S"],
        ["As", f"{BEST} 5S"],
        ["2", "6 7 8 8 9"],
        ["2", "6 7 8 8", "9"],
        ["2", '"6,7,8,8,9"'],
        ["A 4 K 2 8", "3"],
        [FLUSH, OTHER, "KS"],
    ],
)
def test_what_stands_apart_never_makes_six_cards(score, cells, gap):
    status, totals, err = score(gap.join(cells), "--any-size")
    assert (status, totals) == (1, [])
    assert "could be a card or a cell of its own" in err


@pytest.mark.parametrize("line", ["A 4 K 2 8 (4)", "A4K28 4", "A  4  K  2  8     4"])
def test_points_are_no_sixth_card(score, line):
    assert score(line)[:2] == (1, [])


@pytest.mark.parametrize(
    ("line", "total"),
    [
        (f"Ann: {BEST} | 5S", 29),
        (f"KH: {BEST} | 5S = 29", 29),
        (f"1. {BEST} | 5S", 29),
        (f"2) Ann: {BEST} with 5S = 29 points", 29),
        (f"* {BEST} [5S]", 29),
        (f"[19:02] Ann: {BEST} | 5S", 29),
        (f"Ann: {BEST},5S", 29),
        (f"2026,{BEST},5S", 29),
        (f"2026-03-04,Ann,{BEST},5S,29", 29),
        (f"{BEST} | 5S\nAnn  2h4h8hqh  ks", 4),
        ("2: 6 7 8 8 9", 16),
        ("A 4 K 2 8 = 4", 4),
        ("5 5 5 J,5,no,8", 28),
        ("A 4 K 2 8 4", 10),
    ],
)
def test_labels_and_points_are_not_cards(score, line, total):
    status, totals, _ = score(line)
    assert (status, totals[-1]) == (0, total)


@pytest.mark.parametrize(
    "line", [f"5S: {BEST}", "Cut 5: 5 5 5 J", f"{OTHER}: {FLUSH} | KS", "1,6 7 8 8"]
)
def test_what_may_be_cards_is_no_label(score, line):
    assert score(line)[:2] == (1, [])


@pytest.mark.parametrize("batch", [1, 200], ids=["pipe", "file"])
@pytest.mark.parametrize("header", ["Player,Hand,Cut,Score\n", ""])
@pytest.mark.parametrize("row", ["Count,2,,33", "Total,,,33", "Game 2,,", "Max,10,5,", ",2,,33"])
def test_totals_and_subtitles_are_skipped_with_one_note(score, monkeypatch, batch, header, row):
    monkeypatch.setattr("cribscore._cli.reading.hands._BATCH", batch)
    status, totals, err = score(f"{header}Ann,{BEST},5S,29\n{row}\nBob,{FLUSH},KS,4\n{row}")
    assert (status, totals, err.count("skipped")) == (0, [29, 4], 1)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Player,Hand,Cut\nGame 1,,\nAnn,5 5 5 J,5\nCount,2,", [28]),
        ("Hand,Cut,Score\n,,(points)\n5 5 5 J,5,28", [28]),
        (f"Hand,Cut\nGame 1,\n{BEST},5S\n5 5 5 J,5", [29, 28]),
        ("who,c1,c2,c3,c4,cut\nAnn,5H,5D,5C,JS,5S\nMost,5,5,5,10,5", [29]),
    ],
)
def test_bare_ranks_are_told_from_totals(score, text, totals):
    assert score(text)[:2] == (0, totals)


@pytest.mark.parametrize("word", ["crib", "My crib", "Ann's BOX", "Kitty", "crib_hand", "(cribs)"])
@pytest.mark.parametrize(
    "form",
    [
        "Owner,Hand,Cut\n{word},{hand},KS",
        "Hand,Cut,Crib,Note\n{hand},KS,,{word}",
        "Hand,Cut\n{word},\n{hand},KS",
        "{word}\nHand,Cut\n{hand},KS",
        "{word},{hand},KS",
        "{word}: {hand} | KS",
        "{hand} | KS # {word}",
        "# {word}\n# deal 2\n{hand} | KS",
        '{{"hand": "{hand} | KS", "tags": ["{word}"]}}',
        '{{"hand": "2C 4D 8H QH | KS"}}\n# {word}\n{{"hand": "{hand} | KS"}}',
    ],
)
def test_a_word_for_the_crib_is_obeyed_or_refused_if_it_matters(score, form, word):
    status, totals, err = score(form.format(word=word, hand=FLUSH))
    assert 4 not in totals
    assert (status, totals[-1:]) == (0, [0]) or "may mark the crib's cards" in err
    status, totals, _ = score(form.format(word=word, hand=BEST))
    assert (status, totals[-1]) == (0, 21)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        (f"Crib: {FLUSH} | KS", 0),
        (f"box,{FLUSH},KS", 0),
        (f"{FLUSH} | KS # crib", 0),
        (f"# cribs\ncrib: {FLUSH} | KS", 0),
        (f"{FLUSH} | KS # not the crib", 4),
        (f"Crib night\nHand,Cut\n{FLUSH},KS", 4),
        (f"# cribs\n# hands\n{FLUSH} | KS", 4),
        (f"Hand,Cut,Note\n{FLUSH},KS,cribbage by mailbox", 4),
        (f"Hand,Cut,Crib,Note\n{FLUSH},KS,no,poor crib", 4),
    ],
)
def test_words_that_leave_no_doubt(score, text, total):
    assert score(text)[:2] == (0, [total])


def test_a_cure_never_switches_off_a_real_crib_column(score):
    assert "--column crib=" not in score(f"Hand,Cut,Crib,Note\n{FLUSH},KS,,poor crib")[2]


# A file, its flags, and the totals that each cure in its message gives, in the order named.
CURES = [
    (f"Owner,Hand,Cut\nMy hand,{FLUSH},KS\nMy crib,{OTHER},KS", "", [[4, 0], [4, 4]]),
    (f"Player,Hand,Cut\nAnn,{FLUSH},KS\nCrib,{OTHER},KS", "", [[4, 0], [4, 4]]),
    (f"Player,Hand,Cut\nAnn,{FLUSH},KS\nKitty,{OTHER},KS", "", [[4, 0], [4, 4]]),
    (f"Hand,Cut,Was it the crib?\n{FLUSH},KS,No\n{OTHER},KS,Yes", "", [[4, 0], [4, 4]]),
    (f"Hand,Cut,Ann's note\n{FLUSH},KS,her box", "", [[0], [4]]),
    (f"Hand,Cut,I was dealer\n{FLUSH},JS,y", "", [[6], [4]]),
    (f"Hand,Cut,Crib\n{FLUSH},KS,maybe", "", [[4]]),
    (f"{FLUSH},KS,maybe", "", [[4]]),
    (f"Crib,Cut\n{FLUSH},KS", "", [[0], [4]]),
    (f"Deal,Hand,Crib,Cut\n1,{BEST},{OTHER},5S", "", [[29]]),
    (f"Hand,Crib,Cut\n{FLUSH},{OTHER},KS", "--column hand=Crib", [[0], [4]]),
    (f"Hand,Opponent,Cut\n{BEST},{OTHER},5S", "", [[29]]),
    ("h1,h2,h3,h4,crib1,crib2,crib3,crib4,cut\n5H,5D,5C,JS,2D,4D,8D,QD,5S", "", [[29]]),
    (f'{{"hand": "{BEST}", "box": "{OTHER}", "cut": "5S"}}', "", [[29]]),
    (f"Hand,Extra\n{BEST},5S", "", [[29], [14]]),
    ("A 2 3 4\t4", "", [[10], [4]]),
    ("5H 5D 5C | JS", "", [[14]]),
    (f"5S | {BEST}", "", [[29]]),
    ('[{"series": ["KD", "QD", "2C"], "card": "9S"}]', PEG, [[2], [0]]),
    ('[{"card": "9S", "series": ["KD", "QD", "2C"]}]', PEG, [[2], [0]]),
]


def cures_in(message):
    """Each run of flags that a message names."""
    flag = r'--column \w+=(?:"[^"]*"|[\w.-]*)|--starter (?:first|last)|--crib|--any-size'
    return re.findall(rf"(?:(?:{flag}) ?)+", message)


@pytest.mark.parametrize(("text", "flags", "wanted"), CURES, ids=lambda x: str(x)[:24])
def test_every_cure_works(score, text, flags, wanted):
    status, _, err = score(text, flags)
    assert status == 1
    followed = [score(text, f"{flags} {cure}")[:2] for cure in cures_in(err)]
    assert followed == [(0, totals) for totals in wanted]


@pytest.mark.parametrize(
    "label", ["Ann: ", "Game 2 Ann: ", "Jack: ", "1. ", "2) ", "Ann,", "Ann\t"]
)
@pytest.mark.parametrize(
    ("cards", "flags"),
    [("5H 5D 5C ZZ | 5S = 29", ""), ("5 5 5 ZZ", ""), ("3 3 ZZ", PEG), ("3 3 ZZ", f"{PEG} --all")],
)
def test_a_mistyped_card_is_named_and_not_its_label(score, label, cards, flags):
    status, _, err = score(label + cards, flags)
    assert status == 1
    assert "'ZZ' is not a card; write a rank" in err


@pytest.mark.parametrize(
    ("line", "word", "mended", "total"),
    [
        (f"Hand: {BEST}, Starter: 5S", "Starter:", f"Hand: {BEST} | 5S", 29),
        (f"Hand: {BEST} | Cut: 5S", "Cut:", f"Hand: {BEST} | 5S", 29),
        (f"{BEST}, cut 5S", "cut", f"{BEST} | 5S", 29),
        (f"Ann: {BEST} | 5S Score: 29", "Score:", f"Ann: {BEST} | 5S = 29", 29),
        (f"{FLUSH} | KS (crib)", "crib", f"crib: {FLUSH} | KS", 0),
        (f"Jack,{BEST},5S", "Jack", f"Jack: {BEST} | 5S", 29),
        (f"Ann {BEST} | 5S", "Ann", f"Ann: {BEST} | 5S", 29),
    ],
)
def test_a_word_among_the_cards_is_named_with_a_layout_that_works(score, line, word, mended, total):
    status, _, err = score(line)
    assert status == 1
    assert f"line 1: {word!r} " in err
    assert score(err.partition(" as in ")[2])[:2] == (0, [29])
    assert score(mended)[:2] == (0, [total])


@pytest.mark.parametrize(
    "text",
    ["5H 5D 5C J", "5H 5D 5C joker", f"{BEST} with 5S with 6S", f"Hand,Cut\n{BEST},none", "oops"],
)
def test_other_faults_do_not_speak_of_labels(score, text):
    status, _, err = score(text)
    assert (status, "label" in err) == (1, False)


def test_a_word_that_may_be_a_card_keeps_the_cure_for_a_card(score):
    assert "give every card a suit, or none; or mark any label" in score("5H 5D 5C Jack | 5S")[2]


def test_the_note_on_five_cards_leads_to_the_right_total(cli, score):
    first, last = cures_in(cli("score", f"{BEST} 5S")[2])
    assert score(f"5S {BEST}", first) == score(f"{BEST} 5S", last) == (0, [29], "")
    assert cli("score", f"{BEST} 5S", *last.split())[1].split()[-1] == "29"


@pytest.mark.parametrize("flags", [[], ["--all"]])
@pytest.mark.parametrize("noted", ["(6-2)", "(6, 2)", "[6 2]", "6-2", "- 2", "  2", "(2)"])
def test_a_count_or_points_in_pegging_are_refused(cli, noted, flags):
    play = f"3 3 {noted}"
    for status, out, err in (
        cli("score", PEG, *flags, play),
        cli("score", PEG, *flags, "-", stdin=play),
    ):
        assert (status, out) == (1, "")
        assert f"{noted.strip(' -')!r}" in err
        assert "leave it out" in err


def test_a_play_may_have_a_label_points_or_groups(cli, score):
    assert score("Ann: 3 3 = 2", PEG) == (0, [2], "")
    assert cli("score", PEG, "--all", "K 5 5 9, 4 4") == cli("score", PEG, "--all", "K 5 5 9 4 4")


def test_three_card_flush(cli, score):
    text = "2H 4H 8H | KH\nAnn,2H 4H 8H,KS"
    assert score(text, "--any-size --three-card-flush")[:2] == (0, [4, 3])
    assert score("2H 4H 8H | KH", "--any-size")[:2] == (0, [0])
    out = cli("score", "2H 4H 8H with KH", "--any-size", "--three-card-flush")[1]
    assert out.split() == ["flush", "2H", "4H", "8H", "KH", "4", "4", "total", "4"]


@pytest.mark.parametrize("hand", [f"{BEST} [5S]", "5♥ 5♦ 5♣ J♠ with 5♠"])
def test_starters_as_play_prints_them(cli, hand):
    assert cli("score", *hand.split()) == cli("score", f"{BEST} | 5S")


@pytest.mark.parametrize(("line", "place"), [(f"{BEST} - 5S", "last"), (f"5S,{BEST}", "first")])
def test_a_fifth_card_set_apart_is_refused_if_it_matters(score, line, place):
    status, totals, err = score(line)
    assert (status, totals, f"use --starter {place}" in err) == (1, [], True)
    assert score(line, f"--starter {place}")[:2] == (0, [29])
    assert score(line.replace("JS", "JD"))[:2] == (0, [28])


@pytest.mark.parametrize("row", ["Bob,6 7 8 8,9", "Bob: 6 7 8 8 | 9", "Bob;6 7 8 8 9"])
def test_a_hand_of_ranks_among_suited_ones_is_no_total(score, row):
    assert score(f"Ann,{BEST},5S\n{row}\nScores: 4 8 2 6")[:2] == (0, [29, 16])


def test_a_note_may_follow_the_points(score):
    assert score(f"Ann,{BEST},5S,29,best ever")[:2] == (0, [29])
    for note in "my crib", "yes", "6D":
        assert score(f"Ann,{FLUSH},KS,4,{note}")[:2] == (1, [])


@pytest.mark.parametrize(
    ("jack", "starter", "totals"),
    [
        ('[11, "S"]', '[5, "S"]', [29]),
        ('{"rank": 11, "suit": "S"}', '[1, "S"]', [15]),
        ('{"value": 11, "suit": "S"}', '"5S"', []),
        ("[11, 3]", '"5S"', []),
    ],
)
def test_json_has_cards_as_python_does(score, jack, starter, totals):
    assert score(f'{{"hand": [[5, "H"], "5D", "5C", {jack}], "cut": {starter}}}')[1] == totals
