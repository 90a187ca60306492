import json
import pickle
from dataclasses import asdict

import pytest
from hypothesis import given

from cribscore import (
    DECK,
    CardsError,
    ComboKind,
    CribError,
    Rank,
    explain_cards,
    explain_hand,
    explain_pegging,
    explain_ranks,
    score_hand,
)
from cribscore._draw.text import in_words
from tests import reference, strategies
from tests.reference import texts


def check_combos(score, cards, starter=None):
    assert sum(combo.points for combo in score.combos) == score.total
    assert sum(map(score.subtotal, ComboKind)) == score.total
    order = [(list(ComboKind).index(combo.kind), combo.cards) for combo in score.combos]
    assert order == sorted(order)
    for combo in score.combos:
        assert set(combo.cards) <= set(cards)
        used = texts(combo.cards)
        match combo.kind:
            case ComboKind.FIFTEEN:
                assert (sum(map(reference.pips, used)), combo.points) == (15, 2)
            case ComboKind.PAIR:
                assert (len(used), used[0][0], combo.points) == (2, used[1][0], 2)
            case ComboKind.RUN:
                assert reference.is_run(used)
                assert not any(reference.is_run([*used, card]) for card in texts(cards))
                assert combo.points == len(used)
            case ComboKind.FLUSH:
                assert len({card[1] for card in used}) == 1
                assert combo.points == len(used) >= 4
            case ComboKind.KNOBS:
                assert (used, combo.points) == (["J" + starter[1]], 1)
                assert used != [starter]
            case kind:
                assert (kind, used, combo.points) == (ComboKind.STARTER_JACK, [starter], 2)
                assert starter[0] == "J"


@given(strategies.cards(2, 12), strategies.options)
def test_a_hand_is_made_of_real_and_distinct_combinations(cards, options):
    starter, *held = cards
    score = explain_hand(held, starter, any_size=True, **options)
    check_combos(score, cards, str(starter))
    assert len(set(score.combos)) == len(score.combos)
    assert score.total == score_hand(held, starter, any_size=True, **options)
    assert pickle.loads(pickle.dumps(score)) == score
    assert json.loads(json.dumps(score.to_dict())) == score.to_dict()


@given(strategies.cards(0, 12), strategies.rules)
def test_cards_and_ranks_are_made_of_real_combinations(cards, rules):
    score = explain_cards(cards, rules=rules)
    check_combos(score, cards)
    assert score.total == reference.plain(texts(cards), **asdict(rules))
    ranks = [card.rank for card in cards]
    check_combos(explain_ranks(ranks), ranks)
    assert explain_ranks(ranks).total == reference.ranks(texts(cards))


@pytest.mark.parametrize(("ranks", "points"), [("5-7-8-10-J", 6), ("5-5-5-Q-K", 14)])
def test_worked_fifteens(ranks, points):
    assert explain_ranks(ranks).subtotal(ComboKind.FIFTEEN) == points


@pytest.mark.parametrize(
    ("ranks", "points"), [("6-7-7-8", 8), ("6-7-7-8-9", 10), ("5-6-6-6-7", 15), ("4-4-5-5-6", 16)]
)
def test_worked_pairs_and_runs(ranks, points):
    score = explain_ranks(ranks)
    assert score.subtotal(ComboKind.PAIR) + score.subtotal(ComboKind.RUN) == points


def test_more_than_10000_combinations_are_refused():
    assert len(explain_cards(DECK[28:]).combos) == 4**6 + 36
    for explain in (explain_cards, lambda cards: explain_ranks(card.rank for card in cards)):
        with pytest.raises(CardsError, match=r"16,442 combinations.*score_cards"):
            explain(DECK[24:])
    with pytest.raises(CardsError, match="10,000"):
        explain_hand(DECK[1:], DECK[0], any_size=True)


@pytest.mark.parametrize(
    ("score", "said"),
    [
        (explain_ranks("7 8 8"), "Fifteen two, fifteen four and a pair is six."),
        (explain_ranks("2 4"), "No points."),
        (explain_ranks("2 2 4 4 4"), "A pair is two and three of a kind is eight."),
        (explain_ranks("J Q K K"),
         "A double run is eight."),
        (explain_ranks("10 J Q K K"), "A double run of four is ten."),
        (explain_ranks("J Q K K K"), "A triple run is fifteen."),
        (explain_ranks("J J Q K K"), "A double-double run is sixteen."),
        (explain_ranks("J Q Q Q Q K"), "A quadruple run is twenty-four."),
        (explain_ranks("J J Q Q K K"),
         "A pair is two, a pair is four, a pair is six and eight runs of three is thirty."),
        (explain_ranks("9 9 J Q K"), "A pair is two and a run of three is five."),
        (explain_ranks("9 9 J Q K K"), "A pair is two and a double run is ten."),
        (explain_cards("7H 8C 8D 9S JS QS KS KD"),
         "Fifteen two, fifteen four, a double run is twelve and a double run is twenty."),
        (explain_hand("2H 4D 6D JH | TH"), "One for knobs."),
        (explain_hand("2H 4D 6D 8H | JH", dealer=True), "Two for his heels."),
        (explain_pegging("K", last_card=True), "One for last."),
        (explain_pegging("K K", last_card=True), "A pair is two and one for last is three."),
        (explain_pegging("K Q 9 A A"), "Thirty-one for two and a pair is four."),
        (explain_pegging("3 2 2 4 3"), "A run of three is three."),
        (explain_hand("2H 4H 8H QH | JH", dealer=True),
         "A flush of five is five and two for his heels is seven."),
        (explain_pegging("K Q J A"), "Thirty-one for two."),
    ],
)  # fmt: skip
def test_spoken(score, said):
    assert score.spoken() == said


def test_spoken_large_counts():
    ending = "sixteen, four of a kind is twenty-eight and one for knobs is twenty-nine."
    assert explain_hand("5H 5D 5C JS | 5S").spoken().endswith(ending)
    assert explain_ranks("5 K K K K").spoken().endswith(" is twenty.")
    assert explain_cards(DECK[40:]).spoken().endswith("sixty-four runs of three is 228.")


def test_to_dict():
    pair = {"kind": "pair", "cards": ["5C", "5D"], "points": 2}
    assert explain_cards("5D 5C").to_dict() == {"total": 2, "combos": [pair]}
    assert explain_ranks("5 10").to_dict()["combos"][0]["cards"] == ["5", "T"]
    assert explain_ranks("5 10").combos[0].cards == (Rank.FIVE, Rank.TEN)


def test_an_empty_count_prints_its_total():
    assert str(explain_cards("")) == "total  0"


def test_subtotal_takes_a_kind_or_its_text():
    score = explain_hand("5H 5D 5C 6S | JS", dealer=True)
    assert score.subtotal("fifteen") == score.subtotal(ComboKind.FIFTEEN) == 8
    assert score.subtotal("starter_jack") == score.subtotal("Starter jack") == 2
    assert score.subtotal("run") == 0
    with pytest.raises(CribError, match=r"'pairs' is not a kind.*'pair'"):
        score.subtotal("pairs")
    with pytest.raises(TypeError):
        score.subtotal(2)


@given(strategies.cards(1, 8))
def test_the_spoken_count_ends_at_the_total(cards):
    score = explain_cards(cards)
    assert score.spoken().endswith(f" {in_words(score.total)}." if score.total else "points.")


def test_the_limit_on_combinations_counts_every_kind(monkeypatch):
    hand = "5H 6H 7H JH 9H | KH"  # three fifteens, a run, a flush and knobs
    monkeypatch.setattr("cribscore._scoring.explain.MAX_COMBOS", 6)
    assert len(explain_hand(hand, any_size=True).combos) == 6
    monkeypatch.setattr("cribscore._scoring.explain.MAX_COMBOS", 5)
    with pytest.raises(CardsError, match="6 combinations"):
        explain_hand(hand, any_size=True)


def test_the_table_has_a_running_count():
    assert str(explain_pegging("K Q 9 A A")).splitlines() == [
        "thirty-one  K Q 9 A A  2  2",
        "pair        A A        2  4",
        "total                     4",
    ]
