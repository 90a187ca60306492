import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, CribError, Hand, explain_cards, explain_hand, explain_ranks
from cribscore.boardless import BoardlessState
from cribscore.classic import ClassicState
from cribscore.eliminator import EliminatorState
from tests import strategies
from tests.classic.tables import after, cut, dealt, random_game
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


any_state = given(strategies.starts(), strategies.seeds, st.integers(0, 200))


@any_state
@settings(max_examples=settings().max_examples // 6)
def test_any_state_draws_all_its_cards_and_fits_80_columns(start, seed, step):
    check_drawing(start, seed, step)


@pytest.mark.slow
@any_state
def test_many_states_draw_all_their_cards_and_fit_80_columns(start, seed, step):
    check_drawing(start, seed, step)


def check_drawing(start, seed, step):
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


TABLES = [
    played(BoardlessState.start(), moves=3).state,
    played(BoardlessState.start()).state,
    played(EliminatorState.start(), moves=2).state,
    played(ClassicState.start(), moves=3).state,
    played(ClassicState.start(), moves=3).state.seen_by(0),
]
each_table = pytest.mark.parametrize("table", TABLES, ids=lambda table: type(table).__name__)


@each_table
def test_names_take_the_place_of_the_seats_numbers(table):
    assert (table.to_text(), table.to_svg()) == (str(table), table._repr_svg_())
    for draw in table.to_text, table.to_svg:
        named = draw().replace("Player 0", "Northern").replace("Player 1", "Southern")
        assert draw(["Northern", "Southern"]) == named != draw()
        with pytest.raises(CribError, match="2 seats, and names has 1 name"):
            draw(["North"])
        with pytest.raises(TypeError, match="a list with a name for each seat"):
            draw("NS")


@each_table
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("</text><script>&\"'{0}", None),
        ("Zo\xeb\xa0\U0001f469\u200d\U0001f4bb", None),
        ("\x1b[2J\n\0\x9b", r"\x1b[2J\n\x00\x9b"),
        ("\u202e\ud800\uffff", r"\u202e\ud800\uffff"),
    ],
    ids=["markup", "joined", "controls", "no characters"],
)
def test_names_stay_text(table, name, shown):
    root = ElementTree.fromstring(table.to_svg([name, name]).encode())
    assert {each.tag.removeprefix(SVG) for each in root.iter()} == {
        "svg", "title", "rect", "g", "path", "text"
    }  # fmt: skip
    text = table.to_text([name, name])
    assert text.count("\n") == str(table).count("\n")
    for picture in text, " ".join(each.text for each in root.iter(f"{SVG}text")):
        assert picture.count(shown or name) == str(table).count("Player")


def test_you_win():
    for start in BoardlessState.start(), EliminatorState.start(), ClassicState.start():
        assert re.search(r"\nYou win\b", played(start).state.to_text(["You", "You"]))


def test_a_picture_names_the_font_of_a_bare_linux():
    assert "DejaVu Sans" in ElementTree.fromstring(Hand("5H")._repr_svg_()).get("font-family")


HANDS = "7C 7D 8H KS 9C 9D", "5C TD QH AS 4H 6D"


def test_a_classic_view_has_unseen_cards_face_down():
    state = after(cut(*HANDS, starter="2S"), "5C KS")
    assert state.seen_by(1).to_text(["Ann", "You"]).splitlines() == [
        "Ann (dealer): 2 of 121  holds ## ## ##  played KS",
        "You: 0 of 121           holds AS TD QH  played 5C",
        "Crib: 4H 6D ## ##  Starter: 2S",
        "Count 15: 5C KS",
        "Deal 1: You to play",
    ]
    assert drawn(state.seen_by(1))[1:] == (10, 1)
    assert drawn(state)[1:] == (15, 1)


def test_a_classic_table_says_what_is_next():
    four = "KC KD 9H 8S 2C", "QC QD 7H AS 2D", "TC TD 6H 6S 2H", "JC 9D 4H 3S 2S"
    for state, status in (
        (dealt(*HANDS).start().draw("5H"), "Deal 1: 11 cards to deal"),
        (dealt(*four), "Deal 1: Player 1 to lay away 1 card"),
        (dealt(*HANDS).play("4H 6D").play("9C 9D"), "Deal 1: the starter is due"),
        (cut(*HANDS, starter="2S"), "Deal 1: Player 1 to lead"),
        (cut(*HANDS, starter="JS", scores=(119, 100)), "Player 0 wins"),
        (cut(*HANDS, starter="JS", scores=(119, 90)), "Player 0 wins with a skunk"),
        (
            cut(*four, starter="JS", scores=(119, 0) * 2),
            "Player 0 and Player 2 win with a double skunk",
        ),
    ):
        assert str(state).splitlines()[-1] == status
        assert status in repr(state)
        assert status in repr(state.seen_by(0))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_classic_table_draws_every_card_that_it_knows_and_fits_80_columns(players):
    for state in random_game(players, 1)[0]:
        cards = {*sum(state.hands, state.crib), *dict(map(reversed, state.played)), state.starter}
        view = state.seen_by(1)
        for table, known in ((state, cards - {None}), (view, cards - {None, *view.unseen})):
            text = str(table)
            assert {card for card in DECK if str(card) in text} == known
            assert text.count("##") == len(cards - {None} - known)
            assert max(map(len, text.splitlines())) < 80
        assert drawn(view)[1] == len(known) + len(state.pile)
