import tracemalloc
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given

from cribscore import DECK, CardsError, ComboKind, explain_hand, score_cards, score_hand
from tests import published, strategies

np = pytest.importorskip("numpy")
from cribscore.batch import explain_hands, score_hands, score_lines  # noqa: E402


def deals(count):
    return np.random.default_rng(1).permuted(np.tile(np.arange(52), (count, 1)), axis=1)[:, :5]


def one_by_one(cards):
    return [score_hand([DECK[i] for i in row[:4]], DECK[row[4]]) for row in cards]


@given(strategies.cards(5), strategies.options)
def test_equals_the_scalar_scorer_under_every_rule(cards, options):
    row = [card.index for card in cards]
    assert score_hands(row[:4], row[4], **options) == score_hand(cards[:4], cards[4], **options)
    assert score_lines(row) == score_cards(cards)


KINDS = ["fifteen", "pair", "run", "flush", "knobs", "starter_jack"]


def parts(cards, **options):
    score = explain_hand(cards[:4], cards[4], **options)
    return [*(score.subtotal(ComboKind(kind)) for kind in KINDS), score.total]


@given(strategies.cards(5), strategies.rules)
def test_the_parts_equal_explain_hand_under_each_rows_flags(cards, rules):
    row, crib, dealer = [card.index for card in cards], [False, True] * 2, [0, 0, 1, 1]
    found = explain_hands(row[:4], row[4], crib=crib, dealer=dealer, rules=rules)
    assert list(found) == [*KINDS, "total"]
    assert {column.dtype for column in found.values()} == {np.dtype(np.int16)}
    wanted = [
        parts(cards, crib=c, dealer=d, rules=rules) for c, d in zip(crib, dealer, strict=True)
    ]
    assert np.transpose(list(found.values())).tolist() == wanted
    totals = score_hands(row[:4], row[4], crib=crib, dealer=dealer, rules=rules)
    assert totals.tolist() == found["total"].tolist()


@pytest.mark.slow
def test_the_parts_of_every_five_ranks():
    fives = [five for five in combinations_with_replacement(range(13), 5) if five[0] != five[4]]
    cards = np.array(fives) * 4 + [0, 1, 2, 3, 0]
    found = np.transpose(list(explain_hands(cards[:, :4], cards[:, 4]).values()))
    assert found.tolist() == [parts([DECK[index] for index in row]) for row in cards.tolist()]


def test_flags_keep_to_their_rows_over_several_chunks_in_little_memory():
    flush = np.broadcast_to([6, 14, 30, 46], (1_000_000, 4))
    crib = np.random.default_rng(1).random(len(flush)) < 0.5
    explain_hands(flush[:1], 51)  # builds the table
    tracemalloc.start()
    found = explain_hands(flush, 51, crib=crib)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found["flush"] == 4 * ~crib).all()
    assert peak - sum(column.nbytes for column in found.values()) < 2_000_000


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", ">u2"])
@pytest.mark.parametrize("order", "CF")
def test_any_integer_dtype_and_layout(dtype, order):
    cards = np.array(deals(300), dtype, order=order)[::-2]
    cards.flags.writeable = False
    scores = score_hands(cards[:, :4], cards[:, 4])
    assert (scores.tolist(), scores.dtype) == (one_by_one(cards), np.int16)


def test_broadcasting_over_several_chunks():
    hands, starters = np.array(list(combinations(range(20), 4))), np.arange(36, 52)
    scores = score_hands(hands[:, None], starters)
    rows = [[*hand, starter] for hand in hands.tolist() for starter in starters.tolist()]
    assert scores.shape == (4845, 16)
    assert scores.reshape(-1).tolist() == one_by_one(rows)
    assert (score_hands(hands, starters[:, None]) == scores.T).all()


def test_empty_arrays():
    assert score_hands([], []).shape == score_lines([]).shape == (0,)
    assert score_hands(np.empty((3, 0, 4), int), 5).shape == (3, 0)


@pytest.mark.parametrize(
    ("dtype", "index"), [("u1", 52), ("i1", -1), ("i8", -256), ("i2", 256), ("u8", 2**63)]
)
@pytest.mark.parametrize("place", range(5))
def test_an_index_out_of_range_names_the_first_bad_row(dtype, index, place):
    cards = deals(40_000).astype(dtype)
    cards[35_000, place], cards[35_001] = index, 7
    with pytest.raises(CardsError, match=f"row 35000 has {index}, which is no card"):
        score_hands(cards[:, :4], cards[:, 4])


@pytest.mark.parametrize(("one", "other"), list(combinations(range(5), 2)))
def test_a_repeated_card_names_the_first_bad_row(one, other):
    cards = np.tile(np.arange(5), (3, 4, 1))
    cards[1, 2, [one, other]], cards[2, 0, 0] = 18, 99
    with pytest.raises(CardsError, match=r"row 1, 2 has 5H \(index 18\) twice"):
        score_lines(np.asfortranarray(cards))


@pytest.mark.parametrize(
    ("hands", "starters", "error"),
    [
        ([0.0, 1, 2, 3], 4, TypeError),
        ([0, 1, 2, 3], 4.0, TypeError),
        (np.empty((0, 4)), 4, TypeError),
        ([True] * 4, 4, TypeError),
        (["5H", "6H", "7H", "8H"], 4, CardsError),
        (DECK[:4], 4, TypeError),
        ([0, 1, 2], 4, CardsError),
        (0, 4, CardsError),
        ([0, 1, 2, 3], 3, CardsError),
        ([[0, 1, 2, 3], [0]], 4, CardsError),
        ([[0, 1, 2, 3]] * 2, [4, 5, 6], CardsError),
        (np.ma.masked_equal([0, 1, 2, 3], 3), 4, CardsError),
    ],
)
def test_refusals(hands, starters, error):
    with pytest.raises(error):
        score_hands(hands, starters)


@pytest.mark.slow
@pytest.mark.parametrize("column", ["hand", "crib"])
def test_equals_the_scalar_scorer_on_all_12994800_combinations(column):
    places = np.array(list(combinations(range(51), 4)), np.uint8)
    counts, crib = np.zeros(30, int), column == "crib"
    for starter in DECK:
        scores = score_hands(places + (places >= starter.index), starter.index, crib=crib)
        hands = combinations([card for card in DECK if card is not starter], 4)
        assert scores.tolist() == [score_hand(hand, starter, crib=crib) for hand in hands]
        counts += np.bincount(scores, minlength=30)
    assert counts.tolist() == published.distribution(column)
