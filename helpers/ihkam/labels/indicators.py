"""Read a 0/1 table that has a row for each item and a column for each class."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.names import Label, distinct_classes, is_missing, plain, refuse_too_many
from ihkam.wording import listing, refusal


class Marks(NamedTuple):
    """The ones of a 0/1 table, each as its item and its class. The zeros take no memory."""

    items: NDArray[np.intp]
    classes: NDArray[np.intp]

    def cells(self, width: int) -> NDArray[np.intp]:
        """Each mark as one number."""
        return self.items * width + self.classes

    def where(self, kept: NDArray[np.bool_]) -> "Marks":
        entries = np.flatnonzero(kept)
        return Marks(self.items.take(entries), self.classes.take(entries))

    def moved(self, places: Sequence[int]) -> "Marks":
        """The same marks, with each class at its place in another list of classes."""
        if list(places) == list(range(len(places))):
            return self
        return Marks(self.items, np.array(places, dtype=np.intp).take(self.classes))


class Indicators(NamedTuple):
    marks: Marks
    width: int
    names: tuple[Label, ...] | None


def read_indicators(name: str, table: Any) -> Indicators:
    """From a NumPy array, a pandas or Polars DataFrame, or a SciPy sparse matrix."""
    if len(table.shape) != 2:
        raise refusal(
            "labels.indicators.not_flat", name=name, shape=" × ".join(map(str, table.shape))
        )
    width = table.shape[1]
    refuse_too_many(name, width)
    columns = getattr(table, "columns", None)
    is_named = columns is not None and list(columns) != list(range(width))
    names = distinct_classes(table.columns) if is_named else None
    marks, cells = _stored(table) if hasattr(table, "tocsr") else _filled(table)
    if not (is_one := cells == 1).all():
        entry = int(is_one.argmin())
        value, column = plain(cells[entry]), int(marks.classes[entry])
        fault = "cell_probability" if isinstance(value, float) and 0 < value < 1 else "bad_cell"
        place = {"row": int(marks.items[entry]), "column": names[column] if names else column}
        raise refusal(f"labels.indicators.{fault}", name=name, value=repr(value), **place)
    return Indicators(marks, width, names)


def class_names(
    tables: Mapping[str, Indicators], labels: Iterable[Label] | None
) -> tuple[tuple[Label, ...], dict[str, Indicators]]:
    """The classes, and the tables with every column named. Named columns match by name."""
    named = {name: table.names for name, table in tables.items() if table.names is not None}
    if labels is not None:
        origin, classes = "labels", distinct_classes(labels)
    else:
        origin = next(iter(named or tables))
        classes = named.get(origin, tuple(range(tables[origin].width)))
    for name, table in tables.items():
        if table.names is None:
            if table.width != len(classes):
                sizes = {"width": table.width, "expected": len(classes)}
                raise refusal("labels.indicators.widths", name=name, first=origin, **sizes)
            if any(names != classes for names in named.values()):
                raise refusal("labels.indicators.column_order", name=name)
        # Only `labels` can vouch that a column is absent because it would be all zeros.
        elif strays := _strays(table.names, classes, both_ways=labels is None):
            raise refusal("labels.indicators.column_names", name=name, first=origin, odd=strays)
    return classes, {name: x._replace(names=x.names or classes) for name, x in tables.items()}


def _strays(names: Sequence[Label], classes: Sequence[Label], both_ways: bool) -> str:
    odd = set(names) ^ set(classes) if both_ways else set(names) - set(classes)
    return listing(sorted(map(repr, odd)))


def _stored(sparse: Any) -> tuple[Marks, NDArray[Any]]:
    """The cells of a sparse matrix that are not 0, and their values."""
    rows = sparse.tocsr()
    if not (rows.has_canonical_format and rows.data.all()):
        rows = rows.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
    items = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    return Marks(items, rows.indices.astype(np.intp)), rows.data


def _filled(table: Any) -> tuple[Marks, NDArray[Any]]:
    """The cells of a dense table that are not 0, and their values."""
    cells = np.asarray(table.tolist() if hasattr(table, "recordmask") else table).ravel()
    if cells.dtype.kind not in "biuf":
        cells = cells.astype(object)
        cells[[np.ndim(cell) == 0 and is_missing(cell) for cell in cells]] = None
    filled = np.flatnonzero(cells != 0)
    items = filled // max(table.shape[1], 1)
    return Marks(items, filled - items * table.shape[1]), cells.take(filled)
