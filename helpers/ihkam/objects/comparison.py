"""Several models scored on the same items, over the same classes."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ihkam.counts.cells import tally
from ihkam.counts.class_counts import Numbers
from ihkam.counts.row_counts import row_counts, without_empty_rows
from ihkam.labels.encoding import Encoded, Label, encode_columns
from ihkam.objects.difference import Difference
from ihkam.objects.interval import checked_level
from ihkam.objects.matrix import ConfusionMatrix
from ihkam.objects.options import checked_recipe, positions_of
from ihkam.objects.scorable import Labels
from ihkam.scores.formulas import AVERAGES
from ihkam.scores.kinds import Kinds, kinds_of, merged
from ihkam.views.comparison import (
    Averages,
    Standings,
    comparison_frame,
    comparison_html,
    comparison_text,
    plot_labels,
)
from ihkam.views.intervals import Estimate
from ihkam.views.markup import page
from ihkam.wording import InputError, listing, say

if TYPE_CHECKING:
    import pandas as pd

    from ihkam.views.figures.canvas import Picture


def compare(
    y_true: Any,
    models: Mapping[Any, Any],
    *,
    metric: str = "f_score",
    beta: float = 1,
    labels: Labels = None,
    zero_division: float = 0,
    level: float = 0.95,
    count: Any = None,
) -> "Comparison":
    """Compare `{name: predictions}` on the same items, under each average.

    `labels` chooses the classes that enter the averages. `count` says how many items each row
    stands for.
    """
    if not isinstance(models, Mapping) or len(models) < 2:
        raise InputError(say("intervals.comparison.not_models"))
    checked_recipe(metric, None, beta, zero_division, AVERAGES)
    named = {"y_true": y_true} | {f"models[{name!r}]": one for name, one in models.items()}
    classes, codes = encode_columns(named)
    columns, sizes = np.array(codes, dtype=np.intp), np.ones(len(codes[0]))
    if count is not None:
        sizes = row_counts(count, named, len(sizes))
        classes, columns, sizes = without_empty_rows(classes, columns, sizes)
    chosen = [classes[position] for position in positions_of(labels, classes)]
    options = {"metric": metric, "beta": beta, "labels": chosen, "zero_division": zero_division}
    return Comparison(list(models), classes, columns, sizes, options, checked_level(level))


class Comparison:
    """Each model's matrix, the baseline that always answers the commonest class, and the gaps."""

    def __init__(
        self,
        names: Sequence[Hashable],
        classes: tuple[Label, ...],
        columns: Numbers,
        sizes: Numbers,
        options: Mapping[str, Any],
        level: float,
    ) -> None:
        def matrix(predicted: Numbers) -> ConfusionMatrix:
            return ConfusionMatrix(tally(Encoded(classes, actual, predicted), sizes), classes)

        def averages(matrix: ConfusionMatrix) -> Averages:
            return {one: matrix.score(average=one, **options).working for one in AVERAGES}

        actual, *predictions = columns
        commonest = np.bincount(actual, sizes).argmax()
        self.level = level
        self.matrices = dict(zip(names, map(matrix, predictions), strict=True))
        self.baseline = matrix(np.full_like(actual, commonest))
        self._columns, self._sizes = columns, sizes
        self._kinds: dict[tuple[Hashable, ...], Kinds] = {}
        self._standings = Standings(
            {name: averages(one) for name, one in self.matrices.items()},
            averages(self.baseline),
            classes[commonest],
            int(sizes.sum()),
        )

    def difference(
        self, average: str, first: Hashable = None, second: Hashable = None
    ) -> Difference:
        """`first` minus `second`. A model that is not named is the earliest one left."""
        if average not in AVERAGES:
            raise InputError(say("intervals.comparison.no_average", given=repr(average)))
        pair = self._pair(first, second)
        if pair not in self._kinds:
            rows = [0, *(1 + list(self.matrices).index(name) for name in pair)]
            self._kinds[pair] = merged(kinds_of(self._columns[rows], self._sizes))
        workings = [self._standings.models[name][average] for name in pair]
        return Difference(pair, workings, self._kinds[pair], self.level)

    def plot(self) -> "Picture":
        """Draw the difference under each average, with its interval."""
        from ihkam.views.figures.intervals import intervals_picture

        names, title = plot_labels(self._differences)
        return intervals_picture(names, list(self._differences.values()), title)

    def to_frame(self) -> "pd.DataFrame":
        """The averages in pandas, in rows such as `("model", "plain")` and `("baseline", "A")`."""
        return comparison_frame(self._standings)

    def __repr__(self) -> str:
        return comparison_text(self._standings, self._differences)

    def _repr_html_(self) -> str:
        return page(comparison_html(self._standings, self._differences))

    @cached_property
    def _differences(self) -> dict[str, Estimate]:
        """Two models stay in the order given; of more, the leader meets the runner-up."""
        pairs = {
            average: self._standings.ranked(average)[:2] if len(self.matrices) > 2 else []
            for average in AVERAGES
        }
        return {one: self.difference(one, *pair).interval().estimate for one, pair in pairs.items()}

    def _pair(self, first: Hashable, second: Hashable) -> tuple[Hashable, ...]:
        names = list(self.matrices)
        for name in (first, second):
            if name is not None and name not in names:
                known = listing(list(map(repr, names)))
                raise InputError(
                    say("intervals.comparison.unknown_model", given=repr(name), models=known)
                )
        if first is not None and first == second:
            raise InputError(say("intervals.comparison.same_model", given=repr(first)))
        left = (name for name in names if name not in (first, second))
        return tuple(next(left) if name is None else name for name in (first, second))
