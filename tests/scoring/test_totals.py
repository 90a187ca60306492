import enum
import inspect
import os
import subprocess
import sys
from collections import Counter
from dataclasses import asdict
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import (
    DECK,
    Card,
    CardsError,
    Hand,
    NotationError,
    Rank,
    Rules,
    Suit,
    explain_cards,
    explain_hand,
    explain_ranks,
    parse_cards,
    score_cards,
    score_hand,
    score_ranks,
)
from tests import reference, strategies
from tests.kernel.memory import blocks_in_use
from tests.reference import texts

both = pytest.mark.parametrize("score", [score_hand, explain_hand])


@pytest.fixture(scope="module", autouse=True)
def filled_table():
    """Python's fast path waits until it has met a set of ranks, so let it meet them all."""
    plain = inspect.unwrap(score_cards)
    for ranks in combinations_with_replacement(Rank, 5):
        if len(set(ranks)) > 1:
            plain(Card(rank, Suit(ranks[:at].count(rank))) for at, rank in enumerate(ranks))


def expected(cards, starter, options):
    crib, dealer, rules = options["crib"], options["dealer"], asdict(options["rules"])
    return reference.hand(texts(cards), str(starter), crib, dealer, **rules)


@given(strategies.cards(5), strategies.options)
def test_every_way_to_pass_a_hand_agrees_with_the_reference(cards, options):
    *held, starter = cards
    text = " ".join(texts(held))
    ways = [
        (held, starter), (tuple(held), str(starter)), (set(held), starter), (texts(held), starter),
        ([held[0], *texts(held[1:])], starter), (Hand(held, starter),), (Hand(held), starter),
        (text, str(starter)), (text.lower(), starter), (Hand(held), str(starter)),
        (f"{text} | {starter}",),
        (f"{text.replace(' ', ',')}|{starter}",),
    ]  # fmt: skip
    points = expected(held, starter, options)
    for way in ways:
        total = score_hand(*way, **options)
        assert type(total) is int
        assert total == explain_hand(*way, **options).total == points
    assert score_hand(iter(held), starter, **options) == points


def test_a_hand_scores_the_same_when_its_ranks_are_met_for_the_first_time():
    rng = Random(1)
    hands = [" ".join(texts(rng.sample(DECK, 5))) for _ in range(200)]
    code = (
        "import sys; from cribscore import score_hand\n"
        "for hand in sys.argv[1:]: print(*[score_hand(hand[:11], hand[12:]) for _ in range(2)])"
    )
    pure = os.environ | {"CRIBSCORE_PURE": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code, *hands], env=pure, text=True)
    points = [reference.hand(hand.split()[:4], hand[12:], False) for hand in hands]
    assert printed.splitlines() == [f"{each} {each}" for each in points]


@pytest.mark.skipif(sys.implementation.name == "pypy", reason="PyPy counts no blocks of memory")
def test_large_hands_leave_nothing_behind():
    def score(hands):
        for starter, *held in hands:
            score_hand(held, starter, any_size=True), score_cards(held)
        return blocks_in_use()

    rng = Random(1)
    hands = [rng.sample(DECK, rng.randint(7, 12)) for _ in range(600)]
    before = score(hands[:200])
    assert score(hands[200:]) - before < 100


@pytest.mark.parametrize("size", range(1, 52))
@given(data=st.data(), options=strategies.options)
@strategies.few
def test_every_size_agrees_with_the_reference(size, data, options):
    starter, *held = data.draw(strategies.cards(size + 1))
    assert score_hand(held, starter, any_size=True, **options) == expected(held, starter, options)
    rules = options["rules"]
    assert score_cards(held, rules=rules) == reference.plain(texts(held), **asdict(rules))
    assert score_ranks(card.rank for card in held) == reference.ranks(texts(held))


@given(strategies.cards(0, 9), strategies.rules)
def test_cards_without_a_starter_agree_with_the_reference(cards, rules):
    assert score_cards(cards, rules=rules) == reference.plain(texts(cards), **asdict(rules))


@given(strategies.cards(2, 8), strategies.options, st.permutations(Suit), st.randoms())
def test_order_and_the_names_of_suits_change_nothing(cards, options, suits, rng):
    starter, *held = (Card(card.rank, suits[card.suit.value]) for card in cards)
    rng.shuffle(held)
    options["any_size"] = True
    assert score_hand(held, starter, **options) == score_hand(cards[1:], cards[0], **options)


def test_the_whole_deck():
    assert score_cards(DECK) == reference.plain(reference.DECK) == 2 * 17_264 + 156 + 13 * 4**13


@pytest.mark.parametrize(
    ("text", "options", "points"),
    [
        ("5H 5D 5C JS | 5S", {}, 29),
        ("9C 9S QC 7H | JS", {}, 2),
        ("9C 9S QC 7H | JS", {"dealer": True}, 4),
        ("9C 9S QC 7H | JS", {"dealer": True, "crib": True}, 2),
        ("9C 9S QC 7H | JS", {"dealer": True, "rules": Rules(knobs=False)}, 4),
        ("9C 9S QC 7H | JS", {"dealer": True, "rules": Rules(starter_jack=False)}, 2),
        ("9C 9S JC 7H | 2C", {"rules": Rules(starter_jack=False)}, 3),
        ("9C 9S JC 7H | 2C", {"rules": Rules(knobs=False)}, 2),
        ("TH QH KH AS | 2H", {}, 0),
        ("2H 4H 8H QH | KS", {}, 4),
        ("2H 4H 8H QH | KS", {"crib": True}, 0),
        ("2H 4H 8H QH | KS", {"crib": 1}, 0),
        ("2H 4H 8H QH | KS", {"rules": Rules(four_card_flush=False)}, 0),
        ("2H 4H 8H QH | KH", {"crib": True, "rules": Rules(four_card_flush=False)}, 5),
        ("2H 4H 8H | KH", {"any_size": True}, 0),
        ("2H 4H 6H 8H QH | KS", {"any_size": True}, 5),
        ("2H 4H 6H 8H QH | KH", {"any_size": True}, 6),
        ("2H | JS", {"any_size": True, "dealer": True}, 2),
        ("QC KD AH 2S | 7C", {}, 0),
        ("10c 5d 2s 2h | 9c", {}, 4),
    ],
)
def test_known_hands(text, options, points):
    assert score_hand(text, **options) == explain_hand(text, **options).total == points


@pytest.mark.parametrize(
    ("text", "points"),
    [("6-7-7-8-9", 16), ("7-7-8-8-9-9-2", 38), ("5-6-7-T-J-Q", 12), ("5, 5, 5, Q, K", 20),
     ("555J", 14), ("A 10 10 4", 6), ("5510", 6), ("five jack", 2), ("", 0)],
)  # fmt: skip
def test_known_ranks(text, points):
    assert score_ranks(text) == points


def test_ranks_may_be_a_list_of_ranks_or_texts():
    assert score_ranks([Rank.FIVE, "10", "jack"]) == 4


@both
@pytest.mark.parametrize("first", range(5))
@pytest.mark.parametrize("second", range(4))
def test_a_card_twice_is_refused_in_any_two_places(score, first, second):
    cards = list(parse_cards("2C 4D 6H 8S TC"))
    second += second >= first
    cards[second] = cards[first]
    for hand in (cards[:4], texts(cards[:4]), " ".join(texts(cards[:4]))):
        with pytest.raises(CardsError, match=f"{cards[first]} appears twice"):
            score(hand, cards[4])


@both
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["5H 5H 5H 5H | 5H"], "5H appears twice"),
        (["5H 5H 6D 6D", "7C"], "5H appears twice"),
        (["5H 5D 5C JS", "5H"], "5H appears twice, in the hand and as the starter"),
        ([Hand("5H 5D 5C JS"), "5H"], "in the hand and as the starter"),
        (["5H 5D 5C JS 5S"], 'no starter.*"last" or "first"'),
        ([Hand("5H 5D 5C JS")], "no starter"),
        ([DECK[:4]], "no starter"),
        (["5H 5D 5C JS | 5S", "5S"], "given twice"),
        ([Hand("5H 5D 5C JS | 5S"), "6S"], "given twice"),
        (["5H 5D 5C | 5S"], "not 3; any_size=True"),
        ([DECK[:5], DECK[5]], "not 5; any_size=True"),
    ],
)
def test_wrong_cards_are_refused(score, args, message):
    with pytest.raises(CardsError, match=message):
        score(*args)


@both
def test_any_size_still_wants_a_card(score):
    with pytest.raises(CardsError, match="not 0"):
        score("", "5S", any_size=True)


@both
@pytest.mark.parametrize(
    "wrong",
    [
        {"hand": [0, 1, 2, 3]}, {"hand": None}, {"hand": b"5H"}, {"hand": b""}, {"hand": DECK[0]},
        {"hand": [[], [], [], []]}, {"hand": [Rank.ACE] * 4}, {"starter": 19}, {"starter": ["5S"]},
        {"starter": enum.IntEnum("Number", "ONE").ONE}, {"crib": "no"}, {"dealer": None},
        {"any_size": 2}, {"crib": "no", "dealer": "no", "any_size": "no"},
        {"crib": "no", "dealer": "no"},
        {"rules": None}, {"rules": Rules}, {"rules": {"knobs": False}},
    ],
)  # fmt: skip
def test_wrong_types_are_refused_on_the_fast_path_too(score, wrong):
    with pytest.raises(TypeError):
        score(**{"hand": DECK[:4], "starter": DECK[4]} | wrong)


@pytest.mark.parametrize("score", [score_cards, explain_cards])
def test_functions_with_no_starter_refuse_one(score):
    with pytest.raises(CardsError, match="has a starter"):
        score(Hand("5H | 5S"))
    with pytest.raises(NotationError):
        score("5H | 5S")
    with pytest.raises(TypeError):
        score("5H", rules=None)
    assert score(Hand("5H 5S")) == score("5H 5S")


def test_ranks_refuse_suits_and_a_fifth_of_a_kind():
    with pytest.raises(NotationError, match="'5H' has a suit"):
        score_ranks("5 5H")
    with pytest.raises(CardsError, match="5 appears 5 times"):
        score_ranks("55555")
    with pytest.raises(CardsError, match="5 appears 5 times"):
        score_ranks([Rank.FIVE] * 5)
    for wrong in ([5.0, 10], [True, 10], [(5, "H")], DECK[:2], 5, b"\5\5"):
        with pytest.raises(TypeError):
            score_ranks(wrong)


@given(strategies.cards(0, 8))
def test_ranks_may_be_the_numbers_on_the_cards(cards):
    numbers, wanted = [card.rank.value for card in cards], reference.ranks(reference.texts(cards))
    assert score_ranks(numbers) == explain_ranks(numbers).total == wanted
    assert score_ranks(14 if number == 1 else number for number in numbers) == wanted


@pytest.mark.parametrize("number", [0, 15, -1])
def test_a_number_that_no_card_has_is_no_rank(number):
    with pytest.raises(CardsError, match="convert every rank"):
        score_ranks([5, number])


@pytest.mark.parametrize("counts", [{"5": 3, "J": 1}, Counter("555J"), Counter([5, 5, 5, 11])])
def test_a_mapping_is_no_list_of_ranks(counts):
    for count in score_ranks, explain_ranks:
        with pytest.raises(TypeError, match="an item for each card"):
            count(counts)


def test_a_table_is_no_list_of_ranks():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame([[5, 5], [10, 5]], columns=[7, 8])
    for table in frame, frame[8].value_counts(), pd.Series({"5": 3, "J": 1}):
        with pytest.raises(TypeError, match="an item for each card"):
            score_ranks(table)
    with pytest.raises(TypeError, match="a rank must be"):
        score_ranks(frame.to_numpy())
    assert score_ranks(frame[7]) == 2
    assert frame.set_axis(["a", "b"], axis=1).apply(score_ranks, axis=1).tolist() == [2, 2]


def test_the_keys_of_a_mapping_are_cards_unless_it_counts_them():
    assert score_cards({"7H": "a.png", "8D": "b.png"}) == score_cards(Counter(["7H", "8D"])) == 2
    for counts in Counter(["7H", "8D", "8D"]), {"7H": True, "8D": False}, {"7H": 1, "8D": 0.0}:
        with pytest.raises(CardsError, match="may say how many"):
            score_cards(counts)


def test_rules_are_checked_values():
    assert Rules(knobs=0) == Rules(knobs=False)
    assert Rules(knobs=0).knobs is False
    for name in asdict(Rules()):
        with pytest.raises(TypeError, match=name):
            Rules(**{name: "off"})


@pytest.mark.parametrize(
    ("hand", "crib", "flush"),
    [
        ("2H 4H 8H | KS", False, "2H 4H 8H"),
        ("2H 4H 8H | KH", False, "2H 4H 8H KH"),
        ("2H 4H 8H | KH", True, ""),
        ("2H 4H 8S | KH", False, ""),
        ("2H 4H | KH", False, ""),
        ("2H 4H 8H QS | KH", False, ""),
    ],
)
@pytest.mark.parametrize("four_card_flush", [False, True])
def test_the_three_card_flush(hand, crib, flush, four_card_flush):
    rules = Rules(three_card_flush=True, four_card_flush=four_card_flush)
    score = explain_hand(hand, crib=crib, rules=rules, any_size=True)
    assert [card for combo in score.combos for card in texts(combo.cards)] == flush.split()
    points = len(flush.split())
    assert score_hand(hand, crib=crib, rules=rules, any_size=True) == score.total == points
    assert score_hand(hand, crib=crib, any_size=True) == 0


def test_the_three_card_flush_changes_nothing_else():
    rules = Rules(three_card_flush=True)
    assert score_cards("2H 4H 8H", rules=rules) == 0
    with pytest.raises(CardsError, match="any_size"):
        score_hand("2H 4H 8H | KS", rules=rules)


def test_an_array_beside_a_card_is_no_count():
    picture = pytest.importorskip("numpy").zeros((2, 2))
    assert score_cards({"7H": picture, "8D": picture}) == 2
