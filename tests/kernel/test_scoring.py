"""Each short cut gives the results and the errors of its twin in Python."""

import gc
import sys
from inspect import unwrap
from itertools import combinations, combinations_with_replacement, product
from types import SimpleNamespace as Thing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import (
    DECK,
    Card,
    CardsError,
    Hand,
    Rank,
    Rules,
    compiled,
    explain_hand,
    parse_cards,
    score_cards,
    score_hand,
    score_pegging,
)
from cribscore._cards import known
from cribscore._scoring import explain, totals
from cribscore._scoring.explain import itemise_hand
from cribscore._scoring.totals import cards_points, hand_points
from tests import published, strategies
from tests.kernel import odd

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

FLAGS = False, True
ALL_RULES = [
    Rules(four_card_flush=a, knobs=b, starter_jack=c) for a, b, c in product(FLAGS, repeat=3)
]


@pytest.fixture(scope="module", autouse=True)
def plain_twins():
    """The twins call functions that have short cuts too, and here must not lean on those."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (totals, explain):
            for name, value in list(vars(module).items()):
                if type(value) is type(score_hand):
                    patch.setattr(module, name, unwrap(value))
        yield


def agree(function, arguments, **options):
    ours = odd.outcome(function, *arguments(), **options)
    assert ours == odd.outcome(unwrap(function), *arguments(), **options)


def options(**named):
    wrong = st.dictionaries(st.sampled_from(["hand", "cards", "starter", "x"]), odd.strange)
    return odd.mostly(st.fixed_dictionaries({}, optional=named), wrong)


@given(odd.hands(), options(crib=odd.flags, dealer=odd.flags, any_size=odd.flags, rules=odd.rules))
def test_hands(arguments, named):
    agree(score_hand, arguments, **named)
    agree(explain_hand, arguments, **named)


@given(strategies.cards(0, 7).flatmap(odd.written), options(rules=odd.rules))
def test_cards(cards, named):
    agree(score_cards, lambda: [cards()], **named)


@given(strategies.cards(0, 7).flatmap(odd.written), options(last_card=odd.flags))
def test_plays(cards, named):
    agree(score_pegging, lambda: [cards()], **named)


@given(strategies.cards(1, 6), st.booleans(), st.booleans(), strategies.rules)
def test_the_functions_for_checked_cards(cards, crib, dealer, rules):
    agree(cards_points, [cards, rules].copy)
    for function in (hand_points, itemise_hand):
        agree(function, [cards[1:], cards[0], crib, dealer, rules].copy)


@given(st.text("AAA22334456789TJ10", max_size=15), st.booleans())
def test_long_plays_of_bare_ranks(text, last_card):
    agree(score_pegging, lambda: [text], last_card=last_card)


@pytest.mark.parametrize("text", ["AAAA222233334", "AAAA2222333344", "AAAAA", "A234567", "7654321"])
def test_the_longest_plays(text):
    agree(score_pegging, lambda: [text])


def test_each_strange_value_in_each_place():
    held, starter = parse_cards("2H 4H 8H JH"), DECK[50]
    for value in odd.STRANGE:
        for function in (score_hand, explain_hand):
            for name in ("hand", "starter", "crib", "dealer", "rules", "any_size"):
                agree(function, tuple, **{"hand": held, "starter": starter, name: value})
            agree(function, lambda value=value: ([*held[:3], value], starter))
        for function, name in ((score_cards, "rules"), (score_pegging, "last_card")):
            agree(function, lambda: [held], **{name: value})
            agree(function, lambda value=value: [value])
            agree(function, lambda value=value: [[held[0], value]])


@pytest.mark.parametrize("holder", odd.HOLDERS)
def test_each_holder(holder):
    cards = ["4H", "5H", "6H", "JH"]
    for function in (score_hand, explain_hand):
        agree(function, lambda: (holder(cards), "5S"))
    for function in (score_cards, score_pegging):
        agree(function, lambda: [holder(cards)])


def test_every_option_on_every_kind_of_suit_points():
    hands = [
        "2H 4H 8H JH|KH",
        "2H 4H 8H JH|KS",
        "2H 4H 8H QH|JH",
        "2H 4H 8H JS|KS",
        "2H 4H 8H QS|JH",
    ]
    for hand, rules, crib, dealer in product(hands, ALL_RULES, FLAGS, FLAGS):
        for function in (score_hand, explain_hand):
            agree(function, [hand].copy, rules=rules, crib=crib, dealer=dealer)
    for size, rules in product(range(7), ALL_RULES):
        agree(score_cards, [DECK[::8][:size]].copy, rules=rules)


def test_usual_calls_run_no_python():
    held, starter, text = parse_cards("2H 4H TH JH"), DECK[2], "2h, 4H 10H JH"
    ways = [
        (held, starter), (list(held), "AH"), (text.split(), starter), (text, "ah"),
        (f"{text} | AH",), (Hand(held, starter),), (Hand(held), starter),
        ([(2, "H"), [4, "H"], {"rank": 10, "suit": "H"}, Thing(rank="J", suit="♥")], (1, "H")),
        ([{"suit": "H", "rank": 2}, Thing(suit="H", rank=4), "TH", held[3]], starter),
    ]  # fmt: skip
    for _ in range(2):  # Python reads each foreign card once, and may forget them once
        score_hand(*ways[-2]), score_hand(*ways[-1])
    entered, rules, previous = [], Rules(knobs=False), sys.getprofile()
    for each in (Rules(), rules):  # the kernel asks Python about each set of rules once
        score_hand(held, starter, rules=each)
    gc.disable()  # a collection would run Python that is not ours, such as Hypothesis's callback
    sys.setprofile(lambda frame, event, _: event == "call" and entered.append(frame.f_code.co_name))
    try:
        for way in ways:
            score_hand(*way), explain_hand(*way, crib=True, dealer=True, rules=rules)
        score_cards(held), score_cards(text, rules=rules), score_pegging(held, last_card=True)
        score_pegging("4 6 5"), score_pegging([Rank.ACE, "A"])
        usual = entered.copy()
        score_hand(iter(held), starter)
    finally:
        sys.setprofile(previous)
        gc.enable()
    assert usual == []
    assert "score_hand" in entered


class Meddling:
    """A card that has been read before, and does something when it is next asked for its rank."""

    suit = "H"

    def __init__(self):
        self.deed = tuple
        score_cards([self])

    @property
    def rank(self):
        self.deed()
        return 5


@pytest.mark.parametrize("place", range(4))
def test_a_card_may_empty_the_list_that_holds_it(place):
    for function, rest in (score_hand, ["5S"]), (score_cards, []), (score_pegging, []):
        cards = [(1, "H"), (2, "H"), (3, "H")]
        score_cards(cards)
        cards.insert(place, Meddling())
        cards[place].deed = cards.clear
        kind, _ = odd.outcome(function, cards, *rest)
        assert kind is (int if function is score_cards else CardsError)


@pytest.mark.parametrize("place", range(5))
def test_an_interrupt_in_a_card_gets_out(place):
    def interrupt():
        raise KeyboardInterrupt

    cards = [(1, "H"), (2, "H"), (3, "H"), (4, "H")]
    score_cards(cards)
    cards.insert(place, Meddling())
    cards[place].deed = interrupt
    with pytest.raises(KeyboardInterrupt):
        score_hand(cards[:4], cards[4])


def test_cards_may_be_forgotten_while_one_is_read(monkeypatch):
    card = Meddling()
    monkeypatch.setattr(known, "_MOST_STEPS", 0)
    card.deed = lambda: Card({"rank": 5, "suit": "H", "code": f"#{next(numbers)}"})
    numbers = iter(range(1000))
    assert score_hand([card, "5D", "5C", "JS"], "5S") == 29


@pytest.mark.slow
def test_every_set_of_ranks():
    for size in range(6):
        for ranks in combinations_with_replacement(range(13), size):
            cards = [DECK[4 * rank + at % 4] for at, rank in enumerate(ranks)][::-1]
            agree(score_cards, [cards].copy)
            if size == 5:
                agree(explain_hand, [cards[:4], cards[4]].copy, dealer=True)


@pytest.mark.slow
def test_every_play_of_up_to_four_ranks_and_longer_ones_of_low_ranks():
    for letters, size in [("A23456789TJQK", size) for size in range(5)] + [("A23456", 6)]:
        for ranks in product(letters, repeat=size):
            agree(score_pegging, ["".join(ranks)].copy, last_card="A" in ranks)


@pytest.mark.slow
def test_every_text_of_two_characters():
    for word in map("".join, product(map(chr, range(129)), repeat=2)):
        agree(score_pegging, [f"5H{word}"].copy)
        agree(score_pegging, [f"{word} 5"].copy)
        agree(score_hand, ["5H 5D 5C JS", word].copy)


@pytest.mark.slow
@pytest.mark.parametrize("column", ["hand", "crib"])
def test_all_12994800_hands_score_alike_on_both_paths(column):
    counts, crib, twin = [0] * 30, column == "crib", unwrap(score_hand)
    for starter in DECK:
        hands = list(combinations([card for card in DECK if card is not starter], 4))
        points = [score_hand(hand, starter, crib=crib) for hand in hands]
        assert points == [twin(hand, starter, crib=crib) for hand in hands]
        counts = [count + points.count(total) for total, count in enumerate(counts)]
    assert counts == published.distribution(column)
