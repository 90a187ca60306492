"""The kernel totals columns of hands as its twins in NumPy do."""

from itertools import combinations_with_replacement, product

import pytest

from cribscore import Rules, compiled
from cribscore._kernel import native
from tests.kernel.memory import largest_change
from tests.kernel.odd import outcome

np = pytest.importorskip("numpy")
from cribscore._columns import points  # noqa: E402
from cribscore.batch import score_hands, score_lines  # noqa: E402

pytestmark = pytest.mark.skipif(not compiled, reason="the kernel is not in use")

RNG = np.random.default_rng(1)
# Half come from the hearts and the jacks, to make flushes and knobs common.
POOLS = np.arange(52), np.union1d(np.arange(2, 52, 4), np.arange(40, 44))
DEALS = RNG.permutation(
    np.concatenate([RNG.permuted(np.tile(pool, (600, 1)), axis=1)[:, :5] for pool in POOLS])
).astype(np.uint8)
LAYOUTS = {
    "side by side": lambda deals: (deals[:, :4].copy(), deals[:, 4].copy()),
    "one array": lambda deals: (deals[:, :4], deals[:, 4]),
    "by columns": lambda deals: (np.asfortranarray(deals[:, :4]), deals[:, 4]),
    "backwards": lambda deals: (deals[:, :4].copy()[::-1], deals[::-1, 4]),
    "mirrored": lambda deals: (deals[:, :4].copy()[:, ::-1], deals[:, 4]),
    "wide": lambda deals: (deals[:, :4].astype(int), deals[:, 4].astype(np.int8)),
}


@pytest.fixture
def agree(monkeypatch):
    def compare(function, *args, **options):
        def call():
            return function(*args, **options).tolist()

        ours = outcome(call)
        with monkeypatch.context() as patch:
            patch.setattr(points, "compiled", False)
            assert ours == outcome(call)
        return ours[0]

    return compare


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("rows", [0, 1, 2, 31, 33, 255, 256, 257, 1200])
def test_each_layout_and_length(agree, layout, rows):
    crib = np.arange(rows) % 3 == 0
    assert agree(score_hands, *layout(DEALS[:rows]), crib=crib, dealer=True) is list
    assert agree(score_lines, DEALS[:rows]) is list


def test_every_rule_and_flag(agree):
    for flush, knobs, jack, crib, dealer in product((False, True), repeat=5):
        rules = Rules(four_card_flush=flush, knobs=knobs, starter_jack=jack)
        options = {"rules": rules, "crib": crib, "dealer": dealer}
        assert agree(score_hands, DEALS[:, :4], DEALS[:, 4], **options) is list


def test_every_five_ranks_in_any_order(agree):
    fives = [five for five in combinations_with_replacement(range(13), 5) if five[0] != five[4]]
    cards = RNG.permuted(np.array(fives) * 4 + [0, 1, 2, 3, 0], axis=1)
    assert agree(score_lines, cards) is list


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("row", [0, 255, 256, 1199])
def test_a_bad_card_in_any_place(agree, layout, row):
    for place in range(5):
        for card in {52, 255, *DEALS[row].tolist()} - {DEALS[row, place]}:
            deals = DEALS.copy()
            deals[row, place] = card
            assert agree(score_hands, *layout(deals)) is not list


COLUMNS = (*DEALS[:9].T, np.zeros((), np.uint8), np.zeros(9, np.uint8))
USUAL = COLUMNS, bytes(13**5), bytes(64), np.empty(9, np.int16)
WRONG = [
    (0, COLUMNS[:6]),
    (0, (*COLUMNS[:6], None)),
    (0, (*COLUMNS[:6], np.zeros(8, np.uint8))),
    (0, (*COLUMNS[:6], np.zeros(9, int))),
    (0, (*COLUMNS[:6], np.zeros((9, 1), np.uint8))),
    (1, bytes(13**4)),
    (2, bytes(63)),
    (3, bytes(18)),
    (3, np.empty(10, np.int16)),
]


def test_wrong_buffers_are_refused_and_none_is_kept():
    calls = [(*USUAL[:place], value, *USUAL[place + 1 :]) for place, value in WRONG]

    def run(times):
        for _ in range(times):
            assert native.total_columns(*USUAL) is True
            for args in calls:
                assert outcome(native.total_columns, *args)[0] in (SystemError, TypeError)

    assert largest_change(run, [*USUAL, *COLUMNS], warm_up=50, times=300) < 150
