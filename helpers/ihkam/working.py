"""Which score a caller asks for, and its value with everything that it was worked out from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np

from ihkam import arithmetic
from ihkam.arithmetic import Counts, Metric, Numbers
from ihkam.labels.names import Label
from ihkam.wording import refusal

METRICS = ("precision", "recall", "f_score")
AVERAGES = ("macro", "weighted", "micro")
# The square of a larger beta would overflow, and F is recall long before this.
LARGEST_BETA = 1e100


class Recipe(NamedTuple):
    """Which score to compute. With no average, it is the score of a single class."""

    metric: str
    average: str | None = None
    beta: Numbers = 1
    zero_division: float = 0

    @property
    def formula(self) -> Metric:
        """The metric, with its options filled in."""
        if self.metric == "f_score":
            return partial(arithmetic.f_score, zero_division=self.zero_division, beta=self.beta)
        return partial(getattr(arithmetic, self.metric), zero_division=self.zero_division)

    def apply(self, counts: Counts) -> Numbers:
        """The average of the metric. A single class is its own pool."""
        average = getattr(arithmetic, self.average or "micro")
        return average(self.formula, counts)

    def errors(self, counts: Counts) -> Numbers:
        """The errors that the metric counts: precision is F at beta 0, and recall at infinity."""
        beta = {"precision": 0, "recall": math.inf}.get(self.metric, self.beta)
        return arithmetic.blended_errors(counts, beta)


def checked_recipe(
    metric: str,
    average: str | None = None,
    beta: Any = 1,
    zero_division: Any = 0,
    averages: Sequence[str] = AVERAGES,
) -> Recipe:
    if metric not in (*METRICS, "f1"):
        raise refusal("scores.unknown_metric", given=repr(metric), known=_quoted(METRICS))
    if average is not None and average not in averages:
        if average == "samples":
            raise refusal("scores.samples_needs_multilabel")
        raise refusal("scores.unknown_average", given=repr(average), known=_quoted(averages))
    if not isinstance(beta, Real) or not float(beta) >= 0:
        raise refusal("scores.bad_beta", given=repr(beta))
    if metric == "f1" and beta != 1:
        raise refusal("scores.f1_with_beta", given=repr(beta))
    if not isinstance(zero_division, Real) or not (
        float(zero_division) in (0, 1) or math.isnan(zero_division)
    ):
        raise refusal("scores.bad_zero_division", given=repr(zero_division))
    beta = float(beta) if float(beta) <= LARGEST_BETA else math.inf
    return Recipe("f_score" if metric == "f1" else metric, average, beta, float(zero_division))


@dataclass(frozen=True, eq=False)
class Working:
    """A recipe applied to the counts of some of a table's classes.

    For the samples average, `counts` has an entry for each kind of item instead of each class,
    and `weights` says how many items are of that kind. `order` gives each item's kind, if they are
    few enough to list.
    """

    recipe: Recipe
    all_classes: tuple[Label, ...]
    positions: tuple[int, ...]
    counts: Counts
    weights: Numbers | None = None
    order: tuple[int, ...] = ()
    is_accuracy: bool = False  # Micro recall over every class, asked for by that name.

    @property
    def classes(self) -> tuple[Label, ...]:
        return tuple(self.all_classes[position] for position in self.positions)

    @cached_property
    def value(self) -> float:
        return float(self._result())

    @cached_property
    def exact(self) -> Fraction | None:
        """The value as a fraction; None when it is NaN."""
        return None if math.isnan(self.value) else Fraction(self.in_fractions._result())

    @cached_property
    def in_fractions(self) -> Self:
        metric, average, beta, zero_division = self.recipe
        return replace(
            self,
            recipe=Recipe(metric, average, _fraction(beta), _fraction(zero_division)),
            counts=Counts(*map(_fractions, self.counts)),
            weights=None if self.weights is None else _fractions(self.weights),
        )

    @cached_property
    def scores(self) -> Numbers:
        """Each class's score, with NaN for one that is left out."""
        return self.recipe.formula(self.counts)

    @cached_property
    def undefined(self) -> Numbers:
        """Which of the classes' scores are 0/0."""
        return self.counts.hits + self.recipe.errors(self.counts) == 0

    @property
    def has_undefined(self) -> bool:
        """Whether a 0/0 enters the value. Pooled counts give one only if every class does."""
        pools = self.recipe.average == "micro" or not self.positions
        return bool(self.undefined.all() if pools else self.undefined.any())

    @property
    def votes(self) -> Numbers:
        """What each score weighs. Pooling the counts weighs a class by its own denominator."""
        if self.recipe.average == "micro":
            return self.counts.hits + self.recipe.errors(self.counts)
        weights = self.counts.actual if self.recipe.average == "weighted" else 1
        votes = arithmetic.votes(self.scores, weights if self.weights is None else self.weights)
        return _fractions(votes) if self.scores.dtype == object else votes

    @cached_property
    def shares(self) -> Numbers:
        """The votes as parts of 1."""
        return arithmetic.ratio(self.votes, self.votes.sum())

    def pulls_towards(self, other: Self) -> Numbers:
        """The weight that each class gains in another average, times its lead over this one.

        The gains add up to 0, so taking the average off each score leaves the sum as it was.
        Without that step, a class that scores 0 would seem to pull nothing.
        """
        leads = np.where(arithmetic.is_kept(self.scores), self.scores, 0) - self._result()
        return (other.shares - self.shares) * leads

    def _result(self) -> Numbers:
        if self.weights is not None:
            return arithmetic.mean(self.scores, self.weights)
        # Label sets that are all empty leave no classes, and so a single 0/0.
        recipe = self.recipe if self.positions else self.recipe._replace(average="micro")
        return recipe.apply(self.counts)


def _fraction(number: Numbers) -> Numbers:
    """A number as its owner wrote it: 0.1 is 1/10, not the binary float nearest to that."""
    if isinstance(number, int | Fraction):
        return Fraction(number)
    return Fraction(f"{number:.15g}") if math.isfinite(number) else number


def _fractions(numbers: Numbers) -> Numbers:
    return np.array([_fraction(number) for number in numbers.tolist()], dtype=object)


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
