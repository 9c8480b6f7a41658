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
    if not answers.weighted:
        _refuse_shares(table)
    inner = without_totals(table, answers.totals, declared)
    if not inner.pairs():
        raise _no_shared_class(inner)
    had_totals = inner.cells.size < table.cells.size
    counts, scores = without_scores(inner, answers.scores, declared, answers.weighted)
    if not answers.weighted:
        _refuse_shares(counts)
    # A pivot table leaves its zeros out, and its totals prove that nothing else is missing.
    if answers.blank is None and not had_totals:
        for row, column in np.argwhere(np.isnan(counts.cells)):
            places = {"row": counts.rows.place(row), "column": counts.columns.place(column)}
            raise question("blank", [0], **places)
    down, across = _names(counts, answers.labels)
    matched = _classes(counts, down, across, answers)
    cells = by_class(np.nan_to_num(counts.cells), down, across, matched)
    side = answers.rows or side_in_rows(table)
    facts = {"rows": side, "had_totals": had_totals, "rows_read": len(down), "scores": scores}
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


def _refuse_shares(table: NamedTable) -> None:
    pairs, cells = table.pairs(), np.nan_to_num(table.cells)
    refuse_shares(cells)
    refuse_shares(cells[list(pairs)][:, list(pairs.values())])


def _names(table: NamedTable, labels: Sequence[Label] | None) -> tuple[Sequence[str], ...]:
    """The names down and across. A side without any borrows them, or takes the `labels`."""
    _check_names(table.rows)
    _check_names(table.columns)
    if table.is_named:
        return table.rows.names, table.columns.names
    size, width = table.cells.shape
    if size != width:
        raise refusal("grid.not_square", rows=size, columns=width).offering(NOT_A_MATRIX)
    names = table.rows.names or table.columns.names
    if labels is not None and set(names).isdisjoint(map(str, labels)):
        if len(labels) != size:
            raise refusal("matrix.label_count", names=len(labels), rows=size)
        names = [clean(str(label)) for label in labels]
    return (names or list(map(str, range(size))),) * 2


def _classes(
    table: NamedTable, down: Sequence[str], across: Sequence[str], answers: Answers
) -> Matched:
    rows, columns = table.rows, table.columns
    seen = dict(zip(down, rows.numbers, strict=True)), dict.fromkeys(across, table.header_row or 1)
    # In memory, two labels that differ at all are two classes.
    spellings = answers.spellings or ("separate" if rows.labels or columns.labels else None)
    matched = match_spellings(*seen, answers.labels, spellings, keep_order=True)
    if answers.labels is not None:
        return matched
    classes = list(matched.classes)
    for axis in (columns, rows):
        for name, label in zip(axis.names, axis.labels, strict=False):
            classes[matched.position[name]] = label
    in_rows, in_columns = ({matched.position[name] for name in side} for side in (down, across))
    lone = in_rows - in_columns, in_columns - in_rows
    if all(lone) and not table.is_crosstab:
        row, column = (shown(str(classes[min(side)])) for side in lone)
        raise question("labels", [tuple(classes)], row=row, column=column)
    return matched._replace(classes=tuple(classes))


def _check_names(axis: Axis) -> None:
    met = set()
    for at, name in enumerate(axis.names):
        if not name or name in met:
            error = refusal("grid.name_twice" if name else "grid.no_name", place=axis.place(at))
            raise _or_skip(error, axis.numbers[at] if axis.kind == "row" else None)
        met.add(name)


def _or_skip(error: InputError, row: int | None) -> InputError:
    return error.offering(("skip", (row,)), rows=[row]) if row else error
