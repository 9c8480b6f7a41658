"""The class scores beside their averages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ihkam.counts.class_counts import ClassCounts
from ihkam.labels.encoding import Label
from ihkam.scores import formulas
from ihkam.scores.formulas import Recipe
from ihkam.scores.working import Working
from ihkam.views import markup, tables
from ihkam.views.markup import Html, cell, html, note
from ihkam.views.numbers import decimal
from ihkam.views.working import average_name, metric_name, score_html, undefined_as
from ihkam.wording import Phrase, listing, say

# Once a table cannot hold every class, it may as well keep its averages on the screen.
ROWS_WHEN_ABRIDGED = 20


class Sheet(NamedTuple):
    """What a report holds: a column for each recipe, a row for each class and each average."""

    classes: tuple[Label, ...]
    counts: ClassCounts
    recipes: tuple[Recipe, ...]
    averages: Mapping[str, Sequence[Working]]


def titles(sheet: Sheet) -> list[Phrase]:
    return [*map(metric_name, sheet.recipes), say("tables.support"), say("tables.predictions")]


def class_scores(sheet: Sheet) -> list[list[float | None]]:
    """A row of scores for each class, with None for 0/0."""
    columns = [
        formulas.class_scores(sheet.counts, recipe._replace(zero_division=np.nan))
        for recipe in sheet.recipes
    ]
    return [
        [float(scores[position]) if defined[position] else None for scores, defined in columns]
        for position in range(len(sheet.classes))
    ]


def report_html(sheet: Sheet) -> Html:
    shown, class_rows, average_rows = _rows(sheet)
    tint = f"background:{markup.BLUE};"
    heading = f"{tint}text-align:{markup.start_side()}"
    rows: list[Sequence[object]] = [
        *(
            [tables.name_html(sheet.classes[at]), *row]
            for at, row in zip(shown, class_rows, strict=True)
        ),
        *(
            [
                cell(name, header=True, scope="row", style=heading),
                *(cell(value, style=f"{tint}font-weight:bold") for value in values),
            ]
            for name, *values in average_rows
        ),
    ]
    return html(
        markup.table([markup.row_header(say("common.class")), *titles(sheet)], rows),
        note(_scope(sheet)),
        tables.abridged_note(len(shown), len(sheet.classes)),
    )


def report_text(sheet: Sheet) -> str:
    shown, class_rows, average_rows = _rows(sheet)
    header = [say("common.class"), *titles(sheet)]
    named = [
        [tables.shortened(sheet.classes[at]), *row]
        for at, row in zip(shown, class_rows, strict=True)
    ]
    text = tables.aligned([header, *named, [""] * len(header), *average_rows])
    return f"{text}\n{_scope(sheet)}{tables.abridged_text(len(shown), len(sheet.classes))}"


def class_scores_html(workings: Sequence[Working]) -> Html:
    """The working of each class, one under another."""
    shown = tables.largest(np.array([one.counts.actual[0] for one in workings]), tables.MOST_ROWS)
    return html(
        *(score_html(workings[position]) for position in shown),
        tables.abridged_note(len(shown), len(workings)),
    )


def rows_of(sheet: Sheet, shown: Iterable[int]) -> tuple[list[list[str]], list[list[str]]]:
    """The values of the classes at these positions, then each average with its values."""
    actual, predicted, scores = sheet.counts.actual, sheet.counts.predicted, class_scores(sheet)
    undefined = undefined_as(sheet.recipes[0])
    class_rows = [
        [
            *(undefined if score is None else decimal(score) for score in scores[position]),
            decimal(actual[position]),
            decimal(predicted[position]),
        ]
        for position in shown
    ]
    average_rows = [
        [average_name(average), *(decimal(working.value) for working in workings), "", ""]
        for average, workings in sheet.averages.items()
    ]
    return class_rows, average_rows


def _rows(sheet: Sheet) -> tuple[list[int], list[list[str]], list[list[str]]]:
    most = tables.MOST_ROWS if len(sheet.classes) <= tables.MOST_ROWS else ROWS_WHEN_ABRIDGED
    shown = tables.largest(sheet.counts.actual + sheet.counts.predicted, most)
    return shown, *rows_of(sheet, shown)


def _scope(sheet: Sheet) -> Phrase:
    return say("tables.averaged_over", classes=listing(list(map(tables.shortened, sheet.classes))))
