"""The matrix with its sums, then its classes' scores and weights, then the averages they make."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from ihkam.arithmetic import Counts, Numbers
from ihkam.labels.names import Label
from ihkam.views.markup import BLUE, GREY, ORANGE, RULE, Html, View, arithmetic, html, note, tag
from ihkam.views.tables import Table, abridged, cell, grid, largest, name_html, row_header
from ihkam.views.values import decimal, short_names
from ihkam.views.working import average_name, metric_name, recipe_name, steps, undefined_as
from ihkam.wording import listing, say
from ihkam.working import Recipe, Working

MOST_COLUMNS = 15
# Names longer than this, taken together, do not fit across a page.
WIDEST_HEADER = 90
# Stands for the row of column sums, or the column of row sums, in a cell's position.
SUM = -1
Positions = frozenset[tuple[int, int]]


def matrix_view(cells: Numbers, classes: Sequence[Label], marked: Positions) -> View:
    """The `marked` cells get a frame. Plain text has the counts alone."""
    shown = largest(cells.sum(axis=0) + cells.sum(axis=1), MOST_COLUMNS)
    short = short_names(classes)
    names = {position: name_html(short[position]) for position in shown}
    titles = list(names.values())
    if sum(len(short[position]) for position in shown) > WIDEST_HEADER:
        titles = [tag("span", f"({n})", title=classes[at]) for n, at in enumerate(shown, start=1)]
        for at, title in zip(shown, titles, strict=True):
            names[at] = tag("span", title, " ", names[at], style="white-space:nowrap")
    names[SUM] = html(say("tables.column_sum"))
    parts = {at: at for at in shown} | {SUM: slice(None)}

    def count(row: int, column: int) -> Html:
        style = f"font-weight:bold;background:{BLUE};" if row == column else ""
        style = f"background:{GREY};" if SUM in (row, column) else style
        if (row, column) in marked:
            style += f"border:3px solid rgb(213,94,0);background:{ORANGE}"
        return cell(decimal(cells[parts[row], parts[column]].sum()), style=style)

    blank = cell(style="border:none")
    over = cell(say("tables.predicted_class"), header=True, colspan=len(shown))
    columns = (cell(title, header=True, scope="col") for title in (*titles, say("tables.row_sum")))
    head = [[blank, over, blank], [row_header(say("tables.actual_class")), *columns]]
    body = [[row_header(names[row]), *(count(row, column) for column in names)] for row in names]
    notes = abridged(len(shown), len(classes))
    rows = [[short[row], *map(decimal, cells[row, shown])] for row in shown]
    plain = Table([say("tables.corner"), *(short[at] for at in shown)], rows, notes=notes)
    return View(html(grid(head, body), *map(note, notes)), plain.text)


def balance_html(averages: Sequence[Working]) -> Html:
    return html(weights_html(averages), averages_html(averages))


def weights_html(averages: Sequence[Working]) -> Html:
    """A row for each class: its score, and its share of each average."""
    tight = "padding:0.15em 0.6em;"
    data, title = partial(cell, style=tight), partial(cell, header=True, style=tight)
    first = averages[0]
    recipe, classes = first.recipe._replace(average=None), first.classes
    share = title(say("tables.share"), colspan=3, style=f"{tight}border:none")
    top = [title(say("common.class"), rowspan=2), title(metric_name(recipe), rowspan=2), share]
    body = []
    for at, name in enumerate(short_names(classes)):
        sums, is_undefined = _class_steps(recipe, *(count[at] for count in first.counts))
        remark = note(undefined_as(recipe)) if is_undefined else Html()
        row = [title(name_html(name), scope="row"), data(sums, remark)]
        for part in (average.shares[at] for average in averages):
            row.append(data(arithmetic(f"{decimal(100 * part, 0)}%"), _bar(part, 56)))
        body.append(row)
    return grid([top, [title(average_name(one.recipe.average)) for one in averages]], body)


def averages_html(averages: Sequence[Working]) -> Html:
    """A line for each average: its value, a bar and its working, which wrap on a narrow screen."""

    def part(content: object, width: str, look: str = "", **attributes: object) -> Html:
        style = f"display:inline-block;vertical-align:middle;min-width:{width};margin:0 3px;{look}"
        return tag("div", content, style=style, **attributes)

    lines, large = [], "font-size:1.2em;font-weight:bold"
    for one in averages:
        name = part(tag("b", recipe_name(one.recipe)), "12.5em")
        value = part(decimal(one.value), "4.6em", large, class_=f"ihkam-{one.recipe.average}")
        bar = part(_bar(0 if math.isnan(one.value) else one.value, 90), "95px")
        row = name, value, bar, part(arithmetic(steps(one)), "0")
        lines.append(tag("div", *row, style=f"padding:0.15em 0;border-bottom:{RULE}"))
    classes = listing(short_names(averages[0].classes))
    return html(*lines, note(say("tables.averaged_over", classes=classes)))


@lru_cache(maxsize=1024)  # A click in the explorer changes the counts of two classes at most.
def _class_steps(recipe: Recipe, *counts: float) -> tuple[Html, bool]:
    working = Working(recipe, (0,), (0,), Counts(*np.array(counts)[:, None]))
    return arithmetic(steps(working)), working.has_undefined


def _bar(share: float, width: int) -> Html:
    filled = tag("div", style=f"width:{share:.0%};height:7px;background:rgb(30,136,200)")
    return tag("div", filled, style=f"width:{width}px;background:rgba(128,128,128,0.25)")
