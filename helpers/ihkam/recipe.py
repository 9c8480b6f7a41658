"""Which score a caller asks for, and the functions of `arithmetic` that this comes to."""

import math
from collections.abc import Sequence
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

from ihkam import arithmetic
from ihkam.arithmetic import Counts, Metric, Numbers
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


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
