"""Rows that could be read in two ways or in none, and the cures that their messages name."""

import re

import pytest

BEST, FLUSH, OTHER = "5H 5D 5C JS", "2H 4H 8H QH", "2D 4D 8D QD"  # with KS, 4 or as a crib 0
EIGHTS = "6C 7D 8H 8S"  # with JC, 12 or as the dealer's 14
PEG = "--pegging"

# A file, its flags, and the totals that each cure in its first message gives, in the order named.
CURES = [
    (f"{BEST} 5S", "", [[28], [29], [28]]),
    ("2H/4H/8H/QH/KS", "", [[0], [4], [0]]),
    ('[["5H","5D","5C","JS","5S"]]', "", [[28], [29], [28]]),
    ("Ann,5H,5D,5C,JS,5S", "", [[28], [29], [28]]),
    ("5 5 5 5 J", "--dealer", [[28], [30], [28]]),
    ("KH,5H,5D,5C,JS,5S", "", [[36]]),
    ("A 4 K 2 8 4", "", [[10]]),
    ("5H 5D 5C | JS", "", [[14]]),
    (f"5S | {BEST}", "", [[29]]),
    (f"5S,{BEST}", "", [[29], [14]]),
    ("A 2 3 4\t4", "", [[10], [4]]),
    (f"5S,{BEST},KH", "", [[29], [20]]),
    (f"hand,starter\n{BEST},\n{BEST},5S", "", [[14, 29]]),
    (f"hand,starter\n{BEST}", "", [[14]]),
    (f"Ann,{BEST},,no", "", [[14]]),
    (f'{{"hand": "{BEST}", "cut": null}}', "", [[14]]),
    (f"Cut by,Hand\nJD,{BEST}", "", [[22], [14]]),
    ("hand,turn\n4 6 6 J,5", "", [[14], [2]]),
    (f"hand,Ann's $5\n{BEST},5S", "", [[29], [14]]),
    (f"hand,cut,flip\n{BEST},5S,KH", "", [[20], [29]]),
    (f"Player,Dealer,Hand,Cut\n0,1,{EIGHTS},JC\n0,0,{EIGHTS},JC", "", [[14, 12], [12, 12]]),
    (f"Dealer,Hand,Cut\nN,{EIGHTS},JC", "--dealer", [[12], [14]]),
    (f"Dealer,Hand,Cut\nNorth,{EIGHTS},JC", "", [[12]]),
    (f"Dealer,Hand,Cut\nNorth,{EIGHTS},JC", "--column dealer=Dealer", [[12]]),
    (f"Hand,Cut,I was dealer\n{EIGHTS},JC,y", "", [[14], [12]]),
    (f"Hand;Cut;Crib\n{FLUSH};KS;×".encode("cp1252"), "", [[4]]),  # noqa: RUF001
    *((f"Hand;Cut;Crib\n{FLUSH};KS;{cell}", "", [[4]]) for cell in ("-1", "да", "4", "Dealer")),
    (f"|Hand|Cut|Crib|\n|{FLUSH}|KS|*|", "", [[4]]),
    (f"{FLUSH},KS,maybe", "", [[4]]),
    (f"yes,{FLUSH},KS", "", [[0], [4]]),
    (f"{EIGHTS},JC,0,1", "", [[14], [12]]),
    (f"Player,Hand,Cut\nKitty,{FLUSH},KS", "", [[0], [4]]),
    (f"Hand,Cut,Was it the crib?\n{FLUSH},KS,No\n{OTHER},KS,Yes", "", [[4, 0], [4, 4]]),
    (f"Cribs\nHand,Cut\n{FLUSH},KS", "", [[0], [4]]),
    (f"Hand,Crib,Cut\n{FLUSH},{OTHER},KS", "--column hand=Crib", [[0], [4]]),
    (f"Deal,Hand,Crib,Cut\n1,{BEST},{EIGHTS},5S", "", [[29], [14]]),
    (f'{{"hand": "{BEST}", "theirs": "{EIGHTS}", "cut": "5S"}}', "", [[29], [14]]),
    (f"hand 1,hand 2,cut\n{BEST},{EIGHTS},5S", "--any-size", [[29]]),
    ('[{"card": "9S", "series": ["KD", "QD", "2C"]}]', PEG, [[2], [0]]),
    ("pile,last_card\n9H,6C", f"{PEG} --column last_card=", [[2], [0]]),
]


def cures_in(message):
    """Each run of flags that a message names."""
    flag = r'--column \w+=(?:"[^"]*"|[\w.-]*)|--starter (?:first|last|none)|--crib|--any-size'
    return re.findall(rf"(?:(?:{flag}) ?)+", message)


@pytest.mark.parametrize(("text", "flags", "wanted"), CURES, ids=lambda x: str(x)[:24])
def test_what_could_be_misread_is_refused_and_every_cure_works(score, text, flags, wanted):
    status, totals, err = score(text, flags)
    assert (status, len(totals) < len(wanted[0])) == (1, True)
    followed = [score(text, f"{flags} {cure}")[:2] for cure in cures_in(err.splitlines()[0])]
    assert followed == [(0, totals) for totals in wanted]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("6C 7D 8H 8S 9C", 16),
        (f"Dealer,Hand,Cut\nNorth,{EIGHTS},9C", 16),
        (f"Dealer,Hand,Cut\n1,{EIGHTS},9C", 16),
        (f"Hand,Cut,Crib\n{EIGHTS},9C,maybe", 16),
        (f"Hand,Cut,Crib\n{FLUSH},KH,maybe", 5),
        (f"Cut by,Hand\nKD,{EIGHTS}", 12),
        (f"Hand,Cut,Crib,Note\n{FLUSH},KS,no,poor crib", 4),
    ],
)
def test_a_doubt_that_changes_no_total_is_no_fault(score, text, total):
    assert score(text)[:2] == (0, [total])


def test_two_doubts_that_matter_only_together(score):
    assert score(f"Hand,Extra,Dealer\n{EIGHTS},JC,no")[:2] == (0, [12])
    assert score(f"Hand,Extra,Dealer\n{EIGHTS},JC,Ann")[:2] == (1, [])
    assert score("who,Hand\nthe dealer?,2C 4D 6H 8S JC", "--no-knobs")[:2] == (1, [])


@pytest.mark.parametrize("header", ["hand,cut,crib\n", ""])
def test_a_total_that_rests_on_a_1_among_other_numbers(score, header):
    one, points = f"{FLUSH},KS,1\n", f"{BEST},5S,12\n"
    for rows, totals in (one + points, [0, 29]), (points + one, [29, 0]):
        status, scored, err = score(header + rows)
        assert (status, scored) == (1, totals)
        assert "holds other numbers too" in err.splitlines()[-1]
        assert score(header + rows, cures_in(err)[0])[0] == 0
    assert score(header + one.replace(",1", ",0") + points, "--crib")[0] == 1
    assert score(header + one.replace(",1", ",0") + points)[0] == 0
    assert score(header + one.replace("QH", "QD") + points)[0] == 0


@pytest.mark.parametrize("word", ["crib", "My crib", "Ann's BOX", "Kitty", "crib_hand", "(cribs)"])
@pytest.mark.parametrize(
    "form",
    [
        "Owner,Hand,Cut\n{word},{hand},KS",
        "Hand,Cut,Crib,Note\n{hand},KS,,{word}",
        "Hand,Cut\n{word},\n{hand},KS",
        "Hand,Cut\n{word}: {hand},KS",
        "{word},{hand},KS",
        "{word}: {hand} | KS",
        "{hand} | KS # {word}",
        "# {word}\n# deal 2\n{hand} | KS",
        '{{"hand": "{hand} | KS", "tags": ["{word}"]}}',
        '# {word}\n{{"hand": "{hand} | KS"}}',
    ],
)
def test_a_word_for_the_crib_is_obeyed_or_refused_if_it_matters(score, form, word):
    status, totals, err = score(form.format(word=word, hand=FLUSH))
    assert (status, totals) == (0, [0]) or (totals, "may mark the crib's" in err) == ([], True)
    assert score(form.format(word=word, hand=BEST))[:2] == (0, [21])


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("2,6 7 8 8 9", "", "'2' could be a card or a label"),
        ("2 - 6 7 8 8 9", "--any-size", "'2' could be a card or a label"),
        ("1,6 7 8 8", "", "'1' could be a card or a label"),
        (f"5S: {BEST}", "", "'5S' could be a label or the starter"),
        (f"{OTHER}: {FLUSH} | KS", "", "is not a card"),
        (f"{FLUSH},{OTHER},KS", "--any-size", "is not one card"),
        (f"{FLUSH},10", "", "'10' has no suit"),
        (f"{BEST},KD", "--starter 5S", "given twice"),
        ("5Z,5D,5C,JS,5S", "", "'5Z' is not a card"),
        ("5H,5D,5C,JS,5Z", "--starter none", "'5Z' is not a card"),
        ("Card,Card.1,Card.2,Card.3\n2H,4D,8C,QS", "", "is no whole hand, and other columns hold"),
        ("Ann,5H 5D 5C ZZ,5S", "", "'ZZ' is not a card"),
        ("Game 2 Ann: 5H 5D 5C ZZ | 5S = 29", "", "'ZZ' is not a card"),
        (f"Ann {BEST} | 5S", "", "or mark any label, starter and points as in Ann: "),
        (f"Hand: {BEST}, Starter: 5S", "", "'Starter:' is not a card"),
        (f"hand,cut,crib,isCrib\n{FLUSH},KS,1,n", "", "says both yes and no for crib"),
        (f"Owner,Hand,Cut\nAnn,{FLUSH},KS", "--column crib=Owner", "is not yes or no"),
        (f"Owner,Hand,Cut\nnot the crib,{FLUSH},KS", "--column crib=Owner", "is not yes or no"),
        (f"Meine,Cut by\n{BEST},JD", "", "no column is named as the hand, among 'Meine' and"),
        ("hand,starter\n5? 5? 5? J?,5?", "", "lost on saving, so save the file as UTF-8"),
        ("5♥ 5♣ J♠".encode("cp949"), "", "lost on saving"),
        (f"| hand | crib |\n| {BEST} | 5S | 0 |", "", "write \\| for a bar"),
        (f"hand  cut  crib  dealer\n{FLUSH}  KS    1", "", "3 cells and the header 4"),
        ("9 6,0", PEG, "'0' could be a card or a cell"),
        ("4 6\t5", PEG, "'5' could be a card or a cell"),
        (f"hand,cut\n{BEST},5S\n" * 2, "--column starter=3", "no column '3'; give --column a"),
        (f"hand,cut\n{BEST},5S", "--column colour=cut", "the role is hand, starter, crib or"),
        (f"hand,cut\n{BEST},5S", "--column hand=", "nothing to score"),
        (f"hand,cut\n{BEST},5S", "--column hand=cut --column starter=cut", "names 'cut' twice"),
        ("hand,cut\n", "", "the file holds no hands"),
        ('[{"hand": "5H"},\n{"hand": ', "", "the JSON is damaged"),
        ('[[5, "H"]]', "", "item 1: [5, 'H'] is not a hand"),
    ],
)
def test_a_fault_is_named_once(score, text, flags, message):
    status, totals, err = score(text, flags)
    faults = [line for line in err.splitlines() if not line.startswith("ignored")]
    assert (status, totals, len(faults)) == (1, [], 1)
    assert message in faults[0]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("5H 5D 5C ZZ,5S", "'ZZ' is not a card"),
        ("5H 5D 5C JS,5H", "5H appears twice"),
        ("5 5 5 5,5", "5 times"),
        ("5H,5D,5C,JS,5S", "5 cells and the header 3"),
        (f'"{BEST},5S', "not closed"),
        (f'{BEST},5S,"', "not closed"),
        (",5S", "no cards"),
        ("5H " * 100_000, "10,000"),
        ('{"hand": "4D 6C', "the JSON is damaged"),
        ('{"hand": "4D", "hand": "5D"}', "appears twice"),
        ('{"hand": [23, 45, 7, 38]}', "'23' is no rank"),
        ('{"hand": ["4D", "6C", "6H", null]}', "'null' is not a card"),
        ('{"hand": [{"rank": 6, "rankLabel": "7", "suit": "H"}]}', "pass each card as text"),
        ('{"hand": [{"value": 11, "suit": "S"}]}', "pass each card as text"),
        ('{"total": 2}', "no column is named as the hand"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_row_is_reported_and_the_rest_are_scored(score, bad, message):
    first = f'{{"hand": "{BEST} | 5S"}}' if bad.startswith("{") else "hand,cut,note"
    good = first if bad.startswith("{") else f'{BEST},5S,"a\nb"'
    status, totals, err = score(f"{first}\n{bad}\n{good}")
    assert (status, totals[-1], err.startswith("line 2: ")) == (1, 29, True)
    assert message in err
