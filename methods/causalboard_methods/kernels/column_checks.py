"""Refusals for tables on which linear graph methods have no answer."""

import numpy as np

from causalboard.core.errors import InputError
from causalboard.core.problems import Matrix, Vector

# Columns count as dependent where a unit combination of the standardised columns has less variance
# than this. Round-off in a correlation matrix is about 1e-15.
_SINGULAR_VARIANCE = 1e-13
_HEAP_SHARE = 0.1


def refuse_constant(samples: Matrix, among: Vector | bool = True) -> None:
    """`among` masks the columns to look at. Gaps do not count as values."""
    constant = np.flatnonzero(among & (np.nanmax(samples, axis=0) == np.nanmin(samples, axis=0)))
    if constant.size:
        raise InputError(f"Constant: {_name(constant)}. Leave constant columns out.")


def refuse_heaps(samples: Matrix) -> None:
    """For a method that inverts the columns, which it cannot do where many rows share a value."""
    commonest = np.array([np.unique(column, return_counts=True)[1].max() for column in samples.T])
    heaped = np.flatnonzero(commonest > max(_HEAP_SHARE * len(samples), 1))
    if heaped.size:
        raise InputError(
            f"Tied: over {_HEAP_SHARE:.0%} of the rows share one value in {_name(heaped)}. This "
            "method needs continuous columns. Leave those out, or choose another method."
        )


def refuse_few_rows(rows: int, columns: int) -> None:
    # Fisher's z test has rows - 3 - (columns - 2) degrees of freedom at its largest set.
    if rows < columns + 2:
        raise InputError(
            f"{rows} rows are too few for {columns} columns: this method needs at least "
            f"{columns + 2}. Add rows or pick fewer columns."
        )


def refuse_dependent(scaled: Matrix, indices: Vector) -> None:
    """`scaled` holds standardised columns, and `indices` their places in the user's table."""
    variances, combinations = np.linalg.eigh(scaled.T @ scaled / len(scaled))
    singular = variances < _SINGULAR_VARIANCE
    if singular.any():
        involved = indices[np.linalg.norm(combinations[:, singular], axis=1) > 1e-4]
        raise InputError(
            f"Linearly dependent: {_name(involved)}. One is a copy, a multiple or a sum of the "
            "others. Leave it out."
        )


def full_rank_standardised(samples: Matrix) -> Matrix:
    """The standardised columns, if each can be regressed on all the others with some residual."""
    rows, columns = samples.shape
    refuse_few_rows(rows, columns)
    refuse_constant(samples)
    scaled = samples - samples.mean(axis=0)
    scaled /= np.abs(scaled).max(axis=0)  # so that squares neither overflow nor vanish
    scaled /= scaled.std(axis=0)
    refuse_dependent(scaled, np.arange(columns))
    return scaled


def _name(indices: Vector) -> str:
    numbers = ", ".join(str(index + 1) for index in indices)
    plural = "s" if len(indices) > 1 else ""
    return f"column{plural} {numbers} (counting from 1)"


def refuse_unchanged(first: Matrix, second: Matrix) -> None:
    if (unchanged := np.flatnonzero((first == second).all(axis=0))).size:
        raise InputError(
            f"Column {unchanged[0] + 1} is the same in both views. The second view must be a new "
            "observation in which every source has moved a little."
        )
