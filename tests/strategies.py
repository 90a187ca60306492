"""Hypothesis strategies shared by the tests."""

from hypothesis import settings
from hypothesis import strategies as st

from cribscore import DECK, Rules
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState

few = settings(max_examples=settings().max_examples // 25)  # for slow properties

flags = st.booleans()
rules = st.builds(
    Rules, four_card_flush=flags, knobs=flags, starter_jack=flags, three_card_flush=flags
)
options = st.fixed_dictionaries({"crib": flags, "dealer": flags, "rules": rules})

# Narrow pools make flushes, jacks, pairs and runs common.
_POOLS = [DECK, DECK[2::4], DECK[2::4] + DECK[40:42], DECK[:20], DECK[12:28], DECK[32:]]


@st.composite
def cards(draw, least, most=None):
    """A list of distinct cards, `least` to `most` long."""
    size = draw(st.integers(least, most or least))
    pool = draw(st.sampled_from([pool for pool in _POOLS if len(pool) >= size]))
    return draw(st.permutations(pool))[:size]


_PIECES = [*"AJQKTX0123456789CDHScdhs♥♠🂵🂬🃏|,;-/. \n\t'[\ufe0f\0", "10", " of ", "five", "hearts"]
_PIECES += ["]", "(", ")", " with ", "5H "]
any_text = st.text() | st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)

seeds = st.integers(0, 2**53 - 1)
_SCORING = {"four_card_flush": flags, "knobs": flags, "starter_jack": flags}
boardless_rules = st.builds(
    BoardlessRules,
    dealer_lines=st.sampled_from(["columns", "rows"]),
    touching=flags,
    centered=flags,
    **_SCORING,
)
eliminator_rules = st.builds(
    EliminatorRules,
    players=st.integers(1, 4),
    target=st.sampled_from([121, 61, 30, 5, 1]),
    **_SCORING,
)


@st.composite
def starts(draw):
    """The start of either game, under any rules."""
    if draw(flags):
        return BoardlessState.start(draw(boardless_rules), dealer=draw(st.integers(0, 1)))
    rules = draw(eliminator_rules)
    return EliminatorState.start(rules, first=draw(st.integers(0, rules.players - 1)))
