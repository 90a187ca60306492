"""How the score changes what players keep and throw, what they show, and who pegs out."""

import numpy as np
from scipy import linalg, sparse

from cribscore import Rules
from cribscore._scoring.discards import RANK_PAIRS
from cribscore.classic import ClassicView
from cribscore.classic._expert import throw_worths
from cribscore.classic._solver.tables import HANDS, PEGS, SCALE, SHOWS, TRAITS, Tables, traits_of
from cribscore.classic._solver.throw import pegging_out
from cribscore.classic._solver.zones import OPEN_BOARD, ZONES, zone_of
from training.classic_deals import SEATS, Array, Deals, total
from training.classic_fit import Options, counted, fit, zone_basis
from training.classic_open_board import WAYS
from training.classic_wins import dealer_chances

HAND_TRAITS = np.array([traits_of(number) for number in range(len(HANDS))])
RANKS_IN_PAIR = np.array([[pair.count(rank) for rank in range(13)] for pair in RANK_PAIRS])


def zone_blocks(tables: Tables, deals: Deals, seat: int) -> dict[str, Array]:
    """A seat's part of the four blocks that go by zone, as changes to the tables' open board."""
    zones = np.array([zone_of(needs[seat], needs[1 - seat]) for needs in deals.needs.tolist()])
    usual = tables.model(not seat)  # what the other seat expects of this one
    keeps, throws = np.log(usual.keeps), np.log([*tables.throws(bool(seat)).values()])
    shows = np.log(np.frombuffer(tables.hand_chances(bool(seat), Rules())))

    keep_traits = np.column_stack([counted(HAND_TRAITS, TRAITS).toarray(), keeps])
    keep_basis = linalg.block_diag(trait_basis(0.15), 0.5)
    throw_basis = np.column_stack([RANKS_IN_PAIR, np.eye(len(RANK_PAIRS))]) / 2
    points = np.arange(SHOWS)[:, None]
    show_basis = np.column_stack([np.eye(SHOWS), points >= np.arange(SHOWS)]) / 4
    return {
        "zone_keeps": changes(
            zones, deals.keeps[:, seat], keeps + np.log(WAYS), keep_traits, keep_basis
        ),
        "zone_throws": changes(
            zones, deals.throws[:, seat], throws, np.eye(len(throws)), throw_basis
        ),
        "zone_shows": changes(zones, deals.shows[:, seat], shows, np.eye(SHOWS), show_basis),
        "zone_outs": pegging_outs(tables, deals, seat, zones),
    }


def trait_basis(spread: float) -> Array:
    """Each trait has a weight of its own, and the pairs that have a rank share one for it."""
    by_rank = np.zeros((TRAITS, 13))
    by_rank[: len(RANK_PAIRS)] = RANKS_IN_PAIR
    own = np.where(np.arange(TRAITS) < len(RANK_PAIRS), 1.5, 3)
    return spread * np.column_stack([by_rank, np.diag(own)])


def fit_by_zone(options: Options, basis: Array) -> Array:
    """A table with a row for each zone, and this basis within a row. The open board's row is 0."""
    zones = zone_basis() * (np.arange(ZONES) != OPEN_BOARD)[:, None]
    return fit(options, sparse.csr_array(basis), zones)


def changes(zones: Array, outcomes: Array, usual: Array, traits: Array, basis: Array) -> Array:
    """By zone and trait, what to add to the `usual` log odds of outcomes that have those traits."""
    seen = np.zeros((ZONES, len(usual)))
    np.add.at(seen, (zones, outcomes), 1)
    entries = sparse.kron(sparse.eye_array(ZONES), sparse.csr_array(traits), format="csr")
    options = Options(entries, np.tile(usual, ZONES), seen.ravel(), np.full(ZONES, len(usual)))
    return fit_by_zone(options, basis)


def pegging_outs(tables: Tables, deals: Deals, seat: int, zones: Array) -> Array:
    """`Model.outs` for each zone. A deal's three options are we, they and nobody pegging out."""
    rules, sides = Rules(), [seat, 1 - seat]
    jacks, pegged = (
        np.column_stack([total(deals, each, kind, rules) for each in SEATS])[:, sides]
        for kind in ("starter_jack", "play")
    )
    needs = deals.needs[:, sides] - jacks
    used = (needs.min(axis=1) > 0) & (needs.min(axis=1) < PEGS)
    needs, keeps, went_out = needs[used], deals.keeps[used, seat], (pegged >= needs)[used]

    pegs = (np.array(tables.model(bool(seat)).pegs) / SCALE).reshape(len(HANDS), -1).tolist()
    weights = []
    for keep, (ours, theirs) in zip(keeps.tolist(), needs.tolist(), strict=True):
        nobody = pegging_out(pegs[keep], ours, theirs, (0, 0))[1]
        we = pegging_out(pegs[keep], ours, theirs, (1, 1))[0]
        weights += [we, 1 - we - nobody, nobody]

    ours = 2 * TRAITS * zones[used, None] + HAND_TRAITS[keeps]
    places = np.stack([ours, ours + TRAITS, np.full_like(ours, -1)], axis=1)
    options = Options(
        entries=counted(places.reshape(3 * len(keeps), -1), ZONES * 2 * TRAITS),
        offsets=np.log(np.maximum(weights, 1e-5)),
        chosen=np.column_stack([went_out, ~went_out.any(axis=1)]).ravel().astype(float),
        sizes=np.full(len(keeps), 3),
    )
    side = np.column_stack([trait_basis(0.04), 0.1 * (np.arange(TRAITS) < len(RANK_PAIRS))])
    return fit_by_zone(options, linalg.block_diag(side, side)).reshape(ZONES, 2, TRAITS)


def odds_corrections(tables: Tables, views: list[ClassicView]) -> Array:
    """By zone, the log odds that make one role's best throws agree with the table of wins."""
    wins, places, offsets, chosen = dealer_chances(tables), [], [], []
    for view in views:
        needs = [view.rules.target - score for score in view.scores]
        dealer_wins = wins[needs[view.dealer] - 1, needs[1 - view.dealer] - 1]
        true = dealer_wins if view.seat == view.dealer else 1 - dealer_wins
        said = max(throw_worths(view, tables).values()).chance
        places += [[zone_of(needs[view.seat], needs[1 - view.seat])], [-1]]  # a win, and a loss
        offsets += [said, 1 - said]
        chosen += [true, 1 - true]
    entries, sizes = counted(np.array(places), ZONES), np.full(len(views), 2)
    options = Options(entries, np.log(np.maximum(offsets, 1e-9)), np.array(chosen), sizes)
    return fit_by_zone(options, np.ones((1, 1))).ravel()
