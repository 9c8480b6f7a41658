"""A DataFrame or an array as a named table, or as text where its names are among its cells."""

from typing import Any

import numpy as np

from ihkam.labels.names import MOST_CLASSES, is_missing, plain
from ihkam.reading.cells import clean
from ihkam.reading.named_table import Axis, NamedTable
from ihkam.reading.shapes import is_figure

MOST_LINES = MOST_CLASSES + 50  # Room for titles, names and totals beside the classes.


def is_in_memory(source: Any) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and isinstance(source[0], list | tuple | np.ndarray)
    return hasattr(source, "__array__") and len(np.shape(source)) in (1, 2)


def from_memory(table: Any) -> tuple[NamedTable | str, str]:
    """The table, or its text; and the code that writes that text."""
    if hasattr(table, "write_csv"):  # Polars has no index, and calls unnamed columns column_0, …
        has_header = table.columns[:1] != ["column_0"]
        return table.head(MOST_LINES + 1).write_csv(include_header=has_header), "table.write_csv()"
    import pandas as pd

    frame = pd.DataFrame(table).iloc[: MOST_LINES + 1].infer_objects()
    rows, columns = _axis("row", frame.index), _axis("column", frame.columns)
    has_index = not _is_unnamed(frame.index)
    has_header = has_index or not _is_unnamed(frame.columns)
    code = f"table.to_csv(index={has_index}, header={has_header})"
    may_hold_names = has_header and not has_index and not is_figure(columns.name(0))
    is_numeric = all(kind.kind in "iuf" for kind in set(frame.dtypes))
    if rows.names and columns.names and is_numeric and not may_hold_names:
        cells = frame.to_numpy(float, na_value=np.nan)
        if all(kind.kind != "f" for kind in set(frame.dtypes)) and not np.isnan(cells).any():
            cells = frame.to_numpy(np.int64)
        if not has_header:
            rows, columns = (axis._replace(names=(), labels=()) for axis in (rows, columns))
        if not columns.title:  # As read from a file, where it may have been the corner.
            return NamedTable(cells, rows._replace(title=""), columns, rows.title), code
        return NamedTable(cells, rows, columns), code
    corner = f"{rows.title} \\ {columns.title}" if rows.title and columns.title else None
    return frame.to_csv(index=has_index, header=has_header, index_label=corner) + "\n", code


def _is_unnamed(index: Any) -> bool:
    """Whether pandas numbered this side itself. Its type says nothing: see `.loc[[1, 0]]`."""
    return index.name is None and index.dtype.kind == "i" and list(index) == list(range(len(index)))


def _axis(kind: str, index: Any) -> Axis:
    """Outer levels that never change are a title. Without one level of classes, no names."""
    *outer, inner = sorted(
        map(index.get_level_values, range(index.nlevels)), key=lambda level: level.nunique() > 1
    )
    numbers = range(1, len(index) + 1)
    if any(level.nunique() > 1 for level in outer):
        return Axis(kind, numbers)
    labels = list(map(plain, inner))
    names = ["" if is_missing(label) else clean(str(label)) for label in labels]
    title = inner.name if inner.name is not None else " ".join(str(level[0]) for level in outer)
    return Axis(kind, numbers, names, str(title), labels)
