"""Every formula of the course, once.

Classes lie along the last axis, so the same lines score floats, exact fractions, multilabel
counts and thousands of interval draws at a time.
"""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ihkam.counts.class_counts import ClassCounts, Numbers

METRICS = ("precision", "recall", "f_score")
AVERAGES = ("macro", "weighted", "micro")


class Recipe(NamedTuple):
    """Which score to compute. With no average, it is the score of a single class."""

    metric: str
    average: str | None = None
    beta: float = 1
    zero_division: float = 0


def recall_share(recipe: Recipe) -> Fraction:
    """How much a false negative costs, from 0 to 1; a false positive costs the rest."""
    if recipe.metric == "precision":
        return Fraction(0)
    if recipe.metric == "recall" or math.isinf(recipe.beta):
        return Fraction(1)
    beta = fraction(recipe.beta)
    return beta**2 / (1 + beta**2)


def denominators(counts: ClassCounts, recipe: Recipe) -> Numbers:
    """Hits plus errors: the column for precision, the row for recall, a blend of both for F."""
    if recipe.metric != "f_score":
        return counts.predicted if recipe.metric == "precision" else counts.actual
    share = recall_share(recipe)
    number: Any = Fraction if counts.hits.dtype == object else float
    errors = number(1 - share) * counts.false_positives + number(share) * counts.false_negatives
    return np.asarray(counts.hits + errors)


def class_scores(counts: ClassCounts, recipe: Recipe) -> tuple[Numbers, Numbers]:
    """Each class's hits over its denominator, and which of those scores have a vote.

    0/0 counts as `zero_division`. When that is NaN, the class has no vote.
    """
    below = denominators(counts, recipe)
    defined = below.astype(bool)
    # Adding to both parts of 0/0, and to no other score, makes it 0/1 or 1/1.
    above = counts.hits + ~defined if recipe.zero_division == 1 else counts.hits
    return above / (below + ~defined), defined | (not math.isnan(recipe.zero_division))


def votes(
    counts: ClassCounts, recipe: Recipe, weights: Numbers | None = None
) -> tuple[Numbers, Numbers]:
    """The scores that enter an average, and the weight that each one gets.

    Micro pools the counts into a single score. Macro gives each class one vote, and weighted
    gives it a vote for each actual item. The samples average scores items instead of classes,
    and brings its own `weights`.
    """
    if recipe.average == "micro":
        counts = counts.pooled()
    scores, voting = class_scores(counts, recipe)
    if weights is None:
        one_each = counts.hits**0  # Unlike np.ones_like, this keeps fractions exact.
        weights = counts.actual if recipe.average == "weighted" else one_each
    weights = weights * voting
    # As in scikit-learn, classes that have no actual items between them count equally.
    return scores, weights + voting * (weights.sum(axis=-1, keepdims=True) == 0)


def average(counts: ClassCounts, recipe: Recipe, weights: Numbers | None = None) -> Any:
    """The weighted mean of the scores; NaN if none of them has a vote."""
    if counts.hits.shape[-1] == 0:
        # Label sets that are all empty leave no classes, and so a single 0/0.
        counts = counts.pooled()
    scores, weights = votes(counts, recipe, weights)
    with np.errstate(invalid="ignore"):
        return (weights * scores).sum(axis=-1) / weights.sum(axis=-1)


def fraction(number: float) -> Fraction:
    """A number as its owner wrote it: 0.1 is 1/10, not the binary float nearest to that."""
    return Fraction(number) if isinstance(number, int) else Fraction(f"{number:.15g}")


def fractions(numbers: Numbers) -> Numbers:
    return np.array([fraction(number) for number in numbers.tolist()], dtype=object)
