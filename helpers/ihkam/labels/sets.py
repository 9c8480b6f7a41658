"""Turn several labels for each item, as sets or as a 0/1 table, into marks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ihkam.labels.classes import NamedColumn, shared_classes
from ihkam.labels.columns import check_indexes, check_lengths, ordered
from ihkam.labels.indicators import Marks, class_names, read_indicators
from ihkam.labels.names import Label, is_collection, is_missing, plain
from ihkam.labels.numbering import Numbered, numbered_list
from ihkam.wording import refusal


def encode_sets(
    y_true: Any, y_pred: Any, labels: Iterable[Label] | None = None
) -> tuple[tuple[Label, ...], int, Marks, Marks]:
    """The classes, the number of items, and the actual and the predicted marks."""
    given = {"y_true": ordered("y_true", y_true), "y_pred": ordered("y_pred", y_pred)}
    lengths = {name: x.shape[0] if hasattr(x, "shape") else len(x) for name, x in given.items()}
    check_lengths(lengths)
    check_indexes(given)
    rows = {name: _listed(x) for name, x in given.items() if len(getattr(x, "shape", "1")) == 1}
    kinds = {name: _kinds_of_rows(name, values) for name, values in rows.items()}
    written_out = _tables_among(rows, beside_table=len(rows) == 1)
    tables = {
        name: read_indicators(name, written_out.get(name, values))
        for name, values in given.items()
        if name in written_out or name not in rows
    }
    if tables:
        labels, tables = class_names(tables, labels)
    sets = {name: _flattened(name, values) for name, values in rows.items() if name not in tables}
    classes = shared_classes([source for source, _ in sets.values()], labels)
    position_of = {label: position for position, label in enumerate(classes)}
    marks = {
        name: table.marks.moved([position_of[label] for label in table.names or ()])
        for name, table in tables.items()
    }
    for name, (source, items) in sets.items():
        marks[name] = Marks(items, source.positions(position_of))
        if not kinds[name] <= {set, frozenset}:
            _refuse_repeats(name, marks[name], classes)
    return classes, lengths["y_true"], marks["y_true"], marks["y_pred"]


def _listed(column: Any) -> Sequence[Any]:
    if hasattr(column, "to_list"):
        return list(column.to_list())
    return column if isinstance(column, list) else list(column)


def _kinds_of_rows(name: str, rows: Sequence[Any]) -> set[type]:
    if not (kinds := set(map(type, rows))) <= {set, frozenset, list, tuple}:
        for position, row in enumerate(rows):
            if not is_collection(row) or isinstance(row, Mapping):
                fault = "missing_set" if is_missing(row) else "not_a_set"
                shown = repr(plain(row))[:60]
                raise refusal(f"labels.sets.{fault}", name=name, position=position, value=shown)
    return kinds


def _tables_among(rows: Mapping[str, Sequence[Any]], beside_table: bool) -> dict[str, Any]:
    """Which lists of lists are 0/1 tables: `[0, 1]` could also be the labels 0 and 1."""
    grids = {name: grid for name, values in rows.items() if (grid := _grid(values)) is not None}
    if beside_table or not grids:
        return grids
    binary = [name for name, grid in grids.items() if ((grid == 0) | (grid == 1)).all()]
    widths = {grid.shape[1] for grid in grids.values()}
    if len(grids) == 2 and len(widths) == 1:
        if widths == {1} and len(binary) == 2:
            raise refusal("labels.sets.ambiguous", name=binary[0])
        return grids
    if wide := [name for name in binary if grids[name].shape[1] > 1]:
        if len(wide) == 2:
            return grids
        raise refusal("labels.sets.ambiguous", name=wide[0])
    return {}


def _grid(rows: Sequence[Any]) -> Any:
    """The rows as an array, if they are lists of numbers that are all of one length."""
    first = rows[0]
    if isinstance(first, set | frozenset) or not len(first) or len(set(map(len, rows))) > 1:
        return None
    if not isinstance(plain(next(iter(first))), int | float):
        return None
    try:
        grid = np.array(rows)
    except ValueError:
        return None
    return grid if grid.ndim == 2 and grid.dtype.kind in "biuf" else None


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
