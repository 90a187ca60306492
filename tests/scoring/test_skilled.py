from itertools import combinations
from operator import sub, truediv
from statistics import correlation, fmean

import pytest
from hypothesis import given, settings

from cribscore import (
    DECK,
    CardsError,
    CribError,
    Rank,
    Rules,
    expected_hand,
    parse_cards,
    rank_discards,
    score_hand,
)
from cribscore._scoring.discards import SkilledCribs, skilled_weights, throw_weights
from tests import published, strategies
from tests.test_examples import ROOT


def weighted_crib(throw, unseen, own_crib, rules):
    scores, weights = [], []
    for pair in combinations(sorted(unseen), 2):
        low, high = (card.rank.value - 1 for card in pair)
        for starter in set(unseen) - set(pair):
            scores.append(score_hand(throw + pair, starter, crib=True, rules=rules))
            weights.append(throw_weights(not own_crib)[low, high] / (6 if low == high else 16))
    return fmean(scores, weights)


@given(strategies.cards(9, 13), strategies.flags, strategies.rules)
@settings(max_examples=settings().max_examples // 6)
def test_the_crib_equals_weighted_enumeration(cards, own_crib, rules):
    options = {"own_crib": own_crib, "rules": rules, "unseen": cards}
    discards = rank_discards(cards[:6], opponent="skilled", **options)
    plain = {d.throw: d for d in rank_discards(cards[:6], **options)}
    assert list(discards) == sorted(discards, key=lambda d: (-d.net, d.throw))
    for d in discards:
        assert d.crib_mean == pytest.approx(weighted_crib(d.throw, cards[6:], own_crib, rules))
        assert d.net == pytest.approx(d.hand_mean + (d.crib_mean if own_crib else -d.crib_mean))
        assert d.hand_mean == plain.pop(d.throw).hand_mean
    assert not plain


def test_throws_that_differ_only_in_suit_tie_exactly():
    discards = rank_discards("5C 5D 5H 5S KC KD", own_crib=True, opponent="skilled")
    nets = {
        d.net for d in discards if d.throw[0].index in (18, 19) and d.throw[1].rank is Rank.KING
    }
    assert len(nets) == 1


def beside_schell(column, step=1):
    """For each two ranks, in different suits: the mean crib by Schell, by us, and at random."""
    for row in published.rows("schell-discards")[::step]:
        throw = parse_cards(f"{row['ranks'][0]}H {row['ranks'][1]}S")
        weights = skilled_weights(dealer=column != "own_crib")
        cribs = SkilledCribs(set(DECK) - set(throw), weights, Rules())
        yield float(row[column]), truediv(*cribs.crib_sum(throw)), expected_hand(throw, crib=True)


@pytest.mark.parametrize("column", ["own_crib", "opponents_crib"])
def test_a_skilled_opponent_is_nearer_to_schells_tables_than_a_random_one(column):
    rows = list(beside_schell(column, step=7))
    skilled, blind = (fmean(abs(row[at] - row[0]) for row in rows) for at in (1, 2))
    assert skilled < 0.3 < blind


@pytest.mark.slow
@pytest.mark.parametrize(("column", "label"), [("own_crib", "Yours"), ("opponents_crib", "Theirs")])
def test_the_gap_to_schells_tables_is_small_and_as_published(column, label):
    schell, skilled, blind = zip(*beside_schell(column), strict=True)
    assert len(schell) == 91
    assert correlation(schell, skilled) > 0.98
    page, misses = (ROOT / "docs/odds.md").read_text("utf-8"), []
    for name, ours in ("skilled", skilled), ("random", blind):
        gaps = list(map(sub, ours, schell))
        misses.append(fmean(map(abs, gaps)))
        cells = f"{fmean(gaps):+.2f} | {misses[-1]:.2f} | {max(map(abs, gaps)):.2f}"
        assert f'| {label} | `"{name}"` | {cells} |' in page
    assert misses[0] < 0.3


@pytest.mark.parametrize(
    ("cards", "opponent", "error", "message"),
    [
        (DECK[:5], "skilled", CardsError, "6 cards, not 5"),
        (DECK[:6], "expert", CribError, "'random' or 'skilled', not 'expert'"),
        (DECK[:6], None, TypeError, "opponent"),
    ],
)
def test_refusals(cards, opponent, error, message):
    with pytest.raises(error, match=message):
        rank_discards(cards, own_crib=True, opponent=opponent)
