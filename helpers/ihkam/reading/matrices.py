"""Read a ready-made matrix from a file or from pasted cells."""

from collections.abc import Iterable
from typing import Any

from ihkam.labels.names import MOST_CLASSES, Labels
from ihkam.reading.amounts import MARKS, Amounts
from ihkam.reading.file_matrix import FileMatrix
from ihkam.reading.grid import filled_rows, take_apart
from ihkam.reading.header import SIDES
from ihkam.reading.orientation import side_in_rows
from ihkam.reading.origin import Origin
from ihkam.reading.pairs import by_class
from ihkam.reading.progress import reporting
from ihkam.reading.spelling import match_spellings
from ihkam.reading.spelling_axes import check_pairing, named_axes
from ihkam.reading.table import Format, Progress, Table, check_choice, open_table, row_numbers
from ihkam.reading.written import check_shares, written_counts


def read_matrix(
    source: Any,
    rows: str | None = None,
    *,
    labels: Labels = None,
    names: bool | None = None,
    totals: bool | None = None,
    weighted: bool = False,
    spellings: str | None = None,
    blank: int | None = None,
    skip: Iterable[int] | int = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    quotes: bool | None = None,
    progress: Progress | bool | None = None,
) -> FileMatrix:
    """Read a confusion matrix from a CSV, TSV or xlsx file, with class names or without.

    `rows` says which side the file has in its rows: "actual", unless the file says otherwise, or
    "predicted". `labels` declares the classes, or names those of a matrix without names.
    The other arguments settle what a file leaves unclear: an error names the one it needs.
    """
    skipped = _checked_options(spellings, decimal, skip)
    check_choice("rows", rows, *SIDES)
    check_choice("blank", blank, 0)
    form = Format(sheet, encoding, separator, quotes, default_separator=" ")
    with reporting(progress) as report, open_table(source, form, report) as table:
        table.require_one_sheet()
        grid = take_apart(filled_rows(table.blocks, skipped, MOST_CLASSES), names)
        written = written_counts(grid, Amounts(decimal, table.file.separator), totals, blank)
        if not weighted:
            check_shares(written.cells)
        declared = None if labels is None else list(labels)
        down, across = named_axes(written.rows, written.columns, grid.header_row, declared)
        matched = match_spellings(down, across, declared, spellings, keep_order=True)
        if declared is None:
            check_pairing(down, across, matched)
        cells = by_class(written.cells, down, across, matched)
        rows = rows or side_in_rows(grid.clues)
        origin = Origin(
            *_file_facts(table),
            columns={},
            header_row=grid.header_row,
            skipped=tuple(sorted({*grid.titles, *skipped})),
            merged=matched.merged,
            rows_read=len(written.cells),
            rows=rows,
            had_totals=written.had_totals,
            unread=tuple(grid.unread),
        )
        return FileMatrix(cells if rows == "actual" else cells.T, matched.classes, origin, weighted)


def _checked_options(spellings: object, decimal: object, skip: Any) -> frozenset[int]:
    check_choice("spellings", spellings, "merge", "separate")
    check_choice("decimal", decimal, *MARKS)
    return row_numbers(skip)


def _file_facts(table: Table) -> tuple[str | None, str | None, str | None, str | None]:
    return table.file.name, table.file.sheet, table.file.encoding, table.file.separator
