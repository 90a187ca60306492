"""Fitting a table of log odds to what was chosen, where similar entries lean on each other.

Everything that the expert learns about zones and about pegging has one form. Each decision has a
few options. An option's log odds are the sum of some entries of a table, and the chance of an
option is in proportion to its odds. We look for the likeliest table.

Most entries are seldom used, so the table is made as `basis @ weights`, with a standard normal
prior on each weight. A column of the basis that covers many entries lets them learn together.
"""

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from cribscore.classic._solver.zones import BANDS
from training.classic_deals import Array

STEPS = 120  # of the optimiser
ONE_ROW = np.ones((1, 1))


class Options(NamedTuple):
    """A row for each option of each decision. The options of one decision are together."""

    entries: sparse.csr_array  # how many times each entry of the table is in the option's log odds
    offsets: Array  # what else is in them
    chosen: Array  # how often the option was taken
    sizes: Array  # by decision: how many options it has


def counted(places: Array, size: int) -> sparse.csr_array:
    """A matrix with `size` columns, and a 1 for each of a row's places that is not negative."""
    used = places >= 0
    ends = np.concatenate([[0], used.sum(axis=1).cumsum()])
    return sparse.csr_array((np.ones(ends[-1]), places[used], ends), shape=(len(places), size))


def shared_by(*keys: Array) -> sparse.csr_array:
    """A basis with one column for all the entries that have the same keys."""
    columns = np.unique(np.column_stack(keys), axis=0, return_inverse=True)[1]
    return counted(columns.reshape(-1, 1), columns.max() + 1)


def zone_basis() -> Array:
    """A basis over the zones, in which neighbours are alike, as are zones that share a band."""
    bands = np.arange(BANDS)
    near = np.exp(-abs(bands[:, None] - bands) / 4)
    any_band = np.ones((BANDS, BANDS))
    covariance = np.kron(near, near) + (np.kron(near, any_band) + np.kron(any_band, near)) / 2
    variances, directions = np.linalg.eigh(covariance / 2)
    return directions * np.sqrt(variances)


def chances_of(logs: Array, sizes: Array) -> Array:
    """Each option's chance within its decision."""
    starts = sizes.cumsum() - sizes
    odds = np.exp(logs - np.maximum.reduceat(logs, starts).repeat(sizes))
    return odds / np.add.reduceat(odds, starts).repeat(sizes)


def fit(options: Options, basis: sparse.csr_array, row_basis: Array = ONE_ROW) -> Array:
    """The likeliest table. If it has rows, `basis` is for each row and `row_basis` links them."""
    entries, offsets, chosen, sizes = options
    decisions = np.add.reduceat(chosen, sizes.cumsum() - sizes).repeat(sizes)

    def table_of(weights: Array) -> Array:
        return row_basis @ weights.reshape(row_basis.shape[1], -1) @ basis.T

    # The optimiser is far quicker if each weight is scaled by roughly how much the data tell of it.
    evidence = entries.power(2).T @ (decisions * chances_of(offsets, sizes)) / 4
    evidence = row_basis.T**2 @ evidence.reshape(len(row_basis), -1) @ basis.power(2)
    scale = 1 / np.sqrt(1 + evidence.ravel())

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scale * scaled
        chances = chances_of(offsets + entries @ table_of(weights).ravel(), sizes)
        by_entry = entries.T @ (decisions * chances - chosen)
        by_weight = row_basis.T @ by_entry.reshape(len(row_basis), -1) @ basis
        surprise = -chosen @ np.log(chances + 1e-300)
        return surprise + weights @ weights / 2, scale * (by_weight.ravel() + weights)

    found = optimize.minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS}
    )
    return table_of(scale * found.x)
