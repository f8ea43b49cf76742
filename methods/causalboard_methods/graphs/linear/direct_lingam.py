"""DirectLiNGAM: repeatedly take the column most independent of the residuals that it leaves."""

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.causal_learn_graphs import lingam_prediction
from causalboard_methods.kernels.column_checks import full_rank_standardised

BIBTEX = r"""
@article{shimizu2011directlingam,
  author = {Shimizu, Shohei and Inazumi, Takanori and Sogawa, Yasuhiro and Hyv{\"a}rinen, Aapo and
    Kawahara, Yoshinobu and Washio, Takashi and Hoyer, Patrik O. and Bollen, Kenneth},
  title = {{DirectLiNGAM}: A Direct Method for Learning a Linear Non-{G}aussian Structural Equation
    Model},
  journal = {Journal of Machine Learning Research},
  volume = {12},
  pages = {1225--1248},
  year = {2011},
  url = {https://jmlr.org/papers/v12/shimizu11a.html},
}
"""


@method(
    "direct-lingam",
    takes="samples",
    returns="dag",
    tags="linear",
    description="Builds a causal order one column at a time from the non-Gaussianity of linear "
    "residuals, then prunes it by the adaptive lasso.",
    imports="causalboard_methods.kernels.direct_order",
    backends=("causal-learn", "scikit-learn"),
    version=2,
    bibtex=BIBTEX,
    assumes="Linear effects, noise that is not Gaussian, no hidden common cause and no cycle.",
    code="causal-learn's, with the slope of its residuals corrected.",
    departures="The order comes from pairwise likelihood ratios, in place of the kernel measure. "
    "The adaptive lasso prunes.",
    manual="graph-methods",
)
def direct_lingam(samples: Matrix) -> Prediction:
    """DirectLiNGAM with pairwise likelihood ratios, pruned by the adaptive lasso."""
    from causalboard_methods.kernels.direct_order import LeastSquaresDirectLiNGAM

    scaled = full_rank_standardised(samples)
    return lingam_prediction(LeastSquaresDirectLiNGAM().fit(scaled), scaled)
