"""Where the likelihood starts: an unmixing by linear algebra and linear ICA."""

import warnings

import numpy as np
import torch
from sklearn.decomposition import FastICA
from sklearn.exceptions import ConvergenceWarning
from torch import Tensor

from causalboard.core.problems import Matrix
from causalboard_methods.views.jacobian.features import FULL_RATE_FEATURES, Features

TIE = 0.85  # under small steps, the bend of a source is only a quarter as slow as the source


def first_guess(features: Features, kept: Tensor, seed: int) -> tuple[Tensor, Tensor]:
    """The features to go on with, and weights that make the sources' steps independent."""
    span, runner_up = features.slowest(features.basis(kept))
    if runner_up > TIE:
        # Where steps jump far, every function of a source is as slow as that source, and the
        # slowest may all belong to one. The columns themselves fold nowhere.
        span = features.basis(torch.nonzero(features.linear)[:, 0])
    weights = most_independent(features, span, features.steps(span), seed)
    if runner_up <= TIE and len(kept) > FULL_RATE_FEATURES:
        kept = features.pruned(kept, weights)
        span = features.slowest(features.basis(kept))[0]
        weights = most_independent(features, span, features.steps(span), seed)
    return kept, weights


def most_independent(features: Features, weights: Tensor, signals: Tensor, seed: int) -> Tensor:
    """The mixtures of `weights` that make `signals`, their steps or values, most independent."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # if Gaussian
        weights = weights @ torch.from_numpy(unmixing(signals.numpy(), seed % 2**32))
    return weights / features.steps(weights).abs().mean(dim=0)


def unmixing(signals: Matrix, seed: int) -> Matrix:
    """By FastICA: the columns of `signals @ unmixing` are independent."""
    ica = FastICA(random_state=seed).fit(signals)
    if np.linalg.matrix_rank(ica.whitening_) == signals.shape[1]:
        return np.asarray(ica.components_.T)
    # scikit-learn multiplies each principal axis by the sign of its first entry. In signals that
    # are uncorrelated already, that entry can be exactly 0, and a source is lost.
    centred = signals - signals.mean(axis=0)
    whitening = np.linalg.inv(np.linalg.qr(centred, mode="r")) * np.sqrt(len(centred))
    ica = FastICA(whiten=False, random_state=seed).fit(centred @ whitening)
    return np.asarray(whitening @ ica.components_.T)
