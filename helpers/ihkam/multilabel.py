"""Items that can each have several labels, or none."""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.cells import LARGEST_TOTAL
from ihkam.labels.columns import row_amounts
from ihkam.labels.names import Labels, pooled_classes
from ihkam.labels.sets import Marks, encode_sets
from ihkam.score import Scorable
from ihkam.views.tables import Table, abridged, largest
from ihkam.views.values import decimal, short_names
from ihkam.wording import refusal, say
from ihkam.working import AVERAGES, Recipe, Working

MOST_IN_ORDER = 8
# Every label of every item, by what became of it: hits, false positives and false negatives.
Outcomes = Sequence[Marks]


class Multilabel(Scorable):
    """Each item's actual and predicted labels, as sets or as the rows of a 0/1 table.

    `labels` declares the labels and their order. A table's columns are labelled from 0 unless
    `labels` or a DataFrame names them. The extra average, "samples", scores each item's labels
    and takes the mean over the items.
    """

    averages = (*AVERAGES, "samples")

    def __init__(
        self, y_true: Any, y_pred: Any, labels: Labels = None, sample_weight: Any = None
    ) -> None:
        sides = {"y_true": y_true, "y_pred": y_pred}
        self.labels, size, actual, predicted = encode_sets(sides, labels)
        weights = row_amounts("sample_weight", sample_weight, sides, size)
        if weights is not None and (weights.max() > LARGEST_TOTAL or weights.sum() > LARGEST_TOTAL):
            raise refusal("labels.weight.heavy", limit=f"{LARGEST_TOTAL:,}")
        self._count(size, _compared(actual, predicted, size, len(self.labels)), weights)

    def __add__(self, other: "Multilabel") -> "Multilabel":
        """Pool the items of two batches, matching labels by name."""
        if not isinstance(other, Multilabel):
            return NotImplemented
        pooled, found, weights = copy(self), [], None
        pooled.labels, places = pooled_classes(self.labels, other.labels)
        for earlier, later in zip(self._outcomes, other._outcomes, strict=True):
            items = np.append(earlier.items, later.items + self.item_count)
            found.append(Marks(items, np.append(earlier.classes, later.moved(places).classes)))
        if self.has_item_weights or other.has_item_weights:
            weights = np.append(self._each_weight(), other._each_weight())
        pooled._count(self.item_count + other.item_count, found, weights)
        return pooled

    @property
    def total_weight(self) -> float:
        return float(self._each_weight().sum())

    def distinct_items(self) -> dict[tuple[tuple[int, ...], ...], float]:
        """Each different (actual, predicted), as positions in `labels`, with its items' weight."""
        hits, extra, missed = (marks.by_item() for marks in self._outcomes)
        found: dict[tuple[tuple[int, ...], ...], float] = defaultdict(float)
        for at, weight in enumerate(self._each_weight().tolist()):
            found[tuple(tuple(sorted(hits[at] + wrong[at])) for wrong in (missed, extra))] += weight
        return found

    def view(self, *_marked: object) -> Table:
        counts, names = self.class_counts, short_names(self.labels)
        shown = largest(counts.actual + counts.predicted)
        header = [say(f"tables.label_counts.{column}") for column in ("label", *counts._fields)]
        rows = [[names[at], *(decimal(column[at]) for column in counts)] for at in shown]
        kind = "weighted" if self.has_item_weights else "items"
        scope = say(f"tables.label_counts.{kind}", items=f"{self.item_count:,}")
        return Table(header, rows, notes=[scope, *abridged(len(shown), len(names))])

    def _count(self, size: int, found: Outcomes, weights: Numbers | None) -> None:
        def counted(marks: Marks) -> Numbers:
            amounts = None if weights is None else weights[marks.items]
            return np.bincount(marks.classes, amounts, len(self.labels))

        self.item_count, self._outcomes, self._weights = size, found, weights
        self.class_counts = Counts(*map(counted, found))
        self.has_item_weights = weights is not None
        self._samples: dict[tuple[int, ...], tuple[Counts, Numbers, tuple[int, ...]]] = {}

    def _each_weight(self) -> Numbers:
        return np.ones(self.item_count) if self._weights is None else self._weights

    def _working(self, recipe: Recipe, positions: tuple[int, ...]) -> Working:
        if recipe.average != "samples":
            return super()._working(recipe, positions)
        if positions not in self._samples:
            self._samples[positions] = self._by_kind_of_item(positions)
        return Working(recipe, self.labels, positions, *self._samples[positions])

    def _by_kind_of_item(self, chosen: tuple[int, ...]) -> tuple[Counts, Numbers, tuple[int, ...]]:
        """Each different count of hits and errors in some classes, and how many items have it.

        A million items come down to a few dozen kinds. A few items without weights also come with
        the kind of each, so that they can be shown in order.
        """
        found, size = self._outcomes, self.item_count
        if len(chosen) < len(self.labels):
            found = [marks.where(np.isin(marks.classes, chosen, kind="table")) for marks in found]
        hits, extra, missed = (np.bincount(marks.items, minlength=size) for marks in found)
        shape = [int(counts.max()) + 1 for counts in (hits, extra, missed)]
        codes = (hits * shape[1] + extra) * shape[2] + missed
        if math.prod(shape) <= max(size, 10_000):
            kinds = np.arange(math.prod(shape))
        else:
            kinds, codes = np.unique(codes, return_inverse=True)
        totals = np.bincount(codes, self._weights, minlength=len(kinds))
        present = np.flatnonzero(totals)
        is_listed = size <= MOST_IN_ORDER and not self.has_item_weights
        order = tuple(present.searchsorted(codes).tolist()) if is_listed else ()
        return Counts(*np.unravel_index(kinds[present], shape)), totals[present], order


def _compared(actual: Marks, predicted: Marks, size: int, width: int) -> Outcomes:
    """Compare the marks of `size` items over `width` classes."""
    true_cells, predicted_cells = actual.cells(width), predicted.cells(width)
    # A byte for each cell is the quickest way, unless nearly all of them would be empty.
    if size * width <= 200 * (len(true_cells) + len(predicted_cells)):
        seen = np.zeros(size * width, dtype=bool)
        seen[true_cells] = True
        is_hit = seen.take(predicted_cells)
        seen[predicted_cells] = False
        is_missed = seen.take(true_cells)
    else:
        _, found, right = np.intersect1d(true_cells, predicted_cells, True, return_indices=True)
        is_hit, is_missed = np.zeros(len(predicted_cells), bool), np.ones(len(true_cells), bool)
        is_hit[right], is_missed[found] = True, False
    return predicted.where(is_hit), predicted.where(~is_hit), actual.where(is_missed)
