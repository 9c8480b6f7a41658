"""Tables: the confusion matrix, and a learner's own values."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from ihkam.counts.class_counts import Numbers
from ihkam.labels.encoding import Label
from ihkam.views import markup
from ihkam.views.markup import Html, View, cell, html, note, page, row_header, tag
from ihkam.views.numbers import decimal, equals, is_short
from ihkam.wording import InputError, listing, say

MOST_COLUMNS = 15
MOST_ROWS = 60
LONGEST_NAME = 40
# Names longer than this, taken together, do not fit across a page.
WIDEST_HEADER = 90
# Stands for the row of column sums, or the column of row sums, in a cell's position.
SUM = -1


def shortened(label: Label, longest: int = LONGEST_NAME) -> str:
    """A long name loses its middle, since names often differ only at one end."""
    name = str(label)
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[1 - half :]}"


def name_html(label: Label) -> Html:
    short = shortened(label)
    return html(short) if short == str(label) else tag("span", short, title=label)


def largest(sizes: Numbers, most: int) -> list[int]:
    """The positions of the `most` largest classes, in their own order."""
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def matrix_html(
    cells: Numbers, classes: Sequence[Label], marked: Collection[tuple[int, int]] = ()
) -> Html:
    """The matrix with its row and column sums. `marked` cells get a frame."""
    row_sums, column_sums = cells.sum(axis=1), cells.sum(axis=0)
    shown = largest(row_sums + column_sums, MOST_COLUMNS)
    names = {position: name_html(classes[position]) for position in shown}
    titles = list(names.values())
    if sum(len(shortened(classes[position])) for position in shown) > WIDEST_HEADER:
        titles = [tag("span", f"({n})", title=classes[at]) for n, at in enumerate(shown, start=1)]
        names = {
            at: tag("span", title, " ", names[at], style="white-space:nowrap")
            for at, title in zip(shown, titles, strict=True)
        }

    def count(row: int, column: int) -> Html:
        if SUM in (row, column):
            sums = row_sums if column == SUM else column_sums
            value = sums.sum() if row == column else sums[max(row, column)]
            style = f"background:{markup.GREY};"
        else:
            value = cells[row, column]
            style = f"font-weight:bold;background:{markup.BLUE};" if row == column else ""
        if (row, column) in marked:
            style += f"border:3px solid rgb(213,94,0);background:{markup.ORANGE}"
        return cell(decimal(value), style=style)

    over_columns = cell(say("tables.predicted_class"), header=True, colspan=len(shown))
    head = [
        [cell(style="border:none"), over_columns, cell(style="border:none")],
        [
            row_header(say("tables.actual_class")),
            *(cell(title, header=True, scope="col") for title in titles),
            cell(say("tables.row_sum"), header=True, scope="col"),
        ],
    ]
    names[SUM] = html(say("tables.column_sum"))
    body = [[row_header(names[row]), *(count(row, column) for column in names)] for row in names]
    return html(markup.grid(head, body), abridged_note(len(shown), len(classes)))


def matrix_text(cells: Numbers, classes: Sequence[Label]) -> str:
    shown = largest(cells.sum(axis=0) + cells.sum(axis=1), MOST_COLUMNS)
    header = [say("tables.corner"), *(shortened(classes[column]) for column in shown)]
    rows = [[shortened(classes[row]), *map(decimal, cells[row, shown])] for row in shown]
    return aligned([header, *rows]) + abridged_text(len(shown), len(classes))


def abridged_text(shown: int, total: int) -> str:
    return "\n" + say("tables.abridged", shown=shown, total=f"{total:,}") if shown < total else ""


def abridged_note(shown: int, total: int) -> Html:
    if shown == total:
        return Html()
    return note(say("tables.abridged", shown=shown, total=f"{total:,}"))


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows of text in columns of even width."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
        for name, *values in rows
    )


def value_text(value: object) -> str:
    """A number as the course writes it; anything else as its own text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return say("tables.yes" if value else "tables.no")
    if isinstance(value, Fraction) and not is_short(value) and value.denominator < 10_000:
        return f"{value} {equals(value)}"
    if isinstance(value, Real):
        return decimal(value if isinstance(value, int | Fraction) else float(value))
    if isinstance(value, set | frozenset):
        return listing(sorted(value, key=str)) or "∅"
    return listing(list(map(value_text, value))) if isinstance(value, list | tuple) else str(value)


def table(values: Mapping[Any, Any], *, corner: str = "") -> View:
    """Show your own values in a table that reads in the direction of the current language.

    Pass `{name: value}` for a list of values, or `{title: column}` for several columns, where
    each column is a dict keyed by row name, or a list.
    """
    if not isinstance(values, Mapping) or not values:
        raise InputError(say("tables.not_a_mapping"))
    if all(isinstance(column, Mapping | list | np.ndarray) for column in values.values()):
        columns = [
            column if isinstance(column, Mapping) else dict(enumerate(column, start=1))
            for column in values.values()
        ]
        header = [corner, *map(value_text, values)]
    else:
        columns, header = [values], []
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [
        [
            value_text(name),
            *(value_text(column[name]) if name in column else "" for column in columns),
        ]
        for name in names
    ]
    return View(page(markup.table(header, rows)), aligned([header, *rows] if header else rows))
