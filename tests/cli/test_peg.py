import json

import pytest

from cribscore.advice import advise
from cribscore.classic import ClassicRules, ClassicView

SIX = "5H 5D 6C 7S JH KD"
TABLE = "peg", *SIX.split(), "--thrown", "6C", "7S", "--starter", "2C"


def advice(**table):
    return advise(ClassicView.from_table(SIX, thrown="6C 7S", starter="2C", **table))


def test_json_is_the_experts_advice(cli):
    words = "--played", "QS 5H", "--played", "5S", "--scores", 50, 40, "--target", 61, "--no-knobs"
    rules = ClassicRules(target=61, knobs=False)
    wanted = advice(own_crib=True, played="QS 5H 5S", scores=(50, 40), rules=rules)
    out = cli(*TABLE, "--own-crib", *words, "--json")[1]
    assert json.loads(out) == [each.to_dict() for each in wanted]


def test_the_table_shows_what_each_card_makes(cli):
    status, out, _ = cli(*TABLE, "--own-crib", "--played", "QS", "5H", "5S")
    title, _, _, *rows = out.splitlines()[:6]
    assert (status, title) == (0, "The count is 20: QS 5H 5S.")
    makes = {"5D": ["25", "6"], "JH": ["30", "0"], "KD": ["30", "0"]}
    assert [row.split() for row in rows] == [
        [str(each.move), *makes[str(each.move)], f"{each.margin:+.2f}", f"{each.win_chance:.1%}"]
        for each in advice(own_crib=True, played="QS 5H 5S")
    ]


@pytest.mark.parametrize("words", [[], ["--own-crib", "--played", "QS KD JS"]])
def test_a_new_count_starts_from_nothing(cli, words):
    title, *rows = cli(*TABLE, *words)[1].splitlines()
    assert title == "The count is 0: you lead."
    assert ["JH", "10", "0"] in [row.split()[:3] for row in rows]


def test_a_card_that_pegs_out_is_a_certain_win(cli):
    out = cli(*TABLE, "--own-crib", "--played", "QS", "--scores", 119, 120, "--json")[1]
    best = json.loads(out)[0]
    assert (best["move"][0], best["win_chance"]) == ("5", 1)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["peg", SIX], 2, "required: --thrown, --starter"),
        ([*TABLE, "--own-crib"], 1, "opponent's turn"),
        ([*TABLE, "--played", "6C"], 1, "6C is in the crib"),
        ([*TABLE, "--played", "5"], 1, "'5' has no suit but 5H has one; give every card a suit"),
        ([*TABLE, "--scores", 0, 121], 1, "121"),
        (["peg", *TABLE[2:]], 1, "6 cards, not 5"),
    ],
)
def test_refusals(cli, words, status, message):
    found, out, err = cli(*words)
    assert (found, out) == (status, "")
    assert message in err
