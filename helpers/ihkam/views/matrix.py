"""The confusion matrix as a table, with its sums."""

from collections.abc import Collection, Sequence

from ihkam.arithmetic import Numbers
from ihkam.labels.names import Label
from ihkam.views import markup
from ihkam.views.markup import Html, cell, html, note, row_header, tag
from ihkam.views.names import short_names
from ihkam.views.numbers import decimal
from ihkam.views.tables import Table, abridged, largest, name_html
from ihkam.wording import say

MOST_COLUMNS = 15
# Names longer than this, taken together, do not fit across a page.
WIDEST_HEADER = 90
# Stands for the row of column sums, or the column of row sums, in a cell's position.
SUM = -1


def matrix_html(
    cells: Numbers, classes: Sequence[Label], marked: Collection[tuple[int, int]] = ()
) -> Html:
    """The matrix with its row and column sums. `marked` cells get a frame."""
    row_sums, column_sums = cells.sum(axis=1), cells.sum(axis=0)
    shown = largest(row_sums + column_sums, MOST_COLUMNS)
    short = short_names(classes)
    names = {position: name_html(short[position]) for position in shown}
    titles = list(names.values())
    if sum(len(short[position]) for position in shown) > WIDEST_HEADER:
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
    return html(markup.grid(head, body), *map(note, abridged(len(shown), len(classes))))


def matrix_table(cells: Numbers, classes: Sequence[Label]) -> Table:
    """The counts alone, for plain text."""
    shown, names = (
        largest(cells.sum(axis=0) + cells.sum(axis=1), MOST_COLUMNS),
        short_names(classes),
    )
    return Table(
        [say("tables.corner"), *(names[column] for column in shown)],
        [[names[row], *map(decimal, cells[row, shown])] for row in shown],
        notes=abridged(len(shown), len(classes)),
    )
