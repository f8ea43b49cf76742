"""Caveats that several methods declare in the same words, so that a table prints each once."""

STANDARDISED_DATA = (
    "It depends on the columns' units, and does far better on raw simulated data than on the "
    "standardised data of the tracks."
)
PLAIN_BIC = (
    "Its default on numbers is the plain BIC, where boss, grasp, xges and flop double the penalty. "
    "That often costs accuracy, so compare the searches at penalty=2."
)
