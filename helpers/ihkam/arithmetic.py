"""Three metrics and three averages. Every score in this package is computed by these lines.

A metric, such as `precision`, turns counts into a score for each class. An average, such as
`macro`, takes a metric and the counts, and gives one number:

>>> counts = counts_of([[3, 3, 0], [0, 2, 1], [0, 0, 1]])
>>> print(precision(counts))
[1.  0.4 0.5]
>>> print(weighted(precision, counts), micro(precision, counts))
0.77 0.6

Arithmetic on a NumPy array is done for every class at once. The classes lie along the last axis,
so the same lines also score the thousands of tables behind an interval. Given `Fraction`s, they
give exact results.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

# One number, or an array of them: whole counts, floats or fractions.
Numbers = Any


class Counts(NamedTuple):
    """For each class, its hits (true positives) and its two kinds of error."""

    hits: Numbers
    false_positives: Numbers
    false_negatives: Numbers

    @property
    def predicted(self) -> Numbers:
        """The column sums of the confusion matrix."""
        return self.hits + self.false_positives

    @property
    def actual(self) -> Numbers:
        """The row sums of the confusion matrix: the support."""
        return self.hits + self.false_negatives

    def pooled(self) -> "Counts":
        """All the classes added into one."""
        return Counts(*(count.sum(axis=-1) for count in self))

    def of(self, positions: tuple[int, ...]) -> "Counts":
        """Some classes only. Their errors involving the other classes stay."""
        return Counts(*(count.take(positions, axis=-1) for count in self))


Metric = Callable[[Counts], Numbers]


def counts_of(matrix: Numbers) -> Counts:
    """Hits lie on the diagonal; the rest of a column or a row is that class's errors."""
    cells = np.asarray(matrix)
    hits = cells.diagonal()
    return Counts(hits, cells.sum(axis=0) - hits, cells.sum(axis=1) - hits)


# The metrics. `zero_division` is what 0/0 counts as: 0, 1, or NaN to leave the class out.


def precision(counts: Counts, zero_division: float = 0) -> Numbers:
    """Of the items predicted as a class, the share that belong to it."""
    return ratio(counts.hits, counts.hits + counts.false_positives, zero_division)


def recall(counts: Counts, zero_division: float = 0) -> Numbers:
    """Of the items that belong to a class, the share predicted as it."""
    return ratio(counts.hits, counts.hits + counts.false_negatives, zero_division)


def f_score(counts: Counts, zero_division: float = 0, beta: Numbers = 1) -> Numbers:
    """The harmonic mean of precision and recall, which counts a blend of their errors."""
    return ratio(counts.hits, counts.hits + blended_errors(counts, beta), zero_division)


def blended_errors(counts: Counts, beta: Numbers) -> Numbers:
    """The mean of the two errors, in which a false negative weighs beta² times as much."""
    if beta == math.inf:
        return counts.false_negatives
    return (counts.false_positives + beta**2 * counts.false_negatives) / (1 + beta**2)


# The averages.


def macro(metric: Metric, counts: Counts) -> Numbers:
    """Each class votes once."""
    return mean(metric(counts), weights=1)


def weighted(metric: Metric, counts: Counts) -> Numbers:
    """Each class votes once for each of its actual items."""
    return mean(metric(counts), weights=counts.actual)


def micro(metric: Metric, counts: Counts) -> Numbers:
    """Pool the counts, then score once."""
    return metric(counts.pooled())


# Division and the mean, which are the only places where 0/0 can arise.


def ratio(part: Numbers, whole: Numbers, zero_division: float = 0) -> Numbers:
    """part ÷ whole, or `zero_division` where the whole is 0."""
    is_empty = whole == 0
    return np.where(is_empty, zero_division, part) / np.where(is_empty, 1, whole)


def mean(scores: Numbers, weights: Numbers) -> Numbers:
    """The weighted mean of the scores that are not left out; NaN if all of them are."""
    weights = votes(scores, weights)
    total = (weights * scores).sum(axis=-1, where=is_kept(scores), initial=0)
    return ratio(total, weights.sum(axis=-1), zero_division=math.nan)


def votes(scores: Numbers, weights: Numbers) -> Numbers:
    """The weights that apply: a score that is left out has none."""
    kept = is_kept(scores)
    weights = weights * kept
    # As in scikit-learn, classes that have no actual items between them count equally.
    return np.where(weights.any(axis=-1, keepdims=True), weights, kept)


def is_kept(scores: Numbers) -> Numbers:
    """A score that is left out is NaN, the one value that does not equal itself."""
    return scores == scores
