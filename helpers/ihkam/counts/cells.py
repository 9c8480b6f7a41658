"""The cells of a confusion matrix: rows are actual, columns are predicted."""

from collections.abc import Sequence

import numpy as np

from ihkam.counts.class_counts import ClassCounts, Numbers
from ihkam.labels.columns import check_lengths
from ihkam.labels.encoding import Encoded, Label


def tally(items: Encoded, weights: Numbers | None = None) -> Numbers:
    """Add each item, or its weight, to the cell of its actual and predicted class."""
    if weights is not None:
        check_lengths({"y_true": len(items.actual), "sample_weight": len(weights)})
    size = len(items.classes)
    cell_numbers = np.multiply(items.actual, size, dtype=np.intp)
    cell_numbers += items.predicted
    return np.bincount(cell_numbers, weights, minlength=size * size).reshape(size, size)


def class_counts(cells: Numbers) -> ClassCounts:
    """Hits lie on the diagonal; the rest of a column or a row is that class's errors."""
    hits = cells.diagonal(axis1=-2, axis2=-1)
    if cells.dtype.kind != "f":
        return ClassCounts(hits, cells.sum(axis=-2) - hits, cells.sum(axis=-1) - hits)
    # Subtracting floats would lose a light error beside a heavy hit.
    errors = np.where(np.eye(cells.shape[-1], dtype=bool), 0, cells)
    return ClassCounts(hits, errors.sum(axis=-2), errors.sum(axis=-1))


def spread(cells: Numbers, classes: Sequence[Label], over: Sequence[Label]) -> Numbers:
    """The same counts in the table of a longer list of classes."""
    position = {label: index for index, label in enumerate(over)}
    places = [position[label] for label in classes]
    wider = np.zeros((len(over), len(over)), dtype=cells.dtype)
    wider[np.ix_(places, places)] = cells
    return wider
