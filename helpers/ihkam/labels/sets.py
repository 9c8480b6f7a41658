"""Turn several labels for each item, given as sets or as a 0/1 table, into marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ihkam.labels import names
from ihkam.labels.classes import NamedColumn, shared_classes
from ihkam.labels.columns import check_aligned, ordered
from ihkam.labels.names import Label, Labels, plain
from ihkam.labels.numbering import Numbered, numbered_list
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

    def by_item(self) -> dict[int, list[int]]:
        classes = defaultdict(list)
        for item, position in zip(self.items.tolist(), self.classes.tolist(), strict=True):
            classes[item].append(position)
        return classes


def encode_sets(
    sides: Mapping[str, Any], labels: Labels
) -> tuple[tuple[Label, ...], int, Marks, Marks]:
    """The classes, the number of items, and the actual and the predicted marks."""
    given = {name: ordered(name, values) for name, values in sides.items()}
    size = check_aligned(given)
    rows = {name: _listed(x) for name, x in given.items() if len(getattr(x, "shape", "1")) == 1}
    kinds = {name: _kinds_of_rows(name, values) for name, values in rows.items()}
    tables = {name: given[name] for name in given if name not in rows} | _tables_among(rows)
    marks = {name: _ones(name, table) for name, table in tables.items()}
    columns: dict[str, Sequence[Label]] = {}
    if tables:
        labels, columns = _named_columns(tables, labels)
    sets = {name: _flattened(name, values) for name, values in rows.items() if name not in tables}
    classes = shared_classes([source for source, _ in sets.values()], labels)
    for name, its_columns in columns.items():
        marks[name] = marks[name].moved(names.positions_of(its_columns, classes) if classes else ())
    for name, (source, items) in sets.items():
        marks[name] = Marks(items, source.positions(classes))
        if not kinds[name] <= {set, frozenset}:
            _refuse_repeats(name, marks[name], classes)
    return classes, size, marks["y_true"], marks["y_pred"]


def _listed(column: Any) -> Sequence[Any]:
    if hasattr(column, "to_list"):
        return list(column.to_list())
    return column if isinstance(column, list) else list(column)


def _kinds_of_rows(name: str, rows: Sequence[Any]) -> set[type]:
    if not (kinds := set(map(type, rows))) <= {set, frozenset, list, tuple}:
        for position, row in enumerate(rows):
            if not names.is_collection(row) or isinstance(row, Mapping):
                fault = "missing_set" if names.is_missing(row) else "not_a_set"
                shown = repr(plain(row))[:60]
                raise refusal(f"labels.sets.{fault}", name=name, position=position, value=shown)
    return kinds


def _flattened(name: str, rows: Sequence[Any]) -> tuple[NamedColumn, Any]:
    """All the labels in one column, and the item that each came from."""
    items = np.repeat(np.arange(len(rows)), np.fromiter(map(len, rows), np.intp, len(rows)))
    try:
        values, codes = numbered_list(rows, nested=True)
    except TypeError as error:
        raise refusal("labels.value.unusable", name=name) from error
    column = Numbered(dict(enumerate(map(plain, values))), codes)
    return NamedColumn(name, column, lambda entry: int(items[entry])), items


def _refuse_repeats(name: str, marks: Marks, classes: Sequence[Label]) -> None:
    cells = np.sort(marks.cells(len(classes)))
    if len(repeats := cells[1:][cells[1:] == cells[:-1]]):
        position, place = divmod(int(repeats[0]), len(classes))
        slots = {"name": name, "position": position, "value": repr(classes[place])}
        raise refusal("labels.sets.repeated_in_item", **slots)


def _tables_among(rows: Mapping[str, Sequence[Any]]) -> dict[str, Any]:
    """Which lists of lists are 0/1 tables: `[0, 1]` could also be the labels 0 and 1."""
    grids = {name: grid for name, values in rows.items() if (grid := _grid(values)) is not None}
    if len(rows) == 1:  # The other side is surely a table.
        return grids
    binary = [name for name, grid in grids.items() if ((grid == 0) | (grid == 1)).all()]
    wide = [name for name in binary if grids[name].shape[1] > 1]
    if len(grids) == 2 and len({grid.shape[1] for grid in grids.values()}) == 1:
        if len(binary) == 2 and not wide:
            raise refusal("labels.sets.ambiguous", name=binary[0])
        return grids
    if len(wide) == 1:
        raise refusal("labels.sets.ambiguous", name=wide[0])
    return grids if wide else {}


def _grid(rows: Sequence[Any]) -> Any:
    """The rows as an array, if they are lists of numbers that are all of one length."""
    first = rows[0]
    if isinstance(first, set | frozenset) or not len(first) or len(set(map(len, rows))) > 1:
        return None
    with suppress(ValueError):
        if isinstance(plain(next(iter(first))), int | float):
            grid = np.array(rows)
            return grid if grid.ndim == 2 and grid.dtype.kind in "biuf" else None
    return None


def _ones(name: str, table: Any) -> Marks:
    """From a NumPy array, a pandas or Polars DataFrame, or a SciPy sparse matrix."""
    if len(shape := table.shape) != 2:
        raise refusal("labels.indicators.not_flat", name=name, shape=" × ".join(map(str, shape)))
    names.refuse_too_many(name, shape[1])
    marks, cells = _stored(table) if hasattr(table, "tocsr") else _filled(table)
    if not (is_one := cells == 1).all():
        at = int(is_one.argmin())
        value = plain(cells[at])
        column = (_titles(table) or range(shape[1]))[marks.classes[at]]
        fault = "cell_probability" if isinstance(value, float) and 0 < value < 1 else "bad_cell"
        place = {"row": int(marks.items[at]), "column": column}
        raise refusal(f"labels.indicators.{fault}", name=name, value=repr(value), **place)
    return marks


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
        cells[[np.ndim(cell) == 0 and names.is_missing(cell) for cell in cells]] = None
    filled = np.flatnonzero(cells != 0)
    items = filled // max(table.shape[1], 1)
    return Marks(items, filled - items * table.shape[1]), cells.take(filled)


def _titles(table: Any) -> tuple[Label, ...]:
    """The names of a table's columns, if they are more than their numbers."""
    titles = list(getattr(table, "columns", ()))
    return () if titles == list(range(len(titles))) else names.distinct_classes(titles)


def _named_columns(
    tables: Mapping[str, Any], labels: Labels
) -> tuple[tuple[Label, ...], dict[str, Sequence[Label]]]:
    """The classes, and the class of each table's columns. Named columns match by name."""
    named = {name: titles for name, table in tables.items() if (titles := _titles(table))}
    first = next(iter(named or tables))
    classes = named.get(first, tuple(range(tables[first].shape[1])))
    if labels is not None:
        first, classes = "labels", names.distinct_classes(labels)
    for name, table in tables.items():
        if name in named:
            # Only `labels` can vouch that a column is absent because it would be all zeros.
            odd = {*named[name]} ^ {*classes} if labels is None else {*named[name]} - {*classes}
            if strays := listing(sorted(map(repr, odd))):
                raise refusal("labels.indicators.column_names", name=name, first=first, odd=strays)
        elif table.shape[1] != len(classes):
            sizes = {"width": table.shape[1], "expected": len(classes)}
            raise refusal("labels.indicators.widths", name=name, first=first, **sizes)
        elif any(titles != classes for titles in named.values()):
            raise refusal("labels.indicators.column_order", name=name)
    return classes, {name: named.get(name, classes) for name in tables}
