"""Each of the three averages as a weighted mean of the same class scores."""

import numpy as np

from ihkam.counts.class_counts import ClassCounts, Numbers
from ihkam.scores import formulas
from ihkam.scores.formulas import Recipe


def class_weights(counts: ClassCounts, recipe: Recipe) -> Numbers:
    """What each class weighs. Pooling the counts weighs a class by its own denominator."""
    if recipe.average == "micro":
        return formulas.denominators(counts, recipe)
    return formulas.votes(counts, recipe)[1]


def class_shares(counts: ClassCounts, recipe: Recipe) -> Numbers:
    """The weights as parts of 1."""
    weights = class_weights(counts, recipe)
    return np.asarray(weights / (weights.sum() or 1))
