"""Several models scored on the same items: who leads, and whether the items settle it."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.intervals import Kinds, checked_level
from ihkam.labels.classes import encode_columns
from ihkam.labels.columns import row_amounts
from ihkam.labels.names import Label, Labels, positions_of
from ihkam.matrix import ConfusionMatrix, tally
from ihkam.report import frame
from ihkam.score import Measure
from ihkam.views.intervals import Interval, minus, places_for, subject
from ihkam.views.markup import Shown, View, html, line_view
from ihkam.views.tables import Table
from ihkam.views.values import PLACES, fixed, short_names, shortened
from ihkam.views.working import average_name, metric_name, undefined_note
from ihkam.wording import Phrase, joined, listing, phrase, refusal, say
from ihkam.working import AVERAGES, Working

if TYPE_CHECKING:
    import pandas as pd

    from ihkam.views.figures.canvas import Picture

# Equal fractions can differ in the last digits of their floats.
TIE = 1e-12


class Difference(Shown, Measure):
    """The first model's score minus the second's. It works wherever a float does."""

    kinds: Kinds
    level: float

    def interval(self, level: float | None = None) -> Interval:
        """Where the true difference plausibly lies, at the comparison's level unless told."""
        return super().interval(self.level if level is None else level)

    def _kinds(self) -> Kinds:
        return self.kinds

    def view(self) -> View:
        name = subject(self.workings[0], self.models)
        value = fixed(self, PLACES, with_sign=True)
        return line_view(phrase("{name}: {value}", name=name, value=value))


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
    """Compare `{name: predictions}` on the same items. A row may stand for a `count` of them."""
    if not isinstance(models, Mapping) or len(models) < 2:
        raise refusal("comparison.not_models")
    named = {"y_true": y_true} | {f"models[{name!r}]": one for name, one in models.items()}
    classes, codes = encode_columns(named)
    columns, sizes = np.array(codes, dtype=np.intp), np.ones(len(codes[0]))
    if count is not None:
        sizes = row_amounts("count", count, named, len(sizes))
        # A row that stands for no items must not bring a class of its own into the averages.
        filled, empty = columns[:, sizes > 0], columns[:, sizes == 0]
        kept = np.setdiff1d(np.arange(len(classes)), np.setdiff1d(empty, filled))
        classes = tuple(classes[at] for at in kept)
        columns, sizes = np.searchsorted(kept, filled), sizes[sizes > 0]
    chosen = [classes[at] for at in positions_of(labels, classes)]
    how = {"metric": metric, "beta": beta, "labels": chosen, "zero_division": zero_division}
    return Comparison(list(models), classes, Kinds.of(columns, sizes), checked_level(level), how)


class Comparison(Shown):
    """Each model's matrix, the baseline that always answers the commonest class, and the gaps."""

    def __init__(
        self, names: list[Hashable], classes: Sequence[Label], items: Kinds, level: float, how: Any
    ) -> None:
        def matrix(predicted: Numbers) -> ConfusionMatrix:
            cells = tally(actual, predicted, len(classes), items.sizes)
            return ConfusionMatrix(cells.astype(int), classes)

        def averages(matrix: ConfusionMatrix) -> dict[str, Working]:
            return {one: matrix.score(average=one, **how).working for one in AVERAGES}

        actual, *predictions = items.classes
        commonest = int(np.bincount(actual, items.sizes).argmax())
        self.level, self._items, self._commonest = level, items, classes[commonest]
        self.matrices = dict(zip(names, map(matrix, predictions), strict=True))
        self.baseline = matrix(np.full_like(actual, commonest))
        self._scores = {name: averages(one) for name, one in self.matrices.items()}
        self._baseline_scores = averages(self.baseline)
        self._kinds: dict[tuple[Hashable, ...], Kinds] = {}

    def difference(
        self, average: str, first: Hashable = None, second: Hashable = None
    ) -> Difference:
        """`first` minus `second`. A model that is not named is the earliest one left."""
        names = list(self.matrices)
        if average not in AVERAGES:
            raise refusal("comparison.no_average", given=repr(average))
        for name in (first, second):
            if name is not None and name not in names:
                known = listing(list(map(repr, names)))
                raise refusal("comparison.unknown_model", given=repr(name), models=known)
        if first is not None and first == second:
            raise refusal("comparison.same_model", given=repr(first))
        left = (name for name in names if name not in (first, second))
        pair = tuple(next(left) if name is None else name for name in (first, second))
        if pair not in self._kinds:
            columns = self._items.classes[[0, *(1 + names.index(name) for name in pair)]]
            self._kinds[pair] = Kinds.of(columns, self._items.sizes).merged()
        workings = [self._scores[name][average] for name in pair]
        gap, kinds = workings[0].value - workings[1].value, self._kinds[pair]
        return Difference(gap, models=pair, workings=workings, kinds=kinds, level=self.level)

    def plot(self) -> "Picture":
        """Draw the difference under each average, with its interval."""
        from ihkam.views.figures.charts import intervals_picture

        gaps = list(self._gaps.values())
        metric = metric_name(gaps[0].working.recipe)
        names = list(map(average_name, AVERAGES))
        if len(set(pairs := [minus(gap.models) for gap in gaps])) == 1:
            title = say("comparison.title", metric=metric, models=pairs[0])
            return intervals_picture(names, gaps, title)
        names = [joined(both, ": ") for both in zip(names, pairs, strict=True)]
        return intervals_picture(names, gaps, say("comparison.title_of_many", metric=metric))

    def to_frame(self) -> "pd.DataFrame":
        """The averages in pandas, in rows such as `("model", "plain")` and `("baseline", "A")`.

        The rows `("difference", "old - new")`, `("low", …)` and `("high", …)` follow for each pair.
        """
        scored = {("model", name): row for name, row in self._scores.items()}
        scored["baseline", self._commonest] = self._baseline_scores
        rows = {key: [one.value for one in row.values()] for key, row in scored.items()}
        for pair in dict.fromkeys(gap.models for gap in self._gaps.values()):
            gaps = [
                gap if gap.models == pair else self.difference(average, *pair).estimate(self.level)
                for average, gap in self._gaps.items()
            ]
            for kind, part in (("difference", "value"), ("low", "low"), ("high", "high")):
                rows[kind, "{} - {}".format(*pair)] = [getattr(gap, part) for gap in gaps]
        return frame(rows, AVERAGES)

    def view(self) -> View:
        above, below = self._scores_table(), self._gaps_table()
        return View(html(above.markup, below.markup), f"{above}\n\n{below}")

    @cached_property
    def _gaps(self) -> dict[str, Interval]:
        """Two models stay in the order given; of more, the leader meets the runner-up."""
        pairs = {one: self._ranked(one)[:2] if len(self.matrices) > 2 else () for one in AVERAGES}
        return {one: self.difference(one, *pairs[one]).estimate(self.level) for one in AVERAGES}

    def _ranked(self, average: str) -> list[Hashable]:
        """The models from the highest score down, with any NaN last."""
        scores = {name: row[average].value for name, row in self._scores.items()}
        return sorted(scores, key=lambda name: (math.isnan(scores[name]), -scores[name]))

    def _is_unbeaten(self, row: Mapping[str, Working], average: str) -> bool:
        return row[average].value >= self._scores[self._ranked(average)[0]][average].value - TIE

    def _named_rows(self) -> list[tuple[str, dict[str, Working]]]:
        """The models, and last the baseline."""
        models = zip(short_names(self._scores), self._scores.values(), strict=True)
        always = say("comparison.always", label=shortened(self._commonest))
        return [*models, (always, self._baseline_scores)]

    def _scores_table(self) -> Table:
        *models, (_, baseline) = named = self._named_rows()
        rows = [[name, *(fixed(row[one].value, PLACES) for one in AVERAGES)] for name, row in named]
        leaders = [say("comparison.leader")]
        for average in AVERAGES:
            names = [name for name, row in models if self._is_unbeaten(row, average)]
            leader = listing(names) if names else say("common.undefined")
            leaders.append(say("comparison.tie", models=leader) if len(names) > 1 else leader)
        working, items = baseline["macro"], f"{self.baseline.counts.sum():,}"
        metric, classes = metric_name(working.recipe), listing(short_names(working.classes))
        title = say("comparison.heading", metric=metric, classes=classes, items=items)
        return Table(
            [say("comparison.model"), *map(average_name, AVERAGES)], rows, [leaders], title
        )

    def _gaps_table(self) -> Table:
        places, rows = places_for(self._gaps.values()), []
        for average, gap in self._gaps.items():
            written, reading = gap.written(places), gap.reading("comparison")
            pair = minus(gap.models)
            rows.append([average_name(average), pair, written["value"], written["span"], reading])
        level = self._gaps["macro"].written(places)["level"]
        columns = ("average", "pair", "difference", "interval", "reading")
        header = [say(f"comparison.columns.{key}", level=level) for key in columns]
        return Table(header, rows, notes=list(self._notes()))

    def _notes(self) -> Iterator[Phrase]:
        for name, row in self._named_rows()[:-1]:
            counts, classes = row["macro"].counts, short_names(row["macro"].classes)
            if ignored := list(compress(classes, (counts.predicted == 0) & (counts.actual > 0))):
                yield say("comparison.never_predicts", model=name, classes=listing(ignored))
        for name, row in self._named_rows():
            if remark := undefined_note(row["macro"]):
                yield phrase("{model} — {remark}.", model=name, remark=remark)
        if not self._gaps["macro"].has_ends:
            yield self._gaps["macro"].why_no_ends().cause
        unsettled = [one for one in AVERAGES if self._gaps[one].includes_zero]
        unbeaten = [one for one in AVERAGES if self._is_unbeaten(self._baseline_scores, one)]
        for key, averages in (("unsettled", unsettled), ("unbeaten", unbeaten)):
            # As plain values, the Latin names keep their order in an Arabic line.
            if names := [str(average_name(average)) for average in averages]:
                yield say(f"comparison.{key}", averages=listing(names))
        if len(self.matrices) > 2:
            yield say("comparison.best_of_many")
