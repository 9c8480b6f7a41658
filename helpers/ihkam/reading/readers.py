"""Read a learner's own file: a row for each item or pair of classes, or a ready-made matrix."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ihkam.arithmetic import Numbers
from ihkam.cells import checked_cells
from ihkam.labels.names import Label
from ihkam.matrix import ConfusionMatrix
from ihkam.reading.cells import SIDES
from ihkam.reading.delimited import FileRow, open_table
from ihkam.reading.doubts import settled_classes
from ihkam.reading.header import TOP_ROWS, Layout
from ihkam.reading.matrices import matched_counts, named_table
from ihkam.reading.options import Answers, Options, check_choice, column_title, row_numbers
from ihkam.reading.predictions import Predictions
from ihkam.views.markup import note, page
from ihkam.views.values import shortened
from ihkam.wording import InputError, Phrase, joined, listing, say

ColumnName = str | int | None


class Origin(NamedTuple):
    """The choices made in reading one file."""

    name: str | None
    sheet: str | None
    encoding: str | None  # None for a workbook or pasted text.
    separator: str | None
    columns: dict[str, str | int]  # For each role in use, its column's name or position.
    header_row: int | None
    skipped: tuple[int, ...]  # Titles, repeated headers, and what `skip` or `blank` left out.
    merged: dict[Label, tuple[str, ...]]
    rows_read: int
    rows: str | None = None  # The side that a written matrix had in its rows.
    had_totals: bool = False
    left_out: tuple[str, ...] = ()  # Its rows and columns of scores, remarks or an index.

    def notes(self) -> list[Phrase]:
        known = {"name": self.name, "sheet": self.sheet, "encoding": self.encoding}
        known[f"{self.rows}_in_rows" if self.rows else "rows_read"] = f"{self.rows_read:,}"
        facts = [say(f"files.origin.{fact}", value=value) for fact, value in known.items() if value]
        notes = [joined([*facts, say("files.origin.totals")] if self.had_totals else facts)]
        columns = {role: column_title(name) for role, name in self.columns.items()}
        used = [say(f"files.origin.{role}", value=column) for role, column in columns.items()]
        if used:
            notes.append(joined(used + [say("files.origin.no_header")] * (not self.header_row)))
        lists: dict[str, Sequence[str]] = {
            "skipped": [say("grid.place.row", number=number) for number in self.skipped],
            "left_out": self.left_out,
            "merged": [joined(map(shortened, group), " = ") for group in self.merged.values()],
        }
        listed = {fact: listing(items) for fact, items in lists.items() if items}
        return notes + [say(f"files.origin.{fact}", value=value) for fact, value in listed.items()]


class FileMatrix(ConfusionMatrix):
    """`origin` holds every choice made in reading; the main three are attributes too."""

    def __init__(self, counts: Numbers, labels: Sequence[Label], origin: Origin, weighted: bool):
        super().__init__(checked_cells(counts), labels, has_item_weights=weighted)
        self.origin = origin
        self.columns, self.encoding, self.merged = origin.columns, origin.encoding, origin.merged

    def __repr__(self) -> str:
        return "\n".join([self.view().text, *self.origin.notes()])

    def _repr_html_(self) -> str:
        return page(self.view().markup, *map(note, self.origin.notes()))


def read_predictions(
    source: Any,
    actual: ColumnName = None,
    predicted: ColumnName = None,
    weight: ColumnName = None,
    count: ColumnName = None,
    *,
    header: bool | int | None = None,
    blank: str | bool | None = None,
    keep: Iterable[int] | int = (),
    **options: Any,
) -> FileMatrix:
    """Count the actual and predicted labels in a CSV, TSV or xlsx file.

    `source` is a path, an upload, bytes, an open file or pasted cells. Give a column by its name
    or its position from 0; usual names are found unaided. `weight` is a column of item weights,
    and `count` a column of how many items each row stands for. The `options` are `labels`, which
    declares the classes, `progress`, `sheet`, `encoding`, `separator`, `decimal`, `quotes`, `skip`
    and `spellings`. Where a file leaves something unclear, an error names the argument it needs.
    """
    wanted = {"actual": actual, "predicted": predicted, "weight": weight, "count": count}
    with open_table(source, Options(**options)) as file:
        file.require_one_sheet()
        items = Predictions(file, wanted, header)
        matched = settled_classes(items, blank, row_numbers("keep", keep))
    layout, chosen = items.layout, items.chosen
    columns = {role: layout.columns[chosen[role]] for role in wanted if role in chosen}
    skipped, rows = tuple(sorted(items.skipped)), int(items.rows.sum())
    origin = Origin(*file.facts, columns, layout.row, skipped, matched.merged, rows)
    return FileMatrix(matched.by_class(items.cells), matched.classes, origin, "weight" in chosen)


def read_matrix(source: Any, rows: str | None = None, **options: Any) -> FileMatrix:
    """Read a confusion matrix from a file, pasted cells, a DataFrame or an array.

    `rows` says which side the table has in its rows: "actual", unless the table says otherwise,
    or "predicted". `labels` declares the classes, or names those of a matrix without names. The
    `options` are those of `read_predictions`, and `names`, `totals`, `scores`, `blank` and
    `weighted`. Where a table leaves something unclear, an error names the argument it needs.
    """
    answers = Answers(rows=rows, **options)
    check_choice("rows", rows, *SIDES)
    check_choice("blank", answers.blank, 0)
    table, file_facts = named_table(source, answers)
    cells, matched, facts = matched_counts(table, answers)
    skipped = tuple(sorted(answers.skipped | {row.number for row in table.notes}))
    origin = Origin(*file_facts, {}, table.header_row, skipped, matched.merged, **facts)
    return FileMatrix(cells, matched.classes, origin, answers.weighted)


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
    top: list[FileRow]  # The first rows that hold anything. Any of them can be the header.


def preview(source: Any, *, header: bool | int | None = None, **options: Any) -> Preview:
    """The columns and sheets of a file, and the column guessed for each role or None."""
    with open_table(source, Options(progress=False, **options)) as file:
        layout = Layout(top := file.top(TOP_ROWS), {}, header)
    columns, row = tuple(layout.columns), layout.row
    found = (layout.guesses[role] for role in (*SIDES, "weight", "count"))
    actual, predicted, weight, count = (columns[at[0]] if len(at) == 1 else None for at in found)
    return Preview(columns, actual, predicted, weight, count, file.sheets, file.sheet, row, top)


def settled_by(error: InputError) -> str | None:
    """The argument of a reader that settles this error, or None if the file must be changed."""
    return error.argument
