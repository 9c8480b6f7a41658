"""The hits and errors of each label, for items that have several."""

from collections.abc import Sequence

from ihkam.counts.class_counts import ClassCounts
from ihkam.labels.encoding import Label
from ihkam.views import markup, tables
from ihkam.views.markup import View, note, page
from ihkam.views.numbers import decimal
from ihkam.wording import say


def label_counts(counts: ClassCounts, labels: Sequence[Label], items: int, weighted: bool) -> View:
    shown = tables.largest(counts.actual + counts.predicted, tables.MOST_ROWS)
    corner, *titles = (say(f"labels.view.{column}") for column in ("label", *counts._fields))
    rows = [(labels[at], [decimal(column[at]) for column in counts]) for at in shown]
    scope = say("labels.view.weighted" if weighted else "labels.view.items", items=f"{items:,}")
    table = markup.table(
        [markup.row_header(corner), *titles],
        [[tables.name_html(label), *values] for label, values in rows],
    )
    text = tables.aligned(
        [[corner, *titles], *([tables.shortened(label), *values] for label, values in rows)]
    )
    return View(
        page(table, note(scope), tables.abridged_note(len(shown), len(labels))),
        f"{text}\n{scope}{tables.abridged_text(len(shown), len(labels))}",
    )
