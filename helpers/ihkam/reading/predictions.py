"""Count a file's pairs of labels block by block, so that memory does not grow with its rows."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ihkam.labels.names import MOST_CLASSES
from ihkam.reading.amounts import Amounts
from ihkam.reading.cells import Batch, Block, FileRow, Request, Spellings, clean, shown
from ihkam.reading.header import SIDES, Layout
from ihkam.reading.names import role_of
from ihkam.reading.source import LARGE_BLOCK, SMALL_BLOCK, OpenFile
from ihkam.wording import InputError, joined, listing, refusal, say

TOP_ROWS = 50
MOST_MISSHAPEN = 1_000  # With so many rows of the wrong length, it is no use reading on.


def peek(file: OpenFile, skip: frozenset[int]) -> tuple[list[FileRow], list[FileRow]]:
    """The first rows that hold anything, cleaned; and all that were read to find them."""
    top: list[FileRow] = []
    read: list[FileRow] = []
    file.rewind()
    for block in file.blocks(SMALL_BLOCK):
        rows = [row for row in block.rows() if any(row.cells) and row.number not in skip]
        cleaned = (row for row in map(FileRow.cleaned, rows) if any(row.cells))
        top += islice(cleaned, TOP_ROWS - len(top))
        read += rows
        if len(top) == TOP_ROWS:
            break
    return top, read


def about_rows(key: str, argument: str, rows: Sequence[int], **values: object) -> InputError:
    """A refusal that names the first of some rows, counts them, and offers to leave them out."""
    error = refusal(key, argument, row=rows[0], rows=list(rows[:20]), **values)
    if len(rows) > 1:
        cause = joined([error.cause, say("files.row.in_all", total=f"{len(rows):,}")])
        error = InputError(cause, error.remedy, argument)
    return error.offering(("skip", tuple(rows)), rows=rows)


class Side:
    """The labels met in one column, each with the row where it first appears."""

    def __init__(self) -> None:
        self.seen: dict[str, int] = {}
        self._numbers: dict[str, int] = {}  # Of each label, and of each way it was typed.

    def numbered(self, column: Spellings, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        if not all(map(self._numbers.__contains__, column.texts)):
            for row, text in sorted(zip(column.first_rows(rows), column.texts, strict=True)):
                name = clean(text)
                self._numbers[text] = self._numbers.setdefault(name, len(self.seen))
                self.seen.setdefault(name, row)
                if len(self.seen) > MOST_CLASSES + 1:
                    return np.empty(0, np.intp)
        return np.array([self._numbers[text] for text in column.texts], np.intp).take(column.codes)


class Predictions:
    """Reads the chosen columns. A row that is not empty is counted, refused, or listed as skipped.

    `tables` have the actual labels in rows and the predicted ones in columns. The first counts the
    file's rows; with amounts, one more follows for each reading of the decimal mark.
    """

    def __init__(
        self,
        file: OpenFile,
        layout: Layout,
        chosen: dict[str, int],
        amounts: Amounts,
        skip: frozenset[int],
    ) -> None:
        self.file, self.layout, self.chosen, self.amounts = file, layout, chosen, amounts
        self.columns = [chosen[side] for side in SIDES]
        self.sides = Side(), Side()
        self.tables = np.zeros((3 if len(chosen) > 2 else 1, 0, 0))
        self.last_rows: list[int] = []
        self.repeated_headers: set[int] = set()
        self._skip, self._misshapen = skip, list[FileRow]()
        self._start = layout.header.number + 1 if layout.header else layout.body[0].number
        # Empty cells at the end of the header need not appear in every row.
        last = max([*chosen.values(), *(at for at, name in enumerate(layout.names) if name)])
        self._widths = range(last + 1, max(len(layout.names), layout.width) + 1)

    def count(self, start: list[FileRow]) -> None:
        """The rows at the `start`, then the rest of the file, unless it has too many labels."""
        for batch in self._batches(start):
            actual, predicted = (
                side.numbered(batch.columns[at], batch.rows)
                for side, at in zip(self.sides, self.columns, strict=True)
            )
            if not len(actual) or not len(predicted):
                return
            height, width = (len(side.seen) for side in self.sides)
            if (height, width) != self.tables.shape[1:]:
                smaller, self.tables = self.tables, np.zeros((len(self.tables), height, width))
                self.tables[tuple(map(slice, smaller.shape))] = smaller
            actual *= width
            actual += predicted
            for table, amount in zip(self.tables, self._amounts(batch), strict=True):
                np.add.at(table.reshape(-1), actual, amount)
            self.last_rows = [*self.last_rows, *batch.rows[-2:].tolist()][-2:]
        if self._misshapen:
            row, expected = self._misshapen[0], len(self.layout.names)
            key = "files.row.long" if len(row.cells) > expected else "files.row.short"
            sizes = {"found": len(row.cells), "expected": expected}
            numbers = [row.number for row in self._misshapen]
            raise about_rows(
                key, "skip", numbers, cells=listing([*map(shown, row.filled)]), **sizes
            )

    def rows_holding(self, names: Collection[str]) -> list[int]:
        """The rows with any of these labels. They are not kept, so the file is read again."""
        rows = []
        for batch in self._batches(peek(self.file, self._skip)[1]):
            actual, predicted = (batch.columns[at].among(names) for at in self.columns)
            rows += batch.rows[actual | predicted].tolist()
        return rows

    def _batches(self, start: list[FileRow]) -> Iterator[Batch]:
        if batch := self._row_by_row(start):
            yield batch
        for block in self.file.blocks(LARGE_BLOCK):
            if batch := self._at_once(block) or self._row_by_row(block.rows()):
                yield batch
            if len(self._misshapen) >= MOST_MISSHAPEN:
                return

    def _at_once(self, block: Block) -> Batch | None:
        """None if any row might not be an item."""
        names, width = self.layout.names, self.layout.width
        unnamed = range(len(names), width)
        longest = max((len(name.encode()) for side in self.sides for name in side.seen), default=0)
        # Weights seldom repeat, so they come as numbers once their decimal mark is known.
        mark = self.amounts.mark
        floats = [self.chosen["weight"]] if mark and "weight" in self.chosen else []
        request = Request(width, [*self.chosen.values(), *unnamed], longest, floats, mark)
        if width not in self._widths or not (batch := block.batch(request)):
            return None
        (actual, predicted), first, last = self.columns, batch.rows[0], batch.rows[-1]
        if any(first <= row <= last for row in self._skip):
            return None
        for at, column in batch.columns.items():
            if not isinstance(column, Spellings):
                if not 0 <= column.min() <= column.max() < np.inf:
                    return None
            elif at in unnamed and any(map(clean, column.texts)):
                return None
        if not {"", names[predicted]}.isdisjoint(map(clean, batch.columns[predicted].texts)):
            odd = [batch.columns[at].among({"", names[at]}) for at in (actual, predicted)]
            if (odd[0] & odd[1]).any():
                return None
        return batch

    def _row_by_row(self, rows: Sequence[FileRow]) -> Batch | None:
        width, at = len(self.layout.names), self.chosen["predicted"]
        rows = [row for row in rows if row.number >= self._start and row.number not in self._skip]
        texts = {row.cells[at] for row in rows if len(row.cells) == width}
        ordinary = {text for text in texts if clean(text) not in ("", self.layout.names[at])}
        rows = [
            row
            for row in rows
            if (len(row.cells) == width and row.cells[at] in ordinary) or self._is_item(row)
        ]
        columns = {at: Spellings.of([row.cells[at] for row in rows]) for at in self.chosen.values()}
        return Batch(np.array([row.number for row in rows]), columns) if rows else None

    def _is_item(self, unusual: FileRow) -> bool:
        row, names = unusual.cleaned(), self.layout.names
        if not row.filled:
            return False
        if len(row.cells) not in self._widths or any(row.cells[len(names) :]):
            self._misshapen.append(row)
        elif row.cells == names and role_of(names[self.chosen["predicted"]]) == "predicted":
            self.repeated_headers.add(row.number)
        else:
            return True
        return False

    def _amounts(self, batch: Batch) -> list[float | NDArray[np.float64]]:
        """What each row adds to each of the tables."""
        product = np.ones((2, 1))
        for role in self.chosen.keys() - SIDES:
            column = batch.columns[self.chosen[role]]
            if isinstance(column, Spellings):
                called = self.layout.called(self.chosen[role])
                cells = zip(column.texts, column.first_rows(batch.rows), strict=True)
                read = [self.amounts.read(*cell, called, role == "count") for cell in cells]
                column = np.array(read).T[:, column.codes]
            product = product * column
        return [1.0, *product][: len(self.tables)]
