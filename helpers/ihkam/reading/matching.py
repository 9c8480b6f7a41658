"""The one way from a named table to a square of counts, with its rows matched to its columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.cells import refuse_shares
from ihkam.labels.names import Label
from ihkam.reading.cells import clean, shown
from ihkam.reading.margins import without_scores, without_totals
from ihkam.reading.named_table import Axis, NamedTable, question
from ihkam.reading.orientation import side_in_rows, without_side
from ihkam.reading.shapes import NOT_A_MATRIX
from ihkam.reading.spelling import Matched, by_class, match_spellings
from ihkam.wording import InputError, listing, refusal


class Answers(NamedTuple):
    """What the caller says about a table: the arguments of `read_matrix`."""

    labels: Sequence[Label] | None = None
    weighted: bool = False
    rows: str | None = None
    totals: bool | None = None
    scores: bool | None = None
    blank: int | None = None
    spellings: str | None = None


def matched_counts(given: NamedTable, answers: Answers) -> tuple[Numbers, Matched, dict[str, Any]]:
    """The counts with the actual classes in rows, the classes, and facts for the `Origin`."""
    table = _with_plain_names(given)
    declared = {clean(str(label)) for label in answers.labels or ()}
    _refuse_shares(table, answers)
    classes = without_totals(table, answers.totals, declared)
    if not classes.pairs():
        raise _no_shared_class(classes)
    had_totals = classes.cells.size < table.cells.size
    counts = without_scores(classes, answers.scores, declared, answers.weighted)
    _refuse_shares(counts, answers)
    # A pivot table leaves its zeros out, and its totals prove that nothing else is missing.
    if answers.blank is None and not had_totals:
        for row, column in np.argwhere(np.isnan(counts.cells)):
            places = {"row": counts.rows.place(row), "column": counts.columns.place(column)}
            raise question("blank", [0], **places)
    down, across, matched = _classes(counts, answers)
    cells = by_class(np.nan_to_num(counts.cells), down, across, matched)
    side = answers.rows or side_in_rows(table)
    facts = {"rows": side, "had_totals": had_totals, "rows_read": len(down)}
    facts["scores"] = tuple(
        before.place(int(at))
        for before, after in ((classes.rows, counts.rows), (classes.columns, counts.columns))
        for at in np.flatnonzero(~np.isin(before.numbers, after.numbers))
    )
    return cells if side == "actual" else cells.T, matched, facts


def _with_plain_names(table: NamedTable) -> NamedTable:
    """Without `Predicted` before each name, or the numbers that pandas gives an unnamed side."""
    if not (table.is_named and table.pairs()):
        table = table._replace(rows=without_side(table.rows), columns=without_side(table.columns))
    if table.pairs():
        return table
    for side in ("rows", "columns"):
        axis = getattr(table, side)
        is_titled = axis.title or (side == "rows" and table.corner)
        if list(axis.names) == list(map(str, range(len(axis.names)))) and not is_titled:
            return table._replace(**{side: axis._replace(names=(), labels=())})
    raise _no_shared_class(table)


def _no_shared_class(table: NamedTable) -> InputError:
    down, across = (listing(list(map(shown, axis.names))) for axis in (table.rows, table.columns))
    error = refusal("grid.no_shared_class", rows=down, columns=across)
    return _or_skip(error, table.header_row)


def _refuse_shares(table: NamedTable, answers: Answers) -> None:
    if not answers.weighted:
        pairs = table.pairs()
        for cells in (table.cells, table.cells[np.ix_(list(pairs), list(pairs.values()))]):
            refuse_shares(np.nan_to_num(cells), "weighted")


def _classes(table: NamedTable, answers: Answers) -> tuple[Sequence[str], Sequence[str], Matched]:
    rows, columns, labels = table.rows, table.columns, answers.labels
    for axis in (rows, columns):
        _check_names(axis)
    down, across = rows.names, columns.names
    if not table.is_named:
        if (size := len(rows.numbers)) != len(columns.numbers):
            raise refusal("grid.not_square", rows=size, columns=len(columns.numbers)).offering(
                NOT_A_MATRIX
            )
        down = across = down or across or list(map(str, range(size)))
        if labels is not None and (
            not (rows.names or columns.names) or set(down).isdisjoint(map(str, labels))
        ):
            if len(labels) != size:
                raise refusal("matrix.label_count", names=len(labels), rows=size)
            down = across = [clean(str(label)) for label in labels]
    seen = dict(zip(down, rows.numbers, strict=True)), dict.fromkeys(across, table.header_row or 1)
    # In memory, two labels that differ at all are two classes.
    spellings = answers.spellings or ("separate" if rows.labels or columns.labels else None)
    matched = match_spellings(*seen, labels, spellings, keep_order=True)
    if labels is not None:
        return down, across, matched
    own = {
        matched.position[name]: label
        for axis in (columns, rows)
        for name, label in zip(axis.names, axis.labels, strict=False)
    }
    matched = matched._replace(
        classes=tuple(own.get(at, label) for at, label in enumerate(matched.classes))
    )
    in_rows, in_columns = ({matched.position[name] for name in side} for side in (down, across))
    if in_rows - in_columns and in_columns - in_rows and not table.is_crosstab:
        row, column = (
            shown(str(matched.classes[min(lone)]))
            for lone in (in_rows - in_columns, in_columns - in_rows)
        )
        raise question("labels", [matched.classes], row=row, column=column)
    return down, across, matched


def _check_names(axis: Axis) -> None:
    met = set()
    for at, name in enumerate(axis.names):
        if not name or name in met:
            error = refusal("grid.name_twice" if name else "grid.no_name", place=axis.place(at))
            raise _or_skip(error, axis.numbers[at] if axis.kind == "row" else None)
        met.add(name)


def _or_skip(error: InputError, row: int | None) -> InputError:
    return error.offering(("skip", (row,)), rows=[row]) if row else error
