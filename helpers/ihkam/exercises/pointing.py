"""The cells of a matrix that a piece of feedback points at."""

from ihkam.exercises.verdict import Cells
from ihkam.matrix import ConfusionMatrix
from ihkam.score import Score
from ihkam.views.matrix import MOST_COLUMNS, SUM


def cells_to_look_at(asked: Score, kind: str) -> Cells:
    """Positions as (row, column); none if the table is not a matrix that is shown whole."""
    matrix, chosen = asked.source, asked.working.positions
    if not kind or not isinstance(matrix, ConfusionMatrix) or len(matrix.labels) > MOST_COLUMNS:
        return frozenset()
    filled = zip(*(axis.tolist() for axis in matrix.counts.nonzero()), strict=True)
    errors = {
        (row, column) for row, column in filled if row != column and {row, column} & {*chosen}
    }
    row_sums, column_sums = {(at, SUM) for at in chosen}, {(SUM, at) for at in chosen}
    kinds = {
        "row_sums": row_sums,
        "column_sums": column_sums,
        "both_sums": row_sums | column_sums,
        "hits": {(at, at) for at in chosen},
        "errors": errors,
        "outside_errors": {cell for cell in errors if not {*cell} <= {*chosen}},
    }
    return frozenset(kinds[kind])
