"""Several models scored on the same items, over the same classes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.cells import tally
from ihkam.intervals import Estimate, checked_level, estimated, first_minus_rest
from ihkam.kinds import Kinds, kinds_of, merged
from ihkam.labels.encoding import Encoded, encode_columns
from ihkam.labels.names import Label, Labels, positions_of
from ihkam.labels.weights import row_counts
from ihkam.matrix import ConfusionMatrix
from ihkam.recipe import AVERAGES
from ihkam.score import Measure
from ihkam.views.comparison import Averages, Standings, comparison_view, plot_labels
from ihkam.views.intervals import Interval, number, subject
from ihkam.views.markup import line, page
from ihkam.views.numbers import PLACES
from ihkam.wording import Phrase, listing, phrase, refusal
from ihkam.working import Working

if TYPE_CHECKING:
    import pandas as pd

    from ihkam.views.figures.canvas import Picture


class Difference(Measure):
    """The first model's score minus the second's. It works wherever a float does."""

    models: tuple[Hashable, ...]
    workings: Sequence[Working]
    kinds: Kinds
    level: float

    @classmethod
    def of(
        cls, models: tuple[Hashable, ...], workings: Sequence[Working], kinds: Kinds, level: float
    ) -> Self:
        gap = float.__new__(cls, first_minus_rest(one.value for one in workings))
        gap.models, gap.workings, gap.kinds, gap.level = models, workings, kinds, level
        return gap

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.models, self.workings, self.kinds, self.level)

    def interval(self, level: float | None = None) -> Interval:
        """Where the true difference plausibly lies, at the comparison's level unless told."""
        return Interval(self.estimate(self.level if level is None else level))

    def estimate(self, level: float) -> Estimate:
        return estimated(self.workings, self.kinds, level)._replace(models=self.models)

    def __repr__(self) -> str:
        return str(self._line())

    def _repr_html_(self) -> str:
        return page(line(self._line()))

    def _line(self) -> Phrase:
        name = subject(self.workings[0], self.models)
        return phrase("{name}: {value}", name=name, value=number(self, PLACES, signed=True))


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
        raise refusal("comparison.not_models")
    named = {"y_true": y_true} | {f"models[{name!r}]": one for name, one in models.items()}
    classes, codes = encode_columns(named)
    columns, sizes = np.array(codes, dtype=np.intp), np.ones(len(codes[0]))
    if count is not None:
        sizes = row_counts(count, named, len(sizes))
        classes, columns, sizes = _without_empty_rows(classes, columns, sizes)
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
            cells = tally(Encoded(classes, actual, predicted), sizes)
            return ConfusionMatrix(cells.astype(int), classes)

        def averages(matrix: ConfusionMatrix) -> Averages:
            return {one: matrix.score(average=one, **options).working for one in AVERAGES}

        actual, *predictions = columns
        commonest = np.bincount(actual, sizes).argmax()
        self.level = level
        self.matrices = dict(zip(names, map(matrix, predictions), strict=True))
        self.baseline = matrix(np.full_like(actual, commonest))
        self._columns, self._sizes = columns, sizes
        self._kinds: dict[tuple[Hashable, ...], Kinds] = {}
        self._estimates: dict[tuple[Hashable, ...], Estimate] = {}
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
            raise refusal("comparison.no_average", given=repr(average))
        pair = self._pair(first, second)
        if pair not in self._kinds:
            rows = [0, *(1 + list(self.matrices).index(name) for name in pair)]
            self._kinds[pair] = merged(kinds_of(self._columns[rows], self._sizes))
        workings = [self._standings.models[name][average] for name in pair]
        return Difference.of(pair, workings, self._kinds[pair], self.level)

    def plot(self) -> "Picture":
        """Draw the difference under each average, with its interval."""
        from ihkam.views.figures.intervals import intervals_picture

        names, title = plot_labels(self._differences)
        return intervals_picture(names, list(self._differences.values()), title)

    def to_frame(self) -> "pd.DataFrame":
        """The averages in pandas, in rows such as `("model", "plain")` and `("baseline", "A")`.

        The rows `("difference", "old - new")`, `("low", …)` and `("high", …)` follow for each pair.
        """
        import pandas as pd

        # Two levels keep a model that is named "baseline" apart from the baseline.
        scored = {("model", name): row for name, row in self._standings.models.items()}
        scored["baseline", self._standings.commonest] = self._standings.baseline
        rows = {key: [row[one].value for one in AVERAGES] for key, row in scored.items()}
        for first, second in dict.fromkeys(self._contenders(one) for one in AVERAGES):
            gaps = [self._estimate(one, first, second) for one in AVERAGES]
            for at, kind in enumerate(("difference", "low", "high")):
                rows[kind, f"{first} - {second}"] = [gap[:3][at] for gap in gaps]
        index = pd.MultiIndex.from_tuples(rows, names=["kind", "name"])
        return pd.DataFrame(list(rows.values()), index, list(AVERAGES))

    def __repr__(self) -> str:
        return comparison_view(self._standings, self._differences).text

    def _repr_html_(self) -> str:
        return page(comparison_view(self._standings, self._differences).markup)

    @property
    def _differences(self) -> dict[str, Estimate]:
        return {one: self._estimate(one, *self._contenders(one)) for one in AVERAGES}

    def _estimate(self, average: str, *pair: Hashable) -> Estimate:
        """The table, the figure and the frame share these, since each takes thousands of draws."""
        if (key := (average, *pair)) not in self._estimates:
            self._estimates[key] = self.difference(average, *pair).estimate(self.level)
        return self._estimates[key]

    def _contenders(self, average: str) -> tuple[Hashable, ...]:
        """Two models stay in the order given; of more, the leader meets the runner-up."""
        names = self._standings.ranked(average) if len(self.matrices) > 2 else list(self.matrices)
        return tuple(names[:2])

    def _pair(self, first: Hashable, second: Hashable) -> tuple[Hashable, ...]:
        names = list(self.matrices)
        for name in (first, second):
            if name is not None and name not in names:
                known = listing(list(map(repr, names)))
                raise refusal("comparison.unknown_model", given=repr(name), models=known)
        if first is not None and first == second:
            raise refusal("comparison.same_model", given=repr(first))
        left = (name for name in names if name not in (first, second))
        return tuple(next(left) if name is None else name for name in (first, second))


def _without_empty_rows(
    classes: tuple[Label, ...], columns: Numbers, sizes: Numbers
) -> tuple[tuple[Label, ...], Numbers, Numbers]:
    """A row that stands for no items must not bring a class of its own into the averages."""
    filled, empty = columns[:, sizes > 0], columns[:, sizes == 0]
    kept = np.setdiff1d(np.arange(len(classes)), np.setdiff1d(empty, filled))
    return tuple(classes[at] for at in kept), np.searchsorted(kept, filled), sizes[sizes > 0]
