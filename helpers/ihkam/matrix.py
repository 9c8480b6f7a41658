"""The confusion matrix: one actual and one predicted class for each item."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ihkam.arithmetic import Counts, Numbers, counts_of
from ihkam.cells import checked_cells, has_margins, refuse_shares
from ihkam.intervals import Kinds
from ihkam.labels.classes import encode_columns
from ihkam.labels.columns import row_amounts
from ihkam.labels.names import Label, Labels, distinct_classes, pooled_classes, positions_of
from ihkam.score import Scorable, Score
from ihkam.views.markup import View
from ihkam.views.matrix import Positions, matrix_view
from ihkam.wording import entry, refusal

if TYPE_CHECKING:
    from ihkam.views.figures.canvas import Picture

TEN_ITEMS = [[3, 3, 0], [0, 2, 1], [0, 0, 1]]


class ConfusionMatrix(Scorable):
    """Counts of items, with the actual class in rows and the predicted class in columns.

    A DataFrame is read as `read_matrix` reads it, and other classes without `labels` are numbered
    from 0. A cell with a fractional part can only be a sum of item weights; say
    `has_item_weights=True` for weights that happen to be whole, or that look like shares.
    """

    def __init__(
        self, counts: Any, labels: Labels = None, *, has_item_weights: bool = False
    ) -> None:
        is_frame = hasattr(counts, "to_numpy")
        if not is_frame:
            self.counts = checked_cells(counts)
        if is_frame or (labels is None and has_margins(self.counts)):
            from ihkam.reading.matrices import counts_and_classes

            counts, labels = counts_and_classes(counts, labels, has_item_weights)
            self.counts = counts
        if not has_item_weights:
            refuse_shares(counts if hasattr(counts, "dtype") else self.counts)
        self.counts.flags.writeable = False
        size = len(self.counts)
        self.labels = distinct_classes(range(size) if labels is None else labels)
        if len(self.labels) != size:
            raise refusal("matrix.label_count", names=len(self.labels), rows=size)
        self.class_counts = class_counts(self.counts)
        self.has_item_weights = has_item_weights or self.counts.dtype.kind == "f"

    @classmethod
    def from_labels(
        cls, y_true: Any, y_pred: Any, labels: Labels = None, sample_weight: Any = None
    ) -> Self:
        """Count each item's actual and predicted label. `labels` declares the classes."""
        sides = {"y_true": y_true, "y_pred": y_pred}
        classes, (actual, predicted) = encode_columns(sides, labels)
        weights = row_amounts("sample_weight", sample_weight, sides, len(actual))
        cells = tally(actual, predicted, len(classes), weights)
        return cls(cells, classes, has_item_weights=weights is not None)

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        """Pool the counts of two matrices, matching classes by label."""
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        classes, places = pooled_classes(self.labels, other.labels)
        cells = np.pad(self.counts, (0, len(classes) - len(self.labels)))
        cells = cells.astype(np.result_type(cells, other.counts))
        cells[np.ix_(places, places)] += other.counts
        weighted = self.has_item_weights or other.has_item_weights
        return ConfusionMatrix(cells, classes, has_item_weights=weighted)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and bool((self.counts == other.counts).all())

    def __hash__(self) -> int:
        return hash(self.labels)

    def accuracy(self) -> Score:
        """The share of all the items that were predicted correctly."""
        return self._scored(replace(self.recall("micro").working, is_accuracy=True))

    def plot(
        self, *, row: Label = None, column: Label = None, hits: bool = False, regions: Label = None
    ) -> "Picture":
        """Draw the matrix. Light up a class's row, column, or TP, FP, FN and TN; or the hits."""
        from ihkam.views.figures.matrix import Lit, matrix_picture

        lit = row, column, regions
        places = (() if label is None else positions_of([label], self.labels) for label in lit)
        return matrix_picture(self.counts, self.labels, Lit(hits, *places))

    def plot_weights(self, metric: str = "precision") -> "Picture":
        """Draw the same class scores under the weights of macro, weighted and micro."""
        return self.report(metric).plot()

    def view(self, marked: Positions = frozenset()) -> View:
        return matrix_view(self.counts, self.labels, marked)

    def _kinds(self) -> Kinds:
        cells = self.counts
        return Kinds.of(np.array(cells.nonzero(), dtype=np.int16), cells[cells != 0])


def lettered(counts: Sequence[Sequence[int]]) -> ConfusionMatrix:
    """A small matrix whose classes are the first letters of the current language."""
    return ConfusionMatrix(counts, entry("common.letters")[: len(counts)])


def ten_items() -> ConfusionMatrix:
    """The course's made-up example, with its classes named in the current language."""
    return lettered(TEN_ITEMS)


def tally(actual: Numbers, predicted: Numbers, size: int, weights: Numbers | None) -> Numbers:
    """Add each item, or its weight, to the cell of its actual and predicted class."""
    cell_numbers = np.multiply(actual, size, dtype=np.intp)
    cell_numbers += predicted
    return np.bincount(cell_numbers, weights, minlength=size * size).reshape(size, size)


def class_counts(cells: Numbers) -> Counts:
    if cells.dtype.kind != "f":
        return counts_of(cells)
    # Taking a heavy hit from a sum of floats would blur a light error beside it.
    return counts_of(cells - np.diag(cells.diagonal()))._replace(hits=cells.diagonal())
