"""Recognise a table that is not one label for each item, and give the line that handles it."""

import os
import re
from collections import defaultdict
from collections.abc import Collection

from ihkam.labels.columns import refuse_label_files
from ihkam.reading.cells import FileRow, shown, words
from ihkam.reading.header import Layout
from ihkam.reading.predictions import Predictions
from ihkam.reading.source import OpenFile
from ihkam.reading.spelling import Matched, is_number
from ihkam.wording import refusal

_BETWEEN_LABELS = ",;|،؛"
_AROUND_LABELS = " []{}()'\""
_SEVERAL_LABELS = (
    "import pandas as pd; cells = {}; ihkam.Multilabel(*("
    "[{{x.strip({!r}) for x in cell.split({!r})}} - {{''}} for cell in cells[at]] for at in {}))"
)


def refuse_one_column(file: OpenFile, layout: Layout, actual: object) -> None:
    if len(layout.names) > 1:
        return
    if isinstance(actual, str | os.PathLike) and file.path:
        refuse_label_files(file.path, os.fspath(actual))
    row = layout.header or layout.body[0]
    error = refusal("files.separator.one_column", "separator", row=row.number)
    raise error.offering(("separator", " ")) if " " in row.cells[0] else error


def refuse_matrix(file: OpenFile, top: list[FileRow]) -> None:
    """Rows of numbers that make a square, or whose names stand above them too."""
    counts = [row for row in top if len(row.filled) > 1 and all(map(is_number, row.filled[1:]))]
    if len(counts) < 2:
        return
    down = {words(row.filled[0])[-1] for row in counts[1:] + counts[:1] if words(row.filled[0])}
    above = [row for row in top if row.number <= counts[0].number]
    named = max(len(down & {*words(" ".join(row.cells[1:]))}) for row in above)
    size = len(counts[-1].filled)
    is_square = len(counts) == size and all(is_number(row.filled[0]) for row in counts)
    is_square &= all(len(row.filled) != size for row in above[:-1])
    is_named = 2 <= named >= size - 2 and len(counts) <= size + 1 and len(down) >= len(counts) - 1
    if is_square or (is_named and size > 2):
        error = refusal("files.kind.matrix", path=repr(file.path or "matrix.csv"))
        raise error.offering(("reader", "read_matrix"))


def refuse_several_labels(items: Predictions, first_row: dict[str, int], matched: Matched) -> None:
    if not (found := _list_of_labels(first_row)):
        return
    name, mark = found
    code = _SEVERAL_LABELS.format(_read_by_pandas(items), _AROUND_LABELS, mark, items.columns)
    place = {"row": first_row[name], "value": shown(name)}
    error = refusal("files.kind.several_labels", "labels", code=code, **place)
    raise error.offering(("labels", matched.classes), rows=[first_row[name]])


def _read_by_pandas(items: Predictions) -> str:
    file = items.file
    options: dict[str, object] = {"sep": file.separator, "encoding": file.encoding}
    if file.sheet:
        options = {"sheet_name": file.sheet, "engine": "calamine"}
    options |= {"header": None, "skiprows": items.layout.body[0].number - 1, "na_filter": False}
    arguments = ", ".join(f"{key}={value!r}" for key, value in options.items())
    reader = "read_excel" if file.sheet else "read_csv"
    return f"pd.{reader}({file.path or 'file.csv'!r}, {arguments}, dtype=str)"


def _list_of_labels(names: Collection[str]) -> tuple[str, str] | None:
    """A cell whose parts are labels elsewhere, unlike `Paris, France`, and what divides it."""
    if re.fullmatch(r"[\w-]*", "".join(names)):
        return None
    for mark in _BETWEEN_LABELS + "+/ ":
        parts = {
            name: [part for piece in name.split(mark) if (part := piece.strip(_AROUND_LABELS))]
            for name in names
            if not re.fullmatch(r"\d+,0+", name)
        }
        places = defaultdict(list)
        for found in parts.values():
            for at, part in enumerate(found):
                places[part].append(at if len(found) > 1 else None)
        # A label of its own stands alone somewhere, or changes its place.
        free = {part for part, seen in places.items() if len(set(seen)) > 1}
        lists = [name for name, found in parts.items() if len(found) > 1 and free.issuperset(found)]
        if mark in _BETWEEN_LABELS:
            for name, found in parts.items():
                is_tight = f"{mark} " not in name or all(len(places[part]) > 1 for part in found)
                if len(found) > 1 and (name[0] in "[{" or (is_tight and free.intersection(found))):
                    return name, mark
        if len(lists) > (mark not in _BETWEEN_LABELS):
            return lists[0], mark
    return None
