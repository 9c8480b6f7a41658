"""The counts of a written matrix, without the totals and scores that people add around them."""

from typing import NamedTuple

import numpy as np

from ihkam.arithmetic import Numbers
from ihkam.reading.amounts import Amounts
from ihkam.reading.cells import bare, shown
from ihkam.reading.grid import Grid
from ihkam.reading.names import is_score, is_total
from ihkam.reading.spelling_axes import Axis
from ihkam.wording import refusal


class Written(NamedTuple):
    cells: Numbers
    rows: Axis
    columns: Axis
    had_totals: bool


def written_counts(grid: Grid, amounts: Amounts, totals: bool | None, blank: int | None) -> Written:
    rows = Axis("row", grid.row_names, [row.number for row in grid.body])
    columns = Axis("column", grid.column_names, grid.columns)
    _refuse_scores(rows, columns)
    cells = _numbers(grid, amounts)
    blanks, cells = np.isnan(cells), np.nan_to_num(cells)
    total_rows, total_columns = (_totals(axis, totals) for axis in (rows, columns))
    if totals:
        # Either side may be without totals, but not both.
        if _adds_up(cells) and not _adds_up(cells.T):
            total_columns = _totals(columns, None)
        elif _adds_up(cells.T) and not _adds_up(cells):
            total_rows = _totals(rows, None)
    kept_rows = [at for at in range(len(cells)) if at not in total_rows]
    kept_columns = [at for at in range(cells.shape[1]) if at not in total_columns]
    if not kept_rows or not kept_columns:
        raise refusal("grid.fault.no_counts")
    _check_totals(cells, blanks, total_rows, kept_rows, rows, columns)
    _check_totals(cells.T, blanks.T, total_columns, kept_columns, columns, rows)
    had_totals = bool(total_rows or total_columns)
    inner = np.ix_(kept_rows, kept_columns)
    found = Written(cells[inner], rows.only(kept_rows), columns.only(kept_columns), had_totals)
    # A pivot table leaves its zeros out, and its totals prove that nothing else is missing.
    proved = ~blanks[np.ix_(total_rows, kept_columns)].all(axis=0)
    proved = proved | ~blanks[np.ix_(kept_rows, total_columns)].all(axis=1, keepdims=True)
    if (missing := blanks[inner] & ~proved).any() and blank is None:
        row, column = np.argwhere(missing)[0]
        place = {"row": found.rows.numbers[row], "column": found.columns.numbers[column]}
        raise refusal("grid.blank.count", "blank", **place)
    if totals is None and not (total_rows and total_columns):
        _question_totals(found)
    return found


def check_shares(cells: Numbers) -> None:
    """Rows scaled to add up to 1 or 100 have lost the class sizes that precision needs."""
    if not (cells % 1).any():
        return
    for sums in (cells.sum(axis=1), cells.sum(axis=0)):
        for whole in (1, 100):
            if np.allclose(sums[sums > 0], whole, rtol=0.021):
                raise refusal("grid.weighted.shares", "weighted", whole=whole)


def _numbers(grid: Grid, amounts: Amounts) -> Numbers:
    """Empty cells are NaN."""
    known: dict[tuple[type, str], tuple[float, float]] = {(str, ""): (np.nan, np.nan)}
    readings = np.empty((len(grid.body), len(grid.columns), 2))
    for line, row in zip(readings, grid.body, strict=True):
        keys = list(zip(map(type, row.cells), row.cells, strict=True))
        for key, column in zip(keys, grid.columns, strict=True):
            if key not in known:
                known[key] = amounts.read(key[1], row.number, column)
        line[:] = np.reshape([known[key] for key in keys], (-1, 2))
    return readings[..., amounts.settled()]


def _refuse_scores(rows: Axis, columns: Axis) -> None:
    for axis, other in ((rows, columns), (columns, rows)):
        for at, name in enumerate(axis.names or ()):
            if is_score(name) and bare(name) not in map(bare, other.names or axis.names or ()):
                raise refusal("grid.fault.score", place=axis.place(at), name=shown(name))


def _totals(axis: Axis, totals: bool | None) -> list[int]:
    if totals is False:
        return []
    named = [at for at, name in enumerate(axis.names or ()) if is_total(name)]
    return [len(axis.numbers) - 1] if totals and len(named) != 1 else named[-1:]


def _check_totals(
    cells: Numbers, blanks: Numbers, totals: list[int], kept: list[int], axis: Axis, other: Axis
) -> None:
    sums = cells[kept].sum(axis=0)
    for total in totals:
        for at in np.flatnonzero(~_agree(cells[total], sums) & ~blanks[total]).tolist():
            raise refusal(
                "grid.totals.wrong",
                "totals",
                place=axis.place(total),
                across=other.place(at),
                written=f"{cells[total, at]:.12g}",
                added=f"{sums[at]:.12g}",
            )


def _agree(written: Numbers, sums: Numbers) -> Numbers:
    # Weights are rounded when they are written; whole counts are not.
    has_fractions = (written % 1).any() or (sums % 1).any()
    return np.isclose(written, sums, rtol=1e-3 if has_fractions else 0, atol=0)


def _adds_up(cells: Numbers) -> bool:
    """Whether the last row is the sum of those above it."""
    return bool(_agree(cells[-1], cells[:-1].sum(axis=0)).all())


def _question_totals(found: Written) -> None:
    cells, rows, columns, _ = found
    adds_up = [len(table) > 2 and _adds_up(table) for table in (cells, cells.T)]
    for axis, other, suspect in ((rows, columns, adds_up[0]), (columns, rows, adds_up[1])):
        if axis.names and other.names:
            extra = bare(axis.names[-1]) not in map(bare, other.names)
        else:
            extra = len(axis.numbers) > len(other.numbers)
        if all(adds_up) or (suspect and extra):
            raise refusal("grid.totals.unnamed", "totals", place=axis.place(-1))
