"""Check the cells of a confusion matrix that are given, not counted from items."""

from numbers import Real
from typing import Any

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES
from ihkam.wording import refusal

# Floats hold whole numbers exactly up to 2**53, so sums below this limit lose nothing.
LARGEST_TOTAL = 10**15
# This many different sums do not all come out right by chance.
SURE_SUMS = 5


def checked_cells(counts: Any) -> Numbers:
    """A private copy of the table, as integers unless a cell has a fractional part."""
    cells = np.asarray(counts) if hasattr(counts, "__array__") else counts
    is_numeric = isinstance(cells, np.ndarray) and cells.ndim == 2 and cells.dtype.kind in "iuf"
    if not (is_numeric and 0 < len(cells) == cells.shape[1] <= MOST_CLASSES):
        cells = _square_of_numbers(cells)
    # Integers in this range can have none of the faults that are searched for below.
    elif cells.dtype.kind != "f" and 0 <= cells.min() < cells.max() <= LARGEST_TOTAL // cells.size:
        return cells.astype(np.int64)
    for faulty, fault in ((~np.isfinite(cells), "not_a_number"), (cells < 0, "negative")):
        if faulty.any():
            row, column = np.argwhere(faulty)[0] + 1
            raise refusal(f"matrix.{fault}", value=f"{cells[faulty][0]:g}", row=row, column=column)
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


def _square_of_numbers(rows: Any) -> Numbers:
    if not _is_row(rows) or len(rows) == 0 or not all(map(_is_row, rows)):
        raise refusal("matrix.not_a_table")
    if len(rows) > MOST_CLASSES:
        raise refusal("matrix.too_many", found=f"{len(rows):,}", limit=f"{MOST_CLASSES:,}")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise refusal("matrix.ragged", row=number, length=len(row), first=len(rows[0]))
    if len(rows[0]) != len(rows):
        raise refusal("matrix.not_square", rows=len(rows), columns=len(rows[0]))
    for number, row in enumerate(rows, start=1):
        for column, cell in enumerate(row, start=1):
            if not isinstance(cell, int | Real):
                raise refusal("matrix.not_a_number", value=repr(cell), row=number, column=column)
    # Capped, because Python's integers can be too large for a float.
    return np.array([[min(cell, LARGEST_TOTAL + 1) for cell in row] for row in rows], dtype=float)


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple) or np.ndim(value) > 0
