"""The rule by which the expert expects an opponent to peg: a plain one, and one fitted to play."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import exp, prod

import numpy as np
from scipy import sparse

from cribscore._cards.card import PIPS
from cribscore._scoring.pegging import LIMIT
from cribscore.classic._solver import pegging_rule as layout
from cribscore.classic._solver.pegging_rule import HAND_SHAPE, PILE_SHAPE, SCORE_SHAPE, PeggingRule
from cribscore.classic._solver.pile import RANKS, Pile, lay, replies_to
from cribscore.classic._solver.zones import FAR, ZONES
from training.classic_deals import Array, Choice
from training.classic_fit import Options, chances_of, counted, fit, shared_by, zone_basis

# By the plain rule, a card's odds grow by a factor of e for each 1 / GREED points that it pegs, and
# shrink as much for each 1 / CAUTION that a random reply would peg.
GREED = 1.5
CAUTION = 2.0
# Few opponents peg as the expert does, and a rule fitted to it alone does worse against the rest.
# So far from home, this share of the choices that the rule is fitted to are a casual player's, who
# nearly always takes points, and otherwise tends to keep the low cards for later.
CASUAL_SHARE = 0.6
CASUAL_GREED = 4.0  # in log odds, for each point pegged
CASUAL_HEIGHT = 0.4  # and for each rank above the ace

SHAPES = {"by_pile": PILE_SHAPE, "by_hand": HAND_SHAPE, "by_score": SCORE_SHAPE}
HAND_START = prod(PILE_SHAPE)  # in the three tables laid end to end
SCORE_START = HAND_START + prod(HAND_SHAPE)
ENTRIES = SCORE_START + prod(SCORE_SHAPE)
PLACES = 8  # the most in one card's odds: one by pile, four by score and three by hand


@cache
def plain_rule() -> PeggingRule:
    """Prefer a card that pegs, and one that leaves a random reply little. Training starts here."""
    safeties = [
        safety((count,) if top is None else (count, top), rank)
        for count, top, rank in product(range(layout.COUNTS), (None, *RANKS), RANKS)
    ]
    gains = [exp(GREED * min(points, 4)) for points in range(layout.PEGS_OUT + 1)]
    by_score = gains + [1.0] * (layout.SCORE_FACTORS - len(gains))
    return PeggingRule(safeties * layout.STAGES, [1.0] * prod(HAND_SHAPE), by_score * ZONES)


def safety(pile: Pile, rank: int) -> float:
    if pile[0] + PIPS[rank] > LIMIT:
        return 1.0  # never used
    after = lay(pile, rank)[1]
    replies = enumerate(replies_to(after))
    points = sum([(4 - after[1:].count(reply)) * pegs for reply, pegs in replies if pegs > 0])
    return exp(-CAUTION * (points / (53 - len(after))))


def casual_logs() -> Array:
    """The casual player's rule, as the logarithms of the three tables laid end to end."""
    by_score = np.zeros(SCORE_SHAPE)
    by_score[:, layout.GAIN_AT : layout.COUNT_AT] = CASUAL_GREED * np.arange(layout.PEGS_OUT + 1)
    by_score[:, layout.RANK_AT : layout.GAP_AT] = CASUAL_HEIGHT * np.array(RANKS)
    return np.concatenate([np.zeros(SCORE_START), by_score.ravel()])


def options_of(choices: Iterable[Choice], seat: int) -> Options:
    """One seat's choices, with a row for each rank that it could have played."""
    places, chosen, sizes, shares = array("i"), array("d"), array("i"), array("d")
    for chooser, stage, pile, held, own_need, other_need, played in choices:
        if chooser != seat:
            continue
        ranks = sorted({rank for rank in held if pile[0] + PIPS[rank] <= LIMIT})
        for rank in ranks:
            rest = [*held]
            rest.remove(rank)
            by_score = layout.score_places(pile, rank, own_need, other_need)
            row = [layout.pile_place(stage, pile, rank), *[SCORE_START + at for at in by_score]]
            row += [HAND_START + layout.hand_place(stage, pile[0], rank, other) for other in rest]
            places.extend(row + [-1] * (PLACES - len(row)))
            chosen.append(rank == played)
            shares.append(CASUAL_SHARE if min(own_need, other_need) >= FAR else 0)
        sizes.append(len(ranks))
    entries = counted(np.array(places).reshape(-1, PLACES), ENTRIES)
    share = np.array(shares)
    mixed = (1 - share) * chosen + share * chances_of(entries @ casual_logs(), np.array(sizes))
    return Options(entries, np.zeros(len(mixed)), mixed, np.array(sizes))


def pile_basis() -> sparse.csr_array:
    stage, count, top, rank = np.indices(PILE_SHAPE).reshape(4, -1)
    made = count + np.array(PIPS)[rank]
    gap = np.where(top > 0, (rank - top + 1).clip(-3, 3), 4)
    groups = [
        (made,),
        (stage, made),
        (stage, rank),
        (stage, gap),
        (gap, made),
        (top, rank),
        (count, rank),
        (stage, top, rank),
        (stage, count, rank),
    ]
    # A card that does not fit, or a top card above the count, never comes up.
    possible = (made <= LIMIT) & (np.array([0, *PIPS])[top] <= count)
    return sparse.diags_array(possible / 2) @ sparse.hstack([shared_by(*keys) for keys in groups])


def hand_basis() -> sparse.csr_array:
    stage, count, rank, other = np.indices(HAND_SHAPE).reshape(4, -1)
    pips = np.array(PIPS)
    made = count + pips[rank]
    with_other = (made + pips[other]).clip(max=LIMIT + 1)
    gap = (other - rank).clip(-3, 3)
    groups = [
        (stage, rank, other),
        (stage, with_other),
        (stage, gap, with_other + pips[rank] <= LIMIT),
        (made, other),
        (stage, made, other),
        (count, rank, other),
        (stage, count, rank, other),
    ]
    possible = (made <= LIMIT) & ((stage < 3) | (count <= 10))  # four cards are held only at first
    return sparse.diags_array(possible / 3) @ sparse.hstack([shared_by(*keys) for keys in groups])


def score_basis() -> sparse.csr_array:
    spreads = np.full(layout.SCORE_FACTORS, 0.5)
    spreads[layout.GAIN_AT : layout.COUNT_AT] = 2
    spreads[layout.GAIN_AT + layout.PEGS_OUT] = 6  # nobody passes over the winning card
    return sparse.kron(zone_basis(), sparse.diags_array(spreads), format="csr")


def fitted_rule(batches: Sequence[Options]) -> dict[str, Array]:
    """A seat's part of the three blocks of the rule, from batches of choices that count alike."""
    mean_size = np.mean([len(batch.sizes) for batch in batches])
    even = [batch._replace(chosen=batch.chosen * mean_size / len(batch.sizes)) for batch in batches]
    entries, *columns = zip(*even, strict=True)
    options = Options(sparse.vstack(entries, format="csr"), *map(np.concatenate, columns))
    basis = sparse.block_diag([pile_basis(), hand_basis(), score_basis()], format="csr")
    tables = np.split(fit(options, basis).ravel(), [HAND_START, SCORE_START])
    named = zip(SHAPES.items(), tables, strict=True)
    return {name: table.reshape(shape) for (name, shape), table in named}
