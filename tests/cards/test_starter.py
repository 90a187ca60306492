"""The ways to say which card is the starter, and the cures for getting it wrong."""

import pytest

from cribscore import (
    Card,
    CardsError,
    Hand,
    NotationError,
    expected_hand,
    explain_cards,
    explain_hand,
    hand_distribution,
    parse_cards,
    score_cards,
    score_hand,
)
from cribscore._cards.hand import read_card_or_cards, split_starter

FOUR, FIVE = "5H 5D 5C JS", "5H 5D 5C JS 5S"


@pytest.mark.parametrize(
    "call",
    [
        (FIVE, "last"),
        (FIVE.split(), " Last"),
        (parse_cards(FIVE), "last"),
        (f"5S {FOUR}", "first"),
        (f"{FOUR} | 5S", "last"),
        (f"{FOUR} with 5S",),
        ("5♥ 5♦ 5♣ J♠, WITH five of spades",),
        (f"{FOUR} [5S]",),
        ("5H5D5CJS( 5s )\n",),
        (f"{FOUR} [five of spades]",),
        (f"[{FOUR}] with [5S]",),
        (f"[{FOUR}] | (5S)",),
        ("5H 5D 5C [JS] | 5S",),
        ("5H 5D 5C [JS]", "5S"),
        (f"[5S] {FOUR}", "first"),
        (f"5S [{FOUR}]", "first"),
        (f"[{FIVE}]", "last"),
        ("[5H] [5D] [5C] [JS] [5S]", "last"),
        ("[('5', 'H'), ('5', 'D'), ('5', 'C'), ('J', 'S'), ('5', 'S')]", "last"),
    ],
    ids=str,
)
def test_every_way_to_give_the_starter(call):
    assert Hand(*call) == Hand(FOUR, "5S")
    assert score_hand(*call) == explain_hand(*call).total == 29
    assert expected_hand(*call) == hand_distribution(*call).mean == 29


def test_an_unfinished_hand_may_mark_its_starter():
    assert Hand("5H [5S]") == Hand("5H with 5S") == Hand("5S 5H", "first") == Hand("5H", "5S")


@pytest.mark.parametrize(
    "text",
    ["[5S]", "['5S']", "[5S] 5H 5D", "5H [5S] 5D", "5H [5D 5S]", "[5H] [5S]", "(5H 5D) [5S]",
     "5H [5S)", "5H []", "{5H} [5S]", "5H [[5S]]"],
)  # fmt: skip
def test_other_brackets_are_punctuation(text):
    assert Hand(text) == Hand(parse_cards(text))


@pytest.mark.parametrize(
    ("text", "starter"),
    [
        ("5 5 5 5 [J]", "J"),
        ("5 5 5 5 [ J ]", "J"),
        ("5 5 5 5 with J ", "J"),
        ("5 5 5 [J]", None),
        ("A 4 K 2 8 (4)", None),  # its points
        ("A 2 3 4 (10)", None),  # its count
        ("5H 5D (crib)", None),
        ("5H without 5S", None),
        ("5H herewith 5S", None),
    ],
)
def test_text_that_may_or_may_not_mark_a_starter(text, starter):
    assert split_starter(text)[1] == starter


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        ((f"{FOUR} with ",), NotationError, "write one 'with'"),
        ((f"{FOUR} with 5S with 6S",), NotationError, "write one 'with'"),
        ((f"{FOUR} with 5S 6S",), NotationError, "not one card; write the hand first"),
        ((dict.fromkeys(FIVE.split()), "last"), TypeError, "a dict has no order"),
        ((f"{FOUR} with 5S | 6S",), NotationError, "'with' marks a starter"),
        ((f"{FOUR} [5S]", "6S"), CardsError, "given twice, as 5S in the hand and as 6S"),
        (("5H 5D 5C | JS", "6S"), CardsError, "given twice"),
        (("5H 5D 5C with JS", "6S"), CardsError, "given twice"),
        ((Hand("5H 5D 5C | JS"), "6S"), CardsError, "given twice"),
        (("5H 5D 5C [5H]", "6S"), CardsError, "5H appears twice"),
        ((f"{FOUR} [5S]", "first"), CardsError, "given twice, as 5S in the hand and as 'first'"),
        ((Hand(FOUR, "5S"), "last"), CardsError, "given twice"),
        ((f"{FOUR} | 5H", "last"), CardsError, "5H appears twice"),
        ((f"{FOUR} [5H]",), CardsError, "5H appears twice"),
        ((Hand(FIVE), "last"), TypeError, "a Hand has no order"),
        ((set(FIVE.split()), "first"), TypeError, "a set has no order"),
        ((f"[5S] {FOUR}", "last"), CardsError, "set 5S apart, but the last card is JS"),
        ((f"(5S) {FOUR}", "last"), CardsError, "set 5S apart"),
        ((f"5S [{FOUR}]", "last"), CardsError, "set 5S apart"),
        (("5H 5D [5S] 5C JS", "last"), CardsError, "set 5S apart"),
        ((FOUR + " {5S}", "first"), CardsError, "set 5S apart"),
        ((f"[{FOUR}] [5S]", "first"), CardsError, "set 5S apart"),
        (("", "last"), CardsError, "no cards"),
        ((FOUR, "last"), CardsError, "not 3"),
        ((FOUR.ljust(10_000) + "[5S]",), NotationError, "10,000"),
    ],
)
def test_a_starter_in_doubt_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        score_hand(*call)


def cure_for(call, *values):
    with pytest.raises((CardsError, NotationError)) as caught:
        call(*values)
    return caught.value.cure


@pytest.mark.parametrize("five", [FIVE, FIVE.split()])
def test_the_cure_for_five_cards_keeps_their_knobs(five):
    for call in score_hand, explain_hand, expected_hand, hand_distribution:
        assert 'pass "last" or "first"' in cure_for(call, five)
        assert "score_cards" not in cure_for(call, five)
    assert cure_for(expected_hand, five, "KD") == cure_for(expected_hand, f"{FIVE} KD") == ""
    assert score_hand(five, "last") == 29


@pytest.mark.parametrize("five", [Hand(FIVE), set(FIVE.split())])
def test_five_cards_with_no_order_get_another_cure(five):
    assert cure_for(score_hand, five) == "pass the four cards of the hand, and then the starter"
    assert score_hand(set(map(str, five)) - {"5S"}, "5S") == 29


def test_the_cures_for_four_cards_work():
    assert "write it after '|'" in cure_for(score_hand, FOUR)
    assert "score_cards" in cure_for(score_hand, FOUR)
    assert (score_hand(f"{FOUR} | 5S"), score_cards(FOUR)) == (29, 14)


@pytest.mark.parametrize("mark", ["|", "with", "With"])
@pytest.mark.parametrize("count", [score_cards, explain_cards])
def test_a_marked_starter_is_sent_to_score_hand(count, mark):
    assert cure_for(count, f"{FOUR} {mark} 5S") == "use score_hand or explain_hand"
    assert score_hand(f"{FOUR} {mark} 5S") == 29
    assert "like 5H" in cure_for(count, "5Z")


def test_the_cure_for_a_starter_that_is_also_in_the_hand():
    assert cure_for(score_hand, FIVE, "5S") == "leave it out of the hand"
    assert cure_for(score_hand, FOUR, "5H") == "a deck has one of each card"


@pytest.mark.parametrize("mark", ["+", "cut", "Starter:"])
def test_the_cure_for_another_mark(mark):
    text = f"{FOUR} {mark} 5S"
    assert "write '|' in its place" in cure_for(score_hand, text)
    assert score_hand(text.replace(mark, "|")) == 29


def test_the_cure_for_a_starter_before_the_bar():
    assert score_hand(cure_for(score_hand, f"5S | {FOUR}").partition(":")[2]) == 29


def test_any_size_is_named_only_where_it_helps():
    assert "any_size=True" in cure_for(score_hand, "5H | 5S")
    assert score_hand("5H | 5S", any_size=True) == 2
    assert cure_for(score_hand, "| 5S") == ""


def test_a_move_may_be_one_card_or_several():
    five = Card("5H")
    for one in five, "5H", (5, "H"), ["5H"], [(5, "H")], Hand("5H"):
        assert read_card_or_cards(one) == (five,)
    assert read_card_or_cards(("5H", "6D")) == (five, Card("6D"))
