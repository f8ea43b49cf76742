import itertools

import numpy as np
import pytest
from scipy import stats

from causalboard.core.errors import InputError
from causalboard_methods.pairs.gplvm import ascent, search, starts
from causalboard_methods.pairs.gplvm.model import Term
from causalboard_methods.pairs.gplvm.search import four_bounds

ROWS = 400


def standard(values):
    return (values - values.mean()) / values.std()


def bounds_of(x, y, restarts=4, optimiser=ascent.rounds):
    return four_bounds(standard(x), standard(y), optimiser, restarts, 0)


def test_gaussian_data_get_the_gaussian_likelihood():
    x, noise = np.random.default_rng(0).normal(size=(2, ROWS))
    bounds = bounds_of(x, x + noise, restarts=1)
    marginal = stats.norm.logpdf(standard(x)).sum()
    conditional = marginal - ROWS / 2 * np.log(1 - np.corrcoef(x, x + noise)[0, 1] ** 2)
    assert bounds["x"] == pytest.approx(marginal, abs=0.05)
    assert conditional - 6 < bounds["y_given_x"] < conditional  # the slope costs ½ log N or so


def test_a_skewed_marginal_comes_close_to_its_true_density_in_a_few_rounds():
    sample = np.random.default_rng(0).gamma(2.0, size=ROWS)
    truth = stats.gamma(2.0).logpdf(sample).sum() + ROWS * np.log(sample.std())
    term = Term(np.zeros(ROWS), standard(sample))
    start = next(starts.marginal_starts(term, np.random.default_rng(0)))
    bounds = [fit.bound for fit in itertools.islice(ascent.rounds(term, start), 20)]
    assert truth - 25 < bounds[-1] < truth
    assert bounds[-1] - bounds[:7][-1] < 0.1


def test_a_later_start_finds_noise_that_changes_sign():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, ROWS)
    y = x * rng.normal(size=ROWS)
    assert bounds_of(x, y)["y_given_x"] > bounds_of(x, y, restarts=1)["y_given_x"] + 10


def test_a_conditional_fits_about_as_well_as_its_marginal():
    rng = np.random.default_rng(0)
    bounds = bounds_of(rng.uniform(size=ROWS), rng.lognormal(0, 1.5, ROWS), restarts=2)
    # Lengthscales are capped, so a very steep f cannot ignore x entirely; that costs a few nats.
    assert bounds["y_given_x"] > bounds["y"] - 6
    assert bounds["x_given_y"] > bounds["x"] - 1


def test_random_restarts_agree_with_the_default_ones_on_an_easy_pair():
    x, noise = np.random.default_rng(0).uniform(-1, 1, size=(2, 100))
    few, many = (bounds_of(x, np.exp(x) + 0.3 * noise, restarts) for restarts in (4, 10))
    for name in few:
        assert many[name] == pytest.approx(few[name], abs=2)


def test_dropping_starts_that_have_merged_saves_rounds_and_keeps_the_bounds(monkeypatch):
    def counted(term, start):
        for fit in ascent.rounds(term, start):
            fits.append(fit)
            yield fit

    x, noise = np.random.default_rng(0).uniform(-1, 1, size=(2, ROWS))
    fits = []
    quick, rounds = bounds_of(x, np.exp(x) + 0.3 * noise, optimiser=counted), len(fits)
    monkeypatch.setattr(search, "MERGED", 2)
    fits = []
    assert quick == pytest.approx(bounds_of(x, np.exp(x) + 0.3 * noise, optimiser=counted), abs=1)
    assert rounds < 0.85 * len(fits)


def test_no_bound_is_made_up_when_every_fit_fails(monkeypatch):
    monkeypatch.setattr(ascent, "evaluate", lambda *_: None)
    with pytest.raises(InputError, match="no numerically sound fit"):
        bounds_of(*np.random.default_rng(0).normal(size=(2, 50)))
