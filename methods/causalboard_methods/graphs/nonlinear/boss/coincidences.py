"""Edges of the spline search that rest on a row or two, or on filled gaps.

To a Gaussian likelihood, a rare value of a tied column is a far outlier. Two such values in one row
then look like strong evidence, though independent columns give that often.
"""

import numpy as np

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.graphs.nonlinear.boss.features import polynomials
from causalboard_methods.graphs.nonlinear.boss.table import Table, shows_its_mechanism

_ROWS = 2
_DEGREE = 7
_FEATURE_COST = 1.5  # nats


def coincidences(table: Table, dag: Matrix, support: Matrix) -> Matrix:
    """The edges at coarse columns whose support is less than what their best rows give."""
    found = np.zeros_like(dag)
    suspects = dag & ~table.required & (table.coarse[:, None] | table.coarse)
    for child in np.flatnonzero(suspects.any(axis=0)):
        rows, parents = table.natural[child], np.flatnonzero(dag[:, child])
        target = table.straight[child, rows]
        curves = _curves(table, parents, rows)
        with_all = _squared_residuals(target, curves)
        for parent in np.flatnonzero(suspects[:, child]):
            without = _squared_residuals(target, curves[:, parents != parent])
            gains = (without - with_all) / (2 * without.mean())
            found[parent, child] = support[parent, child] < np.sort(gains)[-_ROWS:].sum()
    return found


def support_where_seen(table: Table, dag: Matrix, penalty: float) -> Matrix:
    """For each edge at a column with gaps, its support in the rows where both its ends are seen.

    Filled gaps repeat any chance pattern of those rows. Elsewhere it is infinite.
    """
    support, has_gaps = np.full(dag.shape, np.inf), table.seen.mean(axis=1) < 1
    for parent, child in np.argwhere(dag & (has_gaps[:, None] | has_gaps)):
        rows = table.natural[child] & table.seen[parent] & table.seen[child]
        parents, target = np.flatnonzero(dag[:, child]), table.scores[child, rows]
        if not shows_its_mechanism(target):
            continue
        curves = _curves(table, parents, rows)
        others = curves[:, parents != parent].reshape(-1, len(target))
        own, degree = curves[:, parents == parent], len(curves)
        left = np.array(
            [
                _squared_residuals(target, np.vstack([others, own[:size, 0]])).mean() + 1e-12
                for size in range(degree + 1)
            ]
        )
        gains = len(target) / 2 * np.log(left[0] / left[1:]) - _FEATURE_COST * np.arange(degree)
        support[parent, child] = gains.max() - table.edge_cost(penalty)
    return support


def _curves(table: Table, parents: Vector, rows: Vector) -> Matrix:
    """(degree, parent, row). A short table has no rows to spare for high degrees."""
    degree = int(np.clip(rows.sum() // (10 * len(parents)), 1, _DEGREE))
    return polynomials(table.straight[parents], degree)[:, :, rows]


def _squared_residuals(target: Vector, curves: Matrix) -> Vector:
    design = np.vstack([np.ones(len(target)), curves.reshape(-1, len(target))]).T
    return (target - design @ np.linalg.lstsq(design, target)[0]) ** 2
