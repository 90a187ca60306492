import pickle
import random
import sys
import unicodedata

import pytest
from hypothesis import given

from cribscore import (
    DECK,
    Card,
    CardsError,
    CribError,
    Hand,
    NotationError,
    Rank,
    explain_hand,
    parse_cards,
    score_cards,
    score_hand,
    score_pegging,
    score_ranks,
)
from cribscore._cards.notation import split_rows
from cribscore.boardless import BoardlessState
from cribscore.eliminator import EliminatorState
from tests import strategies
from tests.reference import texts

FORMS = {
    "5H": ["5H", "5h", "H5", "5♥", "♥5", "5♡", "5♥\ufe0f", "♥\ufe0e5", "🂵", "5 ♥", "♥ 5",
           "five of hearts", "5 of hearts", "FIVE_HEARTS", "Five Heart", "\uff15\uff28", " 5H\n"],
    "TH": ["10H", "TH", "0H", "XH", "H10", "xh", "ten of hearts"],
    "AS": ["SA", "as", "Ace of Spades", "A♤"],
    "TS": ["10♠\ufe0f"],
    "JS": ["Jack of Spades", "knave of spades"],
    "2D": ["deuce of diamonds", "2♢", "♦2"],
    "3C": ["trey of clubs", "3♣", "3♧"],
}  # fmt: skip


@pytest.mark.parametrize(("card", "text"), [(c, t) for c, ts in FORMS.items() for t in ts])
def test_every_form_of_a_card(card, text):
    assert str(Card.parse(text)) == card
    assert texts(parse_cards(f"KC {text} QC")) == ["KC", card, "QC"]


def test_all_unicode_playing_cards_match_their_names():
    for card in DECK:
        name = f"{card.rank.name} OF {card.suit.name}"
        assert Card.parse(unicodedata.lookup(f"PLAYING CARD {name}")) is Card.parse(name) is card


def test_every_space_and_dash_separates():
    kinds = ("Zs", "Zl", "Zp", "Pd")
    marks = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) in kinds]
    for mark in [*marks, ",", ";", ", ", "\t", "\r\n", "\u200b", "\u2212", "", " and "]:
        assert texts(parse_cards(mark.join(["7H", "10c", "AC"]))) == ["7H", "TC", "AC"], mark


@pytest.mark.parametrize(
    "text",
    ["7H8CAC2C", "H7C8CAC2", "['7H', '8C', 'AC', '2C']", '("7H","8C","AC","2C")',
     "{“7H” “8C” “AC” “2C”}", "🂷🃘🃑🃒", "7♥\ufe0f8♣\ufe0fA♣\ufe0f2♣\ufe0f"],
)  # fmt: skip
def test_lists_as_people_paste_them(text):
    assert texts(parse_cards(text)) == ["7H", "8C", "AC", "2C"]


@pytest.mark.parametrize(
    ("text", "token", "cure"),
    [
        ("5H joker", "joker", "without jokers"),
        ("🃏", "🃏", "without jokers"),
        ("🂬", "🂬", "J, Q and K"),
        ("Knight of hearts", "Knight", "J, Q and K"),
        ("5S 1H", "1H", "ace or a ten"),
        ("H1", "H1", "ace or a ten"),
        ("5S11H2C", "11H", "after 10"),
        ("11H", "11H", "after 10"),
        ("H13", "H13", "after 10"),
        ("5H 6 7H", "6", "no suit"),
        ("5H 5Z", "5Z", "like 5H"),
        ("five of harts", "harts", "C, D, H or S"),
        ("5H hearts", "hearts", "no rank"),
        ("5H | 6H", "|", "starter"),
        ("5? 6?", "5?", "lost on saving"),
        ("\ufffdK", "\ufffdK", "lost on saving"),
        ("five of", "of", "like 5H"),
        ("2 A (3)", "(3)", "leave out the brackets"),
    ],
)
def test_refusals_name_the_token_and_the_cure(text, token, cure):
    with pytest.raises(NotationError, match=cure) as caught:
        parse_cards(text)
    assert caught.value.token == pickle.loads(pickle.dumps(caught.value)).token == token
    assert token in str(caught.value)


@pytest.mark.parametrize(
    "text", ["Jx 5x Qx Kx", "JX 5X", "Jx5xQxKx", "JX5XQX", "xJ x5", "10x", "5x", "10X5X"]
)
def test_an_x_that_may_stand_for_any_suit_is_no_ten(text):
    with pytest.raises(NotationError, match="any suit or a ten"):
        score_ranks(text)


@pytest.mark.parametrize(
    ("text", "total"), [("5-5-X-X", 12), ("55xx", 12), ("5X", 2), ("5X5X", 12), ("5 5 xx", 12)]
)
def test_an_x_is_otherwise_a_ten(text, total):
    assert score_ranks(text) == total


@pytest.mark.parametrize("text", ["2 A 3 (6)", "2 [2] A [3]", "K Q ( 20 )", "2H AH 3H (6)"])
def test_a_running_count_is_no_card(text):
    with pytest.raises(NotationError, match="running count"):
        score_pegging(text)


def test_other_ranks_may_stand_in_brackets():
    assert score_ranks("5 5 5 J (5)") == 28
    assert score_ranks("(0) 5") == 2


def test_a_rank_among_cards_is_quoted_as_written():
    for cards in "2H 0", ["2H", "0"]:
        with pytest.raises(NotationError, match="'0' has no suit but 2H has one"):
            score_pegging(cards)


def test_a_cure_fits_the_call():
    with pytest.raises(TypeError, match="write ranks as text"):
        score_pegging([9, 6])
    with pytest.raises(NotationError, match="score_ranks"):
        score_hand("5 5 5 J", "5S")
    for read in (
        BoardlessState.start().draw,
        EliminatorState.from_rows,
        lambda text: BoardlessState.from_grid(text, starter="5H"),
    ):
        with pytest.raises(NotationError, match=r"has no suit; give it a suit, like 5H$"):
            read("5")


def test_an_undecodable_byte_is_never_part_of_a_card():
    assert texts(parse_cards("5H\udc966D\udcff7C\udc80")) == ["5H", "6D", "7C"]
    assert score_ranks("5\udc965\udc96 J") == 6
    with pytest.raises(NotationError, match=r"^'5.* lost on saving") as caught:
        score_ranks("5\udca2\udcbe J\udca2\udcbc")
    assert caught.value.token == "5\udca2\udcbe"


def test_a_card_twice_is_refused_however_it_is_spelt():
    with pytest.raises(CardsError, match="TH appears twice"):
        parse_cards("2C 10H 5S th")


@pytest.mark.parametrize(
    "read", [parse_cards, Hand.parse, score_cards, lambda t: score_hand(t, "5S")]
)
def test_text_may_have_10000_characters(read):
    assert read("5H 5D 5C JS".ljust(10_000)) == read("5H 5D 5C JS")
    with pytest.raises(NotationError, match="10,000"):
        read("5H 5D 5C JS".ljust(10_001))


def test_messages_keep_control_characters_as_text():
    with pytest.raises(NotationError) as caught:
        parse_cards("\x1bc" + "z" * 5000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


def test_parsing_leaves_the_global_generator_alone():
    before = random.getstate()
    Hand.parse("five of hearts, 🂡 | 2c")
    assert random.getstate() == before


@given(strategies.cards(0, 52))
def test_text_round_trips(cards):
    for mark in (" ", "", ","):
        assert parse_cards(mark.join(texts(cards))) == tuple(cards)


@given(strategies.any_text)
def test_any_text_gives_a_result_or_a_crib_error(text):
    readers = (parse_cards, Card.parse, Rank.parse, Hand.parse, score_hand, explain_hand)
    for read in (*readers, score_cards, score_ranks, score_pegging):
        try:
            result = read(text)
        except CribError as error:
            result = str(error)
            assert result.isprintable()
        assert result is not None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hearts of five", "'hearts' is a suit with no rank"),
        ("5H of 6D", "'of' is not a card"),
        ("5\udc80 6 7", "'5' has no suit"),  # one stray byte is no sign that the suits were lost
        ("5♠️6", "'6' has no suit"),  # the emoji's extra character must not shift what is quoted
    ],
)
def test_the_error_quotes_the_part_at_fault(text, message):
    with pytest.raises(NotationError, match=message):
        parse_cards(text)


def test_cards_with_suits_are_never_taken_for_a_running_count():
    assert parse_cards("5 of hearts, (5) of clubs") == (Card("5H"), Card("5C"))


@pytest.mark.parametrize(
    ("text", "rows"),
    [("5H /\n/ 6D", ["5H ", " 6D"]), ("/ 5H /", ["", " 5H ", ""])],
)
def test_a_slash_beside_a_line_break_is_the_same_break(text, rows):
    assert split_rows(text) == rows


def test_a_line_of_tabs_is_an_empty_row_only_between_other_rows():
    assert split_rows("5H\n\t\n6D") == ["5H", "\t", "6D"]
    assert split_rows("\t\n5H\n6D\n\t") == ["5H", "6D"]


@pytest.mark.parametrize("mark", ["|", "/", " | ", " / ", "| "])
def test_a_bar_or_a_slash_may_stand_between_all_the_cards(mark):
    four = mark.join(["7H", "8♦", "eight of clubs", "KS"])
    assert texts(parse_cards(four)) == ["7H", "8D", "8C", "KS"]
    assert score_hand(four, "2S") == score_hand(f"{four}{mark}2S", "last") == 6
    assert score_hand(f"{four} with 2S") == score_hand(f"{four} [2S]") == 6
    assert score_ranks(mark.join("788K2")) == 6
    with pytest.raises(CardsError, match="no starter"):
        score_hand(f"{four}{mark}2S")


@pytest.mark.parametrize("mark", "|/")
def test_a_spaced_bar_after_such_cards_marks_the_starter(mark):
    text = mark.join(["5H", "5D", "5C", "JS"]) + " | 5S"
    assert score_hand(text) == 29
    with pytest.raises(CardsError, match="given twice"):
        score_hand(text, "first")


@pytest.mark.parametrize(
    "text",
    ["5S/5H 5D 5C JS", "5S / 5H/5D/5C/JS", "5S | 5H|5D|5C|JS", "5S|5H 5D|5C JS", "5S||5H|5D|5C|JS",
     "5S |5H|5D|5C|JS", "5S|5H/5D/5C/JS"],
)  # fmt: skip
def test_a_mark_that_sets_some_cards_apart_is_never_dropped(text):
    for read in parse_cards, lambda text: score_hand(text, "last"):
        with pytest.raises(NotationError):
            read(text)


@pytest.mark.parametrize("form", ["{0}Of{1}s", "{0}{1}s", "{0}of{1}", "{1}{0}", "{1}s{0}"])
def test_words_may_be_joined(form):
    for card in DECK:
        for rank in card.rank.name.title(), str(card.rank):
            assert Card(form.format(rank, card.suit.name.title()[:-1])) is card


@pytest.mark.parametrize("text", ["OneOfHearts", "OfHearts", "SevenOfHeartsEight", "11Hearts"])
def test_other_joined_words_are_refused(text):
    with pytest.raises(NotationError):
        Card(text)
