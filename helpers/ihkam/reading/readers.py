"""Read a learner's own file: one row for each item."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ihkam.labels.names import Labels
from ihkam.reading import spelling_checks as checks
from ihkam.reading.amounts import MARKS, Amounts
from ihkam.reading.cells import clean
from ihkam.reading.file_matrix import FileMatrix
from ihkam.reading.header import SIDES, Layout, choose_columns, find_layout
from ihkam.reading.origin import Origin
from ihkam.reading.pairs import PairCounts, Side, by_class
from ihkam.reading.predictions import Predictions, peek
from ihkam.reading.progress import reporting
from ihkam.reading.spelling import match_spellings
from ihkam.reading.table import Format, Progress, Table, check_choice, open_table, row_numbers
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
    blank: str | None = None,
    skip: Iterable[int] | int = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    quotes: bool | None = None,
    progress: Progress | bool | None = None,
) -> FileMatrix:
    """Count the actual and predicted labels in a CSV, TSV or xlsx file.

    `source` is a path, an upload, bytes, an open file or pasted cells. Give a column by its name
    or its position from 0; usual names are found unaided. `weight` is a column of item weights,
    and `count` a column of how many items each row stands for. `labels` declares the classes.
    The other arguments settle what a file leaves unclear: an error names the one it needs.
    """
    skipped = _checked_options(spellings, decimal, skip)
    wanted = {"actual": actual, "predicted": predicted, "weight": weight, "count": count}
    form = Format(sheet, encoding, separator, quotes)
    with reporting(progress) as report, open_table(source, form, report) as table:
        table.require_one_sheet()
        head, blocks = peek(table, skipped)
        layout, chosen = choose_columns(find_layout(head, wanted, header), wanted, header)
        amounts = Amounts(decimal, table.file.separator)
        reader = Predictions(layout, chosen, amounts, skipped)
        filler = None if blank is None else clean(str(blank))
        pairs = PairCounts(*(Side(layout.name(chosen[side]), filler) for side in SIDES))
        for batch in reader.batches(blocks):
            pairs.add(batch)
        _check_labels(pairs, layout, chosen, declared=labels is not None)
        sides = pairs.actual.seen, pairs.predicted.seen
        matched = match_spellings(*sides, labels, spellings)
        cells = by_class(pairs.cells[amounts.settled()], *sides, matched)
        titles = (row.number for row in layout.titles)
        origin = Origin(
            *_file_facts(table),
            columns={role: layout.name(chosen[role]) for role in wanted if role in chosen},
            header_row=layout.header.number if layout.header else None,
            skipped=tuple(sorted({*titles, *reader.repeated_headers, *skipped})),
            merged=matched.merged,
            rows_read=pairs.rows_read,
        )
        return FileMatrix(cells, matched.classes, origin, has_item_weights="weight" in chosen)


class Preview(NamedTuple):
    """What a picker needs. Every column here can be passed to `read_predictions` as it is."""

    columns: tuple[str | int, ...]  # A name, or a position where the name is missing or repeated.
    actual: ColumnName
    predicted: ColumnName
    weight: ColumnName
    count: ColumnName  # type: ignore[assignment]
    sheets: tuple[str, ...]  # Those that hold a table; empty for a text file.
    sheet: str | None  # The one described here.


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
    with open_table(source, Format(sheet, encoding, separator, quotes), lambda _: None) as table:
        layout = find_layout(peek(table, frozenset())[0], dict.fromkeys(SIDES), header)
    guesses = {
        role: layout.name(found[0]) if len(found) == 1 else None
        for role, found in layout.guesses().items()
    }
    columns = tuple(map(layout.name, range(len(layout.names))))
    return Preview(columns, **guesses, sheets=table.file.sheets, sheet=table.file.sheet)


def settled_by(error: InputError) -> str | None:
    """The argument of a reader that settles this error, or None if the file must be changed."""
    return error.argument


def _checked_options(spellings: object, decimal: object, skip: Any) -> frozenset[int]:
    check_choice("spellings", spellings, "merge", "separate")
    check_choice("decimal", decimal, *MARKS)
    return row_numbers(skip)


def _file_facts(table: Table) -> tuple[str | None, str | None, str | None, str | None]:
    return table.file.name, table.file.sheet, table.file.encoding, table.file.separator


def _check_labels(
    pairs: PairCounts, layout: Layout, chosen: dict[str, int], declared: bool
) -> None:
    if not pairs.rows_read:
        raise refusal("files.fault.no_items")
    sides = pairs.actual.seen, pairs.predicted.seen
    columns = [chosen[side] for side in SIDES]
    checks.check_titles(layout.titles, columns, {*sides[0], *sides[1]})
    if declared:
        return  # Whatever is not a declared class is refused anyway.
    if "count" in chosen or "weight" in chosen:
        checks.check_totals(sides)
    checks.check_second_header([layout.names[at] for at in columns], sides)
    checks.check_first_row(layout.body or [pairs.last], columns)
    checks.check_last_row(pairs.last, pairs.after_gap, sides)
    checks.check_sides(*sides)
