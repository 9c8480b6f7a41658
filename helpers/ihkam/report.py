"""The class scores beside the averages: to read, to take apart, and to keep."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ihkam.labels.names import Label
from ihkam.views import tables
from ihkam.views.markup import Shown, View, line
from ihkam.views.tables import Table, abridged, largest, spreadsheet, spreadsheet_text
from ihkam.views.values import decimal, short_names, signed
from ihkam.views.working import average_name, metric_name, undefined_as
from ihkam.wording import Phrase, direction, listing, refusal, say
from ihkam.working import AVERAGES, Working

if TYPE_CHECKING:
    import pandas as pd

    from ihkam.views.figures.canvas import Picture

# Once a table cannot hold every class, it may as well keep its averages on the screen.
ROWS_WHEN_ABRIDGED = 20
MOST_PULLS_NAMED = 6


class Gap(Shown, dict[Label, float]):
    """Each class with its pull. The pulls add up to `total`: the second average less the first."""

    def __init__(self, start: Working, end: Working) -> None:
        super().__init__(zip(start.classes, start.pulls_towards(end).tolist(), strict=True))
        self._start, self._end = start, end
        self.total = end.value - start.value

    @property
    def exact(self) -> dict[Label, Fraction] | None:
        """The pulls as fractions; None when an average is NaN."""
        if math.isnan(self.total):
            return None
        pulls = self._start.in_fractions.pulls_towards(self._end.in_fractions)
        return dict(zip(self, map(Fraction, pulls), strict=True))

    def view(self) -> Table:
        """The strongest pulls, then the rows that add up to the gap."""
        start, end, pulls = self._start, self._end, np.array(list(self.values()))
        first, second = (average_name(one.recipe.average) for one in (start, end))
        metric, names = metric_name(start.recipe), short_names(start.classes)

        def row(name: str, score: str, chosen: list[int]) -> list[str]:
            shares = (decimal(one.shares[chosen].sum()) for one in (start, end))
            return [name, score, *shares, signed(pulls[chosen].sum())]

        order = np.argsort(-np.abs(pulls), kind="stable").tolist()
        rows = [row(names[at], _class_score(start, at), [at]) for at in order[:MOST_PULLS_NAMED]]
        if rest := order[MOST_PULLS_NAMED:]:
            rows.append(row(say("report.gap.others", count=f"{len(rest):,}"), "", rest))
        weights = (say("report.gap.share", average=average) for average in (first, second))
        header = [say("common.class"), metric, *weights, say("report.gap.pull")]
        total = [say("report.gap.total"), "", "", "", signed(pulls.sum())]
        values = {"start_value": decimal(start.value), "end_value": decimal(end.value)}
        title = say("report.gap.title", metric=metric, start=first, end=second, **values)
        return Table(header, rows, [total], title)


class Exported(View):
    """The paths of the files that were written."""

    def __init__(self, csv: Path, markdown: Path, figure: Path) -> None:
        self.csv, self.markdown, self.figure = csv, markdown, figure
        names = listing([path.name for path in (csv, markdown, figure)])
        said = say("report.exported", folder=csv.parent, names=names)
        super().__init__(line(said), said)


class Report(Shown):
    """A row for each class and for each average. `averages` holds the working of each metric."""

    def __init__(self, averages: Mapping[str, Sequence[Working]]) -> None:
        self.averages, self._columns = averages, averages["macro"]
        self.first_metric = [averages[average][0] for average in AVERAGES]
        self._classes, self._counts = self._columns[0].classes, self._columns[0].counts

    def gap(self, start: str = "macro", end: str = "weighted") -> Gap:
        """Which classes pull one average away from another, for the report's first metric."""
        for average in (start, end):
            if average not in AVERAGES:
                raise refusal("report.gap.unknown", given=repr(average), known=", ".join(AVERAGES))
        return Gap(self.averages[start][0], self.averages[end][0])

    def plot(self) -> "Picture":
        """Draw the first metric's class scores under the weights of each average."""
        from ihkam.views.figures.weights import weights_picture

        return weights_picture(self.first_metric)

    def view(self, every_class: bool = False) -> Table:
        names = short_names(self._classes)
        sizes = (self._counts.actual, self._counts.predicted)
        fits = every_class or len(names) <= tables.MOST_ROWS_SHOWN
        shown = largest(sum(sizes), len(names) if fits else ROWS_WHEN_ABRIDGED)
        rows = []
        for at in shown:
            scores = (_class_score(column, at) for column in self._columns)
            rows.append([names[at], *scores, *(decimal(size[at]) for size in sizes)])
        notes = [say("tables.averaged_over", classes=listing(names))]
        notes += abridged(len(shown), len(names))
        return Table([say("common.class"), *self._titles], rows, self._summary(decimal), "", notes)

    def to_frame(self) -> "pd.DataFrame":
        """The report in pandas, with rows such as `("class", "A")` and `("average", "macro")`."""
        rows = {("class", label): numbers for label, *numbers in self._class_rows()}
        sizes = self._counts.actual.sum(), self._counts.predicted.sum()
        for average, workings in self.averages.items():
            rows["average", average] = [*(one.value for one in workings), *sizes]
        return frame(rows, [*(one.recipe.metric for one in self._columns), "support", "predicted"])

    def export(
        self,
        folder: str | PathLike[str] = "my-report",
        sentence: object = "",
        notes: Iterable[object] = (),
    ) -> Exported:
        """Write report.csv, report.md and report.png, or report-2 and so on if those exist.

        `sentence` and `notes` head the Markdown. Its pulls and figure are for the first metric.
        """
        try:
            csv, markdown, figure = _free_paths(Path(folder).expanduser())
            text = self._markdown([str(one) for one in (sentence, *notes)], figure.name)
            contents = {csv: self._csv().encode(), markdown: text.encode(), figure: self.plot().png}
            csv.parent.mkdir(parents=True, exist_ok=True)
            for path, content in contents.items():
                with path.open("xb") as file:
                    file.write(content)
        except OSError as error:
            raise refusal("report.cannot_write", folder=folder, cause=error.strerror) from None
        return Exported(csv, markdown, figure)

    @property
    def _titles(self) -> list[Phrase]:
        metrics = (metric_name(column.recipe) for column in self._columns)
        return [*metrics, say("tables.support"), say("tables.predictions")]

    def _class_rows(self) -> Iterator[tuple[Any, ...]]:
        """Each class, its scores, and its numbers of actual items and of predictions."""
        numbers = (
            *(one.scores for one in self._columns),
            self._counts.actual,
            self._counts.predicted,
        )
        return zip(self._classes, *(column.tolist() for column in numbers), strict=True)

    def _summary(self, written: Callable[[float], str]) -> list[list[str]]:
        return [
            [average_name(average), *(written(one.value) for one in workings), "", ""]
            for average, workings in self.averages.items()
        ]

    def _csv(self) -> str:
        """Scores are not rounded. The first column keeps a class named "macro" from the average."""
        kind, name, note = (say(f"report.csv.{title}") for title in ("kind", "name", "note"))
        rows: list[list[str]] = [[kind, name, *self._titles, note]]
        treatment = undefined_as(self._columns[0].recipe)
        for at, (label, *numbers) in enumerate(self._class_rows()):
            undefined = [metric_name(one.recipe) for one in self._columns if one.undefined[at]]
            remark = f"{listing(undefined)}: {treatment}" if undefined else ""
            rows += [
                [say("common.class"), spreadsheet_text(label), *map(_in_full, numbers), remark]
            ]
        rows += ([say("report.csv.average"), *row, ""] for row in self._summary(_in_full))
        return spreadsheet(rows)

    def _markdown(self, opening: Sequence[str], figure: str) -> str:
        scores = replace(self.view(every_class=True), notes=[say("report.markdown_key")])
        gaps = (self.gap("macro", end).view().markdown for end in AVERAGES[1:])
        image = f"![{say('report.figure')}]({figure})"
        blocks = [*map(tables.paragraph, filter(None, opening)), scores.markdown, *gaps, image]
        if direction() == "rtl":
            blocks = ['<div dir="rtl" lang="ar" align="right">', *blocks, "</div>"]
        return "\n\n".join(blocks) + "\n"


def frame(rows: Mapping[Any, Sequence[float]], columns: Sequence[str]) -> "pd.DataFrame":
    """Rows are named by a kind and a name, so that no user's name is taken for one of ours."""
    import pandas as pd

    index = pd.MultiIndex.from_tuples(rows, names=["kind", "name"])
    return pd.DataFrame(rows.values(), index, list(columns))


def _class_score(working: Working, at: int) -> str:
    return undefined_as(working.recipe) if working.undefined[at] else decimal(working.scores[at])


def _in_full(number: float) -> str:
    return "" if math.isnan(number) else f"{number:.15g}"


def _free_paths(folder: Path) -> list[Path]:
    """The first name that is free for all three files."""
    stems = ("report" if number == 1 else f"report-{number}" for number in count(1))
    choices = ([folder / f"{stem}.{suffix}" for suffix in ("csv", "md", "png")] for stem in stems)
    return next(paths for paths in choices if not any(map(Path.exists, paths)))
