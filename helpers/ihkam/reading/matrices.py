"""The one way from a named table to a square of counts, with its rows matched to its columns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.cells import checked_cells, refuse_shares
from ihkam.labels.names import MOST_CLASSES, Labels, is_missing, plain
from ihkam.reading.cells import clean, is_number, role_of, shared
from ihkam.reading.delimited import FileFacts, FileRow, open_table
from ihkam.reading.grid import ARRAY, NOT_A_MATRIX, holds_counts, printed_rows, take_apart
from ihkam.reading.named_table import Axis, NamedTable, side_in_rows, without_scores, without_totals
from ihkam.reading.options import Answers, column_title, shown, unclear
from ihkam.reading.spelling import Amounts, Matched, match_spellings
from ihkam.wording import InputError, joined, listing, refusal, say

MOST_LINES = MOST_CLASSES + 50  # Room for titles, names and totals beside the classes.


def counts_and_classes(table: Any, labels: Labels, weighted: bool) -> tuple[Numbers, Labels]:
    """For `ConfusionMatrix`, which takes no answers: its questions show the lines that do."""
    answers = Answers(labels, weighted=weighted)
    try:
        cells, matched, _ = matched_counts(named_table(table, answers)[0], answers)
    except InputError as error:
        given = [f"{name}={value!r}" for name, value in error.answers if name != "reader"]
        if lines := [say("grid.line", answer=answer) for answer in given]:
            error.remedy = joined([error.remedy, say("grid.in_read_matrix", lines=listing(lines))])
        raise
    return checked_cells(cells), matched.classes


def named_table(source: Any, answers: Answers) -> tuple[NamedTable, FileFacts]:
    """From a file, pasted cells or a table in memory."""
    source, code = _from_memory(source)
    if code:
        answers = replace(answers, labels=None, skip=answers.skipped, separator=",")
    too_large = refusal("grid.too_large", limit=f"{MOST_CLASSES:,}").offering(NOT_A_MATRIX)
    if isinstance(source, NamedTable):
        if max(source.cells.shape) > MOST_LINES:
            raise too_large
        return source.without([number - 1 for number in answers.skipped], ()), (None,) * 4
    with open_table(source, answers) as file:
        file.require_one_sheet()
        rows = file.top(MOST_LINES + 1)
        _refuse_items(rows, code := code or (repr(file.path) if file.path else "source"))
        if max(len(rows), len(rows[-1].filled)) > MOST_LINES:
            raise too_large
        text = "" if answers.separator else file.text() or ""
        is_cut = str(file.separator) in text and any(map(holds_counts, rows))
        if printed := text and (not is_cut or ARRAY.search(text)):
            rows = [row for row in printed_rows(text) if row.number not in answers.skipped]
            _refuse_items(rows, code)
        # Without ruled lines, or the `sep=;` that some exports write for Excel.
        rows = [row for row in rows if "".join(row.cells).removeprefix("sep=").strip("-=:_+")]
        separator = " " if printed else file.separator
        return take_apart(
            rows, answers.names, Amounts(file, separator), separator == " "
        ), file.facts


def _from_memory(table: Any) -> tuple[Any, str | None]:
    """A DataFrame or an array as a NamedTable, or as text and the code that writes that text."""
    is_nested = isinstance(table, list | tuple) and table and np.ndim(table[0]) > 0
    if not (is_nested or (hasattr(table, "__array__") and len(np.shape(table)) in (1, 2))):
        return table, None
    if hasattr(table, "write_csv"):  # Polars has no index, and calls unnamed columns column_0, …
        has_header = table.columns[:1] != ["column_0"]
        return table.head(MOST_LINES + 1).write_csv(include_header=has_header), "table.write_csv()"
    import pandas as pd

    frame = pd.DataFrame(table).iloc[: MOST_LINES + 1].infer_objects()
    if {frame.index.dtype.kind, frame.columns.dtype.kind} in ({"b", "i"}, {"b", "f"}):
        frame = frame.rename(index={True: 1, False: 0}, columns={True: 1, False: 0})
    rows, columns, cells = _axis("row", frame.index), _axis("column", frame.columns), frame.values
    # The type of an index does not say whether pandas made it up: see `.loc[[1, 0]]`.
    has_index = not (rows.is_an_index and frame.index.dtype.kind == "i")
    has_header = has_index or not (columns.is_an_index and frame.columns.dtype.kind == "i")
    code = f"table.to_csv(index={has_index}, header={has_header})"
    is_flat = frame.size and frame.index.nlevels == frame.columns.nlevels == 1
    may_hold_names = has_header and not has_index and not is_number(columns.name(0))
    if not is_flat or may_hold_names or cells.dtype.kind not in "iuf":
        corner = f"{rows.title} \\ {columns.title}" if rows.title and columns.title else None
        return frame.to_csv(index=has_index, header=has_header, index_label=corner) + "\n", code
    if not has_header:
        rows, columns = rows.unnamed(), columns.unnamed()
    if not columns.title:  # As read from a file, where it may have been the corner.
        return NamedTable(cells, rows._replace(title=""), columns, rows.title), code
    return NamedTable(cells, rows, columns), code


def _axis(kind: str, index: Any) -> Axis:
    labels, title = list(map(plain, index)), "" if index.name is None else str(index.name)
    names = ["" if is_missing(label) else clean(str(label)) for label in labels]
    return Axis(kind, range(1, len(index) + 1), names, title, labels)


def matched_counts(given: NamedTable, answers: Answers) -> tuple[Numbers, Matched, dict[str, Any]]:
    """The counts with the actual classes in rows, the classes, and facts for the `Origin`."""
    table = _with_plain_names(given)
    _require_counts(table, answers.weighted)
    inner = table if answers.totals is False else without_totals(table, answers)
    _require_counts(inner, answers.weighted)
    counts, scores = (inner, []) if answers.scores is False else without_scores(inner, answers)
    _require_counts(counts, answers.weighted)
    # A pivot table leaves its zeros out, and its totals prove that nothing else is missing.
    if answers.blank is None and inner is table and np.isnan(counts.cells).any():
        row, column = np.argwhere(np.isnan(counts.cells))[0]
        places = {"row": counts.rows.place(row), "column": counts.columns.place(column)}
        raise unclear("grid.blank", "blank", [0], **places)
    matched = _classes(counts, answers)
    cells = matched.by_class(counts.filled)
    side = answers.rows or side_in_rows(table)
    left_out = (*map(column_title, table.unread), *scores)
    facts = {"rows": side, "had_totals": inner is not table, "left_out": left_out}
    return cells if side == "actual" else cells.T, matched, facts | {"rows_read": len(counts.cells)}


def _with_plain_names(table: NamedTable) -> NamedTable:
    """Without `Predicted` before each name, or the numbers that pandas gives an unnamed side."""
    if not (table.is_named and table.pairs):
        table = replace(table, rows=table.rows.without_side(), columns=table.columns.without_side())
    if not table.pairs and table.rows.is_an_index and not table.corner:
        return replace(table, rows=table.rows.unnamed())
    if not table.pairs and table.columns.is_an_index:
        return replace(table, columns=table.columns.unnamed())
    return table


def _require_counts(table: NamedTable, weighted: bool) -> None:
    """Some class has a row and a column, and those that do hold no shares."""
    if not table.pairs:
        down, across = (listing([*map(shown, axis.names)]) for axis in (table.rows, table.columns))
        skips = [(table.header_row,)] if table.header_row else []
        raise unclear("grid.no_shared_class", "skip", skips, rows=down, columns=across)
    if table.cells.dtype.kind == "f" and not weighted:
        refuse_shares(table.filled)
        refuse_shares(table.filled[list(table.pairs)][:, list(table.pairs.values())])


def _names(table: NamedTable, labels: list[str]) -> tuple[Sequence[str], ...]:
    """The names down and across. A side without any borrows them, or takes the `labels`."""
    for axis in table.rows, table.columns:
        first: dict[str, int] = {}
        for at, name in enumerate(axis.names):
            if not name or first.setdefault(name, at) < at:
                skips = [(axis.numbers[at],)] if axis.kind == "row" else []
                key = "grid.name_twice" if name else "grid.no_name"
                raise unclear(key, "skip", skips, place=axis.place(at))
    if table.is_named:
        return table.rows.names, table.columns.names
    size, width = table.cells.shape
    if size != width:
        raise refusal("grid.not_square", rows=size, columns=width).offering(NOT_A_MATRIX)
    names = table.rows.names or table.columns.names
    if labels and set(names).isdisjoint(labels):
        if len(labels) != size:
            raise refusal("matrix.label_count", names=len(labels), rows=size)
        names = labels
    return (names or list(map(str, range(size))),) * 2


def _classes(table: NamedTable, answers: Answers) -> Matched:
    rows, columns, (down, across) = table.rows, table.columns, _names(table, list(answers.declared))
    seen = dict(zip(down, rows.numbers, strict=True)), dict.fromkeys(across, table.header_row or 1)
    # In memory, two labels that differ at all are two classes.
    spellings = answers.spellings or ("separate" if rows.labels or columns.labels else None)
    matched = match_spellings(*seen, answers.declared, spellings, in_order=True)
    if answers.declared:
        return matched
    classes = list(matched.classes)
    for axis in (columns, rows):
        for name, label in zip(axis.names, axis.labels, strict=False):
            classes[matched.position[name]] = label
    in_rows, in_columns = ({matched.position[name] for name in side} for side in (down, across))
    lone = in_rows - in_columns, in_columns - in_rows
    if all(lone) and not table.is_crosstab:
        row, column = (shown(str(classes[min(side)])) for side in lone)
        raise unclear("grid.labels", "labels", [tuple(classes)], row=row, column=column)
    return matched._replace(classes=tuple(classes))


def _refuse_items(rows: list[FileRow], source: str) -> None:
    """Two columns that hold the same labels are a list of items, or of pairs with their counts."""
    head, *body = [row for row in rows if row.filled[1:]] or [FileRow(0, [])]
    roles = list(map(role_of, head.cells[:30]))
    columns = [[row.at(at) for row in body] for at in range(len(roles))]
    texts = [at for at, cells in enumerate(columns) if not any(map(is_number, cells))]
    pairs = [pair for pair in combinations(texts, 2) if columns[pair[0]] != columns[pair[1]]]
    # Numbers are taken for labels only on the header's word.
    if "actual" in roles and "predicted" in roles:
        pairs = [(roles.index("actual"), roles.index("predicted"))]
    elif roles[2:] == ["count"]:
        pairs = [(0, 1)]
    for first, second in pairs:
        actual, predicted, last = columns[first], columns[second], len(columns) - 1
        are_alike = all(actual) and len(set(map(is_number, actual + predicted))) == 1
        if are_alike and shared(actual, predicted):
            given, kind = f"actual={first}, predicted={second}", "items"
            is_grouped = len(set(zip(actual, predicted, strict=True))) == len(body)
            if is_grouped and last not in (first, second) and all(map(str.isdigit, columns[last])):
                given, kind = f"{given}, count={last}", "grouped"
            row = {head.at(first), head.at(second)}.isdisjoint(actual + predicted) and head.number
            line = f"ihkam.read_predictions({source}, {given}, header={row})"
            raise refusal(f"grid.{kind}", line=line).offering(NOT_A_MATRIX)
