"""The gap between two averages, as a sum over the classes."""

import numpy as np

from ihkam.counts.class_counts import ClassCounts, Numbers
from ihkam.scores import formulas
from ihkam.scores.formulas import Recipe
from ihkam.scores.shares import class_shares


def class_pulls(counts: ClassCounts, start: Recipe, end: Recipe) -> Numbers:
    """The weight that each class gains, times how far its score is above the first average.

    The gains add up to 0, so taking the average off each score leaves the sum as it was. Without
    that step, a class that scores 0 would seem to pull nothing, however much weight it lost.
    """
    scores, _ = formulas.class_scores(counts, start)
    gains = class_shares(counts, end) - class_shares(counts, start)
    return np.asarray(gains * (scores - formulas.average(counts, start)))
