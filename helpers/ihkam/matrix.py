"""The confusion matrix: one actual and one predicted class for each item."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from ihkam.cells import checked_cells, class_counts, has_margins, refuse_shares, spread, tally
from ihkam.labels.encoding import encode
from ihkam.labels.names import Label, Labels, distinct_classes, positions_of
from ihkam.labels.weights import item_weights
from ihkam.score import Scorable, Score
from ihkam.views.markup import page
from ihkam.views.matrix import matrix_html, matrix_table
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
        items = encode(y_true, y_pred, labels)
        weights = None if sample_weight is None else item_weights(sample_weight, y_true, y_pred)
        return cls(tally(items, weights), items.classes, has_item_weights=weights is not None)

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        """Pool the counts of two matrices, matching classes by label."""
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        if _named_by_text(self.labels).isdisjoint(_named_by_text(other.labels)):
            raise refusal("matrix.mixed_names")
        classes = tuple(dict.fromkeys(self.labels + other.labels))
        first, second = (spread(one.counts, one.labels, over=classes) for one in (self, other))
        weighted = self.has_item_weights or other.has_item_weights
        return ConfusionMatrix(first + second, classes, has_item_weights=weighted)

    def __radd__(self, other: object) -> "ConfusionMatrix":
        # The built-in sum starts from 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and bool((self.counts == other.counts).all())

    def __hash__(self) -> int:
        return hash(self.labels)

    def accuracy(self) -> Score:
        """The share of all the items that were predicted correctly."""
        return Score.of(replace(self.recall("micro").working, is_accuracy=True), self)

    def plot(
        self, *, row: Label = None, column: Label = None, hits: bool = False, regions: Label = None
    ) -> "Picture":
        """Draw the matrix, lighting up a class's row or column, or all the hits.

        `regions` marks each cell as that class's TP, FP, FN or TN.
        """
        from ihkam.views.figures.matrix import Lit, matrix_picture

        places = (
            () if label is None else positions_of([label], self.labels)
            for label in (row, column, regions)
        )
        return matrix_picture(self.counts, self.labels, Lit(hits, *places))

    def plot_weights(self, metric: str = "precision") -> "Picture":
        """Draw the same class scores under the weights of macro, weighted and micro."""
        from ihkam.views.figures.weights import weights_picture

        return weights_picture(self.report(metric).board)

    def __repr__(self) -> str:
        return matrix_table(self.counts, self.labels).text()

    def _repr_html_(self) -> str:
        return page(matrix_html(self.counts, self.labels))


def lettered(counts: Sequence[Sequence[int]]) -> ConfusionMatrix:
    """A small matrix whose classes are the first letters of the current language."""
    return ConfusionMatrix(counts, entry("common.letters")[: len(counts)])


def ten_items() -> ConfusionMatrix:
    """The course's made-up example, with its classes named in the current language."""
    return lettered(TEN_ITEMS)


def _named_by_text(labels: Sequence[Label]) -> set[bool]:
    return {isinstance(label, str) for label in labels}
