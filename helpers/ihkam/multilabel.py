"""Items that can each have several labels, or none."""

from typing import Any

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.cells import LARGEST_TOTAL
from ihkam.labels import outcomes
from ihkam.labels.columns import check_lengths
from ihkam.labels.names import Label, Labels, kind_of, refuse_too_many
from ihkam.labels.outcomes import Outcomes
from ihkam.labels.sets import encode_sets
from ihkam.labels.weights import item_weights
from ihkam.recipe import AVERAGES, Recipe
from ihkam.score import Scorable
from ihkam.views.markup import page
from ihkam.views.report import label_counts_table
from ihkam.views.tables import Table
from ihkam.wording import refusal
from ihkam.working import Working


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
        classes, size, actual, predicted = encode_sets(y_true, y_pred, labels)
        weights = None
        if sample_weight is not None:
            weights = item_weights(sample_weight, y_true, y_pred)
            check_lengths({"y_true": size, "sample_weight": len(weights)})
            if weights.max() > LARGEST_TOTAL or weights.sum() > LARGEST_TOTAL:
                raise refusal("labels.weight.heavy", limit=f"{LARGEST_TOTAL:,}")
        found = outcomes.compared(actual, predicted, size, len(classes))
        self._count(classes, size, found, weights)

    def __add__(self, other: "Multilabel") -> "Multilabel":
        """Pool the items of two batches, matching labels by name."""
        if not isinstance(other, Multilabel):
            return NotImplemented
        kinds, other_kinds = (set(map(kind_of, one.labels)) for one in (self, other))
        if kinds and other_kinds and kinds.isdisjoint(other_kinds):
            raise refusal("labels.classes.mixed_sum")
        place = {label: at for at, label in enumerate(dict.fromkeys(self.labels + other.labels))}
        refuse_too_many("a + b", len(place))
        places = [place[label] for label in other.labels]
        found = outcomes.concatenated(self._outcomes, self.item_count, other._outcomes, places)
        weights = None
        if self.has_item_weights or other.has_item_weights:
            weights = np.concatenate([self._each_weight(), other._each_weight()])
        pooled = Multilabel.__new__(Multilabel)
        pooled._count(tuple(place), self.item_count + other.item_count, found, weights)
        return pooled

    def __radd__(self, other: object) -> "Multilabel":
        return self if isinstance(other, int) and other == 0 else NotImplemented

    @property
    def total_weight(self) -> float:
        return float(self._each_weight().sum())

    def distinct_items(self) -> dict[tuple[tuple[int, ...], ...], float]:
        """Each different (actual, predicted), as positions in `labels`, with its items' weight."""
        hits, extra, missed = (outcomes.by_item(one, self.item_count) for one in self._outcomes)
        found: dict[tuple[tuple[int, ...], ...], float] = {}
        for at, weight in enumerate(self._each_weight().tolist()):
            pair = tuple(tuple(sorted(hits[at] + errors[at])) for errors in (missed, extra))
            found[pair] = found.get(pair, 0) + weight
        return found

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return page(self._table().html())

    def _count(
        self, classes: tuple[Label, ...], size: int, found: Outcomes, weights: Numbers | None
    ) -> None:
        self.labels, self.item_count = classes, size
        self._outcomes, self._weights = found, weights
        self.has_item_weights = weights is not None
        self.class_counts = outcomes.counts_by_class(found, len(classes), weights)
        self._kinds: dict[tuple[int, ...], tuple[Counts, Numbers, tuple[int, ...]]] = {}

    def _each_weight(self) -> Numbers:
        return np.ones(self.item_count) if self._weights is None else self._weights

    def _table(self) -> Table:
        return label_counts_table(
            self.class_counts, self.labels, self.item_count, self.has_item_weights
        )

    def _working(self, recipe: Recipe, positions: tuple[int, ...]) -> Working:
        if recipe.average != "samples":
            return super()._working(recipe, positions)
        if positions not in self._kinds:
            chosen = np.zeros(len(self.labels), dtype=bool)
            chosen[list(positions)] = True
            self._kinds[positions] = outcomes.by_kind_of_item(
                self._outcomes, self.item_count, chosen, self._weights
            )
        return Working(recipe, self.labels, positions, *self._kinds[positions])
