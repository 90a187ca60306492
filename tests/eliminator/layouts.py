"""Positions in mid-round, with scores near enough to the target for a race."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st

from cribscore.eliminator import EliminatorState
from tests import strategies

some = settings(max_examples=settings().max_examples // 4)


@st.composite
def layouts(draw, most_turns, players=None):
    cards = draw(strategies.cards(4 * draw(st.sampled_from(range(most_turns, 0, -1)))))
    rows = [[], [], [], []]
    for card in cards:
        rows[draw(st.sampled_from([n for n in range(4) if len(rows[n]) < 13]))].append(card)
    rules = replace(draw(strategies.eliminator_rules), target=1000)
    rules = replace(rules, players=players or rules.players)
    needs = st.integers(1, 3 * len(cards) // rules.players)
    scores = [1000 - draw(needs) for _ in range(rules.players)]
    player = draw(st.integers(0, rules.players - 1))
    return EliminatorState.from_rows(rows, scores=scores, player=player, rules=rules)
