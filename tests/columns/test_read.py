"""Columns of text, cards and flags, in every kind of container."""

import random
import tracemalloc
from collections import deque
from enum import IntEnum
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, CardsError, CribError, Hand, NotationError, score_hand
from tests import strategies

np = pytest.importorskip("numpy")
from cribscore.batch import explain_hands, score_hands, score_lines  # noqa: E402

_RNG = random.Random(1)
DEALS = [_RNG.sample(DECK, 5) for _ in range(40)]
HANDS = [" ".join(map(str, deal[:4])) for deal in DEALS]
STARTERS = [str(deal[4]) for deal in DEALS]
WHOLE = [f"{hand} | {starter}" for hand, starter in zip(HANDS, STARTERS, strict=True)]
INDEXES = np.array([[card.index for card in deal] for deal in DEALS])
SCORES = [score_hand(text) for text in WHOLE]
FLUSH = "2H 4H 8H QH | JS"  # 4, or 0 in a crib, or 6 for the dealer


def pandas(values, dtype=None):
    """With labels that are not the positions."""
    return pytest.importorskip("pandas").Series(values, range(len(values), 0, -1), dtype)


def polars(values, dtype=None):
    module = pytest.importorskip("polars")
    return module.Series(values, dtype=dtype and getattr(module, dtype))


def arrow(values, kind=None):
    module = pytest.importorskip("pyarrow")
    return module.array(values, kind and getattr(module, kind)())


def chunked(column):
    """In three chunks, of which one is empty and one is a slice."""

    def make(values):
        whole = column(values)
        return pytest.importorskip("pyarrow").chunked_array([whole[:1], whole[:0], whole[1:]])

    return make


def encoded(values, nulls="mask"):
    return arrow(values).dictionary_encode(nulls)


def in_pandas(column):
    return lambda values: pandas(
        pytest.importorskip("pandas").arrays.ArrowExtensionArray(column(values))
    )


ANY = {
    "list": list,
    "tuple": tuple,
    "objects": lambda values: np.array(values, object),
    "pandas": pandas,
    "pandas objects": lambda values: pandas(values, object),
    "pandas nullable": lambda values: pandas(values).convert_dtypes(),
    "pandas category": lambda values: pandas(values, "category"),
    "polars": polars,
    "arrow": arrow,
    "arrow chunks": chunked(arrow),
    "arrow dictionary": encoded,
    "arrow dictionary in chunks": chunked(encoded),
    "arrow dictionary that holds the null": chunked(lambda values: encoded(values, "encode")),
    "arrow dictionary in pandas": in_pandas(chunked(encoded)),
}
TEXT = {
    **ANY,
    "polars category": lambda values: polars(values, "Categorical"),
    "polars category in arrow": lambda values: pytest.importorskip("pyarrow").chunked_array(
        polars(values, "Categorical")
    ),
    "arrow view in pandas": in_pandas(lambda values: arrow(values, "string_view")),
    "arrow large": lambda values: arrow(values, "large_string"),
    "arrow view": lambda values: arrow(values, "string_view"),
}
LISTS = {
    "list": list,
    "pandas": pandas,
    "polars": polars,
    "arrow": arrow,
    "arrow chunks": chunked(arrow),
    "arrow in pandas": in_pandas(arrow),
    "arrow to pandas": lambda values: pandas(arrow(values).to_numpy(zero_copy_only=False)),
}


def each(columns):
    return pytest.mark.parametrize("column", columns.values(), ids=list(columns))


def as_indexes(values, score):
    """Numbers in a data frame are refused. Gives them as the cure says to, or else as they are."""
    if isinstance(values, list | tuple | np.ndarray):
        return values
    with pytest.raises(CardsError, match=r"whole numbers from a data frame.*numpy.asarray"):
        score(values)
    return np.asarray(values)


def with_starters(hands):
    return score_hands(hands, STARTERS).tolist()


def with_hands(starters):
    return score_hands(HANDS, starters).tolist()


@each({**TEXT, "array": np.array})
def test_text_in_any_column(column):
    assert score_hands(column(HANDS), column(STARTERS)).tolist() == SCORES
    assert explain_hands(column(WHOLE))["total"].tolist() == SCORES
    assert score_hands(column([]), column([]), crib=column([])).shape == (0,)
    assert score_hands(column([])).shape == (0,)


@each({name: ANY[name] for name in ("list", "objects", "pandas")})
def test_hands_and_cards_in_a_column(column):
    hands = [Hand(text) if at % 3 else text for at, text in enumerate(HANDS)]
    assert score_hands(column(hands), column([deal[4] for deal in DEALS])).tolist() == SCORES
    assert score_hands(column(list(map(Hand, WHOLE)))).tolist() == SCORES


@each(LISTS)
def test_a_column_of_lists(column):
    numbers, texts = INDEXES[:, :4].tolist(), [text.split() for text in HANDS]
    assert with_starters(column(texts)) == SCORES
    assert with_starters(as_indexes(column(numbers), with_starters)) == SCORES
    with pytest.raises(CardsError, match=r"row 1 of hands: .* is a number, not a card"):
        score_hands(pandas([texts[0], numbers[1]]), STARTERS[:2])
    for hands in numbers, texts:
        with pytest.raises(CardsError, match="row 2 of hands: there must be 4 cards, not 3"):
            score_hands(column([*hands[:2], hands[2][:3]]), STARTERS[:3])
        with pytest.raises(CardsError, match="row 0 of hands has a missing value"):
            score_hands(column([None, hands[1]]), STARTERS[:2])


@each(LISTS)
@pytest.mark.parametrize(("row", "place"), [(0, 0), (2, 0), (2, 3)])
def test_a_null_inside_a_list_is_missing(column, row, place):
    for hands in INDEXES[:4, :4].tolist(), [text.split() for text in HANDS[:4]]:
        hands[row][place] = None
        with pytest.raises(CardsError, match=f"row {row} of hands has a missing value"):
            score_hands(column(hands), STARTERS[:4])


@each(ANY)
def test_indexes_in_any_column(column):
    starters = INDEXES[:, 4].tolist()
    assert with_hands(as_indexes(column(starters), with_hands)) == SCORES
    starters[5] = None
    with pytest.raises(CardsError, match="row 5 of starters has a missing value"):
        score_hands(HANDS, column(starters))


@pytest.mark.parametrize("make", ["table", "record_batch"])
@pytest.mark.parametrize("column", [arrow, encoded])
def test_an_arrow_table_of_cards(make, column):
    def table(rows):
        columns = dict(zip("abcd", map(column, zip(*rows, strict=True)), strict=True))
        return getattr(pytest.importorskip("pyarrow"), make)(columns)

    numbers, texts = INDEXES[:, :4].tolist(), [text.split() for text in HANDS]
    assert with_starters(table(texts)) == SCORES
    assert with_starters(as_indexes(table(numbers), with_starters)) == SCORES
    for hands in numbers, texts:
        hands[7][2] = None
        with pytest.raises(CardsError, match="row 7 of hands has a missing value"):
            score_hands(table(hands), STARTERS)


def test_arrow_scalars_and_lists_of_a_fixed_size():
    pa = pytest.importorskip("pyarrow")
    assert score_hands(pa.scalar("2H 4H 8H QH"), pa.scalar("KS"), crib=pa.scalar(True)) == 0
    hands = pa.array([text.split() for text in HANDS], pa.list_(pa.string(), 4))
    assert score_hands(hands[3:], STARTERS[3:]).tolist() == SCORES[3:]


def test_a_null_in_a_dictionary_column_of_a_parquet_file(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    table = pytest.importorskip("pyarrow").table({"hand": encoded([WHOLE[0], None, FLUSH])})
    parquet.write_table(table, tmp_path / "hands.parquet")
    hands = parquet.read_table(tmp_path / "hands.parquet")["hand"]
    with pytest.raises(CardsError, match="row 1 of hands has a missing value"):
        score_hands(hands)
    assert score_hands(hands.drop_null()).tolist() == [SCORES[0], 4]


def test_text_and_indexes_go_together_and_broadcast():
    assert score_hands(HANDS, INDEXES[:, 4]).tolist() == SCORES
    assert score_hands(INDEXES[:, :4], STARTERS).tolist() == SCORES
    assert score_hands("5H 5D 5C JS", ["5S", "AC"]).tolist() == [29, 14]
    assert score_hands(Hand("5H 5D 5C JS | 5S")).tolist() == 29
    assert score_hands(["5H 5D 5C JS", "5H 5D 5C JH"], DECK[19]).tolist() == [29, 28]
    assert score_lines([["5H", "5D", "5C", "JS", "5S"]]).tolist() == [28]


@pytest.mark.parametrize("dtype", ["Int64", "UInt8", object])
def test_a_frame_of_nullable_integers(dtype):
    frame = pytest.importorskip("pandas").DataFrame(INDEXES, dtype=dtype)
    hands, starters = as_indexes(frame[[0, 1, 2, 3]], with_starters), frame[4].to_numpy()
    assert score_hands(hands, starters).tolist() == SCORES
    frame.loc[7, 2] = frame.loc[9, 4] = None
    with pytest.raises(CardsError, match="row 7 of lines has a missing value"):
        score_lines(frame)
    with pytest.raises(CardsError, match="row 9 of starters has a missing value"):
        score_hands(HANDS, frame[4])


def test_a_polars_frame_of_integers():
    module = pytest.importorskip("polars")
    frame = module.DataFrame(INDEXES[:, :4])
    assert with_starters(as_indexes(frame, with_starters)) == SCORES
    frame[7, "column_2"] = None
    with pytest.raises(CardsError, match="row 7 of hands has a missing value"):
        score_hands(frame, STARTERS)


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow.csv"])
def test_ranks_from_a_csv_file_are_not_taken_for_indexes(library, tmp_path):
    (tmp_path / "ranks.csv").write_text("a,b,c,d,cut\n5,6,7,8,9\n2,3,4,6,10\n")
    frame = pytest.importorskip(library).read_csv(tmp_path / "ranks.csv")
    four = frame.select(list("abcd")) if library != "pandas" else frame[list("abcd")]
    for call in (
        lambda: score_hands(four, frame["cut"]),
        lambda: explain_hands(four, "KS"),
        lambda: score_hands("KH KD KC KS", frame["cut"]),
        lambda: score_lines(frame),
    ):
        with pytest.raises(CardsError, match="may be ranks with no suits"):
            call()


def test_nor_are_a_list_of_rows_an_index_or_a_subclass():
    pd = pytest.importorskip("pandas")
    frame = pd.read_csv(StringIO("5,6,7,8,9\n2,3,4,6,10"), header=None)
    own = type("Own", (pd.DataFrame,), {})(frame)
    for lines in [row for _, row in frame.iterrows()], pd.Index(frame.loc[0]), own:
        with pytest.raises(CardsError, match="may be ranks with no suits"):
            score_lines(lines)


@pytest.mark.parametrize("name", ["hands", "starters", "crib", "dealer"])
def test_pandas_columns_in_different_orders_are_refused(name):
    flags = [row % 2 == 0 for row in range(40)]
    given = {"hands": HANDS, "starters": STARTERS, "crib": flags, "dealer": flags}
    columns = {key: pandas(values) for key, values in given.items()}
    wanted = score_hands(**given).tolist()
    assert score_hands(**columns).tolist() == wanted
    for other in columns[name][::-1], columns[name][:1], columns[name].reset_index(drop=True):
        for score in score_hands, explain_hands:
            with pytest.raises(CardsError, match=f"{name} .*have different indexes"):
                score(**columns | {name: other})
    assert score_hands(**columns | {name: other.to_numpy()}).tolist() == wanted


@pytest.mark.parametrize("rows", [1, 2, 40])
def test_a_table_of_starters_is_no_column(rows):
    pd = pytest.importorskip("pandas")
    hands, column = INDEXES[:rows, :4], INDEXES[:rows, 4:]
    fields = [[{"rank": text[0], "suit": text[1]}] for text in STARTERS[:rows]]
    for table in column, column.tolist(), pd.DataFrame(column), fields, pd.DataFrame(fields):
        for rows_of_cards in hands, HANDS[:rows]:
            with pytest.raises(CardsError, match="starters must be one column"):
                score_hands(rows_of_cards, table)
    assert score_hands(hands, column[:, 0]).tolist() == SCORES[:rows]


def test_every_hand_with_every_starter_when_there_are_as_many_of_each():
    hands, starters = np.array([[0, 1, 2, 3], [16, 17, 18, 43]]), np.array([[19], [51]])
    assert score_hands(hands[None], starters).tolist() == [[12, 29], [12, 21]]


def test_another_programs_numbers_are_no_indexes():
    by_suit = sorted(DECK, key=lambda card: (card.suit.value, card.rank))
    named = IntEnum("Named", [f"{card.suit}{card.rank}" for card in by_suit], start=0)
    *hand, starter = (named[name] for name in ("H5", "D5", "C5", "SJ", "S5"))
    assert score_hands([hand], [starter]).tolist() == [29]
    assert score_hands(np.array([hand], object), starter).tolist() == [29]
    assert score_lines([[*hand, starter]]).tolist() == [28]

    unnamed = IntEnum("Unnamed", [f"CARD{number}" for number in range(52)], start=0)
    for odd in unnamed(9), type("Own", (int,), {})(9), True, np.True_:
        for holder in list, tuple, deque:
            for hand in [odd, 20, 21, 22], [20, 21, 22, odd]:
                with pytest.raises((CardsError, TypeError)):
                    score_hands([holder(hand)], 30)
        for starters in odd, [odd], [30, odd]:
            with pytest.raises((CardsError, TypeError)):
                score_hands([20, 21, 22, 23], starters)


@each(ANY)
def test_flags_in_any_column(column):
    crib, dealer = column([False, True, False]), column([0, 0, 1])
    assert score_hands([FLUSH] * 3, crib=crib, dealer=dealer).tolist() == [4, 0, 6]
    with pytest.raises(CardsError, match="row 1 of crib has a missing value"):
        score_hands([FLUSH] * 3, crib=column([True, None, False]))
    with pytest.raises(CardsError, match="row 2 of dealer: a flag must be True or False"):
        score_hands([FLUSH] * 3, dealer=column([0, 1, 2]))
    with pytest.raises(TypeError, match=r"each row of crib must be True or False, not str"):
        score_hands([FLUSH] * 2, crib=column(["no", "no"]))


def test_na_is_no_flag():
    with pytest.raises(TypeError, match="crib must be True or False, not NAType"):
        score_hands(FLUSH, crib=pytest.importorskip("pandas").NA)


@each(TEXT)
@pytest.mark.parametrize("row", [0, 33])
def test_missing_text_names_its_row(column, row):
    def gap(values):
        return column([*values[:row], None, *values[row + 1 :]])

    with pytest.raises(CardsError, match=f"row {row} of hands has a missing value"):
        score_hands(gap(HANDS), STARTERS)
    with pytest.raises(CardsError, match=f"row {row} of starters has a missing value"):
        score_hands(HANDS, gap(STARTERS))


@pytest.mark.parametrize("blank", [None, np.nan, np.float32("nan")])
def test_a_column_with_nothing_in_it(blank):
    for hands, starters, name in ([blank], "5S", "hands"), (HANDS[:1], [blank], "starters"):
        with pytest.raises(CardsError, match=f"row 0 of {name} has a missing value"):
            score_hands(hands, starters)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("5H 5D 5C | 5S", "not 3"),
        ("5H 5D 5C JS KS | 5S", "not 5"),
        ("5H 5D 5C JS 5S", "has no starter"),
        ("5H 5D 5C JS | 5H", "5H.* twice"),
        ("5H 5D 5C JS | 5S\n5H 5D 5C JS | 5S", "one '|'"),
        ("5 H5 D5 CJ S | 5S", "suit with no rank"),
        ("5H 5D 5C JS | 5S\0", "not a card"),
        ("5H 5D 5C J\ud800 | 5S", "not a card"),
        ("", "has no starter"),
        (7, "not int"),
        (b"5H 5D 5C JS | 5S", "not bytes"),
    ],
)
def test_a_bad_hand_names_its_row_however_far_down(cell, message):
    hands = WHOLE * 120
    hands[4321] = hands[4322] = cell
    with pytest.raises(CribError, match=f"^row 4321 .*{message}"):
        score_hands(hands)


def test_an_unreadable_card_keeps_its_token_and_cure():
    with pytest.raises(NotationError, match="row 1 of starters: '5' has no suit") as caught:
        score_hands(HANDS[:2], ["5S", "5"])
    assert (caught.value.token, caught.value.cure[:14]) == ("5", "give it a suit")


@pytest.mark.parametrize("nest", [lambda rows: rows, list, lambda rows: list(map(list, rows))])
def test_masked_cards_are_refused_however_they_are_nested(nest):
    lines = np.ma.array(INDEXES, mask=False)
    assert score_lines(nest(lines)).tolist() == score_lines(INDEXES).tolist()
    lines[3, 1] = np.ma.masked
    with pytest.raises(CardsError, match="row 3 of lines has a masked value"):
        score_lines(nest(lines))


@pytest.mark.parametrize(
    ("hands", "starters", "options", "error", "message"),
    [
        (WHOLE, STARTERS, {}, CardsError, "row 0 .* has its own starter"),
        (INDEXES[:, :4], None, {}, CardsError, "no starters"),
        ([7, FLUSH], None, {}, CardsError, "row 0 of hands: .* not int"),
        (HANDS[:2], [2.5, "5S"], {}, CardsError, "row 0 of starters: .* not float"),
        (HANDS[:2], ["5S", 19], {}, CardsError, "row 1 of starters: 19 is a number"),
        (HANDS[:2], [19, "5S"], {}, CardsError, "row 1 of starters: .* whole number"),
        (HANDS[:2], [19, 2**70], {}, CardsError, "row 1 of starters: .* from 0 to 51"),
        (HANDS, STARTERS[:3], {}, CardsError, r"starters of the shape \(3,\) .* \(40,\)"),
        (HANDS, np.c_[STARTERS], {}, CardsError, "starters must be one column"),
        (np.c_[WHOLE], None, {}, CardsError, r"not \(40, 1\)"),
        (WHOLE, None, {"crib": [[True]] * 40}, CardsError, "crib must be one column"),
        (WHOLE, None, {"dealer": [True] * 3}, CardsError, r"dealer of the shape \(3,\)"),
        (FLUSH, None, {"crib": [0, 1], "dealer": [0] * 3}, CardsError, "dealer of the shape"),
        (WHOLE, None, {"crib": "no"}, TypeError, "crib"),
        (WHOLE, None, {"crib": None}, TypeError, "crib"),
        (WHOLE, None, {"rules": None}, TypeError, "rules"),
        (None, "5S", {}, TypeError, "hands must hold"),
        (set(HANDS), "5S", {}, TypeError, "not set"),
        (iter(HANDS), "5S", {}, TypeError, "not list_iterator"),
        ([b"5H 5D 5C JS"], "5S", {}, TypeError, "not bytes"),
        (HANDS[:1], np.array([True], object), {}, TypeError, "not bool"),
    ],
)
@pytest.mark.parametrize("score", [score_hands, explain_hands])
def test_refusals(score, hands, starters, options, error, message):
    with pytest.raises(error, match=message):
        score(hands, starters, **options)


@st.composite
def nearly_hands(draw):
    """A hand in a usual form, and often with a slip in it."""
    rng = draw(strategies.seeds.map(random.Random))
    cards = [str(card) for card in rng.sample(DECK, 5)]
    text = rng.choice([" ", ",", ", ", "-", "", "', '"]).join(cards[:4])
    text += rng.choice([" | ", "|"]) + cards[4]
    for old, new in rng.sample([("T", "10"), ("H", "♥"), ("S", "♠"), ("C", "c"), ("J", "j")], 2):
        text = text.replace(old, new)
    at = rng.randrange(len(text) + 1)
    slip = rng.choice(["", "", "", *" ,-[]'|\n\0105Hh♣♦é"])
    return text[:at] + slip + text[at + (rng.random() < 0.2) :]


@given(nearly_hands() | strategies.any_text, st.integers(1, 39))
@settings(max_examples=settings().max_examples // 3)
def test_any_text_is_read_as_score_hand_reads_it(text, row):
    hands = [*WHOLE[:row], text, *WHOLE[row + 1 :]]
    try:
        wanted = [*SCORES[:row], score_hand(text), *SCORES[row + 1 :]]
    except CribError:
        with pytest.raises(CribError, match=f"^row {row} "):
            score_hands(hands)
    else:
        assert score_hands(hands).tolist() == wanted


_CELLS = st.sampled_from([None, np.nan, 2.5, True, -1, 2**70, b"5H", "", {}, FLUSH, Hand(FLUSH)])
_CELLS |= st.integers(0, 51) | st.sampled_from([*DECK[:9], *HANDS[:3], *STARTERS[:9]])
_JUNK = st.recursive(_CELLS, lambda cells: st.lists(cells, max_size=5), max_leaves=12)


@pytest.mark.slow
@given(_JUNK, _JUNK, st.just(False) | _JUNK)
def test_junk_gives_only_our_errors(hands, starters, crib):
    try:
        scores = score_hands(hands, starters, crib=crib)
    except (CribError, TypeError) as error:
        assert any(word in str(error) for word in ("row", "hands", "starters", "crib"))  # noqa: PT017
    else:
        assert ((scores >= 0) & (scores <= 29)).all()


def test_one_long_text_in_many_rows_is_never_copied_for_each():
    hands = [FLUSH, *["x" * 100_000] * 1000]
    tracemalloc.start()
    with pytest.raises(NotationError, match=r"row 1 .* 100,000 characters"):
        score_hands(hands)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
