"""Count a file's pairs of labels batch by batch, so that memory does not grow with its rows."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ihkam.arithmetic import Numbers
from ihkam.labels.names import MOST_CLASSES
from ihkam.reading.cells import Column, FileRow, clean
from ihkam.reading.predictions import Batch, first_rows
from ihkam.reading.spelling import Matched
from ihkam.reading.spelling_checks import check_probabilities
from ihkam.wording import refusal, say


class Side:
    """The spellings met in one column, numbered as they come. Each is cleaned only once."""

    def __init__(self, column: str | int, blank: str | None) -> None:
        self.column, self._blank = column, blank
        self.seen: dict[str, int] = {}
        self._numbers: dict[str, int] = {}
        self._known: dict[str, int] = {}

    def numbered(self, column: Column, rows: NDArray[np.integer]) -> NDArray[np.intp]:
        if not all(map(self._known.__contains__, column.spellings)):
            for row, cell in sorted(zip(first_rows(column, rows), column.spellings, strict=True)):
                if not (name := clean(cell) or self._blank):
                    raise refusal("files.blank.label", "blank", row=row, column=self.column)
                self.seen.setdefault(name, row)
                self._known[cell] = self._numbers.setdefault(name, len(self._numbers))
                if len(self.seen) > MOST_CLASSES:
                    return np.empty(0, np.intp)
        numbers = np.array([self._known[cell] for cell in column.spellings], np.intp)
        return numbers.take(column.codes)


class PairCounts:
    """Actual spellings in rows and predicted ones in columns, for each reading of the amounts."""

    def __init__(self, actual: Side, predicted: Side) -> None:
        self.actual, self.predicted = actual, predicted
        self.cells = np.zeros((0, 0, 0))
        self.last, self.after_gap = FileRow(0, []), False
        self.rows_read = 0

    def add(self, batch: Batch) -> None:
        rows = self.actual.numbered(batch.actual, batch.rows)
        columns = self.predicted.numbered(batch.predicted, batch.rows)
        self._check_limit()
        amounts = [1.0] if batch.amounts is None else batch.amounts
        shape = (len(amounts), len(self.actual.seen), len(self.predicted.seen))
        if shape != self.cells.shape:
            grown = np.zeros(shape)
            grown[tuple(map(slice, self.cells.shape))] = self.cells
            self.cells = grown
        before = batch.rows[-2] if len(batch.rows) > 1 else self.last.number
        names = [list(self.actual.seen)[rows[-1]], list(self.predicted.seen)[columns[-1]]]
        self.last = FileRow(int(batch.rows[-1]), names)
        self.after_gap = self.last.number > before + 1
        self.rows_read += len(rows)
        rows *= shape[2]
        rows += columns
        for cells, amount in zip(self.cells, amounts, strict=True):
            np.add.at(cells.reshape(-1), rows, amount)

    def _check_limit(self) -> None:
        for role, side in (("actual", self.actual), ("predicted", self.predicted)):
            if len(side.seen) > MOST_CLASSES:
                check_probabilities(self.actual.seen, self.predicted.seen)
                problem = say(
                    "files.column.too_many", column=side.column, limit=f"{MOST_CLASSES:,}"
                )
                raise refusal(f"files.{role}.not_found", role, problem=problem)


def by_class(
    cells: Numbers, actual: Iterable[str], predicted: Iterable[str], matched: Matched
) -> Numbers:
    """Counts by spelling become the square table of counts by class."""
    rows, columns = ([matched.position[name] for name in side] for side in (actual, predicted))
    square = np.zeros((len(matched.classes),) * 2)
    np.add.at(square, np.ix_(rows, columns), cells)
    return square
