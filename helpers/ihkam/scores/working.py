"""A value together with everything that it was worked out from."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from ihkam.counts.class_counts import ClassCounts, Numbers
from ihkam.labels.encoding import Label
from ihkam.scores import formulas
from ihkam.scores.formulas import Recipe


@dataclass(frozen=True, eq=False)
class Working:
    """A recipe applied to the counts of some of a table's classes.

    For the samples average, `counts` has an entry for each kind of item instead of each class,
    and `weights` says how many items are of that kind.
    """

    recipe: Recipe
    all_classes: tuple[Label, ...]
    positions: tuple[int, ...]
    counts: ClassCounts
    weights: Numbers | None = None

    @property
    def classes(self) -> tuple[Label, ...]:
        return tuple(self.all_classes[position] for position in self.positions)

    @cached_property
    def value(self) -> float:
        return float(formulas.average(self.counts, self.recipe, self.weights))

    @cached_property
    def exact(self) -> Fraction | None:
        """The value as a fraction; None when it is NaN."""
        if math.isnan(self.value):
            return None
        exact = self.in_fractions
        return Fraction(formulas.average(exact.counts, self.recipe, exact.weights))

    @cached_property
    def in_fractions(self) -> Self:
        counts = ClassCounts(*map(formulas.fractions, self.counts))
        weights = None if self.weights is None else formulas.fractions(self.weights)
        return replace(self, counts=counts, weights=weights)

    @property
    def undefined(self) -> Numbers:
        """Which of the scores being averaged are 0/0."""
        counts = self.counts.pooled() if self.recipe.average == "micro" else self.counts
        return ~formulas.denominators(counts, self.recipe).astype(bool)
