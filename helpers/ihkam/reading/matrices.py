"""Read a ready-made matrix."""

from collections.abc import Iterable
from typing import Any

from ihkam.labels.names import Labels, distinct_classes
from ihkam.reading.amounts import MARKS
from ihkam.reading.file_matrix import FileMatrix
from ihkam.reading.matching import Answers, matched_counts
from ihkam.reading.matrix_sources import named_table
from ihkam.reading.orientation import OTHER
from ihkam.reading.origin import Origin
from ihkam.reading.table import Format, OnProgress, check_choice, row_numbers


def read_matrix(
    source: Any,
    rows: str | None = None,
    *,
    labels: Labels = None,
    names: bool | None = None,
    totals: bool | None = None,
    scores: bool | None = None,
    weighted: bool = False,
    spellings: str | None = None,
    blank: int | None = None,
    skip: Iterable[int] | int = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    quotes: bool | None = None,
    progress: OnProgress | bool | None = None,
) -> FileMatrix:
    """Read a confusion matrix from a file, pasted cells, a DataFrame or an array.

    `rows` says which side the table has in its rows: "actual", unless the table says otherwise,
    or "predicted". `labels` declares the classes, or names those of a matrix without names.
    The other arguments settle what a table leaves unclear: an error names the one it needs.
    """
    check_choice("rows", rows, *OTHER)
    check_choice("blank", blank, 0)
    check_choice("spellings", spellings, "merge", "separate")
    check_choice("decimal", decimal, *MARKS)
    form, skipped = Format(sheet, encoding, separator, quotes), row_numbers(skip)
    table, file_facts = named_table(source, form, skipped, names, decimal, progress)
    declared = None if labels is None else distinct_classes(labels)
    answers = Answers(declared, weighted, rows, totals, scores, blank, spellings)
    cells, matched, facts = matched_counts(table, answers)
    origin = Origin(
        columns={},
        header_row=table.header_row,
        skipped=tuple(sorted({*(row.number for row in table.notes), *skipped})),
        merged=matched.merged,
        unread=tuple(table.unread),
        **file_facts | facts,
    )
    return FileMatrix(cells, matched.classes, origin, weighted)
