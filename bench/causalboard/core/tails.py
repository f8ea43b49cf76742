"""P-values from a null distribution of which only two moments are known."""

from scipy.special import gammaincc


def gamma_tail(statistic: float, mean: float, variance: float) -> float:
    """The chance of more than `statistic` under the gamma law with these moments."""
    if variance <= 0:  # the statistic is a constant, as for a constant column
        return 1.0
    return float(gammaincc(mean**2 / variance, statistic * mean / variance))
