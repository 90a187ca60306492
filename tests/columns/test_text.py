import pytest

from cribscore import DECK

pytest.importorskip("numpy")
from cribscore._columns.read import read_plain


@pytest.mark.parametrize(
    "spell",
    [
        str,
        str.lower,
        lambda text: text.replace("T", "10"),
        lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    ],
)
def test_every_card_in_each_usual_spelling(spell):
    assert read_plain([spell(str(card)) for card in DECK], 1).tolist() == [[i] for i in range(52)]


def test_rows_may_differ_in_their_separators():
    rows = [
        "5C 5D 5H JS",
        " 5C, 5D, 5H, JS ",
        "5C-5D-5H-JS",
        "5C5D5HJS",
        "['5C', '5D', '5H', 'JS']",
    ]
    assert read_plain(rows, 4).tolist() == [[16, 17, 18, 43]] * 5
    assert read_plain([f"{row}|5S" for row in rows], 5).tolist() == [[16, 17, 18, 43, 19]] * 5


@pytest.mark.parametrize(
    "cells", [["5 H"], ["H5"], ["5H", None], ["5H\n6H", ""], ["5H 6H"], ["1H"]]
)
def test_anything_else_is_left_to_the_full_reader(cells):
    assert read_plain(cells, 1) is None
