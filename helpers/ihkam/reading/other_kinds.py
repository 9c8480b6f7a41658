"""Recognise a table that is not one label for each item, and give the line that handles it."""

import os
import re
from collections import defaultdict

from ihkam.labels.columns import refuse_label_files
from ihkam.reading.cells import FileRow, shown, words
from ihkam.reading.doubts import Doubts
from ihkam.reading.header import Layout
from ihkam.reading.predictions import Predictions
from ihkam.reading.source import OpenFile
from ihkam.reading.spelling import is_numeral
from ihkam.wording import refusal

# The others are common inside a name, so it takes more to believe that they divide labels.
_LIST_MARKS, _OTHER_MARKS = ",;|،؛", "+/ "
_PART = r"""[^ {0}()\[\]{{}}'"](?:[^{0}]*[^ {0}()\[\]{{}}'"])?"""
_SCORED_BY = {
    "sets": "ihkam.Multilabel(*(side.map(set) for side in sides))",
    "indicators": "ihkam.Multilabel(*([list(map(float, x)) for x in side] for side in sides))",
    "sentences": "ihkam.ConfusionMatrix.from_labels(*(side.explode() for side in sides))",
}


def refuse_one_column(file: OpenFile, layout: Layout, actual: object) -> None:
    if len(layout.names) > 1:
        return
    if isinstance(actual, str | os.PathLike) and file.path:
        refuse_label_files(file.path, os.fspath(actual))
    row = layout.header or layout.body[0]
    error = refusal("files.separator.one_column", "separator", row=row.number)
    raise error.offering(("separator", " ")) if " " in row.cells[0] and not file.sheet else error


def refuse_matrix(file: OpenFile, top: list[FileRow]) -> None:
    """Rows of numbers that make a square, or whose names stand above them too."""
    counts = [row for row in top if row.filled[1:] and all(map(is_numeral, row.filled[1:]))]
    if len(counts) < 2:
        return
    size, above = len(counts[-1].filled), top[: top.index(counts[0]) + 1]
    is_square = len(counts) == size and all(is_numeral(row.filled[0]) for row in counts)
    is_square &= all(len(row.filled) != size for row in above[:-1])
    down = {word for row in counts for word in words(row.filled[0])[-1:]}
    named = max(len(down.intersection(words(" ".join(row.cells[1:])))) for row in above)
    if is_square or (size > 2 and named >= max(2, size - 2) and len(counts) <= size + 1):
        error = refusal("files.kind.matrix", path=repr(file.path or "matrix.csv"))
        raise error.offering(("reader", "read_matrix"))


def refuse_lists(doubts: Doubts) -> None:
    """Cells that hold several labels, a row of 0s and 1s, or the tags of a sentence."""
    together = "".join(doubts.first_row)
    for mark in filter(together.__contains__, _LIST_MARKS + _OTHER_MARKS):
        pattern = _PART.format(mark)
        # `1,0` is a number with a decimal comma.
        names = (name for name in doubts.first_row if not re.fullmatch(r"\d+,0+", name))
        parts = {name: re.findall(pattern, name) for name in names}
        lists = _lists_among(parts, mark)
        if len(lists) <= (mark in _OTHER_MARKS):
            continue
        kind = "sets"
        if any(len(set(parts[name])) < len(parts[name]) for name in lists):
            kind = "sentences"
        if all(re.fullmatch(r"[01](\.0*)?", part) for found in parts.values() for part in found):
            kind = "indicators" if len(set(map(len, parts.values()))) == 1 else kind
        sides = f"[cells[at].str.findall({pattern!r}) for at in {doubts.items.columns}]"
        code = f"import pandas as pd; cells = {_pandas_call(doubts.items)}; sides = {sides}; "
        row = doubts.first_row[lists[0]]
        values = {"row": row, "value": shown(lists[0]), "code": code + _SCORED_BY[kind]}
        error = refusal(f"files.kind.{kind}", "labels", **values)
        raise error.offering(("labels", doubts.every_class()), rows=[row])


def _lists_among(parts: dict[str, list[str]], mark: str) -> list[str]:
    """The cells whose parts are labels in their own right, unlike those of `Paris, France`."""
    places = defaultdict(list)
    for found in parts.values():
        for at, part in enumerate(found):
            places[part].append(at if len(found) > 1 else None)
    # Such a label stands alone somewhere, or changes its place.
    free = {part for part, seen in places.items() if len(set(seen)) > 1}

    def is_list(name: str, found: list[str]) -> bool:
        if free.issuperset(found) or name[0] in "[{" or found[0] == found[-1]:
            return True
        is_prose = f"{mark} " in name and any(len(places[part]) == 1 for part in found)
        return mark in _LIST_MARKS and not is_prose and not free.isdisjoint(found)

    return [name for name, found in parts.items() if len(found) > 1 and is_list(name, found)]


def _pandas_call(items: Predictions) -> str:
    file, reader = items.file, "read_csv"
    options: dict[str, object] = {"sep": file.separator, "encoding": file.encoding}
    if file.sheet:
        reader, options = "read_excel", {"sheet_name": file.sheet, "engine": "calamine"}
    options |= {"header": None, "skiprows": items.layout.body[0].number - 1, "na_filter": False}
    arguments = ", ".join(f"{key}={value!r}" for key, value in options.items())
    return f"pd.{reader}({file.path or 'file.csv'!r}, {arguments}, dtype=str)"
