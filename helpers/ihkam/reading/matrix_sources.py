"""A matrix from a file, pasted cells or a table in memory, as its counts and classes."""

from itertools import islice
from typing import Any

from ihkam.arithmetic import Numbers
from ihkam.cells import checked_cells
from ihkam.labels.names import MOST_CLASSES, Label, Labels, distinct_classes
from ihkam.reading.amounts import Amounts
from ihkam.reading.frames import MOST_LINES, from_memory, is_in_memory
from ihkam.reading.grid import ARRAY, printed_rows, take_apart
from ihkam.reading.matching import Answers, matched_counts
from ihkam.reading.named_table import NamedTable
from ihkam.reading.shapes import NOT_A_MATRIX, holds_counts, refuse_a_list
from ihkam.reading.table import Format, OnProgress, open_table
from ihkam.wording import InputError, joined, listing, refusal, say

_FILE_FACTS = ("name", "sheet", "encoding", "separator")


def named_table(
    source: Any,
    form: Format,
    skip: frozenset[int] = frozenset(),
    names: bool | None = None,
    decimal: str | None = None,
    progress: OnProgress | bool | None = False,
) -> tuple[NamedTable, dict[str, Any]]:
    """The table, and its file's name, sheet, encoding and separator."""
    code = None
    if is_in_memory(source):
        source, code = from_memory(source)
        form = Format(separator=",")
    if isinstance(source, NamedTable):
        _check_size(*source.cells.shape)
        return source.without([number - 1 for number in skip], ()), dict.fromkeys(_FILE_FACTS)
    with open_table(source, form._replace(default_separator=" "), progress) as file:
        file.require_one_sheet()
        if not (rows := list(islice(file.rows(skip), MOST_LINES + 1))):
            raise refusal("files.source.empty")
        refuse_a_list(rows, code or (repr(file.path) if file.path else "source"))
        _check_size(len(rows), max(len(row.filled) for row in rows))
        text = "" if form.separator else file.text() or ""
        is_cut = file.separator != " " and any(map(holds_counts, rows)) and not ARRAY.search(text)
        if printed := bool(text) and not is_cut:
            rows = [row for row in printed_rows(text) if row.number not in skip]
        rows = [row for row in rows if "".join(row.cells).strip("-=:_+")]  # Without ruled lines.
        table = take_apart(rows, names, Amounts(decimal, file.separator), printed)
        return table, {fact: getattr(file, fact) for fact in _FILE_FACTS}


def counts_and_classes(
    table: Any, labels: Labels, weighted: bool
) -> tuple[Numbers, tuple[Label, ...]]:
    """For `ConfusionMatrix`, which takes no answers: its questions show the lines that do."""
    answers = Answers(None if labels is None else distinct_classes(labels), weighted)
    try:
        cells, matched, _ = matched_counts(named_table(table, Format())[0], answers)
    except InputError as error:
        given = [f"{name}={value!r}" for name, value in error.answers if name != "reader"]
        if lines := [say("grid.line", answer=answer) for answer in given]:
            error.remedy = joined([error.remedy, say("grid.in_read_matrix", lines=listing(lines))])
        raise
    return checked_cells(cells), matched.classes


def _check_size(*lengths: int) -> None:
    if max(lengths) > MOST_LINES:
        raise refusal("grid.too_large", limit=f"{MOST_CLASSES:,}").offering(NOT_A_MATRIX)
