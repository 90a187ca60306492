from itertools import combinations

import pytest

from cribscore import DECK, explain_hand, score_hand, score_pegging
from tests import published, reference


@pytest.mark.parametrize("row", published.rows("hands"), ids=lambda row: row["hand"])
def test_published_hands(row):
    hand, starter, crib = row["hand"], row["starter"], row["crib"] == "1"
    points = int(row["expected"])
    assert score_hand(hand, starter, crib=crib) == points
    assert explain_hand(hand, starter, crib=crib).total == points
    assert reference.hand(hand.split(), starter, crib) == points


@pytest.mark.parametrize("row", published.rows("pegging"), ids=lambda row: row["cards"])
def test_published_pegging(row):
    points = int(row["points"])
    assert score_pegging(row["cards"]) == reference.pegging(row["cards"].split()) == points


@pytest.mark.slow
@pytest.mark.parametrize("column", ["hand", "crib"])
def test_all_12994800_combinations_give_the_published_distribution(column):
    counts, crib = [0] * 30, column == "crib"
    for starter in DECK:
        for hand in combinations([card for card in DECK if card is not starter], 4):
            counts[score_hand(hand, starter, crib=crib)] += 1
    assert sum(counts) == 12_994_800
    assert counts == published.distribution(column)
