from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from cribscore import DECK, Hand, explain_cards, explain_hand, explain_ranks
from cribscore._draw.svg import rows_svg
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorState
from cribscore.eliminator._state import rows_view
from tests import strategies
from tests.playing import played

SVG = "{http://www.w3.org/2000/svg}"


def drawn(value):
    """The texts of a picture, its number of suit marks, and its number of ringed cards."""
    root = ElementTree.fromstring(value._repr_svg_())
    rings = [rect for rect in root.iter(f"{SVG}rect") if rect.get("stroke-width")]
    texts = [text.text for text in root.iter(f"{SVG}text")]
    return texts, len(list(root.iter(f"{SVG}path"))), len(rings)


def test_a_hand_marks_its_starter():
    assert drawn(Hand("TH 5D | JS")) == (["5", "10", "J", "starter"], 3, 1)
    assert drawn(Hand(DECK))[1:] == (52, 0)
    assert drawn(Hand("")) == ([], 0, 0)


def test_a_score_shows_its_running_count():
    texts = ["fifteen", "5", "K", "+2", "2", "total", "2"]
    assert drawn(explain_cards("5H KD")) == (texts, 2, 0)
    assert drawn(explain_ranks("5 K")) == (texts, 0, 0)
    assert drawn(explain_hand("5H 5D 5C JS | 5S"))[0][-1] == "29"


@given(strategies.starts(), strategies.seeds, st.integers(0, 200))
def test_any_state_draws_all_its_cards_and_fits_80_columns(start, seed, step):
    states = played(start, seed, 26).states()
    state = states[step % len(states)]
    if isinstance(state, BoardlessState):
        cards, rings = [*state.grid.values(), *filter(None, [state.drawn])], bool(state.grid)
    else:
        cards, rings = sum(state.rows, ()), sum(map(bool, state.rows))
    assert drawn(state)[1:] == (len(cards), rings)
    assert all(str(card) in str(state) for card in cards)
    assert str(state).isascii()
    assert max(map(len, str(state).splitlines())) < 80


def test_line_totals_stand_at_the_edges():
    state = BoardlessState.from_grid("5H TC . . 5S / 5D . . . .", starter="5H")
    assert {"6", "2"} <= set(drawn(state)[0])
    lines = str(state).splitlines()
    assert " 0 |[5H] TC   .   .  5S |  6" in lines
    assert lines[-4].split() == ["2", "0", "0"]


def test_captions_stay_text():
    picture = rows_svg(rows_view(EliminatorState.start(), ["<script>", "&"]))
    assert "<script>: 0 of 121" in "".join(ElementTree.fromstring(picture).itertext())
