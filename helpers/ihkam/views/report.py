"""The class scores beside their averages, and the classes that pull two averages apart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.labels.names import Label
from ihkam.recipe import AVERAGES
from ihkam.views.markup import Html, html, note
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal, signed
from ihkam.views.tables import MOST_ROWS_SHOWN, Table, abridged, largest
from ihkam.views.working import average_name, metric_name, score_html, undefined_as
from ihkam.wording import Phrase, listing, say
from ihkam.working import Working

# Once a table cannot hold every class, it may as well keep its averages on the screen.
ROWS_WHEN_ABRIDGED = 20
MOST_PULLS_NAMED = 6


class Scoreboard(NamedTuple):
    """What a report holds: for each average, the working of each metric."""

    averages: Mapping[str, Sequence[Working]]

    @property
    def columns(self) -> Sequence[Working]:
        """A working for each metric, from which to read the class scores."""
        return self.averages["macro"]

    @property
    def first_metric(self) -> list[Working]:
        """Macro, weighted and micro, of the metric that comes first."""
        return [self.averages[average][0] for average in AVERAGES]

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.columns[0].classes

    @property
    def counts(self) -> Counts:
        return self.columns[0].counts


def titles(board: Scoreboard) -> list[Phrase]:
    metrics = (metric_name(column.recipe) for column in board.columns)
    return [*metrics, say("tables.support"), say("tables.predictions")]


def report_table(board: Scoreboard, every_class: bool = False) -> Table:
    actual, predicted, names = (
        board.counts.actual,
        board.counts.predicted,
        short_names(board.classes),
    )
    fits = every_class or len(names) <= MOST_ROWS_SHOWN
    shown = largest(actual + predicted, len(names) if fits else ROWS_WHEN_ABRIDGED)
    scores = [_score_texts(column, shown) for column in board.columns]
    rows = [
        [names[at], *texts, decimal(actual[at]), decimal(predicted[at])]
        for at, *texts in zip(shown, *scores, strict=True)
    ]
    summary = [
        [average_name(average), *(decimal(working.value) for working in workings), "", ""]
        for average, workings in board.averages.items()
    ]
    notes = [say("tables.averaged_over", classes=listing(names)), *abridged(len(shown), len(names))]
    return Table([say("common.class"), *titles(board)], rows, summary, notes=notes)


def pulls_table(start: Working, end: Working) -> Table:
    """The strongest pulls, then the rows that add up to the gap."""
    first, second = (average_name(str(one.recipe.average)) for one in (start, end))
    metric, names = metric_name(start.recipe), short_names(start.classes)
    weights = (say("report.gap.share", average=average) for average in (first, second))
    pulls = start.pulls_towards(end)

    def weights_and_pull(chosen: Numbers) -> list[str]:
        shares = (decimal(one.shares[chosen].sum()) for one in (start, end))
        return [*shares, signed(pulls[chosen].sum())]

    order = np.argsort(-np.abs(pulls), kind="stable").tolist()
    strongest, rest = order[:MOST_PULLS_NAMED], order[MOST_PULLS_NAMED:]
    rows = [
        [names[at], score, *weights_and_pull([at])]
        for at, score in zip(strongest, _score_texts(start, strongest), strict=True)
    ]
    if rest:
        rows.append([say("report.gap.others", count=f"{len(rest):,}"), "", *weights_and_pull(rest)])
    values = {"start_value": decimal(start.value), "end_value": decimal(end.value)}
    return Table(
        [say("common.class"), metric, *weights, say("report.gap.pull")],
        rows,
        summary=[[say("report.gap.total"), "", "", "", signed(pulls.sum())]],
        title=say("report.gap.title", metric=metric, start=first, end=second, **values),
    )


def label_counts_table(
    counts: Counts, labels: Sequence[Label], items: int, weighted: bool
) -> Table:
    """The hits and errors of each label, for items that have several."""
    shown, names = largest(counts.actual + counts.predicted, MOST_ROWS_SHOWN), short_names(labels)
    scope = say(f"tables.label_counts.{'weighted' if weighted else 'items'}", items=f"{items:,}")
    return Table(
        [say(f"tables.label_counts.{column}") for column in ("label", *counts._fields)],
        [[names[at], *(decimal(column[at]) for column in counts)] for at in shown],
        notes=[scope, *abridged(len(shown), len(labels))],
    )


def class_scores_html(workings: Sequence[Working]) -> Html:
    """The working of each class, one under another."""
    shown = largest(np.array([one.counts.actual[0] for one in workings]), MOST_ROWS_SHOWN)
    notes = map(note, abridged(len(shown), len(workings)))
    return html(*(score_html(workings[at]) for at in shown), *notes)


def _score_texts(working: Working, positions: Sequence[int]) -> list[str]:
    undefined, treatment = working.undefined, undefined_as(working.recipe)
    return [treatment if undefined[at] else decimal(working.scores[at]) for at in positions]
