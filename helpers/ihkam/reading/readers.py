"""Read a learner's own file of predictions: one row for each item, or for each pair of classes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import Labels, distinct_classes
from ihkam.reading import other_kinds
from ihkam.reading.amounts import MARKS, Amounts
from ihkam.reading.cells import FileRow, clean
from ihkam.reading.doubts import Doubts
from ihkam.reading.file_matrix import FileMatrix
from ihkam.reading.header import SIDES, choose_columns, find_layout
from ihkam.reading.origin import Origin
from ihkam.reading.predictions import Predictions, peek
from ihkam.reading.progress import OnProgress
from ihkam.reading.spelling import Matched, by_class, match_spellings
from ihkam.reading.table import Format, check_choice, open_table, row_numbers
from ihkam.wording import InputError, refusal

ColumnName = str | int | None


def read_predictions(
    source: Any,
    actual: ColumnName = None,
    predicted: ColumnName = None,
    weight: ColumnName = None,
    count: ColumnName = None,
    *,
    labels: Labels = None,
    header: bool | int | None = None,
    spellings: str | None = None,
    blank: str | bool | None = None,
    skip: Iterable[int] | int = (),
    keep: Iterable[int] | int = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    quotes: bool | None = None,
    progress: OnProgress | bool | None = None,
) -> FileMatrix:
    """Count the actual and predicted labels in a CSV, TSV or xlsx file.

    `source` is a path, an upload, bytes, an open file or pasted cells. Give a column by its name
    or its position from 0; usual names are found unaided. `weight` is a column of item weights,
    and `count` a column of how many items each row stands for. `labels` declares the classes.
    The other arguments settle what a file leaves unclear: an error names the one it needs.
    """
    check_choice("spellings", spellings, "merge", "separate")
    check_choice("decimal", decimal, *MARKS)
    skipped, kept = row_numbers(skip), row_numbers(keep, "keep")
    wanted = {"actual": actual, "predicted": predicted, "weight": weight, "count": count}
    with open_table(source, Format(sheet, encoding, separator, quotes), progress) as file:
        file.require_one_sheet()
        top, start = peek(file, skipped)
        layout = find_layout(top, wanted, header)
        other_kinds.refuse_one_column(file, layout, actual)
        if labels is None and header is None and not all(map(layout.guesses.get, SIDES)):
            other_kinds.refuse_matrix(file, top)
        layout, chosen = choose_columns(layout, wanted, header)
        items = Predictions(file, layout, chosen, Amounts(decimal, file.separator), skipped)
        items.count(start)
        rows, cells, matched, unlabelled = _by_class(items, labels, spellings, blank, kept)
    titles = (row.number for row in layout.titles)
    origin = Origin(
        file.name,
        file.sheet,
        file.encoding,
        file.separator,
        columns={role: layout.name(chosen[role]) for role in wanted if role in chosen},
        header_row=layout.header.number if layout.header else None,
        skipped=tuple(sorted({*titles, *items.repeated_headers, *skipped, *unlabelled})),
        merged=matched.merged,
        rows_read=rows,
    )
    return FileMatrix(cells, matched.classes, origin, has_item_weights="weight" in chosen)


def _by_class(
    items: Predictions,
    labels: Labels,
    spellings: str | None,
    blank: str | bool | None,
    keep: frozenset[int],
) -> tuple[int, Numbers, Matched, list[int]]:
    """The number of rows counted, the matrix, its classes, and the rows left out as unlabelled."""
    doubts = Doubts(items, keep)
    doubts.check_size()
    declared = None if labels is None else distinct_classes(labels)
    tables = (
        items.tables[[0, 1 + items.amounts.settled()]] if len(items.tables) > 1 else items.tables
    )
    if declared is None:  # Otherwise, whatever is not a declared class is refused anyway.
        doubts.check_formulas()
        doubts.check_probabilities()
        other_kinds.refuse_lists(doubts)
        if len(tables) > 1:
            doubts.check_totals(tables[1])
    sides, unlabelled = [doubts.actual, doubts.predicted], []
    names = [list(side) for side in sides]
    if missing := doubts.missing_labels([str(label) for label in declared or ()]):
        if blank is False:
            unlabelled = items.rows_holding(missing)
            tables, names = _without(missing, tables, names)
        elif blank is not None and (filler := clean(str(blank))):
            names = [[filler if name in missing else name for name in side] for side in names]
        else:
            doubts.refuse_missing(missing)
        first_gap = min(map(doubts.first_row.__getitem__, missing))
        sides = [
            {name: seen.get(name, first_gap) for name in side}
            for side, seen in zip(names, sides, strict=True)
        ]
    matched = match_spellings(sides[0], sides[1], declared, spellings)
    squares = [by_class(table, names[0], names[1], matched) for table in tables]
    doubts.check_titles()
    if declared is None:
        doubts.check_sides(squares[0], matched)
        doubts.check_odd_rows(squares[0], matched)
    return int(squares[0].sum()), squares[-1], matched, unlabelled


def _without(
    missing: set[str], tables: Numbers, names: list[list[str]]
) -> tuple[Numbers, list[list[str]]]:
    """The counts without the rows that lack a label, and without labels that only they held."""
    actual, predicted = ([name not in missing for name in side] for side in names)
    tables = tables * np.outer(actual, predicted)
    used = np.flatnonzero(tables[0].any(axis=1)), np.flatnonzero(tables[0].any(axis=0))
    if not len(used[0]):
        raise refusal("files.row.none")
    kept = [[side[at] for at in places] for side, places in zip(names, used, strict=True)]
    return tables[:, used[0]][:, :, used[1]], kept


class Preview(NamedTuple):
    """What a picker needs. Every column here can be passed to `read_predictions` as it is."""

    columns: tuple[str | int, ...]  # A name, or a position where the name is missing or repeated.
    actual: ColumnName
    predicted: ColumnName
    weight: ColumnName
    count: ColumnName  # type: ignore[assignment]
    sheets: tuple[str, ...]  # Those that hold a table; empty for a text file.
    sheet: str | None  # The one described here.
    header: int | None  # The row that gave the columns their names.
    top: tuple[FileRow, ...]  # The first rows that hold anything. Any of them can be the header.


def preview(
    source: Any,
    *,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
) -> Preview:
    """The columns and sheets of a file, and the column guessed for each role or None."""
    with open_table(source, Format(sheet, encoding, separator, quotes)) as file:
        top, _ = peek(file, frozenset())
    layout = find_layout(top, dict.fromkeys(SIDES), header)
    sides = layout.guesses["actual"] + layout.guesses["predicted"]
    found = layout.guesses | layout.amounts(sides or [0, 1])
    return Preview(
        tuple(map(layout.name, range(len(layout.names)))),
        **{role: layout.name(at[0]) if len(at) == 1 else None for role, at in found.items()},
        sheets=file.sheets,
        sheet=file.sheet,
        header=layout.header.number if layout.header else None,
        top=tuple(top),
    )


def settled_by(error: InputError) -> str | None:
    """The argument of a reader that settles this error, or None if the file must be changed."""
    return error.argument
