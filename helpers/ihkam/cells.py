"""The cells of a confusion matrix: counted from items, or checked as they are given."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from ihkam.arithmetic import Counts, Numbers, counts_of
from ihkam.labels.columns import check_lengths
from ihkam.labels.encoding import Encoded
from ihkam.labels.names import MOST_CLASSES, Label
from ihkam.wording import InputError, refusal

# Floats hold whole numbers exactly up to 2**53, so sums below this limit lose nothing.
LARGEST_TOTAL = 10**15
# This many different sums do not all come out right by chance.
SURE_SUMS = 5


def tally(items: Encoded, weights: Numbers | None = None) -> Numbers:
    """Add each item, or its weight, to the cell of its actual and predicted class."""
    if weights is not None:
        check_lengths({"y_true": len(items.actual), "sample_weight": len(weights)})
    size = len(items.classes)
    cell_numbers = np.multiply(items.actual, size, dtype=np.intp)
    cell_numbers += items.predicted
    return np.bincount(cell_numbers, weights, minlength=size * size).reshape(size, size)


def class_counts(cells: Numbers) -> Counts:
    if cells.dtype.kind != "f":
        return counts_of(cells)
    # Taking a heavy hit from a sum of floats would blur a light error beside it.
    return counts_of(cells - np.diag(cells.diagonal()))._replace(hits=cells.diagonal())


def spread(cells: Numbers, classes: Sequence[Label], over: Sequence[Label]) -> Numbers:
    """The same counts in the table of a longer list of classes."""
    position = {label: index for index, label in enumerate(over)}
    places = [position[label] for label in classes]
    wider = np.zeros((len(over), len(over)), dtype=cells.dtype)
    wider[np.ix_(places, places)] = cells
    return wider


def checked_cells(counts: Any) -> Numbers:
    """A private copy of the table, as integers unless a cell has a fractional part."""
    cells = _square_of_numbers(counts)
    # Integers in this range can have none of the faults that are searched for below.
    per_cell = LARGEST_TOTAL // cells.size
    if cells.dtype.kind != "f" and cells.min() >= 0 and 0 < cells.max() <= per_cell:
        return cells.astype(np.int64)
    for faulty, fault in ((~np.isfinite(cells), "not_a_number"), (cells < 0, "negative")):
        if faulty.any():
            row, column = np.argwhere(faulty)[0]
            raise _cell_error(fault, cells[row, column], row, column)
    if not cells.any():
        raise refusal("matrix.all_zero")
    if cells.sum(dtype=float) > LARGEST_TOTAL:
        raise refusal("matrix.too_large", limit=f"{LARGEST_TOTAL:,}")
    whole = cells.dtype.kind != "f" or (cells == cells.round()).all()
    return cells.astype(np.int64 if whole else np.float64)


def refuse_shares(cells: Numbers) -> None:
    """Rows or columns scaled to add up to 1 or 100 have lost the sizes of the classes."""
    if cells.dtype.kind != "f":
        return
    for lines in (np.asarray(cells), np.asarray(cells).T):
        if (first := lines[0].sum()) > 125 or 1.25 < first < 75:
            continue
        sums = lines.sum(axis=1)
        whole = 1 if sums.max() < 2 else 100
        # Whole numbers are counts, except for the ones that a model with few answers leaves.
        could_be = (lines % 1).any() or (whole == 1 and lines.sum(axis=0).max() > 1)
        slack = min(rounding(lines) * lines.shape[1], whole / 4)
        if could_be and (abs(sums[sums > 0] - whole) < slack).all():
            raise refusal("matrix.shares", "weighted", whole=whole)


def rounding(cells: Numbers) -> float:
    """The most that a cell can have lost in being rounded to the places that are written."""
    places = (at for at in range(5) if abs(cells - cells.round(at)).max(initial=0) < 1e-6)
    return 0.5 / 10.0 ** next(places, 5)


def has_margins(counts: Numbers) -> bool:
    """Whether the last row and column may be scores, or add up the others too well for chance."""
    if counts.dtype.kind == "f" and len(counts) > 2 and not (counts[:-1, :-1] % 1).any():
        return True
    # Nearly every matrix fails this quick test: totals are no smaller than what they add up.
    if min(counts.shape) < 3 or counts.item(-1) < counts.item(0) + counts.item(1, 1):
        return False
    adds_up = all(np.allclose(side[:-1].sum(axis=0), side[-1]) for side in (counts, counts.T))
    return adds_up and len({*counts[-1], *counts[:, -1]} - {0}) >= SURE_SUMS


def _square_of_numbers(counts: Any) -> Numbers:
    rows = np.asarray(counts) if hasattr(counts, "__array__") else counts
    is_numeric = isinstance(rows, np.ndarray) and rows.ndim == 2 and rows.dtype.kind in "iuf"
    if is_numeric and 0 < len(rows) == rows.shape[1] <= MOST_CLASSES:
        return np.asarray(rows)
    if not _is_row(rows) or len(rows) == 0 or not all(map(_is_row, rows)):
        raise refusal("matrix.not_a_table")
    if len(rows) > MOST_CLASSES:
        raise refusal("matrix.too_many", found=f"{len(rows):,}", limit=f"{MOST_CLASSES:,}")
    width = len(rows[0])
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise refusal("matrix.ragged", row=number, length=len(row), first=width)
    if width != len(rows):
        raise refusal("matrix.not_square", rows=len(rows), columns=width)
    for row_index, row in enumerate(rows):
        for column_index, cell in enumerate(row):
            if not isinstance(cell, int | Real):
                raise _cell_error("not_a_number", repr(cell), row_index, column_index)
    # Capped, because Python's integers can be too large for a float.
    return np.array([[min(cell, LARGEST_TOTAL + 1) for cell in row] for row in rows], dtype=float)


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple) or np.ndim(value) > 0


def _cell_error(fault: str, value: object, row: int, column: int) -> InputError:
    shown = f"{value:g}" if isinstance(value, float) else value
    return refusal(f"matrix.{fault}", value=shown, row=row + 1, column=column + 1)
